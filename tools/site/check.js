// @ts-check
// Checks a site at its address, with the code that a visitor's browser reads its tables by.

import { PieceCache } from "../../bindings/wasm/js/cache.js";
/** @import { Site } from "../../src/web/page/js/site/settings.js" */
import { WebHost } from "../../bindings/wasm/js/hosts.js";
import { HEADER_BYTES, isOfPocket, Pack } from "../../bindings/wasm/js/pack.js";

/** @type {Record<string, RegExp>} What each kind of file must be sent as. */
const TYPES = { js: /javascript/, css: /text\/css/, wasm: /wasm|octet-stream/ };

let faults = 0;
/** @param {string} text */
const advise = (text) => console.log(`advice  ${text}`);

/**
 * Runs one check, which gives what it found or throws what is wrong.
 * @param {string} subject
 * @param {() => Promise<string>} work
 */
async function check(subject, work) {
  try {
    console.log(`ok      ${subject}: ${await work()}`);
  } catch (error) {
    faults += 1;
    const { message, cause } = /** @type {Error & { cause?: Error }} */ (error);
    console.log(`FAULT   ${subject}: ${message}${cause ? ` (${cause.message})` : ""}`);
  }
}

/**
 * It waits out a host that limits the rate.
 * @param {URL} url
 * @param {RequestInit} [options]
 */
async function get(url, options) {
  for (let seconds = 0.25; ; seconds *= 2) {
    const response = await fetch(url, { ...options, signal: AbortSignal.timeout(60_000) });
    if (response.ok) return response;
    if (response.status !== 429 || seconds > 8)
      throw new Error(`${url} gives HTTP ${response.status}`);
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
}

/**
 * @param {URL} page
 * @param {Site} site
 */
async function checkCode(page, { version }) {
  const worker = await (await get(new URL("service-worker.js", page))).text();
  if (!worker.includes(version))
    throw new Error("service-worker.js is missing, or of another build than the page");
  const files = [...worker.matchAll(/"(app-\w+\/[^"]+\.(js|css|wasm))":"(sha256-[^"]+)"/g)];
  for (const [, path, kind, integrity] of files) {
    const { headers, body } = await get(new URL(path, page));
    const type = headers.get("Content-Type") ?? "nothing";
    await body?.cancel();
    if (type.includes("html"))
      throw new Error(`${path} is missing, and the host sends a page for it`);
    if (!TYPES[kind].test(type)) throw new Error(`${path} is sent as ${type}`);
    await get(new URL(path, page), { integrity }).catch(() => {
      throw new Error(`the host has changed ${path}, so no browser will keep the site`);
    });
    if (kind === "wasm" && !headers.has("Content-Encoding")) {
      advise("the host does not compress .wasm, so a first visit loads over twice the bytes");
    }
  }
  return `${files.length} files are as they were built`;
}

/**
 * Reads each file of a pocket whole, and the start of each of a pack by a range.
 * @param {URL} page
 * @param {string} address
 */
async function checkTables(page, address) {
  const host = new WebHost(new URL(address, page), new PieceCache("", 0));
  const pack = new Pack(host);
  await pack.list();
  const pieces = [...(pack.files ?? [])].map(([file, { size }]) => ({
    file,
    start: 0,
    end: isOfPocket(file) ? size : Math.min(size, HEADER_BYTES),
  }));
  const reading = pack.host.read.bind(host);
  host.read = (file, ...rest) =>
    reading(file, ...rest).catch((fault) => {
      throw new Error(`${file}: ${fault.message}`);
    });
  await pack.fetch(pieces, () => {}, new AbortController().signal);
  const isForeign = new URL(host.name).origin !== page.origin;
  for (const file of isForeign ? ["merels-pack.json", pieces[0].file] : []) {
    const headers = { Origin: page.origin, Range: "bytes=0-0" };
    const allowed = (await get(new URL(file, host.name), { headers })).headers.get(
      "Access-Control-Allow-Origin",
    );
    if (allowed !== "*" && allowed !== page.origin) {
      throw new Error(
        `it is on another origin, and ${file} lacks Access-Control-Allow-Origin for ${page.origin}`,
      );
    }
  }
  const bytes = [...(pack.files?.values() ?? [])].reduce((sum, { size }) => sum + size, 0);
  return `${pieces.length} files of ${(bytes / 1e6).toFixed(1)} MB in all can be read`;
}

const [address = "", ...more] = process.argv.slice(2);
if (more.length > 0 || !URL.canParse(address) || !/^https?:/i.test(address)) {
  console.error("usage: tools/check-site URL, with the http or https address of the site's page");
  process.exit(2);
}
/** @type {Site | undefined} */
let site;
let page = new URL(address);
await check("the page", async () => {
  const response = await get(page);
  const written = /<meta name="merels-site" content="(.*?)">/.exec(await response.text())?.[1];
  if (!written)
    throw new Error(
      "it is not one that tools/build-site wrote; if it shows that in a frame, give the frame's address",
    );
  page = new URL(response.url);
  site = JSON.parse(written.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)));
  if (page.protocol === "http:" && !/^(localhost|127\.[\d.]+|\[::1\])$/.test(page.hostname)) {
    advise("without HTTPS the site cannot be installed or used offline");
  }
  return `version ${site?.version}`;
});
if (site) {
  const { pocket, tables } = site;
  await check("the code", () => checkCode(page, /** @type {Site} */ (site)));
  if (pocket) await check("the pocket", () => checkTables(page, pocket));
  if (tables) await check("the pack", () => checkTables(page, tables));
  if (!pocket) advise("it has no pocket, so Hard plays offline; build it with --pocket");
}
process.exit(faults > 0 ? 1 : 0);
