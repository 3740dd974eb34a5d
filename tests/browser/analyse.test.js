// The analysis board and Perfect, on the tables of the four-men game.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { downloadsPath, IS_SITE, until } from "./browser.js";
import { serve, smallTables, solved, visit } from "./suite.js";

const db = smallTables();
const server = await serve({ db, men: 4 });
const MARKUP = "<img src=x onerror=alert(1)>";
const RECORD = `[White "${MARKUP}"]\n\n1. a7 b6 2. d7 d2 {<b>oops</b>} 3. g7xb6 b6 4. a4 f4`;

const link = (position) => `${server.url}#/analyse?position=${encodeURIComponent(position)}`;
const probe = (position) => server.call(`probe?position=${encodeURIComponent(position)}`);
const texts = (you, selector) => you.page.locator(selector).allTextContents();

test("every legal move is marked with its value", async (t) => {
  const position = "W.W/.W./.../B...B./.W./.../..B w 0 0 0";
  const you = await visit(t, link(position));
  await you.page.locator(".badges .badge").first().waitFor();
  const { moves } = await probe(position);
  // The three captures of one slide share a mark.
  assert.deepEqual(await texts(you, ".badges .badge"), ["W1", ..."DDDDDDD", "L4", "L4"]);
  assert.deepEqual(
    (await texts(you, ".ranking button")).sort(),
    moves.map(({ move }) => move).sort(),
  );
  assert.equal((await texts(you, ".ranking button"))[0], moves[0].move);

  await you.press("Hint");
  await you.sees(".detail", `Move ${moves[0].move.slice(0, 5).replace("-", " to ")}`);
  await you.change(() =>
    you.page.locator(".ranking button", { hasText: moves.at(-1).move }).click(),
  );
  await you.sees(".moves", moves.at(-1).move);
  assert.equal(await you.page.locator(".ranking :focus").count(), 1);
  await you.change(() => you.page.keyboard.press("u"));
  assert.equal(await you.position(), position);
  await you.change(() => you.page.locator(".badges .badge").last().click());
  await you.sees(".moves [aria-current]", moves.at(-1).move);
});

test("with both rule sets, both stories are told, and one of them in plies to the end", async (t) => {
  const you = await visit(t, link("WW./B../.../....B./..W/B../... w 0 0"));
  await you.sees(".status h2", "White wins (converts in 1)");
  await you.sees(".detail", "With no draw limit: White wins in 1.");
  await you.sees(".ranking li", "with no limit, wins in 1");
  await you.page.getByLabel("Judge by").selectOption("none");
  await you.sees(".status h2", /^White wins in 1$/);
  await you.sees(".ranking li", /^W1wins in 1e3-g7x/);
  await you.go("Rules");
  await you.go("Analyse");
  await you.sees(".status h2", /^White wins in 1$/);
});

test("a pasted game is reviewed, and its names and comments stay text", async (t) => {
  const you = await visit(t, `${server.url}#/analyse`);
  await you.sees(".status", "White to play");
  await you.press("Import");
  await you.page.getByLabel("Paste a game").fill("1. a7 a7");
  await you.press("Review");
  await you.sees("dialog .notice", 'ply 2, "a7": a7 is not empty');
  await you.press("Cancel");

  await you.review(RECORD);
  await you.sees(".tray.white", MARKUP);
  assert.equal(await you.page.locator("main img").count(), 0);
  const { review } = await (
    await fetch(`${server.serverUrl}api/review`, { method: "POST", body: RECORD })
  ).json();
  assert.deepEqual(await texts(you, ".summary p"), review.summary);

  await you.press("PGN");
  const read = (name) => readFile(join(downloadsPath, name), "utf8").catch(() => "");
  await until(async () =>
    (await Promise.all(readdirSync(downloadsPath).map(read))).includes(review.pgn),
  );

  await you.page.getByRole("slider").fill("4");
  await you.sees(".moves [aria-current]", "d2");
  await you.sees(".remarks blockquote", "<b>oops</b>");
  await you.change(() => you.press("Step forward"));
  assert.deepEqual(await you.points(".man.black"), ["d2"]);
  await you.change(() => you.page.keyboard.press(","));
  await you.play("a1");
  await you.change(() => you.press("Back to the game"));
  await you.page.reload();
  await you.sees(".moves [aria-current]", "d2");
});

test("a dropped file may be UTF-16, and its games and their limit outlast a reload", async (t) => {
  const you = await visit(t, `${server.url}#/analyse`);
  await you.sees(".status", "White to play");
  const text = `\uFEFF${RECORD} *\r\n\r\n1. d6 d6 *\r\n\r\n[Black "Zoë"]\r\n\r\n1. d6 f4 *\r\n`;
  await you.page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "games.pgn"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [...Buffer.from(text, "utf16le")],
  );
  await you.page.getByRole("combobox", { name: "Game" }).selectOption({ index: 2 });
  await you.sees(".tray.black", "Zoë");
  assert.deepEqual(await you.points(".man"), ["d6", "f4"]);
  await you.sees(".summary .notice", "Game 2 cannot be read");
  await you.page.getByLabel("Judge by").selectOption("none");
  await you.page.waitForURL(/draw_limit=none/);
  await you.page.reload();
  await you.sees(".tray.black", "Zoë");
  await you.page.getByRole("combobox", { name: "Game" }).selectOption({ index: 0 });
  await you.sees(".tray.white", MARKUP);
  assert.equal(await you.page.getByLabel("Judge by").inputValue(), "none");
});

