// The end of a game, on the board. A win has confetti, and its men jump. A loss is quiet.

/** @import { Side } from "../types.js" */
import { h, prefersStillness } from "../dom.js";
import { playSound } from "../sound.js";

/** @typedef {"won" | "lost" | "level"} Mood */

const MILLISECONDS = 3000;
const CONFETTI = 60;

/** @param {number} index The golden ratio spreads them evenly, and unlike each other. */
function scrap(index) {
  const element = h("i");
  const shares = { "--across": 0.618, "--late": 0.755, "--hue": 0.382 };
  for (const [name, step] of Object.entries(shares)) {
    element.style.setProperty(name, String(((index + 1) ** 2 * step + index * Math.SQRT2) % 1));
  }
  return element;
}

/**
 * @param {HTMLElement} board
 * @param {string} headline
 * @param {Mood} mood
 * @param {Side | null} winner The colour of the winner's men.
 */
export function proclaim(board, headline, mood, winner) {
  const scraps = mood === "won" && !prefersStillness() ? CONFETTI : 0;
  const fanfare = h(
    "div",
    { class: `fanfare ${mood}`, "data-winner": winner, "aria-hidden": "true" },
    ...Array.from({ length: scraps }, (_, index) => scrap(index)),
    h("p", { class: "ribbon" }, headline),
  );
  board.prepend(fanfare);
  setTimeout(() => fanfare.remove(), MILLISECONDS);
  playSound(mood === "lost" ? "loss" : "end");
}
