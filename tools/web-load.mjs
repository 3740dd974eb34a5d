#!/usr/bin/env -S node --experimental-websocket
// A load test of `merels serve`: random probes at a fixed rate, while online games go on and the
// Hard level thinks without pause. It starts a server of its own on loopback.
//
//     MERELS=target/release/merels tools/web-load.mjs --db DIR
//
// It exits with 1 if any request fails, or if the 99th percentile of the probes is over 100 ms.

import { execFileSync } from "node:child_process";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { startServer } from "../tests/browser/server.js";

const defaults = { db: "", seconds: "120", rate: "1500", games: "200", thinkers: "1" };
const options = Object.entries(defaults).map(([name, text]) => [
  name,
  { type: "string", default: text },
]);
const { db, ...numbers } = parseArgs({ options: Object.fromEntries(options) }).values;
const [seconds, rate, games, thinkers] = ["seconds", "rate", "games", "thinkers"].map((name) =>
  Number(numbers[name]),
);
if (!db) throw new Error("give --db DIR, with the nine-men tables");

const REPORT_SECONDS = 15;
const server = await startServer({ db });
const { host, hostname, port } = new URL(server.url);
const totals = { errors: 0, moves: 0, plies: 0, assisted: 0, searches: 0, sockets: 0 };
let running = true;
/** The probes and moves that have had no answer yet. */
let waiting = 0;

/** @param {unknown} cause */
function fail(cause) {
  if (totals.errors++ < 5) console.error(String(cause));
}

/** @param {number} limit */
const below = (limit) => Math.floor(Math.random() * limit);

/** A position with any numbers of men: half of them while placing, half after it. */
function randomPosition() {
  const turn = below(2);
  const white = below(2) ? 0 : 1 + below(8 - turn);
  const hands = white === 0 ? [0, 0] : [white, white + turn];
  const board = Array(24).fill(".");
  for (const [side, hand] of hands.entries()) {
    const least = Math.max(1, 3 - hand);
    for (let men = least + below(10 - hand - least); men > 0; ) {
      const point = below(24);
      if (board[point] === ".") [board[point], men] = ["WB"[side], men - 1];
    }
  }
  const ranks = /(...)(...)(...)(......)(...)(...)(...)/.exec(board.join("")).slice(1);
  return [ranks.join("/"), "wb"[turn], ...hands].join("+");
}

/** @type {import("node:net").Socket[]} Connections with no request under way. */
const idle = [];

/**
 * One request on a kept connection. Node's own clients would take more of the machine than the
 * server does.
 * @param {string} path
 * @param {object} [body] With one, it is a POST.
 * @param {string} [token]
 * @returns {Promise<string>} The body of a success.
 */
function send(path, body, token) {
  const json = body ? JSON.stringify(body) : "";
  const head = [
    `${body ? "POST" : "GET"} /api/${path} HTTP/1.1`,
    `Host: ${host}`,
    `Authorization: Bearer ${token}`,
    "Content-Type: application/json",
    `Content-Length: ${json.length}`,
  ];
  // Taking them in turn keeps each too busy for the server to close as idle.
  const socket = idle.shift() ?? connect(Number(port), hostname).setEncoding("latin1");
  socket.removeAllListeners("data").removeAllListeners("error").removeAllListeners("close");
  socket.write(`${head.join("\r\n")}\r\n\r\n${json}`);
  return new Promise((resolve, reject) => {
    let text = "";
    socket.on("error", reject).on("close", () => reject("the server hung up"));
    socket.on("data", (part) => {
      text += part;
      const start = text.indexOf("\r\n\r\n") + 4;
      if (start < 4 || text.length - start < Number(/content-length: (\d+)/.exec(text)[1])) return;
      idle.push(socket);
      if (text.startsWith("HTTP/1.1 200")) resolve(text.slice(start));
      else reject(text.slice(start));
    });
  });
}

/** @type {typeof server.call} */
const call = async (...args) => JSON.parse(await send(...args));

async function probe() {
  const answer = await send(`probe?position=${randomPosition()}`);
  if (!answer.includes('"moves":[')) throw new Error(`no moves in ${answer}`);
  totals.moves += answer.split('"move":').length - 1;
}

