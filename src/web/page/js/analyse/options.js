// The options of the analysis board: the draw limit that it is judged by, and the marks.

/** @import { Rules, Status } from "../types.js" */
import { card, field, tick } from "../controls.js";
import { fill, h } from "../dom.js";
import { saved } from "../saved/state.js";
import { isSameGame } from "../variants.js";
import { t } from "../words.js";

export class Options {
  #limits = h("select");
  #tables;

  /**
   * @param {Status} status
   * @param {{ onValues: () => void, onLimit: (limit: number | null) => void }} listener
   */
  constructor({ tables }, { onValues, onLimit }) {
    this.#tables = tables;
    const values = tick(t.analyse.showValues, "values", saved.values.get().on);
    values.addEventListener("change", ({ target }) => {
      saved.values.set({ on: /** @type {HTMLInputElement} */ (target).checked });
      onValues();
    });
    this.#limits.addEventListener("change", () => onLimit(Number(this.#limits.value) || null));
    const judge = field(t.analyse.judgeBy, this.#limits);
    this.element = card(t.analyse.options, values, judge);
  }

  /** @param {Rules} rules */
  show(rules) {
    const solved = this.#tables.filter((each) => isSameGame(each, rules));
    const limits = new Set([...solved, rules].map(({ draw_limit }) => draw_limit));
    const options = [...limits].map((limit) => {
      const attributes = { value: limit ?? "none", selected: limit === rules.draw_limit };
      return h("option", attributes, t.analyse.limit(limit));
    });
    fill(this.#limits, ...options);
  }
}
