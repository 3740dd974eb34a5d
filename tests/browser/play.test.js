// Games on one screen, on a server with no tables.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Geometry } from "../../src/web/page/js/board/geometry.js";
import { IS_FIREFOX, IS_SITE, PHONE } from "./browser.js";
import { FLYING, PLACING, SLIDING, TO_A_BLOCK } from "./games.js";
import { serve, visit } from "./suite.js";

const server = await serve();
const TWO_PEOPLE = { Opponent: "Two people" };

test("a whole game by mouse, clicking and dragging", async (t) => {
  const you = await visit(t, server.url, { reducedMotion: "no-preference" });
  await you.newGame(TWO_PEOPLE);
  await you.sees(".tray.white.to-play", "9 to place");
  assert.equal((await you.points(".target")).length, 24);

  const [first, ...placing] = PLACING.split(" ");
  await you.play(first, ([to]) => you.drag("hand", to));
  await you.play(placing.slice(0, 7).join(" "));

  await you.click("f2");
  assert.equal(await you.page.locator(".board .mill").count(), 1);
  assert.deepEqual(await you.points(".victim"), ["b6"], "Black's other men are in a mill");
  await you.click("d5");
  await you.sees(".detail", "The man on d5 is safe in a mill");
  await you.change(() => you.click("b6"));
  assert.deepEqual(await you.points(".man.black"), ["c5", "d5", "e5"]);
  await you.play(placing.slice(8).join(" "));

  await you.click("f4");
  assert.deepEqual(await you.points(".target"), ["e4", "g4"]);
  await you.drag("d2", "g1");
  assert((await you.points(".man.white")).includes("d2"), "a man dropped out of reach goes back");
  await you.play(SLIDING, async ([from, to, capture]) => {
    await you.drag(from, to);
    if (capture) await you.click(capture);
  });

  await you.sees(".tray.black.to-play", "3 men fly");
  assert.equal(await you.page.locator(".tray.white .spoils .chip.black").count(), 6);
  await you.play(FLYING);
  await you.sees(".status", "White winsBlack has only two men left.");
  await you.sees(".moves [aria-current]", "c3-c4xd7");
  assert.deepEqual(await you.points(":is(.target, .movable)"), []);
});

test("a whole game by keyboard, as a screen reader tells it", async (t) => {
  const you = await visit(t, server.url);
  const { keyboard } = you.page;
  await you.newGame(TWO_PEOPLE);
  const focus = () => you.focus();
  const told = () => you.page.getByRole("log").locator("p").last().textContent();
  await keyboard.press("ArrowDown");
  assert.equal(await focus(), "a7, empty, can place here");
  for (const [key, point] of Object.entries({ d: "d7", s: "d6", a: "b6", w: "a7" })) {
    await keyboard.press(key);
    assert.equal((await focus()).slice(0, 2), point);
  }

  const geometry = new Geometry((await server.call("status")).variants[0].board);
  let [cursor, presses] = ["a7", 0];
  const arrows = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
  const act = async (points) => {
    for (const point of points) {
      const routes = new Map([[cursor, []]]);
      for (const [from, route] of routes) {
        for (const [key, [x, y]] of Object.entries(arrows)) {
          const to = geometry.pointToward(from, { x, y });
          if (!routes.has(to)) routes.set(to, [...route, key]);
        }
      }
      for (const key of routes.get(point)) await keyboard.press(key);
      await keyboard.press(presses++ % 2 ? "Space" : "Enter");
      cursor = point;
    }
  };
  const moves = TO_A_BLOCK.split(" ");
  await you.play(moves.slice(0, 7).join(" "), act);
  assert.match(await told(), /^White placed on f6, closed a mill and took b2\. Black to play/);
  await you.play(moves.slice(7, 18).join(" "), act);

  await act(["b4"]);
  assert.equal(await focus(), "b4, white man, selected");
  assert.equal(await told(), "Choose where the man on b4 goes. c4.");
  await keyboard.press("Escape");
  assert.equal(await focus(), "b4, white man, can move");

  await you.play(moves.slice(18).join(" "), act);
  assert.match(await told(), /White wins\. Black has no legal move\.$/);
});

