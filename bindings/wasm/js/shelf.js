// Fetched pieces and manifests, kept in the browser from one visit to the next. Where there is no
// IndexedDB, or it is full or refuses, nothing is kept and nothing fails.

const [DATABASE, STORE] = ["merels-tables", "pieces"];
/** About 100 MB. With more, it starts afresh. */
const MOST_PIECES = 20_000;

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

async function open() {
  const request = indexedDB.open(DATABASE);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const database = await resultOf(request);
  database.onversionchange = () => database.close();
  const store = database.transaction(STORE, "readwrite").objectStore(STORE);
  if ((await resultOf(store.count())) > MOST_PIECES) store.clear();
  return database;
}

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>[]} ask
 * @returns {Promise<T[]>}
 */
async function transact(mode, ask) {
  try {
    opened ??= open();
    const store = (await opened).transaction(STORE, mode, { durability: "relaxed" });
    return await Promise.all(ask(store.objectStore(STORE)).map(resultOf));
  } catch {
    return [];
  }
}

export const shelf = {
  /** @type {(keys: string[]) => Promise<(Uint8Array | undefined)[]>} */
  get: (keys) => transact("readonly", (store) => keys.map((key) => store.get(key))),
  /** @type {(pieces: [string, Uint8Array][]) => Promise<unknown>} */
  put: (pieces) =>
    transact("readwrite", (store) => pieces.map(([key, bytes]) => store.put(bytes, key))),
  clear: () => transact("readwrite", (store) => [store.clear()]),
};
