// The games on offer, as the server describes them. The page knows no game of its own.

/** @import { Asked, Limits, NamedGame, Position, RuleSet, Side, Variant } from "./types.js" */
import { Geometry } from "./board/geometry.js";

/** @type {Map<string, Variant & { geometry: Geometry }>} */
const offered = new Map();

/** The game of a link or a saved record that names none: it is from before there were others. */
export const FIRST_GAME = /** @type {const} */ ({ variant: "nine", flying: true });

/** @param {Variant[]} variants */
export function learnVariants(variants) {
  for (const each of variants) {
    offered.set(each.usual.variant, { ...each, geometry: new Geometry(each.board) });
  }
}

/** @param {{ variant?: string }} rules */
export function variantOf({ variant = "" }) {
  return offered.get(variant) ?? [...offered.values()][0];
}

/**
 * Each variant, and after it the games that house rules make of it.
 * @returns {NamedGame[]}
 */
export function namedGames() {
  return [...offered].flatMap(([name, { title, usual, named }]) => [
    { name, title, usual },
    ...named,
  ]);
}

/**
 * The named game whose own house rules `rules` have, or else their variant.
 * @param {Asked} rules
 * @returns {NamedGame}
 */
export function namedGameOf(rules) {
  const { title, usual, named } = variantOf(rules);
  /** @param {NamedGame} game */
  const fits = (game) =>
    houseRuleNames().every((it) => [usual[it], rules[it]].includes(game.usual[it]));
  return named.find(fits) ?? { name: usual.variant, title, usual };
}

function houseRuleNames() {
  return variantOf({}).house_rules.map(({ name }) => /** @type {keyof RuleSet} */ (name));
}

/**
 * The house rules that change something in this game, each with its value there.
 * @param {RuleSet} rules
 */
export function houseRulesOf(rules) {
  const { usual } = namedGameOf(rules);
  const inForce = variantOf(rules).house_rules.filter(
    ({ from_men, name, values }) =>
      rules.men >= (from_men ?? Infinity) && (values.length > 1 || name === "hands"),
  );
  return inForce.map(({ name }) => {
    const key = /** @type {keyof RuleSet} */ (name);
    const value = rules[key] ?? usual[key];
    return { name, value, isUsual: value === usual[key] };
  });
}

/**
 * The men that each side starts with.
 * @param {Pick<RuleSet, "men" | "hands">} rules
 * @returns {Record<Side, number>}
 */
export function handsOf({ men, hands }) {
  const [white, black] = hands?.split(",").map(Number) ?? [men, men];
  return { white, black };
}

/**
 * The rules that say which game it is, whatever draws it. Whatever states `flying` states a whole
 * game, so the rules that it leaves out are as usual.
 * @template {Asked} T
 * @param {T} rules
 * @returns {Pick<T, Exclude<keyof RuleSet, keyof Limits>>}
 */
export function gameOf(rules) {
  /** @type {Asked} */
  const usual = rules.flying === undefined ? {} : variantOf(rules).usual;
  /** @param {keyof RuleSet} name */
  const pair = (name) => [name, rules[name] === undefined ? usual[name] : rules[name]];
  return Object.fromEntries([["variant", rules.variant], ...houseRuleNames().map(pair)]);
}

/**
 * The draw limits. Whatever states one limit states both.
 * @template {Asked} T
 * @param {T} rules
 * @returns {Pick<T, keyof Limits>}
 */
export function limitsOf({ draw_limit, endgame_limit }) {
  return {
    draw_limit,
    endgame_limit: draw_limit === undefined ? undefined : (endgame_limit ?? null),
  };
}

/**
 * The one limit that holds in a position.
 * @param {Position} position
 * @param {Limits} rules
 */
export function limitIn({ white, black }, { draw_limit, endgame_limit }) {
  return ([white, black].some(({ men }) => men.length === 3) && endgame_limit) || draw_limit;
}

/**
 * The rules that choose the tables.
 * @template {Asked} T
 * @param {T} rules
 */
export function ruleSetOf(rules) {
  return /** @type {Pick<T, keyof RuleSet>} */ ({ ...gameOf(rules), ...limitsOf(rules) });
}

/**
 * The same for a link or a stored key, without the rules that go without saying.
 * @param {Asked} rules
 */
export function briefly(rules) {
  const { house_rules, usual } = variantOf(rules);
  const rare = ["endgame_limit", ...house_rules.flatMap((it) => (it.is_rare ? it.name : []))];
  const given = Object.entries(ruleSetOf(rules)).filter(
    ([name, value]) => !rare.includes(name) || value !== usual[/** @type {keyof RuleSet} */ (name)],
  );
  return Object.fromEntries(given);
}

/**
 * @param {RuleSet} one
 * @param {RuleSet} another
 * @param {(rules: RuleSet) => object} [part] The rules that are compared.
 */
export function isSameGame(one, another, part = gameOf) {
  return JSON.stringify(part(one)) === JSON.stringify(part(another));
}
