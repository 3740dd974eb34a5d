// @ts-check
// Writes a site into a folder that may hold other people's files. A file is replaced or removed only
// if a ledger in the folder shows that a build wrote those very bytes.

/** @import { Files } from "./build.js" */
import { createHash, randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, posix } from "node:path";

/** @typedef {Record<string, string[]>} Ledger By path, the digests of what a build has put there. */

const LEDGER = "merels-site.json";
const VERSION = /app-[0-9a-f]{12}/;
const PATH = new RegExp(`^(${VERSION.source}/(\\w+/)*)?\\w[\\w.-]*$`);

/** Release 0.2.0 kept no ledger. These are its files, without the parts that `VARIES` matches. */
const UNLISTED = {
  "icon-192.png": "813aab1b0f5075f9",
  "icon-512.png": "0ce85c7a67611e8c",
  "icon.svg": "fb17568c9f780f0f",
  "index.html": "ca8b68313e6533c0",
  "manifest.webmanifest": "d6d679364c21a323",
  "service-worker.js": "cb3d40b8c3272daa",
};
/** The settings, the version, and the names that the minifier chose. */
const VARIES = /content="\{.*?"|\{version:.*?\}\}|app-[0-9a-f]{12}|\b[a-z]\b/gi;
const UNLISTED_CODE = [
  ...["main.js", "worker.js", "page.css", "merels_bg.wasm"],
  ...["nine", "twelve", "lasker", "six"].map((name) => `puzzles/${name}.json`),
];

/** @param {string | Uint8Array} contents */
const digestOf = (contents) => createHash("sha256").update(contents).digest("hex");

export class Folder {
  #root;
  /** @type {Ledger} */
  #ledger;

  /** @param {string} root It need not exist yet. */
  constructor(root) {
    if (fs.existsSync(root) && !fs.statSync(root).isDirectory()) {
      throw new Error(`${root} is a file; name a folder`);
    }
    this.#root = root;
    this.#ledger = this.#readLedger() ?? this.#recognise();
  }

  /**
   * A file's bytes, `undefined` if it could be made, or `null` if anything else is in its way.
   * @param {string} path
   */
  #read(path) {
    let place = this.#root;
    const names = path.split("/");
    for (const [depth, name] of names.entries()) {
      place = join(place, name);
      const found = fs.lstatSync(place, { throwIfNoEntry: false });
      if (!found) return undefined;
      if (depth === names.length - 1 ? !found.isFile() : !found.isDirectory()) return null;
    }
    return fs.readFileSync(place);
  }

  /** @param {string[]} paths */
  #refusal(paths) {
    const what = `${paths.join(", ")}, which build-site did not write or which has been changed since`;
    return new Error(`${this.#root} has ${what}; move that away, or choose another folder`);
  }

  /** @returns {Ledger | undefined} */
  #readLedger() {
    const bytes = this.#read(LEDGER);
    if (bytes === undefined) return undefined;
    try {
      const { writer, files } = JSON.parse(String(bytes));
      const isFit = Object.entries(files).every(([path, it]) => PATH.test(path) && it.join);
      if (writer === "merels" && isFit) return files;
    } catch {}
    throw this.#refusal([LEDGER]);
  }

  /** The ledger that release 0.2.0 would have written, if it built a site here. */
  #recognise() {
    const known = Object.entries(UNLISTED)
      .filter(([path, it]) => digestOf(String(this.#read(path)).replace(VARIES, "")).startsWith(it))
      .map(([path]) => path);
    const isSite = known.includes("index.html") || known.includes("service-worker.js");
    if (!isSite) return {};
    const code = fs
      .readdirSync(this.#root)
      .filter((name) => VERSION.exec(name)?.[0] === name && this.#read(`${name}/merels_bg.wasm`))
      .flatMap((name) => UNLISTED_CODE.map((file) => `${name}/${file}`));
    return Object.fromEntries(
      [...known, ...code].map((path) => [path, [digestOf(this.#read(path) ?? "")]]),
    );
  }

  /** @param {string} path */
  #isOurs(path) {
    const bytes = this.#read(path);
    return !!bytes && !!this.#ledger[path]?.includes(digestOf(bytes));
  }

  /**
   * Refuses if any of `paths` is taken by something that no build wrote.
   * @param {string[]} paths
   */
  check(paths) {
    const taken = paths.filter((path) => this.#read(path) !== undefined && !this.#isOurs(path));
    if (taken.length > 0) throw this.#refusal(taken);
  }

  /**
   * The version before stays, since caches may still hold the page that names it.
   * @param {Files} files
   */
  write(files) {
    this.check(Object.keys(files));
    const pages = [this.#read("index.html"), files["index.html"]];
    const [before, now] = pages.map((page) => VERSION.exec(String(page))?.[0]);
    /** @type {[string, string[]][]} */
    const written = Object.entries(files).map(([path, it]) => [path, [digestOf(it)]]);
    // A build that is cut short leaves old files and new ones, and the next must know both.
    const both = written.map(([path, it]) => [path, [...(this.#ledger[path] ?? []), ...it]]);
    this.#enter({ ...this.#ledger, ...Object.fromEntries(both) });
    for (const [path, contents] of Object.entries(files)) this.#put(path, contents);

    const ledger = { ...this.#ledger, ...Object.fromEntries(written) };
    for (const path of before === now ? [] : Object.keys(ledger)) {
      if (path in files || path.startsWith(`${before}/`)) continue;
      if (this.#isOurs(path)) this.#remove(path);
      delete ledger[path];
    }
    this.#enter(ledger);
  }

  /** @param {Ledger} files */
  #enter(files) {
    this.#ledger = files;
    this.#put(LEDGER, `${JSON.stringify({ writer: "merels", files }, null, 1)}\n`);
  }

  /**
   * @param {string} path
   * @param {string | Uint8Array} contents
   */
  #put(path, contents) {
    const [place, staged] = [path, `${path}.${randomUUID()}`].map((it) => join(this.#root, it));
    fs.mkdirSync(dirname(place), { recursive: true });
    try {
      fs.writeFileSync(staged, contents);
      fs.renameSync(staged, place);
    } finally {
      fs.rmSync(staged, { force: true });
    }
  }

  /** @param {string} path The folders that it leaves empty go too. */
  #remove(path) {
    fs.rmSync(join(this.#root, path));
    for (let above = posix.dirname(path); above !== "."; above = posix.dirname(above)) {
      if (fs.readdirSync(join(this.#root, above)).length > 0) return;
      fs.rmdirSync(join(this.#root, above));
    }
  }
}
