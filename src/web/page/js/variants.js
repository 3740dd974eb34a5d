// The games on offer, as the server describes them. The page knows no game of its own.

/** @import { Asked, RuleSet, Variant } from "./types.js" */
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

export function allVariants() {
  return [...offered.values()];
}

/** @param {{ variant: string }} rules */
export function variantOf({ variant }) {
  return offered.get(variant) ?? allVariants()[0];
}

/**
 * The house rules that change something in this game, each with its value there.
 * @param {RuleSet} rules
 */
export function houseRulesOf(rules) {
  const { house_rules, usual } = variantOf(rules);
  const inForce = house_rules.filter(({ from_men }) => rules.men >= (from_men ?? Infinity));
  return inForce.map(({ name }) => {
    const key = /** @type {keyof RuleSet} */ (name);
    return { name, value: rules[key], isUsual: rules[key] === usual[key] };
  });
}

/**
 * The rules that say which game it is, whatever draws it.
 * @template {Asked} T
 * @param {T} rules
 * @returns {Pick<T, Exclude<keyof RuleSet, "draw_limit">>}
 */
export function gameOf(rules) {
  const names = ["variant", ...allVariants()[0].house_rules.map(({ name }) => name)];
  const pairs = names.map((name) => [name, rules[/** @type {keyof RuleSet} */ (name)]]);
  return Object.fromEntries(pairs);
}

/**
 * The rules that choose the tables.
 * @param {Asked} rules
 * @returns {Asked}
 */
export function ruleSetOf(rules) {
  return { ...gameOf(rules), draw_limit: rules.draw_limit };
}

/**
 * @param {RuleSet} one
 * @param {RuleSet} another
 */
export function isSameGame(one, another) {
  return JSON.stringify(gameOf(one)) === JSON.stringify(gameOf(another));
}
