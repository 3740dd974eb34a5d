// A static host on loopback that can be made to fail as hosts do, and the site to put on it.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { folder, MERELS } from "./server.js";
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
 * @param {Record<string, string | number | true | undefined>} flags Without their dashes.
 * @param {string} [out]
 * @param {string} [project] Whose builder and page it is.
 */
export function buildSite(flags, out = folder(), project = PROJECT) {
  const given = Object.entries({ engine: ENGINE, ...flags }).filter(([, it]) => it !== undefined);
  const args = given.flatMap(([flag, value]) =>
    value === true ? `--${flag}` : [`--${flag}`, String(value)],
  );
  const command = project === PROJECT ? ["tools/build-site"] : ["node", "tools/site/main.js"];
  execFileSync(command[0], [...command.slice(1), out, ...args], {
    cwd: project,
    stdio: "pipe",
    env: { ...process.env, MERELS },
  });
  return out;
}

/** @type {string | undefined} */
let release;

/** The builder and the page of release 0.2.0, from the git history, fitted to today's engine. */
export function lastRelease() {
  if (!release) {
    release = folder();
    const paths = ["tools/site", "src/web/page", "src/web/site"];
    const input = execFileSync("git", ["archive", "a865c8a", ...paths], {
      cwd: PROJECT,
      maxBuffer: 1e8,
    });
    execFileSync("tar", ["-x"], { cwd: release, input });
    for (const [file, old, now] of [
      ["game-fields.js", "= variantOf(chosen);", "= { fewest_men: 3, most_men: 9 };"],
      ["words/en.js", "({ remarks }) => remarks", "() => []"],
    ]) {
      const path = join(release, "src/web/page/js", file);
      writeFileSync(path, readFileSync(path, "utf8").replace(old, now));
    }
    symlinkSync(...[PROJECT, release].map((root) => join(root, "tools/site/node_modules")));
  }
  return release;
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
 * `down` hangs up, `hang` never answers, `busy` answers 503, and `hidden` does so without CORS. `limit`
 * answers 429 once, with `Retry-After`. `cut` hangs up within a reply, `short` ends one early as if
 * it were whole, `flip` spoils a byte of each block, and `no_range` sends a file that never ends.
 * `login` sends a page for each range, and `gzip` takes ranges of the compressed file.
 * @typedef {"down" | "hang" | "busy" | "hidden" | "limit" | "cut" | "short" | "flip" | "no_range" | "no_cors" | "login" | "gzip" | "slow"} Fault
 */

export class Host {
  /** @type {Fault | undefined} All but `down` befall only the tables. */
  fault;
  /** @type {string[]} Every path that was asked for. */
  asked = [];
  url = "";
  /** The requests for a range. */
  ranges = 0;
  /** The bytes of the files that were asked for whole. */
  sent = 0;
  /** @type {RegExp | undefined} The paths that are answered with 503. */
  lacks;
  /** What the site's worker runs before its own code. */
  prelude = "";
  /** The milliseconds from the 429 to the last of the requests that followed. */
  waited = 0;
  #limitedAt = 0;
  /** The replies without end that are still being read. */
  endless = 0;
  /** How it differs from nginx in all its answers: see `free-hosts.js`. */
  manners = {};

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
    const {
      limitEvery,
      compresses,
      ignoresRange,
      absent = 404,
      redirects,
      lacksCors,
    } = this.manners;
    if (this.asked.length % limitEvery === 0)
      return answer.writeHead(429, { "Content-Type": "text/html" }).end("Slow down");
    if (redirects && !TYPES[extname(path)] && !asked.url.includes("?")) {
      return answer.writeHead(302, { Location: `${pathname}?signed` }).end();
    }
    if (fault === "hang") return;
    if (fault === "hidden" || this.lacks?.test(path)) return answer.writeHead(503).end();
    if (fault !== "no_cors" && !lacksCors) answer.setHeader("Access-Control-Allow-Origin", "*");
    if (fault === "busy") return answer.writeHead(503).end();
    if (fault === "slow") await sleep(150);
    const [root = "", name] =
      isTable && this.tables ? [this.tables, path.slice(7)] : [this.root, path];
    const file = root && (await readFile(join(root, name)).catch(() => null));
    if (!file && absent === "page") {
      return answer
        .writeHead(200, { "Content-Type": "text/html" })
        .end(await readFile(join(root, "index.html")));
    }
    if (!file) return answer.writeHead(absent).end();
    answer.setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream");

    const [, first, last] = /^bytes=(\d+)-(\d+)$/.exec(asked.headers.range)?.map(Number) ?? [];
    if (first === undefined) this.sent += file.length;
    const mayCompress = compresses && asked.headers["accept-encoding"]?.includes("gzip");
    if (mayCompress && first === undefined)
      return answer.writeHead(200, { "Content-Encoding": "gzip" }).end(gzipSync(file));
    if (first === undefined || ignoresRange)
      return answer.end(/\/worker\.js$/.test(path) ? this.prelude + file : file);
    this.ranges += 1;
    this.waited = performance.now() - this.#limitedAt;
    if (fault === "limit") {
      [this.fault, this.#limitedAt] = [undefined, performance.now()];
      return answer.writeHead(429, { "Retry-After": "1" }).end();
    }
    if (fault === "login")
      return answer.writeHead(200, { "Content-Type": "text/html" }).end("Log in");
    if (fault === "gzip" || mayCompress) {
      const packed = gzipSync(file);
      const headers = {
        "Content-Encoding": "gzip",
        "Content-Range": `bytes ${first}-${last}/${packed.length}`,
      };
      return answer.writeHead(206, headers).end(packed.subarray(first, last + 1));
    }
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
