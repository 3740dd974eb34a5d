// Nothing is lost: not by an import, a new game, another screen, a reload or another tab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { TO_A_BLOCK } from "./games.js";
import { serve, visit } from "./suite.js";

const server = await serve();
const { rules } = await server.call("status");

test("what is no game replaces nothing, and what is can be undone", async (t) => {
  const you = await visit(t, `${server.url}#/analyse`);
  await you.review('[White "Ann"]\n\n1. d6 f4 2. b4');
  const refused = async () => {
    await you.sees("dialog footer .notice", /\w/);
    await you.press("Cancel");
  };
  for (const text of ['[foo "bar"] blah', '[White "Bo"]\n[Black "Cy"]']) {
    await you.press("Import");
    await you.page.getByLabel("Paste a game").fill(text);
    await you.press("Review");
    await refused();
  }
  await you.page.evaluate(() => {
    const clipboardData = { files: [], getData: () => "12" };
    dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
  });
  await refused();
  await you.page.reload();
  await you.sees(".tray.white", "Ann");

  await you.review("1. a7 g1");
  await you.change(() => you.press("Bring it back"));
  assert.deepEqual(await you.points(".man"), ["b4", "d6", "f4"]);
  await you.press("Recent games");
  await you.change(() => you.page.getByRole("button", { name: "White against Black" }).click());
  assert.deepEqual(await you.points(".man"), ["a7", "g1"]);
});

test("a set-up and the moves after it outlast the Rules and a reload", async (t) => {
  const you = await visit(t, `${server.url}#/analyse`);
  const wander = async () => {
    await you.go("Rules");
    await you.sees("h2", "How to play");
    await you.go("Analyse");
  };
  await you.settle();
  await you.press("Set up");
  await you.press("Clear all");
  for (const point of ["a7", "d7", "e3"]) await you.click(point);
  await wander();
  await you.page.getByRole("group", { name: "Put on the board" }).getByLabel("Black").check();
  for (const point of ["b6", "f4", "b2"]) await you.click(point);
  await you.press("Analyse");
  await you.sees(".detail", "Fly a man");
  await you.play("e3-c3 b2-d2");
  const position = await you.position();
  for (const leave of [wander, () => you.page.reload()]) {
    await leave();
    await you.sees(".moves", "e3-c3b2-d2");
    assert.equal(await you.position(), position);
  }
});

test("a new game asks first, and the old one is kept", async (t) => {
  const you = await visit(t, server.url);
  await you.newGame({ Opponent: "Two people" });
  await you.play("d6 f4");
  await you.press("New game");
  await you.press("Start");
  assert.equal(await you.focus(), "Keep it");
  await you.press("Keep it");
  assert.deepEqual(await you.points(".man"), ["d6", "f4"]);
  await you.press("Start");
  await you.change(() => you.press("Leave it"));
  await you.page.reload();
  await you.press("Recent games");
  await you.change(() => you.page.getByRole("button", { name: /2 turns · Unfinished/ }).click());
  assert.deepEqual(await you.points(".man"), ["d6", "f4"]);
});

test("tabs follow each other, and one that has slept overwrites nothing", async (t) => {
  const you = await visit(t, server.url);
  await you.newGame({ Opponent: "Two people" });
  const older = await you.openTab();
  await older.settle();
  await you.play("d6 f4");
  await older.sees(".moves", "d6f4");

  // A tab's own writes bring it no news, just as if it had slept through another's.
  const match = await older.page.evaluate(() => JSON.parse(localStorage["merels.match"]));
  const moves = TO_A_BLOCK.split(" ").slice(0, 10);
  await older.store({ match: { ...match, game: { rules, moves } } });
  await older.click("a1");
  await older.sees(".moves [aria-current]", moves.at(-1));
  assert(!(await older.points(".man")).includes("a1"));
  await you.sees(".moves [aria-current]", moves.at(-1));
});

test("a result counts once, and an undo takes back no other game's", async (t) => {
  const you = await visit(t, server.url);
  const game = { rules, moves: TO_A_BLOCK.split(" ") };
  // As the first release left them: three wins, of which this game is one.
  await you.store({
    match: { game, opponent: "easy", side: "white", counted: "win" },
    score: { "easy win": 3 },
  });
  await you.page.reload();
  const other = await you.openTab();
  for (const tab of [you, other]) await tab.sees(".status", "You win");
  for (const tab of [you, other]) {
    await tab.sees("[data-score='easy win']", tab === you ? /^3$/ : /^2$/);
    await tab.change(() => tab.press("Undo"));
    await tab.sees("[data-score='easy win']", /^2$/);
  }
  for (const tab of [you, other]) await tab.press("Resign");
  for (const tab of [you, other]) {
    await tab.press("Resign");
    await other.sees(".status", "You lose");
  }
  await other.page.reload();
  await other.sees(".status", "You lose");
  await other.sees("[data-score='easy loss']", /^1$/);
});

