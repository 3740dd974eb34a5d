// The moves on the analysis board: a game's, or the user's own, which may branch off it.

/** @import { GameRecord, Move } from "../types.js" */

export class Line {
  /** The number of plies played on the board. */
  at = 0;
  /** @type {number | null} The number of the game's plies after which the user's own begin. */
  branch = null;
  /** @type {Move[]} */
  moves;

  /**
   * @param {string} start
   * @param {GameRecord | null} record
   */
  constructor(start, record) {
    this.start = start;
    this.record = record?.plies.length ? record : null;
    this.moves = this.record?.plies ?? [];
  }

  /** @returns {Move | null} */
  get last() {
    return this.moves[this.at - 1] ?? null;
  }

  get position() {
    return this.reviewed(this.at + 1)?.position ?? this.last?.after ?? this.start;
  }

  /**
   * Whether the first `plies` plies are all the game's.
   * @param {number} plies
   */
  isInGame(plies) {
    return !!this.record && plies <= (this.branch ?? Infinity);
  }

  /** @param {number} ply From 1. */
  reviewed(ply) {
    return this.isInGame(ply) ? this.record?.review?.plies[ply - 1] : undefined;
  }

  /**
   * Going back to where the user's moves began brings back the game's.
   * @param {number} at
   */
  go(at) {
    this.at = Math.max(0, Math.min(at, this.moves.length));
    if (this.record && this.isInGame(this.at))
      [this.moves, this.branch] = [this.record.plies, null];
  }

  /** @param {Move} move */
  play(move) {
    if (this.moves[this.at]?.move !== move.move) {
      this.moves = [...this.moves.slice(0, this.at), move];
      if (this.record) this.branch ??= this.at;
    }
    this.at++;
  }

  /** The line as a text that the server reads. */
  get text() {
    return `${this.start}\n${this.moves.map(({ move }) => move).join(" ")}`;
  }
}
