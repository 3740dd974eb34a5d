// Keeps the site for use offline. It keeps a version whole or not at all, and lets all other
// requests pass, those for tables too.

const { version, files, data } = BUILD;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Sites under other paths of the host have the same caches. */
const PREFIX = `merels ${scope} `;
const PAGE = "index.html";

const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

/** Some hosts answer for a missing file with a page. */
const isPage = (/** @type {Response} */ { headers }) =>
  headers.get("Content-Type")?.includes("html");

/**
 * It tries again where a host may only be limiting the rate. A failed digest hides the status.
 * @param {string | Request} request
 * @param {RequestInit} [options]
 */
async function fetchPatiently(request, options) {
  for (let wait = 100; wait < 1000 && navigator.onLine; wait *= 2) {
    const response = await fetch(request, options).catch(() => null);
    if (response && response.status !== 429 && response.status !== 503) return response;
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
  return fetch(request, options);
}

/**
 * @param {string} path
 * @param {string | null} digest
 */
async function download(path, digest) {
  const integrity = digest ?? undefined;
  const afresh = () => fetchPatiently(path, { integrity, cache: "reload" });
  // The page has just loaded these, and under one name they never change.
  const response = await (digest ? fetch(path, { integrity }).catch(afresh) : afresh());
  // A host may add to the page, so that has no digest.
  const isStale =
    path === PAGE ? !(await response.clone().text()).includes(version) : isPage(response);
  if (!response.ok || isStale) throw new Error(`the host does not have ${path} of ${version}`);
  // A browser will not show a page that came by a redirect, but will show its copy.
  const copy = new Response(await response.blob(), { headers: response.headers });
  return { path, copy };
}

/** What an earlier version had kept of its data must still be there offline after an update. */
async function dataInUse() {
  const kept = await Promise.all(
    (await ourCaches()).map(async (name) => (await caches.open(name)).keys()),
  );
  return data.filter((path) => kept.flat().some(({ url }) => url.endsWith(`/${path}`)));
}

async function install() {
  const all = [];
  for (const file of Object.entries(files)) all.push(await download(...file));
  for (const path of await dataInUse()) all.push(await download(`${version}/${path}`, null));
  await caches.delete(PREFIX + version);
  const cache = await caches.open(PREFIX + version);
  await Promise.all(all.map(({ path, copy }) => cache.put(path, copy)));
  await worker.skipWaiting();
}

/** The version before this one stays, for the tabs that still show it. */
async function activate() {
  await Promise.all((await ourCaches()).slice(0, -2).map((name) => caches.delete(name)));
  await worker.clients.claim();
  for (const tab of await worker.clients.matchAll()) tab.postMessage(version);
}

/**
 * @param {Request} request For a file that is kept only once it has been needed.
 * @param {string} path
 */
async function fetchAndKeep(request, path) {
  const response = await fetchPatiently(request);
  if (response.ok && !isPage(response) && path.startsWith(`${version}/`)) {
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