test("a reload keeps the game on Rules and a man that has closed a mill, and a finished game is recent", async (t) => {
  const you = await visit(t, `${server.url}#/rules`);
  await you.page.getByLabel("Six").check();
  await you.page.reload();
  await you.sees(".lead", "Each side has 6 men");

  await you.store({
    match: { game: { rules, moves: ["a7", "b6", "d7", "d6"] }, opponent: "human" },
  });
  await you.go("Play");
  await you.settle();
  await you.click("g7");
  await you.page.reload();
  await you.sees(".detail", "Take one of the ringed men");
  await you.change(() => you.click("b6"));
  await you.sees(".moves", "g7xb6");

  await you.page.evaluate(() => (navigator.storage.persist = async () => (window.isAsked = true)));
  await you.press("Resign");
  await you.press("Resign");
  await you.sees(".status", "Black resigned");
  assert(await you.page.evaluate(() => window.isAsked), "it asks for storage that lasts");
  await you.press("Recent games");
  await you.sees("dialog li", /Two people.*5 turns · White wins/);
});

test("a backup brings everything to another browser, adds to what is there, and a bad one changes nothing", async (t) => {
  const you = await visit(t, `${server.url}#/analyse`);
  await you.review("1. d6 f4 {<b>mine</b>}");
  await you.play("b4");
  await you.go("Drills");
  await you.sees(".drills[data-stage=asking]", "to play and");
  await you.press("Show move");
  const game = { rules, moves: TO_A_BLOCK.split(" ") };
  await you.store({
    match: { id: "won", game, opponent: "easy" },
    seats: { room: "a".repeat(32) },
  });
  await you.go("Play");
  await you.sees("[data-score='easy win']", /^1$/);
  const text = await you.download("Save a backup");

  const other = await visit(t, server.url);
  await other.newGame({ Opponent: "Two people" });
  await other.play("a1");
  const storage = () =>
    other.page.evaluate(() =>
      Object.fromEntries(Object.entries(localStorage).map(([key, it]) => [key, JSON.parse(it)])),
    );
  const before = await storage();
  for (const [contents, words] of [
    [text.slice(0, -20), "cut off or damaged"],
    ["1. d6 f4", "not a backup"],
    [text.replace('"parent":1', '"parent":7'), "cut off or damaged"],
    [text.replace('"version":1', '"version":2'), "A newer version"],
    [text.replace('"d6","d3"', '"d6","d6"'), "cut off or damaged"],
  ]) {
    await other.restore(contents);
    await other.sees(".card .notice", words);
  }
  // This leaves room for some of the backup, but not for all.
  await other.page.evaluate(() => {
    localStorage.spare = "x".repeat(1000);
    for (let size = 2 ** 22; size >= 64; size /= 2) {
      try {
        localStorage[size] = "x".repeat(size);
      } catch {}
    }
    localStorage.removeItem("spare");
  });
  await other.restore(text);
  await other.sees(".card .notice", "no room");
  await other.page.evaluate(() => {
    for (const key of Object.keys(localStorage)) if (Number(key)) localStorage.removeItem(key);
  });
  const after = await storage();
  assert.deepEqual({ ...after, ...before }, after, "all that was there still is");
  assert.doesNotMatch(JSON.stringify(after), /mine|won|aaaa/);

  // This browser has the won game too, but only its first moves.
  const begun = { ...(await you.stored("match")), game: { rules, moves: ["d6"] }, ending: null };
  await other.store({ recent: { games: [{ kind: "match", item: begun, when: 1 }] } });
  for (const _ of ["once", "again"]) {
    await other.page.evaluate(() => document.querySelector(".screen").classList.add("old"));
    await other.restore(text);
    await other.sees(".screen:not(.old) [data-score='easy win']", /^1$/);
    await other.sees(".moves", /^1\.a1$/);
    const { games } = await other.stored("recent");
    assert.deepEqual(
      games.map(({ item }) => item.game),
      [game],
    );
  }
  for (const name of ["drill-cards", "drills", "seats"]) {
    assert.deepEqual(await other.stored(name), await you.stored(name), name);
  }
  await other.go("Analyse");
  await other.sees(".moves", /d6f4<b>mine<\/b>2\.b4/);
});
