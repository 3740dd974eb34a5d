// One try at a drill. A drill brings its solution along, so a try is judged by comparing names of
// moves, with no rules and no tables.

/** @import { Puzzle, RuleSet } from "../types.js" */

/**
 * A puzzle, or a mistake from a review. A mistake's line is one good move, the other good ones are
 * its `other_last_moves`, and `played` is the bad one.
 * @typedef {Omit<Puzzle, "difficulty" | "themes" | "reached_by"> & { rules: RuleSet, themes: string[], difficulty?: string, played?: string }} Drill
 */

/**
 * @typedef {object} Attempt
 * @property {Drill} drill
 * @property {"new" | "repeat" | "mistake" | "due"} origin Why it has come up.
 * @property {string[]} moves Those on the board, of both sides.
 * @property {boolean} [missed] Whether a wrong move has been played, or a right one shown.
 */

/**
 * @typedef {object} Standing
 * @property {"asking" | "defending" | "solved" | "wrong"} stage
 * @property {number} right The number of plies that follow the drill's line.
 */

/**
 * A line of a repertoire. Other moves than its own need not be errors, and its outcome plays no part.
 * @param {RuleSet} rules
 * @param {string} position
 * @param {string[]} line
 * @returns {Drill}
 */
export function rehearsal(rules, position, line) {
  return { rules, position, outcome: "draw", line, other_last_moves: [], themes: ["repertoire"] };
}

/** @param {Drill} drill */
export const isRehearsal = ({ themes }) => themes.includes("repertoire");

/**
 * @param {Attempt} attempt
 * @returns {Standing}
 */
export function standingOf({ drill: { line, other_last_moves }, moves }) {
  const right = moves.findIndex((move, ply) => move !== line[ply]);
  if (right < 0 && moves.length < line.length) {
    return { stage: moves.length % 2 ? "defending" : "asking", right: moves.length };
  }
  if (right < 0 || right === line.length) return { stage: "solved", right: line.length };
  const willDo = right >= line.length - 2 && other_last_moves.includes(moves[right]);
  return { stage: willDo ? "solved" : "wrong", right };
}
