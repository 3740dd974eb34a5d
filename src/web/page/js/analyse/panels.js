// What the panels of the analysis board are shown, and what they may ask of it.

/** @import { Analysis, Move } from "../types.js" */
/** @import { Line } from "./line.js" */

/**
 * @typedef {object} Shown
 * @property {Line} line
 * @property {Analysis & { isPending?: boolean }} analysis Its `values` are absent if they are not to
 *   be told, or have yet to come.
 */

/** @typedef {(edit: (line: Line) => Line) => void} Change Takes the board to another line. */

/**
 * @typedef {object} Desk
 * @property {AbortSignal} signal Aborted when the screen is left.
 * @property {(move: Move) => void} play
 * @property {(moves: string[]) => void} follow Plays a line from the position on show.
 */

export {};
