// The fetching for one request. The module reads through it, and it notes what was not at hand.

/** @import { Pack, Piece } from "./pack.js" */
/** @import { Progress } from "./service.js" */
import { Fault } from "./fault.js";
import { bytesOf, keyOf } from "./pack.js";

/** The most that one request may fetch. */
const MOST_BYTES = 64e6;

/**
 * What may go on pieces that only improve an answer, and until how long after it was asked for.
 * @typedef {{ bytes: number, milliseconds: number }} Spare
 */

export class TableRequest {
  /** @type {Fault | undefined} Why no more can be fetched. */
  fault;
  /** Whether the module found bytes to be bad. */
  isDistrusted = false;
  /** Whether the last run did without pieces that would have improved its answer. */
  isShort = false;
  /** @type {Map<string, Uint8Array>} What it has fetched, which the pack may forget meanwhile. */
  #held = new Map();
  /** @type {Map<string, Piece>} */
  #needed = new Map();
  /** @type {Map<string, Piece>} */
  #optional = new Map();
  #needsList = false;
  #progress = { done: 0, total: 0, bytes: 0 };
  #started = performance.now();
  #spare;
  #onProgress;

  /**
   * @param {Pack | undefined} pack
   * @param {Spare} spare
   * @param {(progress: Progress) => void} [onProgress]
   */
  constructor(pack, spare, onProgress) {
    this.pack = pack;
    this.#spare = pack?.host.cache ? { ...spare } : { ...spare, bytes: MOST_BYTES };
    this.#onProgress = onProgress;
  }

  /** For the module: the names of the files, if they are at hand. */
  list() {
    if (!this.pack || this.pack.files) return [...(this.pack?.files?.keys() ?? [])];
    if (this.fault) throw this.fault;
    this.#needsList = true;
    return undefined;
  }

  /** @param {string} file For the module: one that was listed. */
  size(file) {
    return this.pack?.files?.get(file)?.size ?? 0;
  }

  /**
   * For the module: the bytes, if they are at hand.
   * @param {string} file
   * @param {number} start
   * @param {number} end
   * @param {boolean} needed
   */
  read(file, start, end, needed) {
    const piece = { file, start, end };
    const key = keyOf(piece);
    const bytes = start === end ? new Uint8Array() : (this.#held.get(key) ?? this.pack?.get(key));
    if (bytes) return bytes;
    if (this.fault && needed) throw this.fault;
    (needed ? this.#needed : this.#optional).set(key, piece);
    return undefined;
  }

  /** For the module. */
  distrust() {
    this.isDistrusted = true;
  }

  /**
   * Fetches what the last run lacked, and says whether to run again. If not, that run's answer
   * lacked nothing that it needed.
   * @param {AbortSignal} signal
   */
  async fetch(signal) {
    const [needed, optional] = [[...this.#needed.values()], [...this.#optional.values()]];
    const { pack } = this;
    const needsList = this.#needsList;
    this.#needed.clear();
    this.#optional.clear();
    this.#needsList = false;
    this.isShort = optional.length > 0;
    if (!pack || this.fault) return false;
    try {
      if (needsList) await pack.list();
      else if (needed.length === 0) return await this.#prefetch(pack, optional, signal);
      else await this.#get(pack, await pack.recall(needed, this.#hold), signal);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.fault = error;
    }
    return true;
  }

  /**
   * Gets `optional` as far as there are time and bytes to spare, and says whether it got any.
   * @param {Pack} pack
   * @param {Piece[]} optional
   * @param {AbortSignal} signal
   */
  async #prefetch(pack, optional, signal) {
    const left = Math.floor(this.#started + this.#spare.milliseconds - performance.now());
    if (optional.length === 0 || left <= 0) return false;
    const lacking = await pack.recall(optional, this.#hold);
    if (bytesOf(lacking) > this.#spare.bytes) return lacking.length < optional.length;
    this.#spare.bytes -= bytesOf(lacking);
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), left);
    signal.addEventListener("abort", () => stop.abort(), { signal: stop.signal });
    await this.#get(pack, lacking, stop.signal).finally(() => {
      clearTimeout(timer);
      // This takes the listener off the caller's signal, which may serve many requests.
      stop.abort();
    });
    return true;
  }

  /**
   * @param {Pack} pack
   * @param {Piece[]} pieces
   * @param {AbortSignal} signal
   */
  async #get(pack, pieces, signal) {
    const progress = this.#progress;
    if (progress.bytes + bytesOf(pieces) > MOST_BYTES) {
      throw new Fault(
        "too_much",
        `this would take more than ${MOST_BYTES / 1e6} MB of it; ask for less`,
      );
    }
    progress.total += pieces.length;
    const take = (/** @type {Piece} */ piece, /** @type {Uint8Array} */ bytes) => {
      this.#hold(piece, bytes);
      progress.done += 1;
      progress.bytes += bytes.length;
      if (!signal.aborted) this.#onProgress?.({ ...progress });
    };
    if (signal.aborted) return;
    // Requests in flight are left to finish, since to cut one off costs its connection.
    const { promise: stopped, stop } = untilAborted(signal);
    await Promise.race([pack.fetch(pieces, take, signal), stopped]).finally(stop);
  }

  #hold = (/** @type {Piece} */ piece, /** @type {Uint8Array} */ bytes) => {
    this.#held.set(keyOf(piece), bytes);
  };
}

/** @param {AbortSignal} signal */
function untilAborted(signal) {
  const listening = new AbortController();
  const promise = new Promise((resolve) => {
    signal.addEventListener("abort", resolve, { signal: listening.signal });
  });
  return { promise, stop: () => listening.abort() };
}
