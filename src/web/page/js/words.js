// The catalogue of the user's language, and the phrases that are put together from it.

/** @import { TaskProgress } from "./task.js" */
/** @import { Ending, Position, Problem, RuleSet, Rules, Side } from "./types.js" */
import { ApiError } from "./api.js";
import { saved } from "./saved/state.js";
import { colourOf, other, SIDES } from "./sides.js";
import { site } from "./site/settings.js";
import { houseRulesOf, namedGameOf, variantOf } from "./variants.js";
import { de } from "./words/de.js";
import { en } from "./words/en.js";

/** @type {Record<string, typeof en>} */
export const CATALOGUES = { en, de };

const wanted = [saved.language.get().chosen, ...navigator.languages];
export const language =
  wanted.map((tag) => tag.split("-")[0]).find((code) => Object.hasOwn(CATALOGUES, code)) ?? "en";
export const t = CATALOGUES[language];

/** @typedef {{ line: string, cause?: string }} Message The cause is in the server's English. */

/**
 * The server's words without their clauses on command-line flags, which a page has none of.
 * @param {string} text
 */
export function withoutFlags(text) {
  const clauses = text.replace(/ \([^()]*--[a-z][^()]*\)/g, "").split("; ");
  return clauses.filter((clause) => !/(^|[\s`])--[a-z]/.test(clause)).join("; ");
}

/**
 * What is wrong with the user's own text is told in full. All else gets one line.
 * @param {Problem} problem
 * @returns {Message}
 */
export function explainProblem({ code, error }) {
  const [line, told] = [t.trouble.lines[code], withoutFlags(error)];
  if (line || !told) return { line: line ?? t.net.failed, cause: error };
  return { line: t.trouble.refusal(code, told), cause: told === error ? undefined : error };
}

/**
 * @param {unknown} error
 * @returns {Message}
 */
export function explain(error) {
  if (error instanceof ApiError) return explainProblem({ code: error.code, error: error.message });
  return { line: error instanceof Error ? error.message : String(error) };
}

/**
 * A headline and a line under it, if there is anything to say.
 * @param {TaskProgress} progress
 * @returns {[string, string] | null}
 */
export function describeProgress(progress) {
  if (!progress || progress.kind === "busy") return null;
  if (!("error" in progress)) {
    if (progress.fetched) return [t.site.reading, t.site.read(progress.fetched)];
    return [site ? t.site.waiting : t.net.waiting, t.net.slow];
  }
  const headline = progress.kind === "failed" ? t.net.failed : t.net.retrying;
  return [headline, explain(progress.error).line];
}

/**
 * What the side to move has to do.
 * @param {Position} position
 */
export function describeTask(position) {
  if (position.owes_capture) return t.board.take;
  const { hand, flies } = position[position.turn];
  if (hand === 0) return flies ? t.board.fly : t.board.slide;
  if (!position.legal.some(({ from }) => from)) return t.board.place;
  return flies ? t.board.placeOrFly : t.board.placeOrSlide;
}

/**
 * What starts the count toward the draw limit afresh, as in "without a capture".
 * @param {Rules} rules
 */
export function describeReset(rules) {
  return t.without(variantOf(rules).moves_with_men_in_hand && !rules.count_placements);
}

/**
 * A result and its reason, in the words of the `viewer` if there is one.
 * @param {Ending} ending
 * @param {Rules} rules
 * @param {boolean} darkStarts
 * @param {Side | null} viewer
 * @param {Partial<Record<Side, string | null>>} [names] A player without one goes by the colour.
 * @returns {[string, string]}
 */
export function describeEnding({ reason, winner }, rules, darkStarts, viewer, names = {}) {
  /** @param {Side} side */
  const name = (side) => names[side] || t.sides[colourOf(side, darkStarts)];
  // A game against the computer has the player's name as "You", in the language of its day.
  const yous = Object.values(CATALOGUES).map(({ you }) => you);
  viewer ??= SIDES.find((side) => yous.includes(name(side))) ?? null;
  const loser = winner && other(winner) !== viewer ? name(other(winner)) : null;
  const why = t.ending.reasons(loser, rules, describeReset(rules))[reason];
  if (!winner) return [t.ending.draw, why];
  if (!viewer) return [t.ending.wins(name(winner)), why];
  return [winner === viewer ? t.ending.won : t.ending.lost, why];
}

/** @param {RuleSet} rules */
export function titleOf(rules) {
  const { name, title } = namedGameOf(rules);
  return t.variants[name]?.title ?? title;
}

/**
 * A game's title, with each rule that is not its usual one.
 * @param {RuleSet} rules
 */
export function describeGame(rules) {
  const unusual = houseRulesOf(rules).filter(
    ({ name, isUsual }) => !isUsual && !(name === "men" && rules.hands),
  );
  const told = unusual.map(({ name, value }) => t.house[name]?.told(value) ?? `${name} ${value}`);
  return [titleOf(rules), ...told].join(" · ");
}

/**
 * What the house rules in force have to say of one kind.
 * @param {RuleSet} rules
 * @param {"draws" | "loses" | "mills" | "slides"} kind
 */
export function describeHouse(rules, kind) {
  return houseRulesOf(rules).flatMap(
    ({ name, value }) => t.house[name]?.[kind]?.[`${value}`] ?? [],
  );
}

/**
 * The ways in which a game is drawn, each to follow "It is drawn".
 * @param {Rules} rules
 */
export function describeDraws(rules) {
  const { draw_limit, endgame_limit, max_plies } = rules;
  const fromStart = variantOf(rules).moves_with_men_in_hand || rules.count_placements;
  return [
    draw_limit !== null && t.draws.limit(draw_limit, describeReset(rules), fromStart),
    !!endgame_limit && t.draws.endgame(endgame_limit, describeReset(rules)),
    rules.repetition && t.draws.repetition,
    ...describeHouse(rules, "draws"),
    max_plies !== null && t.draws.length(max_plies),
  ].filter((draw) => draw !== false);
}
