// The pieces of one pack that are at hand, and the fetching of more. A piece is a header, a page of
// an index, a block, or a whole file of a pocket. The module checks them all; here they are only bytes.

/** @import { Count, Host, Listed } from "./hosts.js" */
import { storedKey } from "./cache.js";
import { changed } from "./hosts.js";
import { AT_ONCE } from "./pace.js";

/** @typedef {{ file: string, start: number, end: number }} Piece */
/** @typedef {Piece & { pieces: Piece[] }} Span Pieces that one request fetches. */

/** The bytes that stay in memory. */
const MEMORY = 64e6;
/** Pieces this near each other are fetched as one, with what lies between. */
const GAP = 4096;
export const HEADER_BYTES = 96;

/** @param {Piece} piece */
export const keyOf = ({ file, start, end }) => `${file} ${start} ${end}`;
/** @param {Piece[]} pieces */
export const bytesOf = (pieces) => pieces.reduce((sum, { start, end }) => sum + end - start, 0);

/** @param {string} file */
export const isOfPocket = (file) => /\.(safe|hold)(\.\d+)?$/.test(file);

/** @param {Piece} piece Whether it starts with a header. A later part of a table has none. */
const startsTable = ({ file, start, end }) =>
  start === 0 && end >= HEADER_BYTES && !/\.\d+$/.test(file);

/** @param {Piece[]} pieces */
function spansOf(pieces) {
  /** @type {Span[]} */
  const spans = [];
  const inOrder = (/** @type {Piece} */ a, /** @type {Piece} */ b) =>
    a.file === b.file ? a.start - b.start : a.file < b.file ? -1 : 1;
  for (const piece of pieces.toSorted(inOrder)) {
    const last = spans.at(-1);
    if (last?.file === piece.file && piece.start <= last.end + GAP) {
      last.end = Math.max(last.end, piece.end);
      last.pieces.push(piece);
    } else {
      spans.push({ ...piece, pieces: [piece] });
    }
  }
  return spans;
}

export class Pack {
  /** @type {Map<string, Listed> | undefined} */
  files;
  /** @type {Promise<Map<string, Listed>> | undefined} */
  #listing;
  /** @type {Map<string, Uint8Array>} The oldest first. */
  #pieces = new Map();
  #bytes = 0;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  async list() {
    this.#listing ??= this.host.list().finally(() => {
      this.#listing = undefined;
    });
    this.files = await this.#listing;
  }

  /** @param {string} key */
  get(key) {
    return this.#pieces.get(key);
  }

  /**
   * Gives `take` those of `pieces` that an earlier visit kept, and returns the others.
   * @param {Piece[]} pieces
   * @param {(piece: Piece, bytes: Uint8Array) => void} take
   */
  async recall(pieces, take) {
    const kept = (await this.host.cache?.get(pieces.map((it) => this.#cacheKey(it)))) ?? [];
    return pieces.filter((piece, i) => {
      const bytes = kept[i];
      if (bytes) take(piece, this.#hold(piece, bytes));
      return !bytes;
    });
  }

  /** @param {Piece[]} pieces Gives those that the browser has not kept. A folder lacks none. */
  async uncached(pieces) {
    const counts = await this.host.cache?.count(pieces.map((it) => this.#cacheKey(it)));
    return pieces.filter((_, i) => counts && !counts[i]);
  }

  /**
   * Fetches `pieces` side by side, and gives each to `take`. It starts no more after a failure, or
   * once `signal` is aborted.
   * @param {Piece[]} pieces
   * @param {(piece: Piece, bytes: Uint8Array) => void} take
   * @param {AbortSignal} signal
   * @param {Count} [count]
   */
  async fetch(pieces, take, signal, count) {
    const spans = spansOf(pieces);
    /** @type {[string, Uint8Array][]} */
    const fetched = [];
    const work = async () => {
      for (let span = spans.shift(); span && !signal.aborted; span = spans.shift()) {
        const { size, checksum } = this.#listed(span.file);
        const all = await this.host.read(span.file, size, span.start, span.end, count);
        for (const piece of span.pieces) {
          const bytes = all.slice(piece.start - span.start, piece.end - span.start);
          if (startsTable(piece) && checksum !== undefined) {
            const found = new DataView(bytes.buffer).getUint32(HEADER_BYTES - 4, true);
            if (found !== checksum) throw changed();
          }
          take(piece, this.#hold(piece, bytes));
          fetched.push([this.#cacheKey(piece), bytes]);
        }
        // A whole file took too long to risk losing it with the tab.
        if (all.length === size) await this.host.cache?.put(fetched.splice(0));
      }
    };
    try {
      await Promise.all(Array.from({ length: AT_ONCE }, work));
    } finally {
      spans.length = 0;
      void this.host.cache?.put(fetched);
    }
  }

  /** @param {string} file */
  #listed(file) {
    return /** @type {Listed} */ (this.files?.get(file));
  }

  /** @param {Piece} piece */
  #cacheKey(piece) {
    return storedKey(piece, this.#listed(piece.file));
  }

  /**
   * @param {Piece} piece
   * @param {Uint8Array} bytes
   */
  #hold(piece, bytes) {
    if (!this.#pieces.has(keyOf(piece))) this.#bytes += bytes.length;
    this.#pieces.set(keyOf(piece), bytes);
    for (const [key, oldest] of this.#pieces) {
      if (this.#bytes <= MEMORY) break;
      this.#pieces.delete(key);
      this.#bytes -= oldest.length;
    }
    return bytes;
  }
}
