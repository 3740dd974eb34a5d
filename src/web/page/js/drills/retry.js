// The review's button that turns its mistakes into drills.

/** @import { Shown } from "../analyse/panels.js" */
/** @import { GameRecord, Side } from "../types.js" */
/** @import { Drill } from "./attempt.js" */
import { button, choice } from "../controls.js";
import { openDialog } from "../dialogs.js";
import { goTo } from "../dom.js";
import { saved } from "../saved/state.js";
import { SIDES } from "../sides.js";
import { ruleSetOf } from "../variants.js";
import { t } from "../words.js";
import { enqueue } from "./deck.js";

/**
 * The plies by which `side` lost or let a win go.
 * @param {GameRecord} record
 * @param {Side} side
 * @returns {Drill[]}
 */
function mistakesOf({ review, plies, rules }, side) {
  return (review?.plies ?? []).flatMap(({ position, best, side: mover }, i) => {
    // Only an error has better moves.
    if (mover !== side || best.length === 0) return [];
    return {
      rules: ruleSetOf(rules),
      position,
      outcome: review?.for_white[i] === "draw" ? "draw" : "win",
      line: best.slice(0, 1),
      other_last_moves: best.slice(1),
      themes: [],
      played: plies[i].move,
    };
  });
}

/**
 * The sides with mistakes that may be the user's: both, unless the record names the user.
 * @param {GameRecord} record
 */
function suspects(record) {
  const names = [t.you, saved.player.get().name];
  const own = SIDES.filter((side) => names.some((name) => name && name === record[side]));
  return (own.length > 0 ? own : SIDES).filter((side) => mistakesOf(record, side).length > 0);
}

export class Retry {
  element = button(t.drills.retry, () => this.#press(), { icon: "again" });
  /** @type {GameRecord | null} */
  #record = null;

  /** @param {Shown} shown */
  show({ line: { record } }) {
    this.#record = record;
    this.element.hidden = !record || suspects(record).length === 0;
  }

  #press() {
    const record = this.#record;
    if (!record) return;
    /** @param {Side} side */
    const start = (side) => {
      enqueue(mistakesOf(record, side));
      goTo("#/drills");
    };
    const sides = suspects(record);
    if (sides.length === 1) return start(sides[0]);
    const labels = sides.map((side) => [
      side,
      t.drills.mistakesOf(record[side] || t.sides[side], mistakesOf(record, side).length),
    ]);
    const question = choice(t.drills.whose, "side", Object.fromEntries(labels), sides[0]);
    openDialog(t.drills.retry, [question], {
      label: t.start,
      submit: (form) => start(/** @type {Side} */ (form.get("side"))),
    });
  }
}