test("a whole game by touch, 360 px wide", async (t) => {
  const you = await visit(t, server.url, PHONE);
  await you.newGame({ ...TWO_PEOPLE, "Which colour starts": "Black" });
  // Playwright has no finger for Firefox, which gets clicks at the same size.
  const touch = !IS_FIREFOX && (await you.page.context().newCDPSession(you.page));
  const send = (type, ...touchPoints) =>
    touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  let slides = 0;
  await you.play(TO_A_BLOCK, async (points, isSlide) => {
    const spots = await Promise.all(points.map((point) => you.centre(point)));
    if (touch && isSlide && spots.length === 2 && slides++ % 2) {
      await send("touchStart", spots.shift());
      await send("touchMove", spots.shift());
      await send("touchEnd");
    }
    for (const { x, y } of spots) {
      await (touch ? you.page.touchscreen.tap(x, y) : you.page.mouse.click(x, y));
    }
  });
  await you.sees(".status", "Black winsWhite has no legal move.");
  assert((await you.point("a1").boundingBox()).width >= 44, "a point is large enough for a finger");
  assert.equal(await you.page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("undo takes back the computer's reply too", async (t) => {
  const you = await visit(t, server.url);
  await you.newGame({ Opponent: "Easy", "You play": "Black" });
  await you.sees(".tray.white", "8 to place");
  const start = await you.position();
  const ways = ["u", "Control+z"].map((key) => () => you.page.keyboard.press(key));
  for (const undo of [...ways, () => you.press("Undo")]) {
    await you.play((await you.points(".target"))[0]);
    await you.sees(".tray.white", "7 to place");
    await you.change(undo);
    assert.equal(await you.position(), start);
  }
  assert(await you.page.getByRole("button", { name: "Undo" }).isDisabled());
});

test("each kind of draw ends the game and names its reason", async (t) => {
  const you = await visit(t, server.url);
  await you.newGame(TWO_PEOPLE);
  await you.skipTo(`${PLACING} d2-d1 d7-g7 c3-d3 g7-d7 d3-c3 d7-g7 c3-d3 g7-d7`);
  await you.play("d3-c3");
  await you.sees(".status", "DrawThe same position has come up for the third time.");

  await you.newGame({ "Turns without a capture": "3" });
  await you.skipTo(`${PLACING} d2-d1 d7-g7`);
  await you.sees(".facts", "Drawn in 1 turn without a capture");
  await you.play("c3-d3");
  await you.sees(".status", "Draw3 turns went by without a capture.");

  await you.newGame({ "Placements count": true });
  await you.play("d6 f4 b4");
  await you.sees(".status", "Draw3 turns went by without a capture.");

  await you.newGame({ "Turns without a capture": "", "Turns in the game": "4" });
  await you.play("d6 f4 b4 d2");
  await you.sees(".status", "DrawThe game has reached its limit of 4 turns.");
});

test("the game, the record and the sound switch survive a reload", async (t) => {
  const you = await visit(t, server.url);
  await you.play("d6");
  await you.sees(".tray.black", "8 to place");
  const position = await you.position();
  await you.page.getByRole("switch", { name: "Sound" }).click();
  await you.page.reload();
  await you.sees(".status", "Your turn");
  assert.equal(await you.position(), position);
  assert(!(await you.page.getByRole("switch", { name: "Sound" }).isChecked()));

  await you.press("Resign");
  await you.press("Resign");
  await you.sees(".status", "You loseYou resigned.");
  await you.page.reload();
  await you.sees("[data-score='normal loss']", /^1$/);
  assert(await you.page.getByRole("button", { name: "Undo" }).isDisabled(), "a resignation stands");
  await you.page.keyboard.press("u");
  await you.settle();
  await you.sees(".status", "You lose");
});

test("with no tables, the page says how to get Perfect and does not pretend", async (t) => {
  const you = await visit(t, server.url);
  await you.press("New game");
  await you.page.getByLabel("Perfect", { exact: true }).check();
  await you.sees("dialog .about", "Hard plays in its place");
  if (!IS_SITE) await you.sees("dialog code", "merels solve");
  await you.press("Start");
  await you.sees(".tray.black", "Hard");
  await (IS_SITE
    ? you.sees(".card code", "merels pack")
    : you.sees(".notice code", "merels solve"));
  await you.press("Resign");
  await you.press("Resign");
  await you.sees("[data-score='hard loss']", /^1$/);
  await you.sees("[data-score='perfect loss']", /^0$/);
});

test("a hint after a mill names the man to take", async (t) => {
  const you = await visit(t, server.url);
  await you.newGame(TWO_PEOPLE);
  await you.play("a7 b6 d7 d6 a4 f2");
  await you.click("g7");
  await you.press("Hint");
  await you.sees(".detail", /^Take the man on (b6|d6|f2)\./);
  assert.equal(await you.page.locator(".hint").count(), 1);
  assert.deepEqual(await you.points(".victim"), ["b6", "d6", "f2"]);
});

test("the focus is on the choice that was made, and a folded field says what is wrong with it", async (t) => {
  const you = await visit(t, server.url);
  await you.settle();
  assert.doesNotMatch(await you.page.locator("main").textContent(), /\bpl(y|ies)\b|quiet/i);
  await you.press("New game");
  assert.equal(await you.focus(), "Normal");
  await you.answer({ "Turns without a capture": "999" });
  await you.page.getByText("Draw settings").click();
  await you.press("Start");
  await you.sees("dialog footer", "takes a whole number from 1 to 250");
  assert.equal(await you.focus(), "Turns without a capture");
  await you.press("Cancel");
  assert.equal(await you.focus(), "New game");
});

test("the moves can be stepped through, and the end of the game is an event", async (t) => {
  const you = await visit(t, server.url);
  await you.play("d6");
  await you.sees(".tray.black", "8 to place");
  const now = await you.position();
  await you.change(() => you.press("d6"));
  await you.sees(".status", "Looking back");
  assert.deepEqual([await you.points(".man"), await you.points(".target")], [["d6"], []]);
  assert.equal(await you.focus(), "d6");
  await you.change(() => you.press("Back to the game"));
  assert.equal(await you.position(), now);
  assert.match(await you.focus(), /^d6, /);

  await you.press("Resign");
  assert.equal(await you.focus(), "Play on");
  await you.press("Resign");
  await you.glimpses("You lose");
  assert.equal(await you.focus(), "Rematch");
  await you.page.keyboard.press("Enter");
  await you.sees(".tray.black", "You");
  await you.sees(".status", "Your turn");
});

test("the page follows the browser's language, and says who made its German", async (t) => {
  const you = await visit(t, server.url, { locale: "de-CH" });
  await you.sees(".status", "Drei in einer Reihe");
  assert.equal(await you.page.locator("html").getAttribute("lang"), "de");
  await you.sees(".language", "Sprachmodell");
  await you.page.getByLabel("Sprache").selectOption("en");
  await you.sees(".status", "Line up three");
  await you.sees(".language", "model-made");
});
