// Where puzzles come from. Each variant as it is usually played has a stock, which needs no tables.
// Any game that has tables gets new ones from those.

/** @import { RuleSet, Status } from "../types.js" */
/** @import { Attempt, Drill } from "./attempt.js" */
import { api } from "../api.js";
import { listing } from "../site/tables.js";
import { isSameGame, limitsOf, namedGameOf, ruleSetOf, variantOf } from "../variants.js";
import { isRehearsal, rehearsal } from "./attempt.js";
import { freshest } from "./deck.js";

/**
 * @typedef {object} Wish
 * @property {RuleSet} rules Their draw limit plays no part.
 * @property {string} [theme]
 * @property {string} [difficulty]
 */

/** @type {Map<string, Drill[]>} */
const stocks = new Map();

/** @param {RuleSet} rules */
export function hasStock(rules) {
  return isSameGame(rules, variantOf(rules).usual);
}

/**
 * The tables of a game, for choice those of its usual draw limit.
 * @param {Status} status
 * @param {RuleSet} rules
 */
export function tablesOf({ tables }, rules) {
  const solved = tables.filter((each) => isSameGame(each, rules));
  const { usual } = namedGameOf(rules);
  return solved.find((each) => isSameGame(each, usual, limitsOf)) ?? solved.at(0);
}

/**
 * @param {string} variant
 * @param {AbortSignal} signal
 */
async function stockOf(variant, signal) {
  if (!stocks.has(variant)) {
    const { puzzles, repertoire } = await api.stock(variant, signal);
    const rules = ruleSetOf(variantOf({ variant }).usual);
    const lines = Object.entries(repertoire ?? {}).flatMap(([position, lines]) => {
      const themes = ["repertoire", `repertoire-${position.includes(" w ") ? "white" : "black"}`];
      return lines.map((line) => ({ ...rehearsal(rules, position, line.split(" ")), themes }));
    });
    stocks.set(variant, [...puzzles.map((puzzle) => ({ ...puzzle, rules })), ...lines]);
  }
  return stocks.get(variant) ?? [];
}

/**
 * A puzzle that has not come up, if there is one: from the stock, else from the tables.
 * @param {Status} status
 * @param {Wish} wish
 * @param {AbortSignal} signal
 * @returns {Promise<Attempt | undefined>}
 */
export async function nextPuzzle(status, { rules: game, theme, difficulty }, signal) {
  /** @param {Drill} drill */
  const fits = (drill) =>
    (theme ? drill.themes.includes(theme) : !isRehearsal(drill)) &&
    (!difficulty || isRehearsal(drill) || drill.difficulty === difficulty);
  const stock = hasStock(game) ? await stockOf(game.variant, signal) : [];
  const stocked = freshest(stock.filter(fits));
  if (stocked?.origin === "new" || theme?.startsWith("repertoire")) return stocked;
  await listing;
  signal.throwIfAborted();
  const rules = tablesOf(status, game);
  if (!rules) return stocked;
  const { puzzle } = await api.puzzle(rules, { theme, difficulty }, signal).catch((error) => {
    if (!stocked || signal.aborted) throw error;
    return { puzzle: null };
  });
  return puzzle ? freshest([{ ...puzzle, rules }]) : stocked;
}
