// The program under test: a real `merels serve` on a free port of loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const MERELS =
  process.env.MERELS ?? fileURLToPath(new URL("../../target/debug/merels", import.meta.url));

const scratch = mkdtempSync(join(tmpdir(), "merels-web-"));
/** @type {Set<import("node:child_process").ChildProcess>} */
const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});

/** An empty folder that lasts as long as this process. */
export function folder() {
  return mkdtempSync(join(scratch, "folder-"));
}

/**
 * Starts a server with no tables and no rooms, unless `flags` say otherwise.
 * @param {Record<string, string | number>} [flags] Without their dashes.
 */
export async function startServer(flags = {}) {
  const all = { db: folder(), rooms: folder(), port: 0, ...flags };
  const args = Object.entries(all).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
  const child = spawn(MERELS, ["serve", "--json", ...args]);
  running.add(child);
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  const closed = once(child, "close");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), closed]);
  if (typeof line !== "string") throw new Error(`the server did not start: ${log}`);
  /** @type {string} */
  const url = JSON.parse(line).url;
  return {
    url,
    pid: child.pid,
    /** The flags that bring the same server back. */
    flags: { ...all, port: new URL(url).port },
    /** Ends it with no chance to tidy up. */
    async kill() {
      child.kill("SIGKILL");
      await closed;
    },
    /**
     * @param {string} path
     * @param {object} [body] With one, it is a POST.
     * @param {string} [token]
     * @returns {Promise<any>}
     */
    async call(path, body, token) {
      const headers = { "Content-Type": "application/json", Authorization: `Bearer ${token}` };
      const options = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
      return (await fetch(`${url}api/${path}`, options)).json();
    },
  };
}

/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */
