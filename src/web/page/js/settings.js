// The fields that every new game has, on one screen or online: who starts, and the draw rules.

/** @import { Rules } from "./types.js" */
import { choice, field, tick } from "./controls.js";
import { h } from "./dom.js";
import { readGame, readLimit } from "./game-fields.js";
import { t } from "./words.js";

/**
 * @param {string} label
 * @param {string} name
 * @param {number | null} value
 * @param {number} max
 */
function limitField(label, name, value, max) {
  const attributes = { type: "number", inputmode: "numeric", placeholder: t.settings.none, min: 1 };
  return field(label, h("input", { ...attributes, name, value, max }));
}

/**
 * @param {Rules} rules
 * @param {boolean} darkStarts
 */
export function settingsFields(rules, darkStarts) {
  return [
    choice(t.settings.starts, "starts", t.sides, darkStarts ? "black" : "white"),
    h(
      "details",
      {},
      h("summary", {}, t.settings.draws),
      h(
        "div",
        { class: "pair" },
        limitField(t.settings.limit, "draw_limit", rules.draw_limit, 250),
        limitField(t.settings.endgame, "endgame_limit", rules.endgame_limit, 250),
      ),
      limitField(t.settings.length, "max_plies", rules.max_plies, 5000),
      h("p", { class: "aside" }, t.settings.aside),
      tick(t.settings.repetition, "repetition", rules.repetition),
      tick(t.settings.placements, "placements", rules.count_placements),
    ),
  ];
}

/**
 * @param {FormData} form It has the `gameFields` too.
 * @returns {{ rules: Rules, darkStarts: boolean }}
 */
export function readSettings(form) {
  const rules = {
    ...readGame(form),
    max_plies: readLimit(form, "max_plies"),
    repetition: form.has("repetition"),
    count_placements: form.has("placements"),
  };
  return { rules, darkStarts: form.get("starts") === "black" };
}
