// What a record and its review say: of the ply on show, and of the whole game.

/** @import { Line } from "./line.js" */
/** @import { Change } from "./panels.js" */
import { button, card, field, withCode } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../words.js";
import { Chart } from "./chart.js";
import { summaryOf } from "./verdict.js";

export class GameCard {
  #remarks = h("div", { class: "story remarks" });
  #summary = h("div", { class: "story summary" });
  #games = h("select");
  #chooser = field(t.analyse.gameOfFile, this.#games);
  /** @type {Line["record"]} */
  #record = null;
  #chart;
  #back;

  /**
   * @param {Change} change
   * @param {HTMLElement} mistake
   * @param {(game: number) => void} openGame Takes a game's number in its file, from 1.
   */
  constructor(change, mistake, openGame) {
    /** @param {number} plies */
    const go = (plies) => change((line) => line.goToGame(plies));
    this.#chart = new Chart(go);
    this.#back = button(t.moves.backToGame, () => go(Number(this.#back.value)));
    this.#games.addEventListener("change", () => openGame(this.#games.selectedIndex + 1));
    const parts = [
      this.#back,
      this.#chart.element,
      this.#remarks,
      mistake,
      this.#summary,
      this.#chooser,
    ];
    this.element = card(t.review, ...parts);
    this.element.hidden = true;
  }

  get remarks() {
    return this.#remarks.textContent;
  }

  /** @param {Line} line */
  show(line) {
    const { record, at, shared } = line;
    this.element.hidden = !record;
    fill(this.#remarks);
    if (!record) return;
    if (record !== this.#record) this.#introduce(record);
    this.#games.selectedIndex = record.game - 1;
    this.#chart.element.hidden = !record.review || record.plies.length === 0;
    if (record.review) this.#chart.show(record.review, Math.min(at, shared));
    this.#back.hidden = line.isInGame || record.plies.length === 0;
    this.#back.value = String(shared);
    const [{ recorded }, reviewed] = [line, line.reviewed(at)];
    const remarks = recorded && reviewed ? t.story.remarks(reviewed, recorded.move) : [];
    fill(this.#remarks, ...remarks.map((text) => h("p", {}, text)));
  }

  /** @param {NonNullable<Line["record"]>} record */
  #introduce(record) {
    const { contents, problem, warnings, played_limit, rules } = record;
    this.#record = record;
    this.#chooser.hidden = contents.length < 2;
    const options = contents.map((game, i) => {
      const title = game
        ? `${t.against(game.white, game.black)}, ${t.turns(game.plies)}`
        : t.analyse.unreadable;
      return h("option", { disabled: !game }, `${i + 1}. ${title}`);
    });
    fill(this.#games, ...options);
    const notices = [
      played_limit !== undefined && t.analyse.otherLimit(played_limit, rules.draw_limit),
      ...warnings.map(t.story.warning),
      problem && t.problem(problem),
    ];
    fill(
      this.#summary,
      ...summaryOf(record).map((sentence) => h("p", {}, sentence)),
      ...notices.map((text) => text && h("p", { class: "notice" }, ...withCode(text))),
    );
  }
}
