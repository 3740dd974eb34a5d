// The only module that touches the network. Whatever else is to answer the page takes its place.
// Addresses are relative, so the page works under any path behind a proxy.

/**
 * @typedef {object} Call
 * @property {string} path Under `api/`, with its query.
 * @property {boolean} [isFile] Whether `path` is instead that of one of the page's own files.
 * @property {object} [json] The body of a POST.
 * @property {string | Blob} [text] The body of a POST that is not JSON.
 * @property {string} [token] That of a seat.
 */

/**
 * It leaves out any password in the page's own address, which `fetch` would refuse.
 * @param {string} path
 */
function addressOf(path) {
  return new URL(`api/${path}`, location.origin + location.pathname);
}

/**
 * Rejects if no whole answer comes. One that is not JSON has a `body` of `null`.
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<{ status: number, body: any }>}
 */
export async function send({ path, isFile, json, text, token }, signal) {
  const headers = new Headers(json && { "Content-Type": "application/json" });
  // `Authorization` is left to the browser, for a proxy that asks for a password.
  if (token) headers.set("Merels-Token", token);
  const body = json ? JSON.stringify(json) : text;
  const method = body === undefined ? "GET" : "POST";
  const response = await fetch(addressOf(isFile ? `../${path}` : path), {
    method,
    headers,
    body,
    signal,
  });
  const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
  return { status: response.status, body: isJson ? await response.json() : null };
}

/** @param {string} path */
export function openSocket(path) {
  const url = addressOf(path);
  url.protocol = url.protocol.replace("http", "ws");
  return new WebSocket(url);
}
