// A service that runs in a worker, so that a search does not hold up its caller.

/** @import { Answer, Asking, Call, Settings, Tables } from "./service.js" */
/** @import { Order, Report } from "./worker.js" */
import { leftBehind } from "./module.js";
import { builtin } from "./node.js";

/** @returns {Worker} */
function startInBrowser() {
  const moved = leftBehind("worker.js");
  if (moved) return new Worker(moved, { type: "module" });
  return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
}

/**
 * An address or some files, in a form that can be sent, and that means the same in the worker.
 * @param {Tables} [tables]
 * @returns {Tables | undefined}
 */
function portable(tables) {
  if (typeof tables === "string" || tables instanceof URL) {
    return globalThis.location ? new URL(tables, location.href).href : `${tables}`;
  }
  return tables && [...tables].map((it) => (Array.isArray(it) ? it : [it.webkitRelativePath, it]));
}

export class Thread {
  /** @type {Map<number, (report: Omit<Report, "id">) => void>} */
  #waiting = new Map();
  #lastId = 0;
  /** @type {Report["failure"]} */
  #failure;
  /** @type {any} A browser's, or Node's. */
  #worker;

  /** @param {Settings} settings */
  static async open({ tables, pocket, wasm, rules }) {
    const thread = new Thread();
    const isAddress = typeof wasm === "string" || wasm instanceof URL;
    const module = isAddress ? /** @type {string} */ (portable(wasm)) : wasm;
    const settings = { tables: portable(tables), pocket: portable(pocket), wasm: module, rules };
    const { status, body } = await thread.#ask({ kind: "open", id: 0, settings });
    if (status !== 200) throw new Error(body.error);
    return thread;
  }

  /** @private */
  constructor() {
    const hear = (/** @type {Report} */ report) =>
      report.failure ? this.close(report.failure) : this.#waiting.get(report.id)?.(report);
    const fail = () => this.close({ code: "no_engine", error: "the worker could not be run" });
    const threads = builtin("worker_threads");
    if (threads) {
      const script = import.meta.url.replace(/[^/]*$/, "worker.js");
      this.#worker = new threads.Worker(new URL(script)).on("message", hear).on("error", fail);
    } else {
      const onmessage = (/** @type {MessageEvent} */ { data }) => hear(data);
      this.#worker = Object.assign(startInBrowser(), { onmessage, onerror: fail });
    }
  }

  /**
   * @param {Call} call
   * @param {Asking} [asking]
   */
  send(call, asking) {
    return this.#ask({ kind: "call", id: ++this.#lastId, call }, asking);
  }

  /**
   * @param {Order & { id: number }} order
   * @param {Asking} [asking]
   * @returns {Promise<Answer>}
   */
  async #ask(order, { signal, onProgress } = {}) {
    signal?.throwIfAborted();
    if (this.#failure) return { status: 500, body: this.#failure };
    const [{ id }, listening] = [order, new AbortController()];
    // Only a worker that is waited for keeps Node running.
    this.#worker.ref?.();
    try {
      return await new Promise((resolve, reject) => {
        const abort = () => {
          this.#worker.postMessage({ kind: "abort", id });
          reject(signal?.reason);
        };
        signal?.addEventListener("abort", abort, { signal: listening.signal });
        this.#waiting.set(id, ({ answer, fetched }) => {
          if (fetched) onProgress?.(fetched);
          if (answer) resolve(answer);
        });
        this.#worker.postMessage(order);
      });
    } finally {
      listening.abort();
      this.#waiting.delete(id);
      if (this.#waiting.size === 0) this.#worker.unref?.();
    }
  }

  /** @param {Report["failure"]} failure What all requests get from now on. */
  close(failure = { code: "no_engine", error: "the engine is closed" }) {
    this.#failure = failure;
    this.#worker.terminate();
    for (const tell of this.#waiting.values()) tell({ answer: { status: 500, body: failure } });
  }
}
