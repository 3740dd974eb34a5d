// The project's JSON API with no server: the WebAssembly module, and the fetching of its tables.
//
// The module never waits. It runs a request until it lacks bytes, and notes all that it can tell it
// will lack. Those are fetched together, and the request is run again.

/** @import { Host, Picked } from "./hosts.js" */
import { Errand } from "./errand.js";
import { FolderHost, WebHost } from "./hosts.js";
import init, { Module } from "./merels.js";
import { Pack } from "./pack.js";
import { shelf } from "./shelf.js";

/** @typedef {string | URL | Iterable<Picked>} Tables A pack's address, or a folder's files. */
/** @typedef {{ path: string, json?: object, text?: string | Uint8Array | Blob }} Call */

/**
 * How far the fetching for one request has come. `total` grows as more is found to be needed.
 * @typedef {{ done: number, total: number, bytes: number }} Progress
 */
/** @typedef {{ signal?: AbortSignal, onProgress?: (progress: Progress) => void }} Asking */

/** For Perfect's look ahead for traps, and for all else, such as the lines of a review. */
const SPARE = {
  reply: { bytes: 100e3, milliseconds: 700 },
  other: { bytes: 5e6, milliseconds: 10_000 },
};

/** @type {Promise<unknown> | undefined} */
let loading;

async function load() {
  const url = new URL("./merels_bg.wasm", import.meta.url);
  // Node's `fetch` reads no files. This way of importing is one that bundlers leave alone.
  const node = url.protocol === "file:" && Reflect.get(globalThis, "process");
  return init({ module_or_path: node ? node.getBuiltinModule("fs").readFileSync(url) : url });
}

/** @param {Call} call */
async function bodyOf({ path, json, text = "" }) {
  if (typeof text === "string") return new TextEncoder().encode(json ? JSON.stringify(json) : text);
  const bytes = text instanceof Blob ? new Uint8Array(await text.arrayBuffer()) : text;
  // A byte-order mark comes before the encoding that is named, as it does in the program.
  const marked = Object.entries({
    "255,254": "utf-16le",
    "254,255": "utf-16be",
    "239,187,191": "utf-8",
  });
  const mark = marked.find(([start]) => `${bytes.subarray(0, 3).join()},`.startsWith(`${start},`));
  const encoding = mark?.[1] ?? new URLSearchParams(path.split("?")[1]).get("encoding") ?? "utf-8";
  try {
    // Unless it streams, Node 20 misreads Windows-1252.
    const decoder = new TextDecoder(encoding, { fatal: true });
    return new TextEncoder().encode(decoder.decode(bytes, { stream: true }) + decoder.decode());
  } catch {
    // The module words the refusal.
    return Uint8Array.of(255);
  }
}

/** A pack, and the module's own memory of it. They are made and dropped together. */
class Session {
  /**
   * @param {string} rules
   * @param {Host} [host]
   */
  constructor(rules, host) {
    this.pack = host && new Pack(host);
    this.module = new Module(host?.name ?? "this app", rules);
  }
}

export class Service {
  #rules;
  #session;

  /**
   * @private
   * @param {string} rules
   * @param {Host} [host]
   */
  constructor(rules, host) {
    this.#rules = rules;
    this.#session = new Session(rules, host);
  }

  /**
   * No table is read until a request needs it.
   * @param {{ tables?: Tables, rules?: string }} [options] `rules` is a query, for requests that
   *   name none.
   */
  static async open({ tables, rules = "" } = {}) {
    loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    });
    await loading;
    if (tables === undefined) return new Service(rules);
    const isAddress = typeof tables === "string" || tables instanceof URL;
    return new Service(rules, isAddress ? new WebHost(tables) : new FolderHost(tables));
  }

  /**
   * Answers as `merels serve` does. It rejects if `signal` is aborted.
   * @param {Call} call
   * @param {Asking} [asking]
   * @returns {Promise<{ status: number, body: any, isShort: boolean }>} `isShort` if time, bytes
   *   or the host ran out before all had come that would improve the answer.
   */
  async send(call, { signal = new AbortController().signal, onProgress } = {}) {
    const session = this.#session;
    const spare = call.path.startsWith("reply") ? SPARE.reply : SPARE.other;
    const errand = new Errand(session.pack, spare, onProgress);
    const [body, [seed]] = [await bodyOf(call), crypto.getRandomValues(new Uint32Array(1))];
    let answer;
    do {
      signal.throwIfAborted();
      answer = session.module.call(errand, call.path, body, seed);
    } while (await errand.fetch(signal));
    if (errand.isDistrusted) await shelf.clear();
    if ((errand.isDistrusted || errand.fault?.kind === "changed") && session === this.#session) {
      this.#session = new Session(this.#rules, session.pack?.host);
    }
    const [status, json] = answer;
    return { status: Number(status), body: JSON.parse(json), isShort: errand.isShort };
  }
}
