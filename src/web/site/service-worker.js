// Keeps the site for use offline. It keeps a version whole or not at all, and lets all other
// requests pass, those for tables too.

const { version, files } = BUILD;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Sites under other paths of the host have the same caches. */
const PREFIX = `merels ${scope} `;
const PAGE = "index.html";

/**
 * @param {string} path
 * @param {string | null} digest
 */
async function download(path, digest) {
  const integrity = digest ?? undefined;
  const afresh = () => fetch(path, { integrity, cache: "reload" });
  // The page has just loaded these, and under one name they never change.
  const response = await (digest ? fetch(path, { integrity }).catch(afresh) : afresh());
  // A host may add to the page, so that has no digest.
  const isStale = path === PAGE && !(await response.clone().text()).includes(version);
  if (!response.ok || isStale) throw new Error(`the host does not have ${path} of ${version}`);
  // A browser will not show a page that came by a redirect, but will show its copy.
  const copy = new Response(await response.blob(), { headers: response.headers });
  return { path, copy };
}

async function install() {
  const all = await Promise.all(Object.entries(files).map((file) => download(...file)));
  await caches.delete(PREFIX + version);
  const cache = await caches.open(PREFIX + version);
  await Promise.all(all.map(({ path, copy }) => cache.put(path, copy)));
  await worker.skipWaiting();
}

/** The version before this one stays, for the tabs that still show it. */
async function activate() {
  const ours = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(ours.slice(0, -2).map((name) => caches.delete(name)));
  await worker.clients.claim();
  for (const tab of await worker.clients.matchAll()) tab.postMessage(version);
}

/**
 * @param {Request} request For a file that is kept only once it has been needed.
 * @param {string} path
 */
async function fetchAndKeep(request, path) {
  const response = await fetch(request);
  // Some hosts answer for a missing file with a page.
  const isFile = response.ok && !response.headers.get("Content-Type")?.includes("html");
  if (isFile && path.startsWith(`${version}/`)) {
    const cache = await caches.open(PREFIX + version);
    await cache.put(path, response.clone()).catch(() => {});
  }
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = request.url.slice(scope.length).replace(/[?#].*/, "") || PAGE;
  const isVersioned = /^app-[0-9a-f]+\//.test(path);
  if (!isVersioned && !Object.hasOwn(files, path)) return;
  const cacheName = isVersioned ? undefined : PREFIX + version;
  event.respondWith(
    caches.match(path, { cacheName }).then((kept) => kept ?? fetchAndKeep(request, path)),
  );
});
