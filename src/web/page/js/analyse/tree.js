// Moves and their variations. A tree never changes: each edit gives another.
//
// Nodes are numbered from 1, each after its parent, and the start is 0.

/** @import { Move, TreeData, TreeNode } from "../types.js" */

/** The server reads and writes no more. */
export const MOST = { plies: 5000, nesting: 32 };

export class Tree {
  /** @type {number[][]} Of each node, with the one that goes on with its line first. */
  #children = [[]];

  /** @param {TreeData} data */
  constructor(data) {
    this.data = data;
    const depths = [0];
    for (const [index, { parent, variation }] of data.nodes.entries()) {
      this.#children[parent][variation ? "push" : "unshift"](index + 1);
      this.#children.push([]);
      depths.push(depths[parent] + Number(variation));
    }
    /** How much there is of all that has a limit. */
    this.extent = { plies: data.nodes.length, nesting: Math.max(...depths) };
  }

  /** @param {number} id Not the start. */
  node(id) {
    return this.data.nodes[id - 1];
  }

  /** @param {number} id */
  children(id) {
    return this.#children[id];
  }

  /**
   * The node that goes on with the line of `id`.
   * @param {number} id
   */
  next(id) {
    return this.#children[id].find((child) => !this.node(child).variation);
  }

  /** @param {number} id */
  variations(id) {
    return this.#children[id].filter((child) => this.node(child).variation);
  }

  /**
   * The nodes from the first move to `id`.
   * @param {number} id
   */
  pathTo(id) {
    const path = [];
    for (let each = id; each > 0; each = this.node(each).parent) path.push(each);
    return path.reverse();
  }

  /**
   * The nodes that follow `id` in its line.
   * @param {number} id
   */
  restOf(id) {
    const rest = [];
    for (let each = this.next(id); each; each = this.next(each)) rest.push(each);
    return rest;
  }

  /**
   * The nodes of `moves`, as far as the tree has them.
   * @param {number} from
   * @param {Move[]} moves
   */
  trace(from, moves) {
    /** @type {number[]} */
    const path = [];
    for (const { move } of moves) {
      const child = this.#children[path.at(-1) ?? from].find((id) => this.node(id).move === move);
      if (!child) break;
      path.push(child);
    }
    return path;
  }

  /**
   * The way to `id`, as its number of plies and then the move that is taken at each fork. Unlike the
   * node's number, it is the same once the tree has been through PGN.
   * @param {number} id
   */
  routeTo(id) {
    const path = this.pathTo(id).map((each) => this.node(each));
    const turns = path.filter(({ parent }) => this.#children[parent].length > 1);
    return [String(path.length), ...turns.map(({ move }) => move)];
  }

  /**
   * The node that a route leads to, if it is one of this tree.
   * @param {string[]} route
   */
  along([plies, ...turns]) {
    /** @type {number | undefined} */
    let id = 0;
    for (let left = Number(plies); left !== 0 && id !== undefined; left--) {
      /** @type {number[]} */
      const ways = this.#children[id];
      const turn = ways.length > 1 ? turns.shift() : undefined;
      id = ways.length > 1 ? ways.find((each) => this.node(each).move === turn) : ways[0];
    }
    return id;
  }

  /**
   * The first nodes of the variations that `id` is in, the outermost first.
   * @param {number} id
   */
  branchesTo(id) {
    return this.pathTo(id).filter((each) => this.node(each).variation);
  }

  /**
   * With `moves` after `from`. They make a variation where they leave a line, or go on from `end`.
   * @param {number} from
   * @param {Move[]} moves
   * @param {number} [end]
   */
  add(from, moves, end) {
    const known = this.trace(from, moves);
    if (known.length === moves.length) return this;
    const [fork, { nodes }] = [known.at(-1) ?? from, this.data];
    const added = moves.slice(known.length).map(({ move, from, to, capture, mills, after }, i) => ({
      ...{ move, from, to, capture, mills, after },
      parent: i === 0 ? fork : nodes.length + i,
      variation: i === 0 && (fork === end || !!this.next(fork)),
      ...{ preface: [], comments: [], glyphs: [], mark: null },
    }));
    return new Tree({ ...this.data, nodes: [...nodes, ...added] });
  }

  /**
   * With each of `ids` going on with its parent's line, in place of the node that did.
   * @param {number[]} ids
   */
  promote(ids) {
    const heirs = new Map(ids.map((id) => [this.node(id).parent, id]));
    return this.#map((node, id) =>
      heirs.has(node.parent) ? { ...node, variation: heirs.get(node.parent) !== id } : node,
    );
  }

  /**
   * Without `id` and all that follows it. Its first alternative takes its place, and the nodes before
   * it keep their numbers.
   * @param {number} id
   * @returns {Tree}
   */
  remove(id) {
    const { parent, variation } = this.node(id);
    const heir = variation ? undefined : this.variations(parent)[0];
    if (heir) return this.promote([heir]).remove(id);
    const numbers = new Map([[0, 0]]);
    /** @type {TreeNode[]} */
    const nodes = [];
    for (const [index, node] of this.data.nodes.entries()) {
      const parent = numbers.get(node.parent);
      if (parent !== undefined && index + 1 !== id)
        numbers.set(index + 1, nodes.push({ ...node, parent }));
    }
    return new Tree({ ...this.data, nodes });
  }

  /**
   * @param {number} id
   * @returns {Pick<TreeNode, "preface" | "comments">}
   */
  notes(id) {
    return id === 0 ? { preface: [], comments: this.data.comments } : this.node(id);
  }

  /**
   * @param {number} id
   * @param {Pick<TreeNode, "preface" | "comments">} notes
   */
  annotate(id, notes) {
    if (id === 0) return new Tree({ ...this.data, comments: notes.comments });
    return this.#map((node, each) => (each === id ? { ...node, ...notes } : node));
  }

  /** @param {(node: TreeNode, id: number) => TreeNode} change */
  #map(change) {
    return new Tree({ ...this.data, nodes: this.data.nodes.map((node, i) => change(node, i + 1)) });
  }
}
