// Where a pack's bytes come from: a web host, by range requests, or a folder that the user picked.

/**
 * @typedef {object} Listed
 * @property {number} size
 * @property {number} [checksum] That of the file's header, which covers all that follows it.
 */

/**
 * @typedef {object} Host
 * @property {string} name What messages call it.
 * @property {boolean} isFar Whether reading costs enough to ration it and to keep what was read.
 * @property {() => Promise<Map<string, Listed>>} list Its files, as `FOLDER/FILE`.
 * @property {(file: string, size: number, start: number, end: number) => Promise<Uint8Array>} read
 */

const MANIFEST = "merels-pack.json";
const MANIFEST_BYTES = 16e6;
/** How long one request may take. */
const PATIENCE_SECONDS = 20;

/** A failure to fetch. Its message is for the user. */
export class Fault extends Error {
  /**
   * @param {"offline" | "no_cors" | "no_range" | "cut" | "changed" | "not_found" | "refused" | "too_much"} kind
   * @param {string} message
   * @param {boolean} mayPass Whether a second try may not meet it.
   */
  constructor(kind, message, mayPass = false) {
    super(message);
    this.kind = kind;
    this.mayPass = mayPass;
  }
}

export const changed = () =>
  new Fault("changed", `the pack has changed, and is not what its ${MANIFEST} listed`);
const cut = () => new Fault("cut", "the host cut its reply short", true);

/** @implements {Host} */
export class WebHost {
  isFar = true;
  #root;

  /** @param {string | URL} url That of the pack's root, or of its manifest. */
  constructor(url) {
    const base = globalThis.location?.href;
    const root = URL.canParse(url, base) && new URL(url, base);
    if (!root || !/^https?:$/.test(root.protocol)) {
      throw new TypeError(`the tables' address must be http or https: ${url}`);
    }
    root.pathname = root.pathname.replace(/\/merels-pack\.json$/, "").replace(/\/*$/, "/");
    this.#root = root;
    this.name = root.origin + root.pathname;
  }

  async list() {
    const bytes = await this.#get(MANIFEST, { cache: "no-cache" }, async (response) => {
      if (response.status === 404) {
        const cure = "check the address, or write one with `merels tables --manifest`";
        throw new Fault("not_found", `the host has no ${MANIFEST} there; ${cure}`);
      }
      expectStatus(response, 200);
      const bytes = await bodyOf(response, MANIFEST_BYTES);
      if (!bytes) throw new Fault("not_found", `${MANIFEST} is over ${MANIFEST_BYTES / 1e6} MB`);
      return bytes;
    });
    return parseManifest(new TextDecoder().decode(bytes));
  }

  /** @type {Host["read"]} */
  read(file, size, start, end) {
    const range = `${start}-${end - 1}`;
    // A browser's own cache would take the requests for one file one at a time.
    const options = /** @type {const} */ ({
      cache: "no-store",
      headers: { Range: `bytes=${range}` },
    });
    return this.#get(file, options, async (response) => {
      if (response.status === 200) {
        throw new Fault(
          "no_range",
          "the host ignores `Range` requests, and would send whole files",
        );
      }
      if (response.status === 404 || response.status === 416) {
        throw changed();
      }
      expectStatus(response, 206);
      // Another origin shows this header only if it chooses to. The checksums hold either way.
      const [, sent = range, total = "*"] =
        /^bytes (.+)\/(.+)$/i.exec(response.headers.get("Content-Range") ?? "") ?? [];
      if (total !== "*" && Number(total) !== size) throw changed();
      if (sent !== range)
        throw new Fault("no_range", `the host sent bytes ${sent} when asked for ${range}`);
      const bytes = await bodyOf(response, end - start);
      if (!bytes) throw new Fault("no_range", "the host sent more than the range asked for");
      if (bytes.length < end - start) throw cut();
      return bytes;
    });
  }

  /** @param {string} file */
  #addressOf(file) {
    const url = new URL(this.#root);
    url.pathname += file;
    return url;
  }

  /**
   * Asks for `file`, twice if need be. Whatever `take` leaves of the reply is not downloaded.
   * @param {string} file
   * @param {RequestInit} options
   * @param {(response: Response) => Promise<Uint8Array>} take
   * @returns {Promise<Uint8Array>}
   */
  async #get(file, options, take, tries = 2) {
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), 1000 * PATIENCE_SECONDS);
    try {
      return await take(await fetch(this.#addressOf(file), { ...options, signal: stop.signal }));
    } catch (error) {
      if (stop.signal.aborted)
        throw new Fault("offline", `the host took more than ${PATIENCE_SECONDS} s`);
      stop.abort();
      if (error instanceof Fault && !error.mayPass) throw error;
      if (tries > 1) return this.#get(file, options, take, tries - 1);
      throw error instanceof Fault ? error : await this.#whyUnreachable(file);
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * A browser reports a refusal by CORS as it does a dead network, but a request that asks to see
   * nothing tells them apart.
   * @param {string} file
   */
  async #whyUnreachable(file) {
    const origin = globalThis.location?.origin;
    if (origin && origin !== this.#root.origin) {
      const signal = AbortSignal.timeout(1000 * PATIENCE_SECONDS);
      const blind = /** @type {const} */ ({ method: "HEAD", mode: "no-cors", cache: "no-store" });
      if (await fetch(this.#addressOf(file), { ...blind, signal }).catch(() => null)) {
        const lacks = "it lacks CORS (Access-Control-Allow-Origin), or the file";
        return new Fault("no_cors", `the host does not let ${origin} read ${file}: ${lacks}`);
      }
    }
    return new Fault("offline", "the host cannot be reached; is this device offline?");
  }
}

/**
 * @param {Response} response
 * @param {number} status
 */
function expectStatus(response, status) {
  if (response.status === status) return;
  throw new Fault("refused", `the host answered HTTP ${response.status}`, response.status >= 500);
}

/**
 * The body, or `null` as soon as it passes `most` bytes.
 * @param {Response} response
 * @param {number} most
 */
async function bodyOf(response, most) {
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
  }
  const bytes = new Uint8Array(length);
  for (const chunk of chunks.reverse()) {
    length -= chunk.length;
    bytes.set(chunk, length);
  }
  return bytes;
}

/** @param {string} text */
function parseManifest(text) {
  const unreadable = new Fault(
    "not_found",
    `${MANIFEST} is cut short, or is not a pack's manifest`,
  );
  const isTable = (/** @type {unknown} */ it) => it instanceof Object && !Array.isArray(it);
  const isCount = (/** @type {any} */ it) => Number.isSafeInteger(it) && it >= 0;
  let manifest;
  try {
    manifest = JSON.parse(text);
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
  isFar = false;
  /** @type {Map<string, Blob>} */
  #files = new Map();
  /** @type {string | undefined} */
  #twice;

  /** @param {Iterable<Picked>} picked */
  constructor(picked) {
    for (const each of picked) {
      const [path, blob] = Array.isArray(each) ? each : [each.webkitRelativePath, each];
      const file = path.split(/[\\/]/).slice(-2).join("/");
      if (!/-limit-\w+\/[\d_-]+\.\w+$/.test(file)) continue;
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
