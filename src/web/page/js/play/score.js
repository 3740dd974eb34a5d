// The player's wins, draws and losses against each level in each named game.

/** @import { Match } from "../saved/state.js" */
/** @import { Outcome, Rules } from "../types.js" */
import { h } from "../dom.js";
import { levelOf, saved } from "../saved/state.js";
import { FIRST_GAME, isSameGame, namedGameOf } from "../variants.js";
import { t, titleOf } from "../words.js";
import { isStep } from "./ladder.js";

/**
 * Whether a result would say anything about the player. It does not from a set-up position, under
 * house rules, or where draws come sooner than usual.
 * @param {Match} match
 * @param {Rules} served The rules that the server was started with.
 */
export function counts({ opponent, game: { start, rules } }, served) {
  /** @param {Rules} usual */
  const isAsHard = (usual) =>
    isSameGame(rules, usual) &&
    !rules.count_placements &&
    (rules.draw_limit ?? Infinity) >= (usual.draw_limit ?? Infinity) &&
    (rules.endgame_limit ?? Infinity) >= (usual.endgame_limit ?? Infinity) &&
    (rules.max_plies ?? Infinity) >= (usual.max_plies ?? Infinity);
  return opponent !== "human" && !start && [namedGameOf(rules).usual, served].some(isAsHard);
}

/**
 * Makes the record say of `match` how it stands now, whatever it said before.
 * @param {Match} match One that `counts`.
 */
export function enterResult({ id: copy, game, opponent, side, standIn, ending }) {
  // A backup's other course of the same game has a longer id, and must not count besides it.
  const [id] = copy.split(" ");
  const { [id]: before, ...others } = saved.results.get();
  if (!ending) return before && saved.results.set(others);
  const level = levelOf({ opponent, standIn });
  /** @type {Outcome} */
  const outcome = !ending.winner ? "draw" : ending.winner === side ? "win" : "loss";
  const variant = namedGameOf(game.rules).name;
  saved.results.set({ ...others, [id]: { variant, level, outcome } });
}

/** @param {Rules} rules */
export function scoreTable(rules) {
  const { name: game } = namedGameOf(rules);
  const score = game === FIRST_GAME.variant ? saved.firstScore.get() : {};
  for (const { variant, level, outcome } of Object.values(saved.results.get())) {
    const key = `${isStep(level) ? "ladder" : level} ${outcome}`;
    if (variant === game) score[key] = (score[key] ?? 0) + 1;
  }
  const outcomes = Object.entries(t.score.outcomes);
  const rows = Object.entries({ ...t.levels, ladder: t.ladder.name }).map(([level, name]) => {
    const cells = outcomes.map(([outcome]) => {
      const games = score[`${level} ${outcome}`] ?? 0;
      return h(
        "td",
        { class: !games && "nought", "data-score": `${level} ${outcome}` },
        `${games}`,
      );
    });
    return h("tr", {}, h("th", { scope: "row" }, name), ...cells);
  });
  const head = h("tr", {}, h("td"), ...outcomes.map(([, name]) => h("th", { scope: "col" }, name)));
  const caption = h("caption", {}, titleOf(rules));
  return h("table", { class: "score" }, caption, h("thead", {}, head), h("tbody", {}, ...rows));
}
