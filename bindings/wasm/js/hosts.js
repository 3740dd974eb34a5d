// Where a pack's bytes come from: a web host, or a folder that the user picked.

/** @import { PieceCache } from "./cache.js" */
import { Fault } from "./fault.js";
import { Link } from "./link.js";

/**
 * @typedef {object} Listed
 * @property {number} size
 * @property {number} [checksum] That of the file's header, which covers all that follows it.
 */

/**
 * @typedef {object} Host
 * @property {string} name What messages call it.
 * @property {PieceCache} [cache] Where what was read is kept, if reading costs enough to ration it.
 * @property {() => Promise<Map<string, Listed>>} list Its files, as `FOLDER/FILE`.
 * @property {(file: string, size: number, start: number, end: number, count?: Count) => Promise<Uint8Array>} read
 */
/** @typedef {(bytes: number) => void} Count Hears of bytes as they come. */

const MANIFEST = "merels-pack.json";
const MANIFEST_BYTES = 16e6;
/** With a manifest from an earlier visit at hand, the host's is waited for no longer. */
const MANIFEST_MILLISECONDS = 1500;

export const changed = () =>
  new Fault("changed", `the pack has changed, and is not what its ${MANIFEST} listed`);
const cut = () => new Fault("cut", "the reply was cut short, or could not be decoded", "mishap");
/** @param {Response} response */
const isPage = ({ headers }) => headers.get("Content-Type")?.includes("html");
/** @param {Response} response S3 and itch.io answer 403 for a file that they lack. */
const isAbsent = ({ status }) => status === 404 || status === 403;

/** @implements {Host} */
export class WebHost {
  #root;
  #link = new Link();

  /**
   * @param {string | URL} url That of the pack's root, or of its manifest.
   * @param {PieceCache} cache
   */
  constructor(url, cache) {
    const root = parseAddress(url);
    if (!root || !/^https?:$/.test(root.protocol)) {
      throw new TypeError(`the tables' address must be http or https: ${url}`);
    }
    root.pathname = root.pathname.replace(/\/merels-pack\.json$/, "").replace(/\/*$/, "/");
    this.#root = root;
    this.cache = cache;
    this.name = root.origin + root.pathname;
  }

  /** The manifest of the last visit stands in for a host that fails, so what was kept is of use. */
  async list() {
    const [kept] = await this.cache.get([this.name]);
    if (!kept) return this.#fetchManifest();
    /** @type {Promise<undefined>} */
    const late = new Promise((resolve) => setTimeout(resolve, MANIFEST_MILLISECONDS));
    const listed = await Promise.race([this.#fetchManifest(), late]).catch((fault) => {
      if (fault.kind === "not_found") throw fault;
    });
    if (!listed) return parseManifest(kept);
    // Nothing goes if another site has kept a manifest that is too new to be read here.
    this.cache.evict(parseManifest).catch(() => {});
    return listed;
  }

  async #fetchManifest() {
    const url = this.#addressOf(MANIFEST);
    const bytes = await this.#link.get(url, { cache: "no-cache" }, async (response) => {
      if (isAbsent(response)) {
        const advice = "check the address, or write one with `merels tables --manifest`";
        throw new Fault(
          "not_found",
          `the host has no ${MANIFEST} there (HTTP ${response.status}); ${advice}`,
        );
      }
      expectStatus(response, 200);
      if (isPage(response)) throw pageInstead("not_found");
      const bytes = await bodyOf(response, MANIFEST_BYTES);
      if (!bytes) throw new Fault("not_found", `${MANIFEST} is over ${MANIFEST_BYTES / 1e6} MB`);
      return bytes;
    });
    const listed = parseManifest(bytes);
    void this.cache.put([[this.name, bytes]]);
    return listed;
  }

  /** @type {Host["read"]} */
  read(file, size, start, end, count) {
    if (end - start === size) return this.#readWhole(file, size, count);
    const range = `${start}-${end - 1}`;
    // A browser's own cache would take the requests for one file one at a time.
    const options = /** @type {const} */ ({
      cache: "no-store",
      headers: { Range: `bytes=${range}` },
    });
    return this.#link.get(this.#addressOf(file), options, async (response) => {
      const encoding = response.headers.get("Content-Encoding") ?? "identity";
      if (response.ok && isPage(response)) throw pageInstead("refused");
      if (response.ok && encoding !== "identity") {
        throw new Fault(
          "no_range",
          `the host compresses the tables (${encoding}), which spoils ranges`,
        );
      }
      if (response.status === 200) {
        throw new Fault(
          "no_range",
          "the host answered a `Range` request with 200, not with a part",
        );
      }
      if (isAbsent(response)) throw absent(response);
      if (response.status === 416) throw changed();
      expectStatus(response, 206);
      // Another origin shows this header only if it chooses to. The checksums hold either way.
      const [, sent = range, total = "*"] =
        /^bytes (.+)\/(.+)$/i.exec(response.headers.get("Content-Range") ?? "") ?? [];
      if (total !== "*" && Number(total) !== size) {
        // Another origin may hide `Content-Encoding`.
        const why = "the pack has changed, or the host compresses it";
        throw new Fault("changed", `it has ${total} bytes where ${MANIFEST} lists ${size}: ${why}`);
      }
      if (sent !== range)
        throw new Fault("no_range", `the host sent bytes ${sent} when asked for ${range}`);
      const bytes = await bodyOf(response, end - start);
      if (!bytes) throw new Fault("no_range", "the host sent more than the range asked for");
      if (bytes.length < end - start) throw cut();
      return bytes;
    });
  }

  /**
   * This takes nothing of a host but that it has the file.
   * @param {string} file
   * @param {number} size
   * @param {Count} [count]
   */
  #readWhole(file, size, count) {
    return this.#link.get(this.#addressOf(file), { cache: "no-store" }, async (response, heard) => {
      if (response.ok && isPage(response)) throw pageInstead("refused");
      if (isAbsent(response)) throw absent(response);
      expectStatus(response, 200);
      const bytes = await bodyOf(response, size, (bytes) => {
        heard();
        count?.(bytes);
      });
      if (!bytes) throw changed();
      if (bytes.length < size) throw cut();
      return bytes;
    });
  }

  /** @param {string} file */
  #addressOf(file) {
    const url = new URL(this.#root);
    url.pathname += file;
    return url;
  }
}

