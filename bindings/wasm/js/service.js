// The project's JSON API with no server: the WebAssembly module, and the fetching of its tables.
//
// The module never waits. It runs a request until it lacks bytes, and notes all that it can tell it
// will lack. Those are fetched together, and the request is run again.

import { CACHES } from "./cache.js";
import { Fault } from "./fault.js";
import { FolderHost, WebHost } from "./hosts.js";
import { keep, keptOf } from "./keep.js";
import { Module } from "./merels.js";
import { load } from "./module.js";
import { builtin, filesIn } from "./node.js";
import { Pack } from "./pack.js";
/** @import { Host, Picked } from "./hosts.js" */
/** @import { Wasm } from "./module.js" */
import { TableRequest } from "./request.js";

/** @typedef {string | URL | Iterable<Picked>} Tables An address, a folder's path, or its files. */
/**
 * `rules` is a query, for requests that name none.
 * @typedef {{ tables?: Tables, pocket?: Tables, wasm?: Wasm, rules?: string }} Settings
 */
/**
 * Beside the API's paths there are `keep` and `kept`, for the pocket. One that is `withoutTables`
 * waits for no host.
 * @typedef {{ path: string, json?: any, text?: string | Uint8Array | Blob, withoutTables?: boolean }} Call
 */
/**
 * It `isShort` if time, bytes or the host ran out before all had come that would improve it.
 * @typedef {{ status: number, body: any, isShort?: boolean }} Answer
 */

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

/**
 * @param {Tables | undefined} tables
 * @param {keyof typeof CACHES} kind
 * @returns {Promise<Host | undefined>}
 */
async function hostOf(tables, kind) {
  if (typeof tables !== "string" && !(tables instanceof URL))
    return tables && new FolderHost(tables);
  const isPath = builtin("fs") && !/^(?!file:)\w\w+:\/\//.test(`${tables}`);
  return isPath ? new FolderHost(await filesIn(tables)) : new WebHost(tables, CACHES[kind]);
}

/** The module over one host, or none. */
class Session {
  #rules;
  #held;

  /**
   * @param {string} rules
   * @param {Host} [host]
   */
  constructor(rules, host) {
    this.#rules = rules;
    this.#held = this.#start(host);
  }

  /** @param {Host} [host] A pack, and the module's memory of it, are made and dropped together. */
  #start(host) {
    return {
      pack: host && new Pack(host),
      module: new Module(host?.name ?? "this app", this.#rules),
    };
  }

  /**
   * @param {Call} call
   * @param {Asking} asking
   * @returns {Promise<Answer>}
   */
  async send(call, { signal = new AbortController().signal, onProgress }) {
    const held = this.#held;
    const spare = call.path.startsWith("reply") ? SPARE.reply : SPARE.other;
    const request = new TableRequest(held.pack, spare, onProgress);
    const [body, [seed]] = [await bodyOf(call), crypto.getRandomValues(new Uint32Array(1))];
    let answer;
    do {
      signal.throwIfAborted();
      answer = held.module.call(request, call.path, body, seed);
    } while (await request.fetch(signal));
    if (request.isDistrusted) await held.pack?.host.cache?.clear();
    if ((request.isDistrusted || request.fault?.kind === "changed") && held === this.#held) {
      this.#held = this.#start(held.pack?.host);
    }
    const [status, json] = answer;
    return { status: Number(status), body: JSON.parse(json), isShort: request.isShort };
  }

  /**
   * Says how much of its pocket the browser has kept, after fetching the rest if it `wantsAll`.
   * @param {boolean} wantsAll
   * @param {Asking} asking
   * @returns {Promise<Answer>}
   */
  async keep(wantsAll, { signal = new AbortController().signal, onProgress }) {
    const { pack } = this.#held;
    try {
      if (!pack) throw new Fault("not_found", "none was given");
      return {
        status: 200,
        body: await (wantsAll ? keep(pack, signal, onProgress) : keptOf(pack)),
      };
    } catch (fault) {
      if (!(fault instanceof Fault)) throw fault;
      if (fault.kind === "changed") this.#held = this.#start(pack?.host);
      const error = `cannot keep the pocket: ${fault.message}`;
      return { status: 502, body: { code: `tables_${fault.kind}`, error } };
    }
  }
}

export class Service {
  #sessions;

  /**
   * @private
   * @param {{ bare: Session, tables: Session, pocket: Session }} sessions Two may be the same.
   */
  constructor(sessions) {
    this.#sessions = sessions;
  }

  /**
   * No table is read until a request needs it.
   * @param {Settings} [settings]
   */
  static async open({ tables, pocket, wasm, rules = "" } = {}) {
    const hosts = [await hostOf(tables, "tables"), await hostOf(pocket, "pocket")];
    await load(wasm);
    const [bare, [full, small]] = [
      new Session(rules),
      hosts.map((it) => it && new Session(rules, it)),
    ];
    return new Service({ bare, tables: full ?? small ?? bare, pocket: small ?? full ?? bare });
  }

  /**
   * Answers as `merels serve` does. It rejects if `signal` is aborted.
   * @param {Call} call
   * @param {Asking} [asking]
   */
  send(call, asking = {}) {
    const [{ bare, tables, pocket }, [name]] = [this.#sessions, call.path.split("?")];
    if (name === "keep" || name === "kept") return pocket.keep(name === "keep", asking);
    if (call.withoutTables) return bare.send(call, asking);
    const hasChoice = tables !== pocket && (name === "reply" || name === "perfect");
    return hasChoice ? this.#sendToEither(call, asking) : tables.send(call, asking);
  }

  /**
   * The tables and the pocket stand in for each other. The answer then has the `problem` of a host.
   * @param {Call} call
   * @param {Asking} asking
   * @returns {Promise<Answer>}
   */
  async #sendToEither(call, asking) {
    const { tables, pocket } = this.#sessions;
    const query = new URLSearchParams(call.path.split("?")[1]);
    const level = call.json?.level ?? query.get("level") ?? "perfect";
    for (const [name, value] of Object.entries(call.json?.game?.rules ?? {})) {
      query.set(name, `${value ?? "none"}`);
    }
    const order = /^(perfect|skill:(2[1-9]|30))$/.test(level)
      ? [tables, pocket]
      : level === "unbeatable"
        ? [pocket, tables]
        : [];
    /** @type {Answer | undefined} */
    let failed;
    for (const session of order) {
      const offer = await session.send({ path: `perfect?${query}` }, asking);
      if (["missing", "partial"].includes(offer.body.coverage)) continue;
      const answer = offer.status === 200 ? await session.send(call, asking) : offer;
      if (answer.body.code?.startsWith("tables_")) failed ??= answer;
      else return failed ? { ...answer, body: { ...answer.body, problem: failed.body } } : answer;
    }
    return failed ?? tables.send(call, asking);
  }
}
