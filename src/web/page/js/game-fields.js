// The fields that choose a game: its variant, and its house rules.

/** @import { HouseRule, RuleSet } from "./types.js" */
import { choice, field, tick } from "./controls.js";
import { fill, h } from "./dom.js";
import { allVariants, houseRulesOf, variantOf } from "./variants.js";
import { describeGame, t } from "./words.js";

/** @param {RuleSet} rules */
function describeBoard(rules) {
  const { board, geometry, moves_with_men_in_hand } = variantOf(rules);
  const diagonals = board.lines.some((line) => geometry.isDiagonal(line));
  return `${describeGame(rules)}: ${t.game.board(board.points.length, diagonals, moves_with_men_in_hand)}`;
}

/**
 * A box to tick for the second of two values, and otherwise a list.
 * @param {HouseRule} rule
 * @param {Record<string, unknown>} chosen
 */
function houseField({ name, about, values }, chosen) {
  const label = t.house[name]?.label ?? about;
  if (values.length === 2) return tick(label, name, chosen[name] === values[1]);
  const options = values.map((each) => h("option", { selected: each === chosen[name] }, `${each}`));
  return field(label, h("select", { name }, ...options));
}

/**
 * Choosing another variant brings its usual house rules.
 * @param {RuleSet} rules
 * @param {string} [legend]
 */
export function gameFields(rules, legend = t.game.legend) {
  const names = allVariants().map(({ usual: { variant }, title }) => [
    variant,
    t.variants[variant]?.name ?? title,
  ]);
  const variants = choice(legend, "variant", Object.fromEntries(names), rules.variant);
  const about = h("p", { class: "aside", "aria-live": "polite" });
  const house = h("div", { class: "stack" });
  const details = h("details", {}, h("summary", {}, t.game.houseRules), house);
  const element = h("div", { class: "stack game-fields" }, variants, about, details);

  /** @param {RuleSet} chosen */
  const explain = (chosen) => {
    about.textContent = describeBoard(chosen);
    const inForce = houseRulesOf(chosen).map(({ name }) => name);
    variantOf(chosen).house_rules.forEach(({ name }, i) => {
      house.children[i].toggleAttribute("hidden", !inForce.includes(name));
    });
  };
  /** @param {RuleSet} chosen */
  const offer = (chosen) => {
    fill(house, ...variantOf(chosen).house_rules.map((rule) => houseField(rule, { ...chosen })));
    explain(chosen);
  };
  // Radio buttons and lists send `input` before `change`, which the form's own listeners wait for.
  element.addEventListener("input", ({ target }) => {
    const { form, name } = /** @type {HTMLInputElement} */ (target);
    const chosen = { ...rules, ...readGame(new FormData(form ?? undefined)) };
    if (name === "variant") offer(variantOf(chosen).usual);
    else explain(chosen);
  });
  offer(rules);
  return element;
}

/**
 * @param {FormData} form It has the `gameFields`.
 * @returns {Omit<RuleSet, "draw_limit">}
 */
export function readGame(form) {
  const variant = String(form.get("variant"));
  const pairs = variantOf({ variant }).house_rules.map(({ name, values }) => [
    name,
    values.length === 2
      ? values[Number(form.has(name))]
      : values.find((each) => `${each}` === form.get(name)),
  ]);
  return { variant, ...Object.fromEntries(pairs) };
}
