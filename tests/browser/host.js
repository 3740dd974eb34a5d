// A static host on loopback that can be made to fail as hosts do, and the site to put on it.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { folder } from "./server.js";
import { merels } from "./tables.js";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
/** `tools/web-check --prepare` builds it. */
export const ENGINE = join(PROJECT, "target/engine");
const PREFIX = "/some/path/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * @param {Record<string, string | number | undefined>} flags Without their dashes.
 * @param {string} [out]
 */
export function buildSite(flags, out = folder()) {
  const given = Object.entries({ engine: ENGINE, ...flags }).filter(([, it]) => it !== undefined);
  const args = given.flatMap(([flag, value]) => [`--${flag}`, String(value)]);
  execFileSync(join(PROJECT, "tools/build-site"), [out, ...args], { stdio: "pipe" });
  return out;
}

/** @type {Map<string, string>} */
const sites = new Map();

/**
 * The folders of a site that is like a server with these flags.
 * @param {Record<string, string | number>} [flags]
 */
export function siteFor({ db, variant, men } = {}) {
  if (db) merels(["tables", "--manifest", "--db", db]);
  const flags = { variant, men, tables: db && "tables" };
  const key = JSON.stringify(flags);
  if (!sites.has(key)) sites.set(key, buildSite(flags));
  return { root: sites.get(key), tables: db };
}

/**
 * `down` hangs up, `busy` answers 503, `cut` hangs up within a reply, `short` ends one early as if
 * it were whole, `flip` spoils a byte of each block, and `no_range` sends a file that never ends.
 * @typedef {"down" | "busy" | "cut" | "short" | "flip" | "no_range" | "no_cors" | "slow"} Fault
 */

export class Host {
  /** @type {Fault | undefined} All but `down` befall only the tables. */
  fault;
  /** @type {string[]} Every path that was asked for. */
  asked = [];
  /** The requests for a range. */
  ranges = 0;
  /** The replies without end that are still being read. */
  endless = 0;

  /** @param {{ root?: string, tables?: string }} folders `tables` is served as `tables/`. */
  static async open(folders) {
    const host = Object.assign(new Host(), folders);
    const server = createServer((asked, answer) => host.#answer(asked, answer));
    server.on("connection", (socket) => socket.unref());
    await once(server.unref().listen(0, "127.0.0.1"), "listening");
    host.url = `http://127.0.0.1:${server.address().port}${PREFIX}`;
    return host;
  }

  /**
   * @param {import("node:http").IncomingMessage} asked
   * @param {import("node:http").ServerResponse} answer
   */
  async #answer(asked, answer) {
    if (this.fault === "down") return answer.destroy();
    const { pathname } = new URL(asked.url, this.url);
    this.asked.push(pathname);
    const path = pathname.startsWith(PREFIX) ? pathname.slice(PREFIX.length) || "index.html" : "";
    const isTable = path.startsWith("tables/");
    const fault = isTable && this.fault;
    if (fault !== "no_cors") answer.setHeader("Access-Control-Allow-Origin", "*");
    if (fault === "busy") return answer.writeHead(503).end();
    if (fault === "slow") await sleep(150);
    const [root = "", name] = isTable ? [this.tables, path.slice(7)] : [this.root, path];
    const file = root && (await readFile(join(root, name)).catch(() => null));
    if (!file) return answer.writeHead(404).end();
    answer.setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream");

    const [, first, last] = /^bytes=(\d+)-(\d+)$/.exec(asked.headers.range)?.map(Number) ?? [];
    if (first === undefined) return answer.end(file);
    this.ranges += 1;
    if (first >= file.length) return answer.writeHead(416).end();
    if (fault === "no_range") {
      this.endless += 1;
      return answer.on("close", () => (this.endless -= 1)).write(file);
    }
    const part = file.subarray(first, last + 1);
    answer.statusCode = 206;
    answer.setHeader("Content-Range", `bytes ${first}-${first + part.length - 1}/${file.length}`);
    if (fault === "flip" && first > 0) for (let i = 0; i < part.length; i += 8) part[i] ^= 1;
    if (fault === "cut") answer.write(part.subarray(0, -1), () => answer.destroy());
    else answer.end(fault === "short" ? part.subarray(0, -1) : part);
  }
}
