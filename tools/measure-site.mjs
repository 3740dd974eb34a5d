#!/usr/bin/env node
// @ts-check
// Measures the figures in docs/hosting.md: the static site behind nginx, in Chromium with a cold
// cache, over 10 Mbit/s with a round trip of 50 ms. Run nothing else meanwhile.
//
//     MERELS=target/release/merels tools/measure-site.mjs --pack DIR --engine DIR [--pocket DIR] [--runs N] [STEP...]
//
// --pack is of nine men, and --engine is what `bindings/wasm/build DIR` wrote. The steps are load,
// game, review, search, answers and offline, which copies --pocket or else writes one.
// It needs nginx, and what `tools/web-check --prepare` installs.
// It exits with 1 if Perfect gives up a value, or if an answer is not the program's own.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { launch, launchKept, until, Visitor } from "../tests/browser/browser.js";
import { upload } from "../tests/browser/free-hosts.js";
import { buildSite } from "../tests/browser/host.js";
import { folder, startServer } from "../tests/browser/server.js";
import { merels } from "../tests/browser/tables.js";
import { SlowLine, startNginx } from "./site/slow-host.js";

const { values, positionals } = parseArgs({
  options: {
    pack: { type: "string" },
    pocket: { type: "string" },
    engine: { type: "string" },
    runs: { type: "string", default: "3" },
  },
  allowPositionals: true,
});
assert(values.pack && values.engine, "give --pack DIR and --engine DIR");
const [pack, engine, runs] = [resolve(values.pack), resolve(values.engine), Number(values.runs)];
const site = buildSite({ engine, tables: "../pack/" });
const port = await startNginx(folder(), { "/site/": site, "/pack/": pack, "/engine/": engine });
const line = await SlowLine.open(port, { bitsPerSecond: 10e6, roundTrip: 50 });
const [browser, native] = await Promise.all([launch(), startServer({ db: pack })]);

/** @param {number[]} all */
const median = (all) => all.toSorted((a, b) => a - b)[all.length >> 1];
/** @param {number} milliseconds */
const seconds = (milliseconds) => `${(milliseconds / 1000).toFixed(2)} s`;
/** @param {number} bytes */
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(3)} MB`;

/**
 * Opens the site with nothing kept, and waits until it has loaded all that it will.
 * @param {string} [screen]
 */
async function arrive(screen = "") {
  const you = await Visitor.arrive(browser, { serviceWorkers: "allow" });
  line.bytes = 0;
  await you.page.goto(`${line.url}site/${screen}`, { waitUntil: "commit" });
  const isPlayable = () => document.querySelector("[aria-busy=false] .target") && performance.now();
  const playable = Number(await (await you.page.waitForFunction(isPlayable)).jsonValue());
  await line.rest();
  const loaded = line.bytes;
  line.bytes = 0;
  return { you, playable, loaded };
}

/** @type {(moves: string[], level: string, seed: number) => Promise<string>} */
const replyTo = async (moves, level, seed) =>
  (await native.call("reply", { game: { moves }, level, seed })).move.move;
/** @param {string[]} moves */
const positionAfter = async (moves) => (await native.call("game", { moves })).now;

/** @param {number} run */
async function load(run) {
  const { you, playable, loaded } = await arrive();
  console.log(`load ${run}: ${megabytes(loaded)}, playable after ${seconds(playable)}`);
  await you.page.context().close();
}

/** @param {number} run White is the program's own Perfect, Normal or Hard, in turn. */
async function game(run) {
  const level = ["hard", "perfect", "normal"][run % 3];
  const { you } = await arrive();
  await you.newGame({ Opponent: "Perfect" });
  const times = [];
  /** @type {string[]} */
  let moves = [];
  while (!(await positionAfter(moves)).ending) {
    const move = await replyTo(moves, level, run);
    const { ending, position } = await positionAfter([...moves, move]);
    moves.push(move);
    if (ending) break;
    let started = 0;
    await you.play(move, async (points) => {
      for (const point of points) {
        started = performance.now();
        await you.click(point);
      }
    });
    const answered = await you.page.waitForFunction((plies) => {
      const { game, standIn } = JSON.parse(localStorage["merels.match"]);
      return game.moves.length > plies && { moves: game.moves, standIn };
    }, moves.length);
    times.push(performance.now() - started);
    const match = await answered.jsonValue();
    assert(match && !match.standIn, "Hard stood in for Perfect");
    moves = match.moves;
    const probed = await native.call(`probe?position=${encodeURIComponent(position)}`);
    const played = probed.moves.find((/** @type {any} */ each) => each.move === moves.at(-1));
    assert.equal(played.outcome, probed.outcome, `Perfect gave up a value: ${moves.join(" ")}`);
    await you.settle();
  }
  await line.rest();
  const replies = `a median of ${seconds(median(times))}, at worst ${seconds(Math.max(...times))}`;
  console.log(
    `game ${run}, against ${level}: ${moves.length} plies, ${megabytes(line.bytes)}, ${replies}`,
  );
  await you.page.context().close();
}

/** @param {number} run It reviews the first seeded game of Normal with itself that lasts. */
async function review(run) {
  /** @type {string[]} */
  let moves = [];
  for (let seed = 1000 * run; moves.length < 60; seed++) {
    moves.push(await replyTo(moves, "normal", seed));
    if ((await positionAfter(moves)).ending) moves = [];
  }
  const { you } = await arrive("#/analyse");
  await you.press("Import");
  await you.page.getByLabel("Paste a game").fill(moves.join(" "));
  const started = performance.now();
  await you.press("Review");
  await you.sees(".notice[data-count]", "Reading the tables");
  const progress = performance.now() - started;
  await you.sees(".summary p", /error|No move threw away/);
  const [took, bytes] = [performance.now() - started, line.bytes];
  const marks = await you.page.locator(".moves button", { hasText: "?" }).count();
  const shown = `progress from ${seconds(progress)}`;
  console.log(`review ${run}, ${marks} marks: ${seconds(took)}, ${megabytes(bytes)}, ${shown}`);
  await you.page.context().close();
}

/** @param {number} run Hard thinks for its second, in the placing phase and after it. */
async function search(run) {
  const { page } = await Visitor.arrive(browser);
  await page.goto(`http://127.0.0.1:${port}/engine/index.js`);
  /** @type {string[]} */
  const moves = [];
  const nodes = { native: 0, browser: 0 };
  while (moves.length < 24) {
    if (moves.length % 8 === 7) {
      const game = { moves };
      nodes.native += (await native.call("reply", { game, level: "hard" })).nodes;
      nodes.browser += await page.evaluate(async (game) => {
        const { Merels } = await import(location.href);
        return (await (await Merels.open()).reply(game, "hard")).nodes;
      }, game);
    }
    moves.push(await replyTo(moves, "perfect", run));
  }
  const rate = (/** @type {number} */ all) => `${(all / 3e6).toFixed(2)} M`;
  const ratio = (nodes.browser / nodes.native).toFixed(2);
  console.log(
    `search ${run}: ${rate(nodes.browser)} positions a second, natively ${rate(nodes.native)}: ${ratio}`,
  );
  await page.context().close();
}

