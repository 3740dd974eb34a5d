// The page's words for sides, moves and results.

/** @import { Ending, Move, Position, Rules, Side } from "./types.js" */

/** @type {Side[]} */
export const SIDES = ["white", "black"];

/**
 * @param {Side} side
 * @returns {Side}
 */
export function other(side) {
  return side === "white" ? "black" : "white";
}

/**
 * The colour of a side's men. The server calls the side that starts white, whatever it looks like.
 * @param {Side} side
 * @param {boolean} darkStarts
 */
export function colourOf(side, darkStarts) {
  return darkStarts ? other(side) : side;
}

/** @param {string} word */
export function capital(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/**
 * @param {Move} move
 * @param {string} who
 */
export function describeMove({ from, to, capture }, who) {
  if (!to) return `${who} took ${capture}.`;
  const step = from ? `moved ${from} to ${to}` : `placed on ${to}`;
  return capture ? `${who} ${step}, closed a mill and took ${capture}.` : `${who} ${step}.`;
}

/**
 * What the side to move has to do.
 * @param {Position} position
 */
export function describeTask(position) {
  if (position.owes_capture) return "Take one of the ringed men.";
  return {
    placing: "Place a man on an empty point.",
    moving: "Slide a man to a neighbouring point.",
    flying: "Fly a man to any empty point.",
  }[position[position.turn].phase];
}

/**
 * A result and its reason.
 * @param {Ending} ending
 * @param {Rules} rules
 * @param {boolean} darkStarts
 * @param {Side | null} viewer
 * @returns {[string, string]}
 */
export function describeEnding({ reason, winner }, rules, darkStarts, viewer) {
  /** @param {Side} side */
  const name = (side) => capital(colourOf(side, darkStarts));
  const loser = winner && name(other(winner));
  const why = {
    two_men: `${loser} has only two men left.`,
    blocked: `${loser} has no legal move.`,
    resignation: `${loser} resigned.`,
    draw_limit: `${rules.draw_limit} plies have passed without a capture.`,
    repetition: "The same position has come up for the third time.",
    game_length: `The game has reached its limit of ${rules.max_plies} plies.`,
  }[reason];
  if (!winner) return ["Draw", why];
  return [winner === viewer ? "You win" : `${name(winner)} wins`, why];
}

/** @param {Rules} rules */
export function describeRules({ men, draw_limit }) {
  return `${men} men, ${draw_limit === null ? "no" : `${draw_limit}-ply`} draw limit`;
}
