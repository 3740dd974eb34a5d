// The panels of the analysis board that only look at it, and what they may ask of it.

/** @import { Task } from "../task.js" */
/** @import { Analysis, Move, Status } from "../types.js" */
/** @import { Line } from "./line.js" */
import { Retry } from "../drills/retry.js";
import { Explorer } from "./explorer.js";
import { Ranking } from "./ranking.js";

/**
 * @typedef {object} Shown
 * @property {Line} line
 * @property {Analysis} analysis Its `values` are absent if they are not to be told.
 */

/** @typedef {(edit: (line: Line) => Line) => void} Change Takes the board to another line. */

/**
 * @typedef {object} Desk
 * @property {Status} status
 * @property {AbortSignal} signal Aborted when the screen is left.
 * @property {(move: Move) => void} play
 * @property {(moves: string[]) => void} follow Plays a line from the position on show.
 * @property {() => Task} task Makes a task that the board waits for.
 */

/**
 * @typedef {object} Panel
 * @property {HTMLElement} element
 * @property {(shown: Shown) => void} show Called after every change.
 */

/**
 * Those of the `review` stand in its card, and those of the `position` in a column of their own.
 * @type {Record<"review" | "position", ((desk: Desk) => Panel)[]>}
 */
export const PANELS = {
  review: [() => new Retry()],
  position: [(desk) => new Explorer(desk), (desk) => new Ranking(desk)],
};
