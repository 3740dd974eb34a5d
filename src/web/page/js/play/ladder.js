// The dial of strength, and the step of it that the player's results lead to.

/** @import { Level, Rules } from "../types.js" */
import { saved } from "../saved/state.js";
import { namedGameOf } from "../variants.js";
import { t } from "../words.js";

/** @type {Record<string, number | undefined>} */
const NAMED = { easy: 3, normal: 10, hard: 20, unbeatable: 29.5, perfect: 30 };
export const TOP_STEP = 30;
const FIRST_STEP = 4;
const CLIMB = { win: 2, draw: 0, loss: -2 };

/** @param {string} level */
export const isStep = (level) => level.startsWith("skill:");

/** @param {string} level */
export const stepOf = (level) => NAMED[level] ?? Number(level.split(":")[1]);

/** @param {number} step */
export const levelAt = (step) => /** @type {Level} */ (`skill:${step}`);

export const LEVELS = [
  ...Object.keys(NAMED),
  ...Array.from({ length: TOP_STEP + 1 }, (_, step) => levelAt(step)),
];

/** @param {Level} level */
export function nameOf(level) {
  const names = /** @type {Record<string, string | undefined>} */ (t.levels);
  return names[level] ?? t.ladder.step(stepOf(level));
}

/**
 * The step that follows the latest result on the ladder of this game.
 * @param {Rules} rules
 */
export function nextStep(rules) {
  const { name } = namedGameOf(rules);
  const results = Object.values(saved.results.get());
  const last = results.findLast(({ variant, level }) => variant === name && isStep(level));
  if (!last) return FIRST_STEP;
  return Math.max(0, Math.min(TOP_STEP, stepOf(last.level) + CLIMB[last.outcome]));
}
