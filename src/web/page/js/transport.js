// The only module that knows who answers the page: a server, or on a static site a worker.
// Addresses are relative, so the page works under any path behind a proxy.

/** @import { Answer } from "merels/service.js" */
import { askEngine } from "./site/engine.js";
import { site } from "./site/settings.js";

/**
 * @typedef {object} ApiCall
 * @property {string} path Under `api/`, with its query.
 * @property {boolean} [isFile] Whether `path` is instead that of one of the page's own files.
 * @property {object} [json] The body of a POST.
 * @property {string | Blob} [text] The body of a POST that is not JSON.
 * @property {string} [token] That of a seat.
 * @property {boolean} [withoutTables] A site then does not wait for the host of its tables.
 */

/**
 * It leaves out any password in the page's own address, which `fetch` would refuse.
 * @param {string} path
 */
function addressOf(path) {
  return new URL(path, location.origin + location.pathname);
}

/**
 * Rejects if no whole answer comes. One that is not JSON has a `body` of `null`.
 * @param {ApiCall} call
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export async function send(call, signal) {
  if (site && !call.isFile) return askEngine(call, signal);
  const { path, isFile, json, text, token } = call;
  const headers = new Headers(json && { "Content-Type": "application/json" });
  // `Authorization` is left to the browser, for a proxy that asks for a password.
  if (token) headers.set("Merels-Token", token);
  const body = json ? JSON.stringify(json) : text;
  const method = body === undefined ? "GET" : "POST";
  const folder = isFile ? (site?.version ?? ".") : "api";
  const response = await fetch(addressOf(`${folder}/${path}`), {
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
  const url = addressOf(`api/${path}`);
  url.protocol = url.protocol.replace("http", "ws");
  return new WebSocket(url);
}
