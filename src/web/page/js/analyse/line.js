// A place on the analysis board: a node of its tree, and the line that runs through it. A line never
// changes, so the one that is on show can be told from the one that is asked for.

/** @import { Study } from "../saved/state.js" */
/** @import { Move } from "../types.js" */
/** @import { Reading } from "./source.js" */
import { Tree } from "./tree.js";

const EMPTY = { comments: [], nodes: [] };

export class Line {
  /**
   * @param {Study} study
   * @param {Reading | null} record What its source says.
   */
  constructor(study, record) {
    const plies = record?.plies ?? [];
    const edited = study.trees?.[record?.game ?? 0];
    const tree = new Tree(edited ?? record?.tree ?? EMPTY);
    this.record = record;
    this.tree = tree;
    this.isEdited = !!edited;
    this.start = record?.start ?? study.start;
    /** The nodes of the game as it was played, whichever line is the main one now. */
    this.game = tree.trace(0, plies);
    /** Whether nothing has said where to open it. */
    this.isAdrift = (study.node ?? study.at ?? study.position) === undefined;
    /** The node on the board. */
    this.node = Math.min(study.node ?? this.#opening(study), tree.extent.plies);
    const path = tree.pathTo(this.node);
    /** The nodes from the first move to the end of the line. */
    this.nodes = [...path, ...tree.restOf(this.node)];
    /** @type {Move[]} */
    this.moves = this.nodes.map((id) => tree.node(id));
    /** The number of plies played on the board. */
    this.at = path.length;
    /** The number of the first plies that are the record's. */
    this.shared = this.nodes.findLastIndex((id, i) => id === this.game[i]) + 1;
    /** @type {Move | null} */
    this.last = this.moves[this.at - 1] ?? null;
    /** The record's word on the last ply, if that is one of its own. */
    this.recorded = this.at <= this.shared ? plies[this.at - 1] : undefined;
    this.position = this.recorded?.past_limit ?? this.last?.after ?? this.start;
    /** @type {Study} */
    this.study = {
      ...study,
      ...{ node: this.node, at: null, start: this.start, position: this.position },
      plies: tree.restOf(0).length,
      ...(record && { rules: record.rules, players: [record.white, record.black] }),
    };
  }

  /**
   * A game opens where an earlier release's link or storage says, else just after its decisive error.
   * @param {Study} study
   * @returns {number}
   */
  #opening({ at, position }) {
    if (position === this.start) return 0;
    const linked = this.tree.data.nodes.findIndex(({ after }) => after === position) + 1;
    const plies = at ?? this.record?.review?.decisive_ply ?? Infinity;
    return linked || (this.game.slice(0, plies).at(-1) ?? 0);
  }

  /** Whether the position is one of the record's. */
  get isInGame() {
    return !!this.record && this.at <= this.shared;
  }

  /** How the game ended, if this is its last position. */
  get ending() {
    return this.isInGame && this.at === this.record?.plies.length ? this.record.ending : null;
  }

  /** @param {number} ply From 1. */
  reviewed(ply) {
    return ply <= this.shared ? this.record?.review?.plies[ply - 1] : undefined;
  }

  /** @param {Partial<Study>} changes */
  with(changes) {
    return new Line({ ...this.study, ...changes }, this.record);
  }

  /**
   * @param {number} node
   * @param {Tree} [tree] The tree that it is in, if that has been edited.
   */
  goTo(node, tree = this.tree) {
    if (tree.data === this.tree.data) return this.with({ node });
    return this.with({ node, trees: { ...this.study.trees, [this.record?.game ?? 0]: tree.data } });
  }

  /**
   * Goes along the line. From its end, one step leads into a variation that goes on from there.
   * @param {number} plies
   */
  step(plies) {
    const nodes = [0, ...this.nodes, ...(plies === 1 ? this.tree.children(this.node) : [])];
    return this.goTo(nodes[Math.max(0, Math.min(this.at + plies, nodes.length - 1))]);
  }

  /**
   * Plays on from the board. A game that is over gains a variation, and no more moves.
   * @param {...Move} moves
   */
  play(...moves) {
    const tree = this.tree.add(this.node, moves, this.ending ? this.node : undefined);
    return this.goTo(tree.trace(this.node, moves).at(-1) ?? this.node, tree);
  }

  /**
   * Goes to the game after `plies` plies, and brings back any of them that were deleted.
   * @param {number} plies
   */
  goToGame(plies) {
    return this.goTo(0).play(...(this.record?.plies.slice(0, plies) ?? []));
  }

  /**
   * Adds all of `moves` as a variation of the game after `plies` plies, and goes to one of them.
   * @param {number} plies
   * @param {Move[]} moves
   * @param {number} index
   */
  branch(plies, moves, index) {
    const from = this.goToGame(plies);
    const tree = from.tree.add(from.node, moves, from.game.at(-1));
    return from.goTo(tree.trace(from.node, moves)[index], tree);
  }
}