test("a position can be set up, and its link brings it to somebody else", async (t) => {
  const you = await visit(t, `${server.url}#/analyse`);
  await you.sees(".status", "White to play");
  await you.press("Set up");
  await you.press("Clear all");
  for (const point of ["a7", "d7", "e3"]) await you.click(point);
  await you.sees(".editor .notice", "Black has too few men");
  await you.page.getByRole("group", { name: "Put on the board" }).getByLabel("Black").check();
  for (const point of ["b6", "f4", "b2"]) await you.click(point);
  await you.press("Analyse");
  await you.sees(".status h2", "White wins");
  const friend = await visit(t, await you.copyLink());
  await you.glimpses("Link copied");
  await friend.sees(".status h2", "White wins");
  assert.equal(await friend.position(), "WW./B../.../....B./..W/B../... w 0 0 0");
  await friend.press("Play on against the computer");
  await friend.sees("dialog .about", "never lets a win or a draw slip");
  await friend.press("Start");
  await friend.sees(".status", "Your turn");
  await friend.play("e3-g7xb6");
  await friend.sees(".status", "You win");
});

test("a bad link says why, and still gives a board", async (t) => {
  const you = await visit(t, link("WWW/WWW/.../....../.../.../BBB w 0 0"));
  await you.glimpses("White has 6 men");
  await you.sees(".status", "White to play");
  assert.doesNotMatch(await you.page.evaluate(() => [...window.passingWords].join()), /--/);
});

test("Perfect punishes a careless game, whose review is one click away", async (t) => {
  const you = await visit(t, server.url);
  await you.newGame({ Opponent: "Perfect" });
  await you.sees(".tray.black", "Perfect");
  while ((await you.page.locator(".status.over").count()) === 0) {
    await you.play((await probe(await you.position())).moves.at(-1).move);
    await you.sees(".status h2", /Your turn|You lose|Draw/);
  }
  await you.sees("[data-score='perfect loss']", /^1$/);
  await you.press("Review");
  await you.sees(".summary", "Black made no error");
  await you.sees(".moves [aria-current]", "??");
  await you.sees(".remarks", "would have held");
});

test("a review is headed by how the game ended, and says why a count is at zero", async (t) => {
  const you = await visit(t, `${server.url}#/analyse`);
  await you.review('[Result "0-1"]\n[Termination "resignation"]\n\n1. d6 f4 0-1');
  await you.sees(".status", "Black winsWhite resigned.");

  const start = "WW./B../.../....B./..W/B../... w 0 0";
  await you.review(`${start} 0 ${"e3-c3 b2-d2 c3-e3 d2-b2 ".repeat(2)}`);
  await you.press("Last position");
  await you.sees(".status", "DrawThe same position has come up for the third time.");
  assert.deepEqual(await texts(you, ".badge"), []);

  await you.review(`${start} 48 e3-c3 b2-d2 c3-e3 d2-b2`);
  await you.press("Last position");
  await you.sees(".moves [aria-current]", "d2-b2");
  await you.sees(".status", /^White wins.*ran past the 50-ply draw limit/);
  assert.doesNotMatch(await you.page.locator("main").textContent(), /52 of 50/);
});

test("in German the review and a hint are German too", async (t) => {
  const you = await visit(t, `${server.url}#/analyse`, { locale: "de" });
  await you.press("Import");
  await you.page.locator("textarea").fill("WW./B../.../....B./..W/B../... b 0 0 0 b2-d2 e3-g7xb6");
  await you.press("Auswerten");
  await you.sees(".summary", /^Weiß gewinnt: Schwarz hat nur noch zwei.*Schwarz machte 1 Fehler/);
  await you.sees(".moves [aria-current]", "b2-d2??");
  for (const point of ["e3", "g7"]) await you.click(point);
  await you.press("Tipp");
  await you.sees(".detail", /^Nimm den Stein auf (b6|d2|f4)\. Das gewinnt/);
});

test("the record leaves out a game that is drawn by its first ply", async (t) => {
  const you = await visit(t, server.url);
  await you.newGame({ Opponent: "Perfect", "Turns in the game": "1" });
  await you.play("d6");
  await you.sees(".status", "Draw");
  await you.sees(".card", "is not counted in your record");
  await you.sees("[data-score='perfect draw']", /^0$/);
});

test("the dialog says who will play under the draw limit that is chosen", async (t) => {
  const you = await visit(t, (await serve({ db: solved(["--men", "3"]), men: 3 })).url);
  await you.settle();
  await you.press("New game");
  await you.answer({ Opponent: "Perfect" });
  await you.sees("dialog .about", "never lets a win or a draw slip");
  await you.type("Turns without a capture", "30");
  await you.sees("dialog .about", "plays from the tables of a longer draw limit");
  await you.type("Turns without a capture", "100");
  await you.sees("dialog .about", "Hard plays in its place");
  if (!IS_SITE) await you.sees("dialog code", "--draw-limit 100");
});
