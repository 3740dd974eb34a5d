// Every legal move with its value in words, best first. Moves with the same words share a row. The
// counts of losing replies come later and rank the draws. The engine's estimate stands apart.

/** @import { WordedMove, StudiedMove } from "../types.js" */
/** @import { Desk, Shown } from "./panels.js" */
import { api } from "../api.js";
import { badge } from "../board/badges.js";
import { card } from "../controls.js";
import { fill, h } from "../dom.js";
import { other } from "../sides.js";
import { variantOf } from "../variants.js";
import { t } from "../words.js";
import { Lookup } from "./lookup.js";

/**
 * A bar as long as a share, which words beside it tell too.
 * @param {number} share From 0 to 1.
 */
export function gauge(share) {
  const bar = h("span", { class: "gauge", "aria-hidden": "true" });
  bar.style.setProperty("--share", String(share));
  return bar;
}

/**
 * After a winning move every reply loses, which goes without saying.
 * @param {StudiedMove} [studied]
 */
export function describeReplies(studied) {
  return studied && studied.outcome !== "win" ? t.traps.replies(studied) : "";
}

export class Ranking {
  #list = h("ol", { class: "ranking" });
  #legend = h("p", { class: "aside" });
  #guesses = h("table", { class: "guesses" });
  #estimate = h("details", { ontoggle: () => this.#showEstimate() });
  /** @type {Shown["analysis"] | undefined} */
  #analysis;
  /** @type {Lookup<{ moves: StudiedMove[] }>} */
  #counts;
  /** @type {Lookup<{ moves: StudiedMove[] }>} */
  #estimates;
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#counts = new Lookup(desk.signal, () => this.#rank());
    this.#estimates = new Lookup(desk.signal, () => this.#showEstimate());
    const about = h("p", { class: "aside" }, t.traps.aboutEstimate);
    const summary = h("summary", {}, t.traps.estimate);
    fill(this.#estimate, summary, about, this.#guesses, this.#estimates.notice);
    const parts = [this.#list, this.#counts.notice, this.#legend, this.#estimate];
    this.element = card(t.ranking.title, ...parts);
    this.element.classList.add("values");
    this.element.hidden = true;
  }

  /** @param {Shown} shown */
  show({ analysis }) {
    this.#analysis = analysis;
    this.element.hidden = !analysis.values?.moves.length && !analysis.isPending;
    this.#showMoves(analysis);
    this.#showEstimate();
  }

  /** Orders the moves afresh, and leaves the focus on the move that has it. */
  #rank() {
    const focused = this.#list.querySelector(":focus")?.textContent;
    if (this.#analysis) this.#showMoves(this.#analysis);
    const buttons = [...this.#list.querySelectorAll("button")];
    buttons.find(({ textContent }) => textContent === focused)?.focus({ preventScroll: true });
  }

  /**
   * @param {Lookup<{ moves: StudiedMove[] }>} lookup
   * @param {boolean} isWanted
   */
  #studied(lookup, isWanted) {
    if (!this.#analysis || !isWanted) return void lookup.cancel();
    const { now, rules } = this.#analysis;
    const estimate = lookup === this.#estimates;
    /** @param {AbortSignal} signal */
    const ask = (signal) => api.traps(now.position, rules, estimate, signal);
    return lookup.get([now.position, rules], ask)?.moves;
  }

  /** @param {Shown["analysis"]} analysis */
  #showMoves({ rules, now, values, isPending }) {
    const plain = new Map((values?.moves ?? []).map((value) => [value.move, value]));
    const studied = this.#studied(this.#counts, plain.size > 0);
    /** @type {Map<string, HTMLElement>} */
    const rows = new Map();
    for (const [place, { move }] of (studied ?? [...plain.values()]).entries()) {
      const value = /** @type {WordedMove} */ (plain.get(move));
      const [counts, replies] = [studied?.[place], describeReplies(studied?.[place])];
      const words = [t.value.ofMove(value), replies].filter(Boolean).join(", ");
      const free = value.without_limit
        ? t.ranking.withoutLimit(t.value.ofMove(value.without_limit))
        : "";
      const bar =
        !!replies && !!counts?.losing_replies && gauge(counts.losing_replies / counts.replies);
      const text = h("span", {}, words, free && h("small", {}, ` ${free}`), bar);
      const row = rows.get(words + free) ?? h("li", {}, h("p", {}, badge(value), text), h("div"));
      row.lastElementChild?.append(this.#button(move, words));
      rows.set(words + free, row);
    }
    if (isPending) {
      const buttons = h("div", {}, ...now.legal.map(({ move }) => this.#button(move)));
      rows.set("", h("li", {}, h("p", {}, t.ranking.pending), buttons));
    }
    fill(this.#list, ...rows.values());
    const longest = Math.max(0, ...now.legal.map(({ move }) => move.length));
    this.#list.style.setProperty("--letters", String(longest));

    const moves = [...plain.values()];
    let distances = "";
    if (moves.some(({ dtm }) => dtm !== null)) distances = t.ranking.toTheEnd;
    else if (moves.some(({ dtc }) => dtc !== null)) {
      distances = t.ranking.toConversion(variantOf(rules).moves_with_men_in_hand);
    }
    this.#legend.textContent = `${t.ranking.legend(t.sides[now.turn])} ${t.traps.exact} ${distances}`;
  }

  #showEstimate() {
    const { now, values } = this.#analysis ?? {};
    const hasDraws = !!values?.moves.some(({ outcome }) => outcome === "draw");
    this.#estimate.hidden = !hasDraws;
    const studied = this.#studied(this.#estimates, hasDraws && this.#estimate.open);
    if (!studied || !now) return fill(this.#guesses);
    const guesses = studied.flatMap(({ move, estimate }) =>
      estimate ? { move, ...estimate } : [],
    );
    guesses.sort((a, b) => b.opponent - b.mover - (a.opponent - a.mover) || a.mover - b.mover);
    const sides = [other(now.turn), now.turn].map((side) => t.traps.hardFor(t.sides[side]));
    const heads = [t.explorer.move, ...sides].map((head) => h("th", { scope: "col" }, head));
    const rows = guesses.map(({ move, opponent, mover }) => {
      const cells = [opponent, mover].map((it) => h("td", {}, `≈ ${it}`, gauge(it / 100)));
      return h("tr", {}, h("th", { scope: "row" }, this.#button(move)), ...cells);
    });
    fill(this.#guesses, h("thead", {}, h("tr", {}, ...heads)), h("tbody", {}, ...rows));
  }

  /**
   * @param {string} name
   * @param {string} [words]
   */
  #button(name, words) {
    const move = this.#analysis?.now.legal.find((legal) => legal.move === name);
    const attributes = { type: "button", "aria-label": words && `${name}, ${words}` };
    return h("button", { ...attributes, onclick: () => move && this.#desk.play(move) }, name);
  }
}
