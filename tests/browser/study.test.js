// The tree of variations, the opening explorer and the drills, with a mouse and on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, until } from "./browser.js";
import { serve, smallTables, solved, visit } from "./suite.js";

const server = await serve({ db: solved(["--variant", "six"]), variant: "six" });
/** It has no stock, so its puzzles come from the tables. */
const fourMen = await serve({ db: smallTables(), men: 4 });
const TAGS = '[White "Ada"]\n[Black "Bo"]\n[Result "1-0"]\n\n';
const GAME = `${TAGS}1. a5 b4 (1... c4 {central} 2. a3) 2. c5 d2 3. e5xb4 b4 1-0`;

const texts = (you, selector) => you.page.locator(selector).allTextContents();
const click = (you, selector, hasText) => you.page.locator(selector, { hasText }).first().click();
const key = (you, name) => you.change(() => you.page.keyboard.press(name));
const ask = (route, position, of = server) =>
  of.call(`${route}?position=${encodeURIComponent(position)}`);
const drillOf = (you) => you.stored("drills").then(({ attempt }) => attempt);

test("on a phone, variations are kept, edited and shared", async (t) => {
  const you = await visit(t, `${server.url}#/analyse`, PHONE);
  await you.review(GAME);
  await you.pane("Moves");
  await you.sees(".variation", /1… c4.*central.*2\. a3/);
  await you.change(() => click(you, ".moves > li > button", "b4"));
  await you.play("d4");
  await key(you, "ArrowLeft");
  await key(you, "ArrowRight");
  await you.sees(".moves [aria-current]", "c5");

  await you.change(() => click(you, ".variation button", "d4"));
  await you.press("Comment");
  await you.page.getByLabel("After d4").fill("<b>mine</b>");
  await you.press("Save");
  await you.press("Main line");
  await you.sees(".variation", /^2\. c5/);
  await you.change(() => click(you, ".variation button", "a3"));
  await you.change(() => you.press("Delete"));
  await you.page.reload();
  await you.sees(".moves .comment", "<b>mine</b>");
  const listed = await texts(you, ".moves");
  assert.doesNotMatch(listed[0], /a3/);

  const link = await you.copyLink();
  const friend = await visit(t, `${server.url}#/analyse`, PHONE);
  await friend.review(`Look at this: ${link}`);
  await friend.sees(".tray.black", "Bo");
  assert.equal(await friend.position(), await you.position());
  await friend.sees(".variation", /^2\. c5.*e5xb4/);
  await friend.sees(".moves .comment", "<b>mine</b>");
  await friend.page.goto(link.slice(0, -9));
  await friend.glimpses("This link is cut off or damaged");
});

test("the explorer merges twins and counts the games of a file", async (t) => {
  const you = await visit(t, `${server.url}#/analyse`);
  await you.review("1. a5 c4 1-0\n\n1. e1 c2 0-1\n\n1. d4 b4 1-0\n\n1. c5 d3 1/2-1/2");
  await key(you, "Home");
  await click(you, "summary", "Opening explorer");
  await you.sees(".explorer[aria-busy=false]", "Games counted: 4");
  const played = await texts(you, ".openings .played");
  assert.deepEqual(played, ["3 games+2 =0 −1 · 67%", "1 game+0 =1 −0 · 50%"]);
  assert.equal(await you.page.locator(".openings li").count(), 2);

  const line = (await texts(you, ".pitfalls button"))[0];
  await you.change(() => click(you, ".pitfalls button", line));
  const moves = line.replaceAll("?", "").split(" ");
  await you.sees(".moves [aria-current]", moves.at(-1));
  assert.equal((await ask("probe", await you.position())).outcome, "win");
});

