// A move in the making: a man, then a target, then each capture. Each choice narrows the server's
// list of legal moves, which is all that the page knows of the rules.

/** @import { Move } from "../types.js" */

/**
 * The men that a move takes, which its text names.
 * @param {{ move: string } | null | undefined} move
 */
export function capturesOf(move) {
  return move?.move.split("x").slice(1) ?? [];
}

export class Draft {
  /** @type {string | null} */
  from = null;
  /** @type {string | null} */
  to = null;
  /** @type {string[]} */
  taken = [];
  /** @type {Move | null} */
  finished = null;

  /**
   * @param {Move[]} legal
   * @param {string[]} [safe] The men that cannot be taken first.
   */
  constructor(legal, safe = []) {
    this.legal = legal;
    this.safe = safe;
  }

  /** The moves that fit the choices so far. */
  get candidates() {
    if (this.finished) return [];
    const moves = this.legal.filter((it) =>
      this.taken.every((man) => capturesOf(it).includes(man)),
    );
    if (!this.from && !this.to) return moves;
    // A target chosen with no man is a placement, even where a man could slide there too.
    return moves.filter(({ from, to }) => from === this.from && (!this.to || to === this.to));
  }

  /** Whether a new man may be placed, once any that is lifted has been put back. */
  get mayPlace() {
    return !this.finished && !this.to && this.legal.some(({ from, to }) => !from && to);
  }

  /** Whether only men to take are left to choose. */
  get capturing() {
    return this.candidates.some(({ to }) => to === this.to);
  }

  /** The move so far, if only men to take are left to choose. */
  get begun() {
    if (this.finished) return undefined;
    const step = this.to ? [this.from, this.to].filter(Boolean).join("-") : "";
    return [step, ...this.taken].join("x") || undefined;
  }

  /** @param {string} point */
  canLift(point) {
    return !this.finished && !this.to && this.legal.some(({ from }) => from === point);
  }

  /** @param {string} point */
  canLand(point) {
    return !this.to && this.candidates.some(({ from, to }) => from === this.from && to === point);
  }

  /** @param {string} point */
  canTake(point) {
    const isSpared = (this.taken.length > 0 ? this.taken : this.safe).includes(point);
    return (
      this.capturing && !isSpared && this.candidates.some((it) => capturesOf(it).includes(point))
    );
  }

  /**
   * Takes a point as the next choice, and says what that came to.
   * @param {string} point
   * @returns {"lifted" | "dropped" | "mill" | "finished" | "refused"}
   */
  choose(point) {
    if (this.canTake(point) || this.canLand(point)) {
      if (this.canTake(point)) this.taken.push(point);
      else this.to = point;
      const isWhole = (/** @type {Move} */ move) => capturesOf(move).length === this.taken.length;
      this.finished = this.candidates.find(isWhole) ?? null;
      return this.finished ? "finished" : "mill";
    }
    if (!this.canLift(point)) return "refused";
    this.from = this.from === point ? null : point;
    return this.from ? "lifted" : "dropped";
  }

  /** Forgets the choices of an unfinished move, and says whether there were any. */
  cancel() {
    if (this.finished || !(this.from ?? this.begun)) return false;
    [this.from, this.to, this.taken] = [null, null, []];
    return true;
  }
}