/** @param {string | URL} url */
function parseAddress(url) {
  try {
    return new URL(url, globalThis.location?.href);
  } catch {
    return null;
  }
}

/** @param {Fault["kind"]} kind */
function pageInstead(kind) {
  const why = "as some do for a file that they lack, or to log in";
  return new Fault(kind, `the host sent a web page in place of the file, ${why}`);
}

/** @param {Response} response */
function absent({ status }) {
  return new Fault("changed", `the host answered HTTP ${status} for a file that ${MANIFEST} lists`);
}

/**
 * @param {Response} response
 * @param {number} status
 */
function expectStatus(response, status) {
  if (response.status === status) return;
  throw new Fault("refused", `the host answered HTTP ${response.status}`);
}

/**
 * The body, or `null` as soon as it passes `most` bytes.
 * @param {Response} response
 * @param {number} most
 * @param {Count} [count]
 */
async function bodyOf(response, most, count) {
  const reader = response.body?.getReader();
  const chunks = [];
  let length = 0;
  while (reader) {
    const { value } = await reader.read().catch(() => {
      throw cut();
    });
    if (!value) break;
    length += value.length;
    if (length > most) return null;
    chunks.push(value);
    count?.(value.length);
  }
  const bytes = new Uint8Array(length);
  for (const chunk of chunks.reverse()) {
    length -= chunk.length;
    bytes.set(chunk, length);
  }
  return bytes;
}

/** @param {Uint8Array} bytes */
function parseManifest(bytes) {
  const unreadable = new Fault(
    "not_found",
    `${MANIFEST} is cut short, or is not a pack's manifest`,
  );
  const isTable = (/** @type {unknown} */ it) => it instanceof Object && !Array.isArray(it);
  const isCount = (/** @type {any} */ it) => Number.isSafeInteger(it) && it >= 0;
  let manifest;
  try {
    manifest = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw unreadable;
  }
  if (manifest?.version > 1)
    throw new Fault("not_found", `${MANIFEST} is newer than this program; upgrade it`);
  if (manifest?.version !== 1 || !isTable(manifest.folders)) throw unreadable;
  /** @type {Map<string, Listed>} */
  const listed = new Map();
  for (const [folder, files] of Object.entries(manifest.folders)) {
    if (!isTable(files)) throw unreadable;
    for (const [file, entry] of Object.entries(files)) {
      const [size, checksum] = Array.isArray(entry) ? entry : [];
      if (!isCount(size) || !isCount(checksum)) throw unreadable;
      listed.set(`${folder}/${file}`, { size, checksum });
    }
  }
  return listed;
}

/**
 * A file of a folder: a `File` from `<input webkitdirectory>`, or a path with its contents.
 * @typedef {File | [path: string, contents: Blob]} Picked
 */

/**
 * It needs no manifest, and may be a root, a folder above one, or one rule set's folder.
 * @implements {Host}
 */
export class FolderHost {
  name = "the chosen folder";
  /** @type {Map<string, Blob>} */
  #files = new Map();
  /** @type {string | undefined} */
  #twice;

  /** @param {Iterable<Picked>} picked */
  constructor(picked) {
    for (const each of picked) {
      const [path, blob] = Array.isArray(each) ? each : [each.webkitRelativePath, each];
      const file = path.split(/[\\/]/).slice(-2).join("/");
      if (!/-limit-\w+\/[\d_-]+\.\w+(\.\d+)?$/.test(file)) continue;
      if (this.#files.has(file)) this.#twice = file;
      this.#files.set(file, blob);
    }
  }

  async list() {
    if (this.#twice)
      throw new Fault("not_found", `it holds ${this.#twice} twice; choose a single pack`);
    if (this.#files.size === 0) {
      throw new Fault(
        "not_found",
        "it holds no tables; choose the folder that `merels pack` wrote",
      );
    }
    return new Map([...this.#files].map(([file, { size }]) => [file, { size }]));
  }

  /** @type {Host["read"]} */
  async read(file, _size, start, end) {
    const bytes = await this.#files
      .get(file)
      ?.slice(start, end)
      .arrayBuffer()
      .catch(() => null);
    if (bytes?.byteLength === end - start) return new Uint8Array(bytes);
    throw new Fault("changed", `${file} has changed or is gone; choose the folder again`);
  }
}
