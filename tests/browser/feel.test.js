// A first visit, the lesson, and what moves on the board.

import assert from "node:assert/strict";
import { test } from "node:test";
import { IS_FIREFOX, IS_SITE } from "./browser.js";
import { serve, visit } from "./suite.js";

const server = await serve();

/** Runs in the page. Keeps what has moved, which a test could miss. */
function noteMotion() {
  window.motion = [];
  const { animate } = Element.prototype;
  Element.prototype.animate = function (frames, timing) {
    // Where it starts or ends, whichever is not on the board.
    const { transform } = frames.at(this.matches(".shard") ? -1 : 0);
    const { m41, m42 } = new DOMMatrix(transform);
    const { x, y, width } = this.getBoundingClientRect();
    const tray = document
      .elementFromPoint(x + width / 2 + m41, y + width / 2 + m42)
      .closest(".tray");
    window.motion.push(`${this.className}: ${tray?.classList[1]}`);
    return animate.call(this, frames, timing);
  };
  addEventListener(
    "transitionrun",
    ({ target }) => target.matches(".point") && window.motion.push("flash"),
  );
  new MutationObserver(() => {
    if (document.querySelector(".fanfare.won i")) window.motion.push("confetti");
  }).observe(document, { subtree: true, childList: true });
}

// Firefox has one setting for all its pages, which is to reduce motion.
const reducedMotion = IS_FIREFOX ? "reduce" : "no-preference";

test(`a first visit offers the lesson, which ends in a win and a game (motion: ${reducedMotion})`, async (t) => {
  const you = await visit(t, "about:blank", { reducedMotion });
  await you.page.addInitScript(noteMotion);
  await you.page.goto(server.url);
  await you.sees(".status", "Nine Men's MorrisLine up three");
  await you.sees(".offers", /Play Easy.*Play Perfect.*Play a friend.*Learn to play/);
  await you.sees(".offers", IS_SITE ? "on this screen" : "By link");
  await you.page.getByRole("button", { name: "Learn to play" }).click();
  for (const [step, move] of ["a1", "f6xf4", "f2", "f4-f6xa7", "d2-b2xg1"].entries()) {
    await you.sees(".status h2", `${step + 1}/5`);
    if (move === "f2") {
      await you.click("g7");
      await you.sees(".detail", "Not that one. Place on f2.");
    }
    await you.play(move);
    if (step < 4) await you.press("Next");
  }
  await you.sees(".status.won", "You win");
  const motion = [...new Set(await you.page.evaluate(() => window.motion))].sort();
  const lively = ["confetti", "man black shard: white", "man white: white"];
  assert.deepEqual(motion, IS_FIREFOX ? [] : lively);

  await you.press("Play Easy");
  await you.sees(".tray.black", "Easy");
  assert(await you.page.locator(".offers").isHidden());
  await you.page.evaluate(() => (window.motion = []));
  await you.play("d6");
  await you.sees(".status", "Your turn");
  await you.press("Resign");
  await you.press("Resign");
  await you.sees(".status.lost", "You lose");
  const flights = IS_FIREFOX ? [] : ["man white: white", "man black: black"];
  assert.deepEqual(await you.page.evaluate(() => window.motion), flights);
});
