// The options of the analysis board: the draw limit that it is judged by, and the marks.

/** @import { Limits, Rules, Status } from "../types.js" */
import { card, field, tick } from "../controls.js";
import { fill, h } from "../dom.js";
import { saved } from "../saved/state.js";
import { isSameGame } from "../variants.js";
import { t } from "../words.js";

export class OptionsCard {
  #limits = h("select");
  #tables;

  /**
   * @param {Status} status
   * @param {{ onValues: () => void, onLimit: (limits: Limits) => void }} listener
   */
  constructor({ tables }, { onValues, onLimit }) {
    this.#tables = tables;
    const values = tick(t.analyse.showValues, "values", saved.values.get().on);
    values.addEventListener("change", ({ target }) => {
      saved.values.set({ on: /** @type {HTMLInputElement} */ (target).checked });
      onValues();
    });
    this.#limits.addEventListener("change", () => {
      const [draw_limit, endgame_limit = null] = this.#limits.value
        .split(" ")
        .map((it) => Number(it) || null);
      onLimit({ draw_limit, endgame_limit });
    });
    const judge = field(t.analyse.judgeBy, this.#limits);
    this.element = card(t.analyse.options, values, judge);
  }

  /** @param {Rules} rules */
  show(rules) {
    const solved = this.#tables.filter((each) => isSameGame(each, rules));
    /** @param {Limits} limits */
    const key = (limits) => `${limits.draw_limit ?? "none"} ${limits.endgame_limit ?? ""}`.trim();
    const offered = new Map([...solved, rules].map((each) => [key(each), each]));
    const options = [...offered].map(([value, each]) =>
      h("option", { value, selected: value === key(rules) }, t.analyse.limit(each)),
    );
    fill(this.#limits, ...options);
  }
}