test("a missed puzzle is played to its end, and comes back", async (t) => {
  const you = await visit(t, `${fourMen.url}#/drills`);
  await you.sees(".drills[data-stage=asking]", "to play and");
  const first = (await drillOf(you)).drill.position;
  await you.press("Choose");
  await you.page.getByLabel("Theme").selectOption("win-in");
  await you.press("Start");
  await until(async () => ![first, undefined].includes((await drillOf(you))?.drill.position));
  const { position, line } = (await drillOf(you)).drill;
  await until(async () => (await you.position()) === position);
  const { moves } = await ask("probe", position, fourMen);
  const wins = moves.filter(({ outcome }) => outcome === "win").map(({ move }) => move);
  assert.deepEqual(wins, line.slice(0, 1));

  await you.play(moves.at(-1).move);
  await you.sees(".status", "Not that one");
  await you.press("Try again");
  await until(async () => (await you.position()) === position);
  await you.play(line.filter((_, ply) => ply % 2 === 0).join(" "));
  await you.sees(".status", "Solved in the end");
  assert.deepEqual((await ask("probe", await you.position(), fourMen)).moves, []);

  const { cards } = await you.stored("drill-cards");
  assert(cards.length === 1 && cards[0].due > Date.now());
  await you.store({ "drill-cards": { cards: [{ ...cards[0], due: 0 }] } });
  await you.page.reload();
  await you.press("Next");
  await you.sees(".story", "You missed this one before");
  await until(async () => (await you.position()) === position);
});

test("draws are ranked by the replies that lose, and the estimate stands apart", async (t) => {
  const you = await visit(t, `${server.url}#/analyse`);
  await you.play("a5 b4 c5");
  const { moves } = await ask("traps", await you.position());
  await you.sees(".ranking li", `${moves[0].losing_replies} of ${moves[0].replies} replies lose`);
  await until(async () => (await texts(you, ".ranking button"))[0] === moves[0].move);
  assert.deepEqual(await texts(you, ".guesses td"), []);
  await click(you, "summary", "Estimate how hard");
  await you.sees(".guesses td", /^≈ \d+$/);
});

test("a mistake is marked, refuted, retried and played on from", async (t) => {
  const you = await visit(t, `${server.url}#/analyse`);
  await you.review(GAME);
  await you.sees(".moves [aria-current]", "d2??");
  assert.deepEqual(await texts(you, ".line.held button"), ["e5"]);
  await you.sees(".analyse", "2… d2 leaves e5 open: White closes the mill.");
  assert.equal(await you.page.locator(".board .reason").getAttribute("data-at"), "e5");
  assert.equal((await texts(you, ".line.refutation button")).length, 2);
  await you.press("The rest…");
  assert((await texts(you, ".line.refutation button")).length > 2);
  await you.change(() => you.page.locator(".line.refutation button").first().click());
  assert((await you.points(".man.white")).includes("e5"));

  await you.press("Play on against the computer");
  const chosen = you.page.locator("dialog label:has(:checked)");
  assert.deepEqual(await chosen.allTextContents(), [
    "Before the mistake 2… d2",
    "Black",
    "Perfect",
  ]);
  await you.press("Start");
  await you.sees(".status", "Your turn");
  assert.deepEqual(await you.points(".man"), ["a5", "b4", "c5"]);

  await you.go("Analyse");
  await you.press("Retry your mistakes");
  await you.page.getByLabel("Bo: 2 mistakes").check();
  await you.press("Start");
  await you.sees(".status", "The game went b4");
  await you.press("Skip");
  await you.sees(".status", "The game went d2");
  await you.play("e5");
  await you.sees(".status", "That holds the draw");
});

test("the lines of an imported repertoire are drilled", async (t) => {
  const you = await visit(t, `${server.url}#/analyse`);
  await you.review("1. c5 c4 (1... d3 2. c2) 2. c2 d3 3. e5 a5 4. d2 b2 *");
  await you.sees(".moves button.trap", "b2!?");
  await you.press("Drill these lines");
  await you.page.getByLabel("White: 2 lines").check();
  await you.press("Start");
  await you.sees(".status", "White's repertoire");
  const { line } = (await drillOf(you)).drill;
  await you.play(line.filter((_, ply) => ply % 2 === 0).join(" "));
  await you.sees(".status", "That is the end of this line");
  await you.press("Next");
  await you.play("a1");
  await you.sees(".status", "the repertoire has another move");
});

test("the usual games have puzzles with no tables", async (t) => {
  const you = await visit(t, `${(await serve()).url}#/drills`);
  await you.sees(".drills[data-stage=asking]", "to play and");
  const { line } = (await drillOf(you)).drill;
  await you.play(line.filter((_, ply) => ply % 2 === 0).join(" "));
  await you.sees(".status", /Solved(?! in the end)/);
});
