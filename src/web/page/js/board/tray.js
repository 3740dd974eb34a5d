// A side's tray: who plays it, its phase, and its men in hand. It glows on that side's turn.

/** @import { Position, Side } from "../types.js" */
import { fill, h } from "../dom.js";
import { capital } from "../words.js";

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string} [note] Such as "away".
 * @property {HTMLElement | null} [clock]
 */

export class Tray {
  element = h("div", { class: "tray", role: "group" });
  hand = h("div", { class: "hand", "aria-hidden": "true" });

  /**
   * @param {Position} position
   * @param {Side} side
   * @param {Side} colour
   * @param {Player} player
   * @param {boolean} toPlay
   */
  show(position, side, colour, { name, note, clock }, toPlay) {
    const { men, hand, phase } = position[side];
    const count = hand > 0 ? `${hand} in hand` : `${men.length} men`;
    this.element.className = `tray ${colour}${toPlay ? " to-play" : ""}`;
    this.element.ariaLabel = `${capital(colour)}'s tray`;
    fill(this.hand, ...Array.from({ length: hand }, () => h("i", { class: `chip ${colour}` })));
    fill(
      this.element,
      h("i", { class: `chip ${colour}` }),
      h(
        "div",
        { class: "who" },
        h(
          "div",
          {},
          h("bdi", {}, name),
          toPlay && !clock && h("em", { class: "tag turn" }, "to play"),
          note && h("em", { class: "tag" }, note),
        ),
        h("small", {}, `${capital(phase)} · ${count}`),
      ),
      this.hand,
      clock,
      h("span", { class: "unseen" }, `On the board: ${men.join(", ") || "none"}.`),
    );
  }
}
