// A side's tray: who plays it, its men in hand, and the men that it has taken. It glows on that
// side's turn.

/** @import { Position, Rules, Side } from "../types.js" */
import { fill, h } from "../dom.js";
import { other } from "../sides.js";
import { handsOf } from "../variants.js";
import { t } from "../words.js";

/** @typedef {{ name: string, note?: string }} Player The note is such as "away". */

/**
 * @param {string} kind
 * @param {Side} colour
 * @param {number} length
 */
function chips(kind, colour, length) {
  const men = Array.from({ length }, () => h("i", { class: `chip ${colour}` }));
  return h("div", { class: kind, "aria-hidden": "true" }, ...men);
}

export class Tray {
  element = h("div", { class: "tray", role: "group" });
  #shown = "";

  /** The pixel that its men come from. A small tray shows no hand, only the player's own man. */
  get hand() {
    const [hand, own] = [".hand", ".chip"].map((it) => this.element.querySelector(it));
    const { x, y, height } = (
      hand?.clientHeight ? hand : (own ?? this.element)
    ).getBoundingClientRect();
    return { x: x + height / 2, y: y + height / 2 };
  }

  /** The pixel that the men go to which it takes. */
  get heap() {
    const { right, y, height } = this.element.getBoundingClientRect();
    return { x: right - 0.7 * height, y: y + height / 2 };
  }

  /**
   * @param {Position} position
   * @param {Rules} rules
   * @param {Side} side
   * @param {Side} colour
   * @param {Player} player
   */
  show(position, rules, side, colour, { name, note }) {
    const [{ men, hand, flies }, enemy] = [position[side], position[other(side)]];
    const taken = handsOf(rules)[other(side)] - enemy.men.length - enemy.hand;
    const toPlay = side === position.turn && !position.ending;
    // A finger that is dragging a man from here would be lost with the element under it.
    const shown = JSON.stringify([men, hand, taken, toPlay, colour, name, note]);
    if (shown === this.#shown) return;
    this.#shown = shown;

    const count = hand > 0 ? t.tray.inHand(hand) : t.men(men.length);
    const stage = flies && hand === 0 && men.length > 2 ? t.tray.flying : count;
    this.element.className = `tray ${colour}${toPlay ? " to-play" : ""}`;
    this.element.ariaLabel = t.tray.name(t.sides[colour]);
    fill(
      this.element,
      h("i", { class: `chip ${colour}` }),
      h("div", { class: "who" }, h("bdi", {}, name), note && h("em", { class: "tag" }, note)),
      h("small", {}, stage),
      chips("hand", colour, hand),
      taken > 0 &&
        h(
          "div",
          { class: "spoils", title: t.tray.taken(taken) },
          chips("heap", other(colour), taken),
          h("b", { "aria-hidden": "true" }, `${taken}`),
        ),
      h("span", { class: "unseen" }, `${t.tray.onBoard(men)} ${t.tray.taken(taken)}`),
    );
  }
}
