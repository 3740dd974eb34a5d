// The dialog that chooses which puzzles come.

/** @import { Status } from "../types.js" */
/** @import { Wish } from "./supply.js" */
import { choice, field } from "../controls.js";
import { openDialog } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { gameFields, readGame } from "../game-fields.js";
import { withCode } from "../notice.js";
import { t } from "../words.js";
import { hasStock, tablesOf } from "./supply.js";

/**
 * What there is for a game, in words.
 * @param {Status} status
 * @param {Wish["rules"]} rules
 */
export function describeSupply(status, rules) {
  const { both, stock, tables, neither } = t.drills.supply;
  if (hasStock(rules)) return tablesOf(status, rules) ? both : stock;
  return tablesOf(status, rules) ? tables : neither;
}

/**
 * @param {Status} status
 * @param {Wish} wish
 * @param {(wish: Wish) => void} onChoice
 */
export function askForWish(status, wish, onChoice) {
  const { any, themes, difficulties } = t.drills;
  const options = Object.entries({ "": any, ...themes }).map(([value, label]) =>
    h("option", { value, selected: value === wish.theme }, label),
  );
  const supply = h("p", { class: "aside", "aria-live": "polite" });
  const fields = [
    field(t.drills.theme, h("select", { name: "theme" }, ...options)),
    choice(t.drills.difficulty, "difficulty", { "": any, ...difficulties }, wish.difficulty ?? ""),
    gameFields(wish.rules),
    supply,
  ];
  /**
   * @param {FormData} answers
   * @returns {Wish}
   */
  const read = (answers) => ({
    rules: { ...wish.rules, ...readGame(answers) },
    theme: String(answers.get("theme")) || undefined,
    difficulty: String(answers.get("difficulty")) || undefined,
  });
  const { form } = openDialog(t.drills.chooseTitle, fields, {
    label: t.start,
    submit: (answers) => onChoice(read(answers)),
  });
  const explain = () =>
    fill(supply, ...withCode(describeSupply(status, read(new FormData(form)).rules)));
  form.addEventListener("change", explain);
  explain();
}
