// The player's wins, draws and losses against each level, kept in the browser.

/** @import { Level, Outcome } from "../types.js" */
import { h } from "../dom.js";
import { load, save } from "../storage.js";

/** @type {Record<Level, string>} */
export const LEVELS = { easy: "Easy", normal: "Normal", hard: "Hard", perfect: "Perfect" };

/** @returns {Record<string, number | undefined>} By level and outcome, as in `easy win`. */
function loadScore() {
  return load("score", {});
}

/**
 * @param {Level} level
 * @param {Outcome} outcome
 * @param {1 | -1} change Minus one takes back a game whose end was undone.
 */
export function count(level, outcome, change) {
  const score = loadScore();
  const key = `${level} ${outcome}`;
  save("score", { ...score, [key]: Math.max(0, (score[key] ?? 0) + change) });
}

export function scoreTable() {
  const score = loadScore();
  const levels = Object.entries(LEVELS);
  const rows = Object.entries({ win: "Won", draw: "Drawn", loss: "Lost" }).map(([outcome, label]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      ...levels.map(([level]) => {
        const games = score[`${level} ${outcome}`] ?? 0;
        return h(
          "td",
          { class: !games && "nought", "data-score": `${level} ${outcome}` },
          `${games}`,
        );
      }),
    ),
  );
  const head = h("tr", {}, h("td"), ...levels.map(([, name]) => h("th", { scope: "col" }, name)));
  return h("table", { class: "score" }, h("thead", {}, head), h("tbody", {}, ...rows));
}
