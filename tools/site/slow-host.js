// @ts-check
// An nginx of our own on loopback, and a slow line to it.

/** @import { AddressInfo, Server, Socket } from "node:net" */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** @param {Server} server */
async function listen(server) {
  await once(server.unref().listen(0, "127.0.0.1"), "listening");
  return /** @type {AddressInfo} */ (server.address()).port;
}

/**
 * Serves folders by HTTP/1.1, set up as docs/hosting.md says, and gives the port.
 * @param {string} scratch
 * @param {Record<string, string>} folders By their paths, which end in a slash.
 * @param {number} [rate] The most requests a second, with no burst. Beyond it nginx answers 503.
 */
export async function startNginx(scratch, folders, rate) {
  const holder = createServer();
  const port = await listen(holder);
  await once(holder.close(), "close");
  const locations = Object.entries(folders).map(
    ([path, folder]) => `location ${path} { alias ${JSON.stringify(`${folder}/`)}; }`,
  );
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  const limit = rate
    ? `limit_req_zone $server_port zone=all:1m rate=${rate}r/s; limit_req zone=all;`
    : "";
  const config = `daemon off; master_process off; pid nginx.pid; error_log stderr emerg; events {}
    http {
      types { text/html html; text/css css; text/javascript js; application/json json webmanifest;
        application/wasm wasm; image/svg+xml svg; image/png png; }
      default_type application/octet-stream; ${limit}
      access_log off; log_not_found off; sendfile on; ${temporary.map((name) => `${name}_temp_path ${name};`).join(" ")}
      gzip on; gzip_comp_level 6;
      gzip_types text/css text/javascript application/javascript application/json application/wasm;
      server { listen 127.0.0.1:${port}; ${locations.join(" ")} }
    }`;
  writeFileSync(join(scratch, "nginx.conf"), config);
  const args = ["-p", scratch, "-c", "nginx.conf", "-e", "stderr"];
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn(process.env.NGINX ?? "nginx", args, { env, stdio: "ignore" });
  await once(nginx, "spawn");
  nginx.unref();
  process.on("exit", () => nginx.kill());
  while (!(await fetch(`http://127.0.0.1:${port}/`).catch(() => null))) {
    if (nginx.exitCode !== null) throw new Error("nginx did not start");
    await sleep(50);
  }
  return port;
}

/**
 * All connections share its speed, and each costs a round trip to open. A browser's own throttling
 * is no substitute, since it may pass over workers.
 */
export class SlowLine {
  /** All that the host has sent, headers included. */
  bytes = 0;
  url = "";
  #freeAt = 0;

  /**
   * @param {number} port
   * @param {{ bitsPerSecond: number, roundTrip: number }} line The round trip is in milliseconds.
   */
  static async open(port, { bitsPerSecond, roundTrip }) {
    const line = new SlowLine();
    /** @param {number} bytes Gives the time at which the line has taken them. */
    const queue = (bytes) => {
      line.bytes += bytes;
      line.#freeAt = Math.max(line.#freeAt, performance.now()) + (8000 * bytes) / bitsPerSecond;
      return line.#freeAt;
    };
    const server = createServer({ noDelay: true }, (near) => {
      const far = connect({ port, host: "127.0.0.1", noDelay: true });
      const opened = performance.now() + roundTrip;
      relay(near, far, () => Math.max(opened, performance.now()) + roundTrip / 2);
      relay(far, near, (bytes) => queue(bytes) + roundTrip / 2);
    });
    line.url = `http://127.0.0.1:${await listen(server)}/`;
    return line;
  }

  /** Waits until nothing has come for a second. */
  async rest() {
    do await sleep(250);
    while (performance.now() < this.#freeAt + 1000);
  }
}

/**
 * @param {Socket} from
 * @param {Socket} to
 * @param {(bytes: number) => number} arrival When so many bytes, sent now, get there.
 */
function relay(from, to, arrival) {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  from.on("data", (bytes) => {
    const due = arrival(bytes.length);
    last = last.then(() => sleep(Math.max(0, due - performance.now()))).then(() => to.write(bytes));
  });
  from.on("error", () => {}).on("close", () => last.then(() => to.end()));
}
