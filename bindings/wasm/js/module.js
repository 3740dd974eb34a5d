// Loads the WebAssembly module, once.

import { Link } from "./link.js";
import init from "./merels.js";
import { builtin } from "./node.js";

/** @typedef {string | URL | BufferSource} Wasm The address of `merels_bg.wasm`, or its bytes. */

const PREBUNDLED = /\/\.vite\/deps\/[^/]*$/;

/**
 * Vite's server for development moves the package's code away from its other files. This is then
 * where the file `name` has stayed.
 * @param {string} name
 */
export function leftBehind(name) {
  const { url } = import.meta;
  return PREBUNDLED.test(url) ? new URL(url.replace(PREBUNDLED, `/merels/${name}`)) : undefined;
}

/** @type {Promise<unknown> | undefined} */
let loading;

/**
 * A host that limits the rate may refuse the module every time that it follows the worker's script,
 * so starting another worker is no help.
 * @param {string | URL} address
 */
function fetchFrom(address) {
  const url = new URL(address, globalThis.location?.href);
  return new Link().get(url, {}, async (response) => response);
}

/** @param {Wasm} wasm */
async function loadFrom(wasm) {
  const isAddress = typeof wasm === "string" || wasm instanceof URL;
  // Node's `fetch` reads no files.
  const fs = isAddress && !/^(https?|data|blob):/.test(`${wasm}`) && builtin("fs");
  try {
    const path = `${wasm}`.startsWith("file:") ? new URL(`${wasm}`) : wasm;
    const source = fs ? fs.readFileSync(path) : isAddress ? await fetchFrom(wasm) : wasm;
    return await init({ module_or_path: source });
  } catch (cause) {
    const where = isAddress ? `from ${wasm}` : "from those bytes";
    const advice = "give the address of merels/merels_bg.wasm as the option `wasm`";
    throw new Error(`the engine cannot be loaded ${where} (${cause}); ${advice}`, { cause });
  }
}

/** @param {Wasm} [wasm] */
export async function load(wasm) {
  const usual = () => leftBehind("merels_bg.wasm") ?? new URL("./merels_bg.wasm", import.meta.url);
  loading ??= loadFrom(wasm ?? usual()).catch((error) => {
    loading = undefined;
    throw error;
  });
  await loading;
}