/** @param {number} run The package in Node, straight from nginx, against the program on the disk. */
async function answers(run) {
  if (run > 1) return;
  const rows = merels(["export", "--sample", "10000", "--seed", "1", "--db", pack]).trim();
  const positions = rows
    .split("\n")
    .map((row) => row.split(",")[0])
    .slice(1);
  const lines = merels(["probe", "--batch", "--moves", "--db", pack], positions.join("\n"));
  const { Merels } = await import(pathToFileURL(join(engine, "index.js")).href);
  const fetched = await Merels.open({ tables: `http://127.0.0.1:${port}/pack/` });
  let moves = 0;
  for (const [i, text] of lines.trim().split("\n").entries()) {
    const answer = await fetched.probe(positions[i]);
    assert.deepEqual(answer, JSON.parse(text));
    moves += answer.moves.length;
  }
  console.log(`answers: the same for ${positions.length} positions and their ${moves} moves`);
}

/** @param {string} profile Gives the peak resident bytes of the largest tab of that Chromium. */
function peakMemory(profile) {
  const read = (/** @type {string} */ path) => {
    try {
      return readFileSync(path, "utf8");
    } catch {
      return "";
    }
  };
  const isTab = (/** @type {string} */ id) =>
    [profile, "--type=renderer"].every((word) => read(`/proc/${id}/cmdline`).includes(word));
  const peak = (/** @type {string} */ id) => /VmHWM:\s*(\d+)/.exec(read(`/proc/${id}/status`))?.[1];
  return 1024 * Math.max(...readdirSync("/proc").filter(isTab).map(peak).map(Number));
}

/** @param {number} run It keeps the pocket from a host that ignores `Range`, restarts, and plays offline. */
async function offline(run) {
  const [root, profile, level] = [folder(), folder(), ["hard", "perfect", "normal"][run % 3]];
  if (values.pocket) cpSync(values.pocket, join(root, "pocket"), { recursive: true });
  const host = await upload("Cloudflare Pages", buildSite({ engine, pocket: true }, root));
  let you = await launchKept(profile);
  await you.page.goto(host.url);
  await you.press("Keep");
  await you.sees(".card", "It plays with no network");
  await until(() => you.page.evaluate(() => !!navigator.serviceWorker.controller));
  await you.page.context().close();
  host.fault = "down";
  you = await launchKept(profile);
  await you.page.goto(host.url);
  await you.page.getByRole("button", { name: "Play Unbeatable" }).click();
  /** @type {number[]} */
  const times = [];
  let started = 0;
  const { game, ending, standIn } = await you.playOut(async ({ game }) => {
    if (started) times.push(performance.now() - started);
    const move = await replyTo(game.moves, level, run);
    started = performance.now();
    return move;
  });
  assert(!standIn && ending.winner !== "white", `Unbeatable has failed: ${game.moves.join(" ")}`);
  const replies = `a median of ${seconds(median(times))}, at worst ${seconds(Math.max(...times))}`;
  const played = `${game.moves.length} plies, ${ending.reason}, ${replies}`;
  const sizes = `${megabytes(host.sent)} sent, ${megabytes(peakMemory(profile))} of memory`;
  console.log(`offline ${run}, against ${level}: ${played}, ${sizes}`);
  await you.page.context().close();
}

/** @type {Record<string, (run: number) => Promise<void>>} */
const STEPS = { load, game, review, search, answers, offline };
try {
  for (const step of positionals.length ? positionals : Object.keys(STEPS)) {
    assert(Object.hasOwn(STEPS, step), `the steps are ${Object.keys(STEPS).join(", ")}`);
    for (let run = 1; run <= runs; run++) await STEPS[step](run);
  }
} finally {
  await browser.close();
}
process.exit();
