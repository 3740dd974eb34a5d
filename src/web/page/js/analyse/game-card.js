// What a record and its review say: of the ply on show, and of the whole game.

/** @import { Line } from "./line.js" */
/** @import { Change } from "./panels.js" */
import { button, card, field } from "../controls.js";
import { fill, h } from "../dom.js";
import { newNotice, say } from "../notice.js";
import { t, withoutFlags } from "../words.js";
import { Chart } from "./chart.js";
import { sentencesOf } from "./verdict.js";

export class GameCard {
  #remarks = h("div", { class: "story remarks" });
  /** All but the first of them, which come after the moves that would have held. */
  #asides = h("div", { class: "story remarks" });
  #summary = h("div", { class: "story summary" });
  #gap = newNotice();
  #games = h("select");
  #chooser = field(t.analyse.gameOfFile, this.#games);
  /** @type {Line["record"]} */
  #record = null;
  #chart;
  #back;
  #readOn;

  /**
   * @param {Change} change
   * @param {HTMLElement} mistake
   * @param {{ openGame: (game: number) => void, readOn: () => void }} listener `openGame` takes a
   *   game's number in its file, from 1.
   */
  constructor(change, mistake, { openGame, readOn }) {
    this.#readOn = readOn;
    /** @param {number} plies */
    const go = (plies) => change((line) => line.goToGame(plies));
    this.#chart = new Chart(go);
    this.#back = button(t.moves.backToGame, () => go(Number(this.#back.value)));
    this.#games.addEventListener("change", () => openGame(this.#games.selectedIndex + 1));
    /** What it says of the ply on show. */
    this.verdict = card(t.review, this.#gap, this.#remarks, mistake, this.#asides, this.#back);
    this.verdict.classList.add("review", "verdict");
    this.element = card(t.analyse.wholeGame, this.#chart.element, this.#summary, this.#chooser);
    this.element.classList.add("review");
    this.element.hidden = this.verdict.hidden = true;
  }

  get remarks() {
    return `${this.#remarks.textContent} ${this.#asides.textContent}`.trim();
  }

  /** @param {Line} line */
  show(line) {
    const { record, at, shared } = line;
    this.element.hidden = this.verdict.hidden = !record;
    fill(this.#remarks);
    fill(this.#asides);
    if (!record) return;
    if (record !== this.#record) this.#introduce(record);
    this.#games.selectedIndex = record.game - 1;
    this.#chart.element.hidden = !record.review || record.plies.length === 0;
    if (record.review) this.#chart.show(record.review, Math.min(at, shared));
    this.#back.hidden = line.isInGame || record.plies.length === 0;
    this.#back.value = String(shared);
    const [first, ...others] = sentencesOf(line.reviewed(at)).map((text) => h("p", {}, text));
    fill(this.#remarks, first);
    fill(this.#asides, ...others);
    this.verdict.hidden = !this.verdict.querySelector(":scope > :not(h2, [hidden], :empty)");
  }

  /** @param {NonNullable<Line["record"]>} record */
  #introduce(record) {
    const { contents, warnings, played_limits, rules, isUnjudged, isShort } = record;
    this.#record = record;
    if (isShort) say(this.#gap, t.analyse.cutShort, this.#readOn);
    else say(this.#gap, isUnjudged && t.analyse.unjudged);
    this.#chooser.hidden = contents.length < 2;
    const options = contents.map((game, i) => {
      const title = game
        ? `${t.against(game.white, game.black)}, ${t.turns(game.plies)}`
        : t.analyse.unreadable;
      return h("option", { disabled: !game }, `${i + 1}. ${title}`);
    });
    fill(this.#games, ...options);
    const notices = [
      played_limits && t.analyse.otherLimit(played_limits, rules),
      ...warnings.map(withoutFlags).filter(Boolean).map(t.warning),
    ];
    fill(
      this.#summary,
      ...sentencesOf(record.review).map((text) => h("p", {}, text)),
      ...notices.map((text) => text && say(h("div", { class: "notice" }), text)),
    );
  }
}
