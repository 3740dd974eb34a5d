// Setting up a position. The page only writes it down; the server says whether it is possible.

/** @import { Rules, Side } from "../types.js" */
import { api } from "../api.js";
import { Board } from "../board/board.js";
import { listenToKeys } from "../board/keys.js";
import { button, choice, enable, field } from "../controls.js";
import { h } from "../dom.js";
import { announce } from "../messages.js";
import { explainRefusals, newNotice, taskShownIn } from "../notice.js";
import { SIDES } from "../sides.js";
import { handsOf, variantOf } from "../variants.js";
import { describeGame, t } from "../words.js";

/**
 * @typedef {object} EditorListener
 * @property {(position: string) => void} onChange It may not be a possible one.
 * @property {(position: string | null) => void} onDone Takes nothing if the user gives up.
 */

export class Editor {
  /** @type {Map<string, Side>} */
  #men = new Map();
  #board = new Board({ onPoint: (point) => this.#paint(point) });
  #problem = newNotice();
  #text = h("code");
  /** @type {string[]} Each state of the set-up, of which the one at `#now` is on show. */
  #states = [];
  #now = -1;
  #undo = button(t.play.undo, () => this.#travel(-1), { icon: "undo", repeats: true });
  #redo = button(t.tree.ways.redo, () => this.#travel(1), { icon: "redo", repeats: true });
  #rules;
  #listener;
  #task;
  /** @type {HTMLFormElement} */
  #form;

  /**
   * @param {string} position
   * @param {Rules} rules
   * @param {EditorListener} listener
   * @param {AbortSignal} signal
   */
  constructor(position, rules, listener, signal) {
    const hands = handsOf(rules);
    this.#rules = rules;
    this.#listener = listener;
    this.#task = taskShownIn(signal, this.#problem);
    /** @type {(label: string, name: string, max: number) => HTMLElement} */
    const number = (label, name, max) =>
      field(label, h("input", { type: "number", required: true, min: 0, name, max }));
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.#check(listener.onDone);
    };
    const actions = [
      this.#undo,
      button(t.editor.clear, () => this.#reset({ white: 0, black: 0 }), { icon: "cross" }),
      button(t.cancel, () => listener.onDone(null), { icon: "back" }),
      button(t.editor.done, () => this.#form.requestSubmit(), { icon: "check", primary: true }),
    ];
    const fields = [
      this.#problem,
      h(
        "div",
        { class: "pair" },
        ...SIDES.map((side) => number(t.editor.hand(t.sides[side]), side, hands[side])),
      ),
      choice(t.editor.turn, "turn", t.sides, "white"),
      number(t.settings.limit, "quiet", 9999),
      h(
        "div",
        { class: "buttons" },
        this.#redo,
        button(t.editor.start, () => this.#reset(hands), { icon: "first" }),
      ),
      h("p", { class: "aside" }, this.#text),
    ];
    this.#form = h(
      "form",
      { class: "side editor", onsubmit, oninput: () => this.#check() },
      choice(t.editor.brush, "brush", { ...t.sides, none: t.editor.nothing }, "white"),
      h("div", { class: "actions" }, ...actions),
      h("div", { class: "panels" }, h("div", { class: "panel" }, ...fields)),
    );
    explainRefusals(this.#form, this.#problem);
    this.#board.element.classList.add("editing");
    const heading = h(
      "div",
      { class: "heading" },
      h("h2", {}, t.editor.title),
      h("span", { class: "game-name" }, describeGame(rules)),
    );
    this.parts = [h("div", { class: "table" }, heading, this.#board.element), this.#form];
    listenToKeys(
      this.#board,
      { u: () => this.#travel(-1), "shift+u": () => this.#travel(1) },
      signal,
    );
    this.#load(position);
  }

  /** @param {string} position */
  #load(position) {
    const [ranks, turn, white, black, quiet] = position.split(" ");
    const { points } = variantOf(this.#rules).board;
    this.#men.clear();
    for (const [i, man] of [...ranks.replaceAll("/", "")].entries()) {
      if (man !== "." && points[i]) this.#men.set(points[i], man === "W" ? "white" : "black");
    }
    const values = { turn: turn === "w" ? "white" : "black", white, black, quiet };
    for (const [name, value] of Object.entries(values)) this.#input(name).value = value;
    this.#check();
  }

  /** @param {1 | -1} way */
  #travel(way) {
    if (!this.#states[this.#now + way]) return;
    this.#now += way;
    this.#load(this.#states[this.#now]);
  }

  /** @param {string} name */
  #input(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }

  /** @param {Record<Side, number>} hands */
  #reset({ white, black }) {
    this.#load(`. w ${white} ${black} 0`);
  }

  /** @param {string} point A man that leaves it goes back to its hand, and one that comes is from there. */
  #paint(point) {
    const brush = /** @type {Side | "none"} */ (this.#input("brush").value);
    const old = this.#men.get(point);
    /** @type {(side: Side, more: number) => void} */
    const deal = (side, more) => {
      const room =
        handsOf(this.#rules)[side] - [...this.#men.values()].filter((man) => man === side).length;
      const hand = this.#input(side);
      hand.value = String(Math.max(0, Math.min(Number(hand.value) + more, room)));
    };
    this.#men.delete(point);
    if (old) deal(old, 1);
    if (brush !== "none" && brush !== old) {
      this.#men.set(point, brush);
      deal(brush, -1);
    }
    announce(`${point}, ${t.board.occupants[this.#men.get(point) ?? "none"]}.`);
    this.#check();
  }

  #notation() {
    const ranks = variantOf(this.#rules).board.ranks.map((rank) =>
      rank.map((point) => this.#men.get(point)?.[0].toUpperCase() ?? ".").join(""),
    );
    const counts = ["white", "black", "quiet"].map((name) => Number(this.#input(name).value));
    return [ranks.join("/"), this.#input("turn").value[0], ...counts].join(" ");
  }

  /**
   * Shows the set-up, and anything that is wrong with it.
   * @param {(position: string) => void} [ifPossible]
   */
  #check(ifPossible) {
    const { geometry } = variantOf(this.#rules);
    this.#board.show({ geometry, men: this.#men, mover: "white", legal: [] });
    const text = this.#notation();
    if (text !== this.#states[this.#now]) this.#states.splice(++this.#now, Infinity, text);
    enable(this.#undo, this.#now > 0);
    enable(this.#redo, this.#now < this.#states.length - 1);
    this.#text.textContent = text;
    this.#listener.onChange(text);
    this.#task.run(async (signal) => {
      await api.position(text, this.#rules, signal, true);
      ifPossible?.(text);
    });
  }
}
