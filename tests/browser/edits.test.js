// A study has one history of edits, and no second tap, link or Back button undoes or alters one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { IS_FIREFOX, PHONE, until } from "./browser.js";
import { serve, smallTables, visit } from "./suite.js";

const server = await serve({ db: smallTables(), men: 4 });
const lists = (you, text) => you.sees(".moves", new RegExp(`^${text}$`));
const CHROMIUM = { skip: IS_FIREFOX && "Playwright has no double click or tap for Firefox" };
const keys = async (you, ...names) => {
  for (const name of names) await you.page.keyboard.press(name);
};

test("undo and redo cover moves, comments, deletions, promotions and the limit, across a reload", async (t) => {
  const you = await visit(t, `${server.url}#/analyse`);
  await you.play("d6 f4 b4 d2 g4");
  await you.press("Comment");
  await you.page.getByLabel("After g4").fill("mine");
  await you.press("Save");
  const whole = "1.d6f42.b4d23.g4\\W*mine";
  await lists(you, whole);
  await keys(you, "ArrowLeft", "ArrowLeft");
  await you.sees(".moves [aria-current]", "b4");
  const clicks = { clickCount: IS_FIREFOX ? 1 : 2, delay: 60 };
  await you.page.getByRole("button", { name: "Delete" }).click(clicks);
  await lists(you, "1.d6f4");
  await you.play("a1");
  await you.page.reload();
  await you.settle();
  await you.press("Undo");
  await lists(you, "1.d6f4");
  await keys(you, "Control+z");
  await lists(you, whole);
  await keys(you, "Control+z");
  await lists(you, "1.d6f42.b4d23.g4");
  await keys(you, "Control+y", "Control+Shift+z");
  await you.press("Redo");
  await lists(you, "1.d6f42.a1");

  await you.change(() => keys(you, "ArrowLeft"));
  await you.play("a7");
  await you.press("Main line");
  await you.sees(".variation", "a1");
  await you.page.getByLabel("Judge by").selectOption("none");
  await you.page.waitForURL(/draw_limit=none/);
  await you.press("Undo");
  await you.page.waitForURL(/draw_limit=50/);
  await you.press("Undo");
  await you.sees(".variation", "a7");
});

test("Back keeps the study, a link its move, and only the real game its result", async (t) => {
  const you = await visit(t, `${server.url}#/analyse`);
  await you.settle();
  await you.go("Rules");
  await you.go("Analyse");
  await you.review("1. d6 (1. b4 f4 2. d6) f4 2. b4 1-0");
  await you.change(() => you.page.locator(".variation button").first().click());
  await you.go("Rules");
  await you.go("Analyse");
  await you.settle();
  await you.change(() => keys(you, "End"));
  for (const screen of [".steps", ".variation", ".steps", ".variation"]) {
    await you.page.evaluate(() => history.back());
    await you.page.locator(screen).waitFor();
  }

  // The main line has the same position.
  await you.sees(".variation [aria-current]", "d6");
  const friend = await visit(t, await you.copyLink());
  await friend.sees(".variation [aria-current]", "d6");
  await friend.sees(".summary", "No move threw away");
  await friend.press("Main line");
  await friend.sees(".variation", /^1\. d6/);
  assert.match(await friend.download("PGN"), /\[Result "\*"\].*\*\n$/s);
});

test("a double tap on Next, or on Skip, passes one drill only", CHROMIUM, async (t) => {
  const you = await visit(t, `${server.url}#/rules`, PHONE);
  const { rules } = await server.call("status");
  const drill = (played) => ({
    ...{
      rules,
      position: "start",
      outcome: "draw",
      line: ["d6"],
      other_last_moves: [],
      themes: [],
    },
    played,
  });
  const attempt = { drill: drill("a1"), origin: "mistake", moves: ["d6"] };
  await you.store({ drills: { attempt, mistakes: ["a4", "a7", "g7"].map(drill) } });
  await you.go("Drills");
  // The taps are stamped with a time, since a loaded machine sends them late.
  const touch = await you.page.context().newCDPSession(you.page);
  const start = Date.now() / 1000;
  for (const [nth, [name, next]] of Object.entries({ Next: "a4", Skip: "a7" }).entries()) {
    const button = you.page.getByRole("button", { name });
    const { x, y, width } = await button.boundingBox();
    for (const delay of [0, 0.35]) {
      const [timestamp, at] = [start + nth + delay, { x: x + width - 9, y: y + 9 }];
      await touch.send("Input.dispatchTouchEvent", {
        type: "touchStart",
        touchPoints: [at],
        timestamp,
      });
      await touch.send("Input.dispatchTouchEvent", {
        type: "touchEnd",
        touchPoints: [],
        timestamp,
      });
      await you.sees(".status", `The game went ${next}`);
    }
    await you.settle();
    assert.equal((await you.stored("drills")).attempt.drill.played, next);
  }
});

test("in Set up, a man comes from its hand and goes back there, and all can be undone", async (t) => {
  const you = await visit(t, `${server.url}#/analyse`);
  await you.settle();
  await you.press("Set up");
  const holds = (text) =>
    until(async () => (await you.page.locator(".editor code").textContent()) === text);
  for (const point of ["a7", "d7", "a7"]) await you.click(point);
  await holds(".W./.../.../....../.../.../... w 3 4 0");
  await you.page.getByRole("group", { name: "Put on the board" }).getByLabel("Black").check();
  await you.click("d7");
  await holds(".B./.../.../....../.../.../... w 4 3 0");
  await you.press("Clear all");
  await keys(you, "Control+z");
  await you.press("Undo");
  await holds(".W./.../.../....../.../.../... w 3 4 0");
});
