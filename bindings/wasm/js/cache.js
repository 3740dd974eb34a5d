// Fetched pieces and manifests, kept in the browser from one visit to the next. Where there is no
// IndexedDB, or it is full or refuses, nothing is kept and nothing fails.

/** @import { Listed } from "./hosts.js" */
/** @import { Piece } from "./pack.js" */

const STORE = "pieces";

/**
 * It names the file by its contents, so what was kept of a pack is never taken for another's.
 * @param {Piece} piece
 * @param {Listed} listed
 */
export function storedKey({ file, start, end }, { size, checksum }) {
  return `${file} ${start} ${end} ${size} ${checksum}`;
}

/** @param {string} key A manifest is kept under the address of its pack. */
const isOfManifest = (key) => /^https?:/.test(key);

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class PieceCache {
  /** @type {Promise<IDBDatabase> | undefined} */
  #opened;
  #name;
  #most;

  /**
   * @param {string} name
   * @param {number} most With more pieces than this, it starts afresh.
   */
  constructor(name, most) {
    this.#name = name;
    this.#most = most;
  }

  async #open() {
    const request = indexedDB.open(this.#name);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    const database = await resultOf(request);
    database.onversionchange = () => database.close();
    const store = database.transaction(STORE, "readwrite").objectStore(STORE);
    if ((await resultOf(store.count())) > this.#most) store.clear();
    return database;
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => IDBRequest<T>[]} ask
   * @returns {Promise<T[]>}
   */
  async #transact(mode, ask) {
    try {
      this.#opened ??= this.#open();
      const store = (await this.#opened).transaction(STORE, mode, { durability: "relaxed" });
      return await Promise.all(ask(store.objectStore(STORE)).map(resultOf));
    } catch {
      return [];
    }
  }

  /**
   * @param {string[]} keys
   * @returns {Promise<(Uint8Array | undefined)[]>}
   */
  get(keys) {
    return this.#transact("readonly", (store) => keys.map((key) => store.get(key)));
  }

  /** @param {string[]} keys Gives 1 for each that is there, without reading it. */
  count(keys) {
    return this.#transact("readonly", (store) => keys.map((key) => store.count(key)));
  }

  /** @param {[string, Uint8Array][]} pieces */
  put(pieces) {
    return this.#transact("readwrite", (store) => pieces.map(([key, it]) => store.put(it, key)));
  }

  /**
   * Drops the pieces of files that were replaced. All sites of an origin share a cache, so a piece
   * stays while any manifest in it lists its file.
   * @param {(manifest: Uint8Array) => Map<string, Listed>} parse
   */
  async evict(parse) {
    const [all = []] = await this.#transact("readonly", (store) => [store.getAllKeys()]);
    const keys = all.map(String);
    const manifests = await this.get(keys.filter(isOfManifest));
    if (manifests.length === 0) return;
    const lists = manifests.flatMap((bytes) => (bytes ? [parse(bytes)] : []));
    const stale = keys.filter((key) => {
      const [, file, contents] = /^(.+) \d+ \d+ (\d+ \d+)$/.exec(key) ?? [];
      const listed = lists.map((list) => list.get(file));
      return contents && !listed.some((it) => `${it?.size} ${it?.checksum}` === contents);
    });
    await this.#transact("readwrite", (store) => stale.map((key) => store.delete(key)));
  }

  clear() {
    return this.#transact("readwrite", (store) => [store.clear()]);
  }
}

/** A pack's pieces take about 100 MB at most. A pocket is kept apart, until it is replaced. */
export const CACHES = {
  tables: new PieceCache("merels-tables", 20_000),
  pocket: new PieceCache("merels-pocket", Infinity),
};
