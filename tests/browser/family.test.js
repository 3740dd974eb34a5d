// The other games of the family, on each screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { IS_SITE, PHONE } from "./browser.js";
import { SERVER_ONLY, serve, solved, visit } from "./suite.js";

const server = await serve({ db: solved(["--variant", "six", "--men", "3"]), clock: 600 });
const edges = async (you) =>
  (await you.page.locator(".grid").first().getAttribute("d")).match(/M/g).length;

test("in Lasker a man is placed or moved, by click, drag and keyboard", async (t) => {
  const you = await visit(t, server.url);
  await you.newGame({ Game: "Lasker", Opponent: "Two people" });
  await you.play("d1 g7");
  await you.sees(".status", "Place a new man, or slide one.");
  await you.play("d1-d2");
  await you.play("g7-g4", ([from, to]) => you.drag(from, to));
  await you.click("d2");
  await you.play("b2", ([to]) => you.drag("hand", to));
  await you.play("g4-g1 b2-b4 a7 b4-b2 d7", async (points) => {
    for (const point of points) await you.point(point).press("Enter");
  });
  await you.play("f4 c5");
  // Both a slide from f4 and a new man would close the mill on f2.
  await you.play("f2xc5");
  assert.equal(await you.position(), "BB./.../.../....W./.../WWW/..B b 6 6 0");
});

test("Twelve has diagonals, trays of twelve that fit a phone, and no Perfect without tables", async (t) => {
  const you = await visit(t, server.url, PHONE);
  await you.newGame({ Game: "Twelve", Opponent: "Perfect" });
  await you.sees(".tray.black", "Hard");
  if (!IS_SITE) await you.sees(".notice code", "merels solve --variant twelve");
  assert.doesNotMatch(
    await you.page.locator("main").innerText(),
    /--/,
    "the flags are folded away",
  );
  assert.equal(await edges(you), 40);
  assert.equal(await you.page.locator(".tray.white .hand .chip").count(), 12);
  assert(await you.page.locator(".tray.white").evaluate((it) => it.scrollWidth <= it.clientWidth));

  await you.go("Rules");
  await you.sees(".steps", "The diagonals are lines too.");
  await you.sees(".columns", "when the board is full");
  await you.page.getByLabel("Six").check();
  await you.sees(".steps", "There is no flying");
  assert.equal(await edges(you), 20);
});

test("a record chooses its game, which a set-up position and its link keep", async (t) => {
  const you = await visit(t, `${server.url}#/analyse`);
  await you.sees(".game-name", "Nine Men's Morris");
  await you.review('[Variant "Six Men\'s Morris"]\n[Men "3"]\n\n1. a5 c4 2. c5');
  await you.sees(".game-name", "Six Men's Morris · 3 men");
  await you.page.reload();
  await you.sees(".moves [aria-current]", /c[45]|a5/);
  assert.equal((await you.points(".point")).length, 16);

  await you.press("Set up");
  await you.press("Clear all");
  for (const point of ["a5", "c5", "e3"]) await you.click(point);
  await you.page.getByRole("group", { name: "Put on the board" }).getByLabel("Black").check();
  for (const point of ["b4", "d2", "a1"]) await you.click(point);
  await you.press("Analyse");
  await you.page.waitForURL(/position=WW.\/B/);
  const friend = await visit(t, you.page.url());
  await friend.sees(".status h2", "White wins");
  assert.equal(await friend.position(), "WW./B../...W/..B/B.. w 0 0 0");

  await you.review("1. d6 f4");
  await you.sees(".game-name", "Nine Men's Morris");
  assert.deepEqual(await you.points(".man"), ["d6", "f4"]);
});

test("a room shows its game to whoever is invited", SERVER_ONLY, async (t) => {
  const host = await visit(t, `${server.url}#/online`);
  await host.answer({ Game: "Six", "You play": "White" });
  await host.press("Create a link");
  await host.sees("h2", "Waiting for your friend");
  const guest = await visit(t, host.page.url());
  await guest.sees(".game-name", "Six Men's Morris");
  await guest.press("Take the seat");
  await host.play("d4");
  await guest.play("a3");
  await host.sees(".moves", "a3");
});

test("a double mill takes its men one at a time, even across a reload", async (t) => {
  const you = await visit(t, server.url);
  await you.press("New game");
  await you.page.getByText("House rules", { exact: true }).click();
  await you.page.getByLabel("Two mills at once take two men").check();
  await you.page.getByLabel("Men in a mill are safe").selectOption("always");
  assert(await you.page.getByLabel("No going straight back").isDisabled());
  await you.answer({ Opponent: "Two people" });
  await you.press("Start");
  await you.sees(".game-name", "a man for each mill");
  await you.play("a7 b2 d7 d2 g4 b4 g1 f2xg1 g1 c5");
  for (const point of ["g7", "b4"]) await you.click(point);
  await you.page.reload();
  await you.sees(".status", "And another mill!");
  assert.deepEqual(await you.points(".victim"), ["c5"]);
  await you.click("c5");
  await you.sees(".moves", /g7x(b4xc5|c5xb4)/);
});

test("Morabaraba is a named game, and Perfect gives a man", async (t) => {
  const you = await visit(t, server.url);
  await you.newGame({ Game: "Morabaraba", Opponent: "Two people" });
  await you.sees(".game-name", /^Morabaraba$/);
  await you.go("Rules");
  await you.sees(".steps", "may not go straight back");
  await you.sees(".columns", "after 10 turns without a capture while a side has three men");

  await you.go("Play");
  await you.press("New game");
  await you.answer({ Game: "Nine", Opponent: "Perfect", "You play": "White" });
  await you.page.getByLabel("Perfect gives you a man").check();
  await you.answer({ "You play": "Black" });
  await you.press("Start");
  await you.sees(".game-name", "8 men against 9");
  await you.go("Rules");
  await you.sees(".columns", "after 50 turns");
});

test("the ladder follows the player's results", async (t) => {
  const you = await visit(t, server.url);
  await you.newGame({ Opponent: "Ladder" });
  await you.sees(".tray.black", "Step 4");
  await you.press("Resign");
  await you.page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await you.press("Rematch");
  await you.sees(".tray.white", "Step 2");
});