/**
 * Plays a seat at random, a ply every one to three seconds, until the game is over.
 * @param {{ room: string, side: string, token: string }} seat
 * @param {boolean} leaves Whether to go away after the first move, and leave it to the assistant.
 * @returns {Promise<void>}
 */
function sit({ room, side, token }, leaves) {
  const socket = new WebSocket(`${server.url.replace("http", "ws")}api/rooms/${room}/socket`);
  let [answered, assisted, done] = [0, 0, false];
  socket.onopen = () => {
    totals.sockets++;
    socket.send(JSON.stringify({ token }));
  };
  socket.onmessage = async ({ data }) => {
    const news = JSON.parse(data);
    const { moves, now } = news.game;
    if (side === "white") totals.assisted += news.assisted.length - assisted;
    assisted = news.assisted.length;
    done ||= !!now.ending || (leaves && answered > 0 && moves.length >= answered);
    if (done) return socket.close();
    if (now.turn !== side || answered > moves.length) return;
    answered = moves.length + 1;
    await sleep(1000 + below(2000));
    if (!running) return;
    const ply = { ply: answered, move: now.legal[below(now.legal.length)].move };
    waiting++;
    await call(`rooms/${room}/move`, ply, token).then(() => totals.plies++, fail);
    waiting--;
  };
  return new Promise((resolve) => {
    socket.onclose = () => {
      totals.sockets--;
      if (!done && running) fail("a socket was closed");
      resolve();
    };
  });
}

/** @param {boolean} blackLeaves */
async function keepAGameGoing(blackLeaves) {
  while (running) {
    const white = await call("rooms", { side: "white" });
    const black = await call(`rooms/${white.room}/join`, {});
    await Promise.all([sit(white, false), sit(black, blackLeaves)]);
  }
}

async function keepThinking() {
  for (; running; totals.searches++) await call("reply", { game: {}, level: "hard" });
}

/** The server's memory in MiB. */
function memory() {
  const kibibytes = execFileSync("ps", ["-o", "rss=", "-p", `${server.pid}`]);
  return (Number(kibibytes) / 1024).toFixed(1);
}

/** @param {number[]} times */
function spread(times) {
  const sorted = Float64Array.from(times).sort();
  const at = (share) => sorted[Math.floor((sorted.length - 1) * share)];
  const text = `median ${at(0.5).toFixed(1)}, p99 ${at(0.99).toFixed(1)}, max ${at(1).toFixed(1)} ms`;
  return { p99: at(0.99), text };
}

for (let game = 0; game < games; game++) {
  keepAGameGoing(game % 10 === 0).catch((cause) => running && fail(cause));
  await sleep(15);
}
for (let each = 0; each < thinkers; each++) keepThinking().catch((cause) => running && fail(cause));

// Probes leave on schedule whether or not earlier ones are back, and are timed from when they
// were due, so a stall cannot hide by slowing the load down.
const times = [];
const start = performance.now();
let [sent, reported] = [0, 0];
while (sent < seconds * rate) {
  for (; sent < Math.min(seconds, (performance.now() - start) / 1000) * rate; sent++) {
    const due = start + (1000 * sent) / rate;
    waiting++;
    probe()
      .then(() => times.push(performance.now() - due), fail)
      .finally(() => waiting--);
    if ((sent + 1) % (REPORT_SECONDS * rate) > 0) continue;
    const { text } = spread(times.slice(reported));
    console.log(`${(sent + 1) / rate} s: ${text}; ${totals.sockets} sockets; MiB ${memory()}`);
    reported = times.length;
  }
  await sleep(1);
}
while (waiting > 0) await sleep(1);
const elapsed = (performance.now() - start) / 1000;
running = false;
await server.kill();

const { p99, text } = spread(times);
const { errors, moves, plies, assisted, searches } = totals;
console.log(`${times.length} probes, ${Math.round(times.length / elapsed)} a second: ${text}`);
console.log(`${(moves / times.length).toFixed(1)} moves a probe, ${errors} errors`);
console.log(
  `${games} games: ${plies} plies and ${assisted} by the assistant; ${searches} searches`,
);
process.exit(errors === 0 && p99 < 100 ? 0 : 1);
