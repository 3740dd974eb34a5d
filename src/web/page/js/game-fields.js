// The fields that choose a game: its name, and its house rules.

/** @import { HouseRule, Limits, RuleSet } from "./types.js" */
import { choice, field, tick } from "./controls.js";
import { fill, h } from "./dom.js";
import {
  handsOf,
  houseRulesOf,
  isSameGame,
  limitsOf,
  namedGameOf,
  namedGames,
  variantOf,
} from "./variants.js";
import { describeGame, t } from "./words.js";

/** The fewest men that a side starts with. */
const FEWEST = 3;

/** @param {RuleSet} rules */
function describeBoard(rules) {
  const { board, geometry, moves_with_men_in_hand } = variantOf(rules);
  return `${describeGame(rules)}: ${t.game.board(board.points.length, !!geometry.diagonal, moves_with_men_in_hand)}`;
}

/**
 * A box to tick for the second of two values, and otherwise a list. That of a handicap has the men
 * by which the side that starts is ahead.
 * @param {HouseRule} rule
 * @param {RuleSet} rules
 */
function houseField({ name, about, values }, rules) {
  const { label = about, option = String } = t.house[name] ?? {};
  const { white, black } = handsOf(rules);
  let chosen = /** @type {unknown} */ (rules[/** @type {keyof RuleSet} */ (name)]);
  if (name === "hands") {
    const gaps = Array.from({ length: 9 }, (_, index) => index + 1);
    [values, chosen] = [[0, ...gaps.flatMap((gap) => [gap, -gap])], white - black];
  }
  if (values.length === 2) return tick(label, name, chosen === values[1]);
  const options = values.map((it) =>
    h("option", { value: `${it}`, selected: it === chosen }, option(it)),
  );
  return field(label, h("select", { name }, ...options));
}

/**
 * Whether choosing a value would leave no game.
 * @param {RuleSet} chosen
 * @param {string} name
 * @param {unknown} value
 */
function isRuledOut(chosen, name, value) {
  if (name === "hands") return Math.abs(Number(value)) > chosen.men - FEWEST;
  const rules = /** @type {Record<string, unknown>} */ ({ ...chosen, [name]: value });
  return variantOf(chosen).clashes.some((clash) =>
    Object.entries(clash).every(([rule, bad]) => rules[rule] === bad),
  );
}

/**
 * Choosing another game brings its usual house rules, and its limits if it has others.
 * @param {RuleSet} rules
 * @param {string} [legend]
 */
export function gameFields(rules, legend = t.game.legend) {
  const names = namedGames().map(({ name, title }) => [name, t.variants[name]?.name ?? title]);
  let game = namedGameOf(rules);
  const games = choice(legend, "variant", Object.fromEntries(names), game.name);
  const about = h("p", { class: "aside", "aria-live": "polite" });
  const house = h("div", { class: "stack" });
  const details = h("details", {}, h("summary", {}, t.game.houseRules), house);
  // A form may have fields for the limits after these.
  const limits = Object.entries(limitsOf(rules)).map(([name, value]) =>
    h("input", { type: "hidden", name, value }),
  );
  const element = h("div", { class: "stack game-fields" }, games, about, details, ...limits);

  /** @param {RuleSet} chosen */
  const explain = (chosen) => {
    about.textContent = describeBoard(chosen);
    const inForce = houseRulesOf(chosen).map(({ name }) => name);
    variantOf(chosen).house_rules.forEach(({ name, values }, i) => {
      const row = house.children[i];
      row.toggleAttribute("hidden", !inForce.includes(name));
      for (const box of row.querySelectorAll("input")) {
        box.disabled = isRuledOut(chosen, name, values[1]);
      }
      for (const option of row.querySelectorAll("option")) {
        option.hidden = option.disabled =
          !option.selected && isRuledOut(chosen, name, option.value);
      }
    });
  };
  /** @param {RuleSet} chosen */
  const offer = (chosen) => {
    fill(house, ...variantOf(chosen).house_rules.map((rule) => houseField(rule, chosen)));
    explain(chosen);
  };
  // Radio buttons and lists send `input` before `change`, which the form's own listeners wait for.
  element.addEventListener("input", ({ target }) => {
    const { form, name, value } = /** @type {HTMLInputElement} */ (target);
    if (name !== "variant") return explain(readGame(new FormData(form ?? undefined)));
    const before = game;
    game = gameNamed(value);
    offer(game.usual);
    if (isSameGame(before.usual, game.usual, limitsOf)) return;
    for (const input of form?.querySelectorAll("input") ?? []) {
      const limit = limitsOf(game.usual)[/** @type {keyof Limits} */ (input.name)];
      if (limit !== undefined) input.value = `${limit ?? ""}`;
    }
  });
  offer(rules);
  return element;
}

/** @param {unknown} name */
function gameNamed(name) {
  return namedGames().find((game) => game.name === name) ?? namedGames()[0];
}

/**
 * @param {FormData} form
 * @param {string} name
 */
export function readLimit(form, name) {
  return Number(form.getAll(name).at(-1)) || null;
}

/**
 * @param {FormData} form It has the `gameFields`.
 * @returns {RuleSet}
 */
export function readGame(form) {
  const { variant } = gameNamed(form.get("variant")).usual;
  const pairs = variantOf({ variant }).house_rules.map(({ name, values }) => [
    name,
    values.length === 2
      ? values[Number(form.has(name))]
      : values.find((each) => `${each}` === form.get(name)),
  ]);
  const rules = Object.fromEntries(pairs);
  const ahead = Number(form.get("hands"));
  const [white, black] = [-ahead, ahead].map((gap) =>
    Math.max(FEWEST, rules.men - Math.max(0, gap)),
  );
  const [draw_limit, endgame] = [readLimit(form, "draw_limit"), readLimit(form, "endgame_limit")];
  return {
    variant,
    ...rules,
    hands: white === black ? null : `${white},${black}`,
    draw_limit,
    endgame_limit: endgame && endgame < (draw_limit ?? Infinity) ? endgame : null,
  };
}
