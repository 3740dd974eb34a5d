// The npm package, packed and installed as a stranger would have it, in Node.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { getEventListeners } from "node:events";
import { cpSync, openAsBlob, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { until } from "./browser.js";
import { TO_TWO_MEN } from "./games.js";
import { ENGINE, Host, PROJECT } from "./host.js";
import { folder, startServer } from "./server.js";
import { merels, smallPack, smallTables } from "./tables.js";

const app = folder();
const run = (program, ...args) => execFileSync(program, args, { cwd: app, encoding: "utf8" });
const packed = run(join(PROJECT, "tools/build-package"), folder(), "--engine", ENGINE).trim();
writeFileSync(join(app, "package.json"), '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", "--no-fund", packed);
writeFileSync(join(app, "entry.js"), 'export * from "merels";');
const { Merels, MerelsError } = await import(pathToFileURL(join(app, "entry.js")));

const tables = smallPack();
const FOUR = { rules: { men: 4 } };
const WON = "WW./B../.../....B./..W/B../... w 0 0";

async function hosted(root = tables) {
  const host = await Host.open({ tables: root });
  return [host, await Merels.open({ tables: `${host.url}tables` })];
}

/** The examples of a README. */
const examplesOf = (readme) => [...readme.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
const released = ["-C", PROJECT, "show", "a865c8a:bindings/wasm/README.md"];
const READMES = {
  README: examplesOf(readFileSync(join(app, "node_modules/merels/README.md"), "utf8")),
  "released README": examplesOf(run("git", ...released)),
};

for (const [name, [example, withPack]] of Object.entries(READMES)) {
  test(`the ${name}'s example passes the type checker and runs, and a misuse does not pass`, async () => {
    writeFileSync(join(app, "example.js"), example);
    assert.match(run("node", "example.js"), /^black 21\n[a-g]\d\n/);
    writeFileSync(join(app, "use.ts"), `${example}\nawait merels.reply({}, "strongest");`);
    const tsc = join(PROJECT, "tests/browser/node_modules/.bin/tsc");
    const args = ["--noEmit", "--strict", "--module", "nodenext", "use.ts"];
    const { stdout } = spawnSync(tsc, args, { cwd: app, encoding: "utf8" });
    assert.match(stdout, /^use\.ts.*"strongest".*\n$/);
  });

  test(`the ${name}'s example with a pack runs`, async () => {
    const [host] = await hosted();
    const local = withPack.replace(/https:[^"]*/, `${host.url}tables`).replace("men: 9", "men: 4");
    const file = join(app, `${name}.js`);
    writeFileSync(file, `import { Merels } from "merels";\n${local}export { moves, review };`);
    const { moves, review } = await import(pathToFileURL(file));
    assert.deepEqual([moves.length, review.plies.length], [22, 3]);
  });
}

test("it referees, writes and reads a game, and says why it refuses", async () => {
  const engine = await Merels.open();
  const game = { moves: TO_TWO_MEN.split(" ") };
  const { reason, winner } = (await engine.game(game)).now.ending;
  assert.deepEqual([reason, winner], ["two_men", "white"]);
  const record = await engine.review(await engine.pgn(game, { white: "Zoë" }));
  assert.deepEqual([record.white, record.plies.map(({ move }) => move)], ["Zoë", game.moves]);
  await assert.rejects(engine.game({ moves: ["d6", "d6"] }), { code: "illegal_move" });
  await assert.rejects(engine.probe("start"), { code: "no_tables" });
  await assert.rejects(engine.probe("nonsense"), MerelsError);
  await assert.rejects(Merels.open({ tables: "packs/nine" }), /must be a folder, or an http/);
  await assert.rejects(Merels.open({ tables: "ftp://example.org/" }), /must be http or https/);
});

test("a capture may be a move of its own", async () => {
  const [engine, moves] = [await Merels.open(), ["a7", "a1", "d7", "d1", "g7"]];
  const begun = await engine.game({ moves });
  assert.deepEqual([begun.moves, begun.now.turn], [moves, "white"]);
  assert.match((await engine.reply({ moves }, "easy")).move.move, /^x[ad]1$/);
  assert.equal((await engine.game({ moves: [...moves, "xa1"] })).moves[4], "g7xa1");
  await assert.rejects(engine.pgn({ moves }), { message: /g7 has yet to take a man/ });
  await assert.rejects(engine.game({ moves: [...moves, "g1"] }), { code: "illegal_move" });
});

test("a reply keeps to its limits, and an unknown option is refused", async () => {
  const engine = await Merels.open();
  const nodes = async (options) => (await engine.reply({}, "hard", options)).nodes;
  assert((await nodes({ depth: 2 })) < 1000 && (await nodes({ time: 0 })) < 2000);
  assert(Math.abs((await nodes({ nodes: 5000 })) - 5000) < 100);
  await assert.rejects(nodes({ time: 60_000 }), { code: "too_large" });
  await assert.rejects(nodes({ movetime: 5 }), /no option `movetime`/);
  await assert.rejects(engine.probe("start", { depth: 1 }), /no option `depth`/);
  await assert.rejects(Merels.open({ table: "pack" }), /no option `table`/);
});

test("it plays from a pocket's folder, in a worker too, which lets Node end", async () => {
  const [pocket, game] = [folder(), { rules: { variant: "six", men: 4 } }];
  merels(["pack", pocket, "--pocket", "--variant", "six", "--men", "4"]);
  const replies = [];
  for (const options of [{ tables: pocket }, { pocket: pathToFileURL(pocket), worker: true }]) {
    const engine = await Merels.open(options);
    replies.push(await engine.reply(game, "perfect", { depth: 3, seed: 1 }));
    await assert.rejects(engine.probe("start", game), { code: "no_tables" });
  }
  assert.deepEqual([replies[0].level, replies[0].move], ["unbeatable", replies[1].move]);
  await assert.rejects(Merels.open({ worker: true, tables: "nowhere" }), /must be a folder/);
  const script = 'import { Merels } from "merels"; await Merels.open({ wasm: "package.json" });';
  const { stderr } = spawnSync("node", ["--input-type=module", "-e", script], { cwd: app });
  assert.match(String(stderr), /cannot be loaded from package.json.*the option `wasm`/);
});

test("a file is decoded as the program decodes it", async () => {
  const [engine, text] = [await Merels.open(), '[White "Zoë"]\n1. d6 f4'];
  const [latin, wide] = [Buffer.from(text, "latin1"), Buffer.from(`\ufeff${text}`, "utf16le")];
  assert.equal((await engine.review(latin, { encoding: "windows-1252" })).white, "Zoë");
  const czech = Buffer.from(text.replace("Zoë", "\x8aimon"), "latin1");
  assert.equal((await engine.review(czech, { encoding: "windows-1252" })).white, "Šimon");
  assert.equal((await engine.review(wide, { encoding: "windows-1252" })).white, "Zoë");
  await assert.rejects(engine.review(latin), { message: /not text in UTF-8/ });
  await assert.rejects(engine.review(latin, { encoding: "runes" }), { message: /"runes"/ });
});

test("2,000 positions have the same answers from a host as from the disk", async () => {
  const source = ["--db", tables, "--men", "4"];
  const rows = merels(["export", "--sample", "2000", "--seed", "15", ...source])
    .trim()
    .split("\n");
  const positions = rows.slice(1).map((row) => row.split(",")[0]);
  const lines = merels(["probe", "--batch", "--moves", ...source], positions.join("\n"));
  const expected = lines.trim().split("\n").map(JSON.parse);
  assert.equal(expected.length, 2000);
  const [, engine] = await hosted();
  for (const [i, position] of positions.entries()) {
    assert.deepEqual(await engine.probe(position, FOUR), expected[i]);
  }
});

test("a review and the study of a position are the server's, from a host or a folder", async (t) => {
  const server = await startServer({ db: tables, men: 4 });
  t.after(() => server.kill());
  const paths = readdirSync(tables, { recursive: true }).filter((path) => path.includes("."));
  const files = paths.map(async (path) => [path, await openAsBlob(join(tables, path))]);
  const text = "1. a7 b6 2. d7 d2 3. g7xb6 b6 4. a4 f4";
  const post = async (path, body) =>
    (await fetch(`${server.url}api/${path}`, { method: "POST", body })).json();
  for (const engine of [
    (await hosted())[1],
    await Merels.open({ tables: await Promise.all(files) }),
  ]) {
    const progress = [];
    const onProgress = ({ done }) => progress.push(done);
    const { signal } = new AbortController();
    assert.deepEqual(
      await engine.review(text, { ...FOUR, onProgress, signal }),
      await post("review", text),
    );
    assert.deepEqual(getEventListeners(signal, "abort"), []);
    assert(progress.length > 1 && progress.at(-1) === progress.length);
    assert.deepEqual(
      await engine.request("openings", { query: { position: "start" } }, FOUR),
      await post("openings?position=start", ""),
    );
    assert.deepEqual(
      await engine.request("puzzle", { query: { seed: 1 } }, FOUR),
      await server.call("puzzle?seed=1"),
    );
  }
});

test("each fault of a host has its code, and is over when the host is mended", async () => {
  const codes = {
    down: "tables_offline",
    busy: "tables_refused",
    cut: "tables_cut",
    short: "tables_cut",
    flip: "tables_changed",
    no_range: "tables_no_range",
    login: "tables_refused",
    gzip: "tables_no_range",
  };
  const causes = { busy: /HTTP 503$/, login: /a web page/, gzip: /compresses/, no_range: /Range/ };
  const meet = async ([fault, code]) => {
    const [host, engine] = await hosted();
    host.fault = fault;
    await assert.rejects(engine.probe(WON, FOUR), { code, message: causes[fault] ?? /./ }, fault);
    await assert.rejects(engine.reply({ ...FOUR, start: WON }, "perfect"), { code }, fault);
    host.fault = undefined;
    assert.equal((await engine.probe(WON, FOUR)).outcome, "win", fault);
    await until(async () => host.endless === 0);
  };
  await Promise.all(Object.entries(codes).map(meet));
});

test("a host that hangs is waited out once, and is used again as soon as it answers", async (t) => {
  const [host, engine] = await hosted();
  host.fault = "hang";
  t.mock.timers.enable({ apis: ["setTimeout"] });
  for (const milliseconds of [20_000, 1000]) {
    const asked = host.asked.length;
    const refusal = assert.rejects(engine.probe(WON, FOUR), { code: "tables_offline" });
    while (host.asked.length === asked) await new Promise(setImmediate);
    t.mock.timers.tick(milliseconds);
    await refusal;
  }
  host.fault = undefined;
  assert.equal((await engine.probe(WON, FOUR)).outcome, "win");
  t.mock.timers.tick(20_000);
});

test("a pack that is replaced while in use is an error once, and then is read afresh", async () => {
  const [host, engine] = await hosted();
  await engine.probe(WON, FOUR);
  merels(["tables", "--manifest", "--db", smallTables()]);
  host.tables = smallTables();
  await assert.rejects(engine.probe("start", FOUR), { code: "tables_changed" });
  const expected = merels(["probe", "--json", "start", "--db", host.tables, "--men", "4"]);
  assert.deepEqual(await engine.probe("start", FOUR), JSON.parse(expected));
});

test("a manifest that is absent or unfit is named, and a pack without one can be given one", async () => {
  const old = folder();
  cpSync(join(PROJECT, "tests/release/stored/version-1/pack"), old, { recursive: true });
  const [, engine] = await hosted(old);
  const refusal = (message) => ({ code: "tables_not_found", message });
  const ask = () => engine.probe(WON, { rules: { men: 3, draw_limit: 20 } });
  await assert.rejects(ask(), refusal(/merels tables --manifest/));
  for (const [text, message] of [
    ['{"version":1,"folders":{"men3', /cut short/],
    ["<!doctype html>", /not a pack's manifest/],
    ['{"version":2}', /newer/],
  ]) {
    writeFileSync(join(old, "merels-pack.json"), text);
    await assert.rejects(ask(), refusal(message));
  }
  merels(["tables", "--manifest", "--db", old]);
  assert.equal((await ask()).outcome, "win");
});

test("a request can be given up", async () => {
  const [host, engine] = await hosted();
  host.fault = "slow";
  const stop = new AbortController();
  const asking = { ...FOUR, signal: stop.signal, onProgress: () => stop.abort() };
  await assert.rejects(engine.probe("start", asking), { name: "AbortError" });
});
