// A game's moves in numbered pairs with their variations, and the buttons that step through them.

/** @import { Side } from "./types.js" */
import { button, enable } from "./controls.js";
import { fill, h } from "./dom.js";
import { t } from "./words.js";

/**
 * @typedef {object} ListedPly
 * @property {string} move
 * @property {number} [id] What stands for the position after it. Without one, its number of plies.
 * @property {keyof typeof SIGNS} [judgement]
 * @property {string | null} [mark] Its writer's sign, which a judgement replaces.
 * @property {boolean} [assisted]
 * @property {string[]} [preface]
 * @property {string[]} [comments]
 * @property {ListedPly[][]} [variations] The lines in place of it.
 * @property {ListedPly[][]} [sequels] The lines that go on from it, where its own ends.
 */

const SIGNS = { loses: "??", misses_win: "?", only_move: "!", trap: "!?", narrow: "?!" };

/** @param {{ number: number, side: Side }} ply */
export function numberOf({ number, side }) {
  return `${number}${side === "white" ? "." : "…"}`;
}

/** @param {number} index The plies since White's move number 0. */
function numberAt(index) {
  return numberOf({ number: Math.floor(index / 2), side: index % 2 === 0 ? "white" : "black" });
}

/** @param {string[]} [texts] */
function remark(texts = []) {
  return texts.length > 0 ? [h("span", { class: "comment" }, texts.join(" "))] : [];
}

export class MoveList {
  #list = h("ol", { class: "moves", "aria-label": t.moves.name });
  /** @type {Map<number, HTMLElement>} By id. */
  #buttons = new Map();
  /** @type {Set<number>} The ids that no move follows. */
  #ends = new Set();
  #listed = "";
  #at = 0;
  #steps;
  #go;

  /**
   * @param {(at: number) => void} go Takes an id.
   * @param {(plies: number) => void} step Takes a change in the number of plies.
   */
  constructor(go, step) {
    this.#go = go;
    const strides = /** @type {const} */ ([
      ["first", -Infinity],
      ["back", -1],
      ["next", 1],
      ["last", Infinity],
    ]);
    this.#steps = strides.map(([icon, plies]) => {
      const element = button(t.moves[icon], () => step(plies), {
        icon,
        iconOnly: true,
        repeats: true,
      });
      element.classList.add(icon);
      return element;
    });
    this.element = h("div", { class: "move-list" }, this.#list, ...this.#steps);
    for (const each of this.#steps) enable(each, false);
    new ResizeObserver(() => this.#reveal()).observe(this.#list);
  }

  /**
   * @param {ListedPly[]} plies
   * @param {number} at The id of the one that the board shows, or 0.
   * @param {boolean} [blackFirst] Whether the game starts from a position with Black to move.
   * @param {number} [firstNumber]
   */
  show(plies, at, blackFirst = false, firstNumber = 1) {
    const listed = JSON.stringify([plies, blackFirst, firstNumber]);
    if (listed === this.#listed && at === this.#at) return;
    if (listed !== this.#listed) this.#write(plies, 2 * firstNumber + Number(blackFirst));
    [this.#listed, this.#at] = [listed, at];
    for (const [id, element] of this.#buttons) {
      element.ariaCurrent = id === at ? "step" : null;
      element.tabIndex = element === this.#current ? 0 : -1;
    }
    for (const [i, step] of this.#steps.entries())
      enable(step, i < 2 ? at > 0 : !this.#ends.has(at));
    this.#reveal();
  }

  /** @returns {HTMLElement | undefined} */
  get #current() {
    return this.#buttons.get(this.#at) ?? this.#buttons.values().next().value;
  }

  /**
   * @param {ListedPly[]} plies
   * @param {number} first The index of the first, as `numberAt` takes it.
   */
  #write(plies, first) {
    this.#buttons.clear();
    this.#ends = new Set(plies.length > 0 ? [] : [0]);
    /** @type {HTMLElement[]} */
    const rows = [];
    /** @type {HTMLElement | undefined} The row that waits for Black's move. */
    let row;
    for (const [i, ply] of plies.entries()) {
      const index = first + i;
      if (!row || index % 2 === 0) {
        const number = h("small", { "aria-hidden": "true" }, `${Math.floor(index / 2)}.`);
        row = h("li", {}, number, index % 2 === 1 && h("span", { class: "gap" }, "…"));
        rows.push(row);
      }
      row.append(this.#button({ id: i + 1, ...ply }, i === plies.length - 1));
      const notes = [...remark(ply.preface), ...this.#notes(ply, index)];
      if (notes.length === 0) continue;
      rows.push(h("li", { class: "annex" }, ...notes));
      row = undefined;
    }
    fill(this.#list, ...(rows.length > 0 ? rows : [h("li", { class: "none" }, t.moves.none)]));
  }

  /**
   * @param {ListedPly} ply
   * @param {boolean} isLast
   * @param {string} [number]
   */
  #button({ id = 0, move, judgement, mark, assisted, sequels }, isLast, number) {
    const element = h(
      "button",
      { type: "button", class: judgement, onclick: () => this.#go(id) },
      number && h("small", {}, `${number} `),
      move,
      judgement ? h("span", { "aria-hidden": "true" }, SIGNS[judgement]) : mark,
      judgement && h("span", { class: "unseen" }, `, ${t.moves.marks[judgement]}`),
      assisted && h("em", { class: "tag" }, t.moves.assistant),
    );
    this.#buttons.set(id, element);
    if (isLast && !sequels?.length) this.#ends.add(id);
    return element;
  }

  /**
   * What stands between a ply and the next.
   * @param {ListedPly} ply
   * @param {number} index
   * @returns {HTMLElement[]}
   */
  #notes({ comments, variations = [], sequels = [] }, index) {
    return [
      ...remark(comments),
      ...variations.map((line) => this.#variation(line, index)),
      ...sequels.map((line) => this.#variation(line, index + 1)),
    ];
  }

  /**
   * @param {ListedPly[]} plies
   * @param {number} first
   */
  #variation(plies, first) {
    let resumes = true;
    const parts = plies.flatMap((ply, i) => {
      const number = resumes || (first + i) % 2 === 0 ? numberAt(first + i) : undefined;
      const move = this.#button(ply, i === plies.length - 1, number);
      const notes = this.#notes(ply, first + i);
      resumes = notes.length > 0;
      return [...remark(ply.preface), move, ...notes];
    });
    const group = { class: "variation", role: "group", "aria-label": t.tree.variation };
    return h("div", group, ...parts);
  }

  /** `scrollIntoView` would scroll what holds the list too. */
  #reveal() {
    const [list, item] = [this.#list, this.#current];
    if (!item) return;
    if (list.contains(document.activeElement)) item.focus({ preventScroll: true });
    list.scrollTo(
      item.offsetLeft - (list.clientWidth - item.offsetWidth) / 2,
      item.offsetTop - (list.clientHeight - item.offsetHeight) / 2,
    );
  }
}
