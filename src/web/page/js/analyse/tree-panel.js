// The tree on the screen: its list, the comments on the move on show, and the ways to edit it.

/** @import { ListedPly } from "../move-list.js" */
/** @import { ReviewedPly } from "../types.js" */
/** @import { Edits } from "./edits.js" */
/** @import { Line } from "./line.js" */
/** @import { Change } from "./panels.js" */
import { button, enable, field } from "../controls.js";
import { openDialog } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { announce, toast } from "../messages.js";
import { MoveList } from "../move-list.js";
import { t } from "../words.js";

const MOST_CHARACTERS = 10_000;

/**
 * @param {ReviewedPly} [ply]
 * @returns {ListedPly["judgement"]}
 */
function judgementOf(ply) {
  if (ply?.judgement) return ply.judgement;
  if (ply?.trap) return "trap";
  return ply?.only_hold ? "narrow" : undefined;
}

/**
 * The main line, with all that hangs on it.
 * @param {Line} line
 */
function listOf({ tree, game, record }) {
  const plies = new Map(game.map((id, index) => [id, index]));
  /** @type {(first: number) => ListedPly[]} */
  const list = (first) =>
    [first, ...tree.restOf(first)].map((id) => {
      const { move, parent, variation, preface, comments, mark } = tree.node(id);
      const index = plies.get(id) ?? -1;
      const assisted = record?.plies[index]?.assisted;
      return {
        ...{ id, move, mark, assisted, preface, comments: assisted ? [] : comments },
        judgement: judgementOf(record?.review?.plies[index]),
        variations: variation || id === first ? [] : tree.variations(parent).map(list),
        sequels: tree.next(id) ? [] : tree.variations(id).map(list),
      };
    });
  const [main = [], ...others] = tree.children(0).map(list);
  if (main[0]) main[0].variations = others;
  return main;
}

/**
 * The nearest fork at or before the move on show, taken another way.
 * @param {Line} line
 * @param {1 | -1} direction
 */
function switchLine(line, direction) {
  const { tree, nodes, at } = line;
  const siblingsOf = (/** @type {number} */ id) => tree.children(tree.node(id).parent);
  const forked = nodes.slice(0, at).findLast((id) => siblingsOf(id).length > 1);
  if (!forked) return line;
  const siblings = siblingsOf(forked);
  const index = siblings.indexOf(forked) + direction + siblings.length;
  return line.goTo(siblings[index % siblings.length]);
}

/** @param {Line} line */
function enterVariation(line) {
  return line.goTo(line.tree.variations(line.node)[0] ?? line.node);
}

/** @param {Line} line */
function leaveVariation(line) {
  const first = line.tree.branchesTo(line.node).at(-1);
  return first ? line.goTo(line.tree.node(first).parent) : line;
}

export class TreePanel {
  #comments = h("div", { class: "story remarks" });
  /** @type {Line | undefined} */
  #line;
  #change;
  #moves;
  #tools;

  /**
   * @param {Change} change
   * @param {(way: keyof Edits) => void} travel
   */
  constructor(change, travel) {
    this.#change = change;
    /** @param {number} plies */
    const step = (plies) => change((line) => line.step(plies));
    this.#moves = new MoveList((node) => change((line) => line.goTo(node)), step);
    /** Buttons for where the list, with its own, is out of view. */
    this.steps = /** @type {const} */ (["back", "next"]).map((icon, forward) =>
      button(t.moves[icon], () => step(forward ? 1 : -1), { icon, iconOnly: true, repeats: true }),
    );
    /** @param {keyof Edits} way */
    const traveller = (way) =>
      button(t.tree.ways[way], () => travel(way), { icon: way, iconOnly: true, repeats: true });
    this.#tools = {
      undo: traveller("undo"),
      redo: traveller("redo"),
      comment: button(t.tree.comment, () => this.#askForComment()),
      promote: button(t.tree.promote, () => this.#promote(1)),
      main: button(t.tree.makeMain, () => this.#promote(Infinity)),
      remove: button(t.tree.remove, () => this.#remove()),
    };
    const group = { class: "tree-tools", role: "group", "aria-label": t.tree.tools };
    const tools = h("div", group, ...Object.values(this.#tools));
    this.element = h("div", { class: "tree" }, this.#moves.element, tools, this.#comments);
    this.shortcuts = {
      ...{ arrowleft: () => step(-1), ",": () => step(-1) },
      ...{ arrowright: () => step(1), ".": () => step(1) },
      ...{ arrowup: () => step(-Infinity), home: () => step(-Infinity) },
      ...{ arrowdown: () => step(Infinity), end: () => step(Infinity) },
      "shift+arrowright": () => change(enterVariation),
      "shift+arrowleft": () => change(leaveVariation),
      "shift+arrowup": () => change((line) => switchLine(line, -1)),
      "shift+arrowdown": () => change((line) => switchLine(line, 1)),
      c: () => this.#askForComment(),
      delete: () => this.#remove(),
    };
  }

  get comments() {
    return [...this.#comments.children].map(({ textContent }) => textContent).join(" ");
  }

  /** @param {Line} line */
  show(line) {
    const { tree, node, start, record, study } = line;
    this.#line = line;
    this.#moves.show(listOf(line), node, start.split(" ")[1] === "b", record?.first_number);
    const isInVariation = tree.branchesTo(node).length > 0;
    enable(this.steps[0], node > 0);
    enable(this.steps[1], tree.children(node).length > 0);
    enable(this.#tools.undo, !!study.edits?.undo.length);
    enable(this.#tools.redo, !!study.edits?.redo.length);
    enable(this.#tools.promote, isInVariation);
    enable(this.#tools.main, isInVariation);
    enable(this.#tools.remove, node > 0);
    const { preface, comments } = tree.notes(node);
    fill(this.#comments, ...[...preface, ...comments].map((text) => h("blockquote", {}, text)));
  }

  /**
   * Edits the move that the user sees, unless the board is on its way to another.
   * @param {(line: Line) => Line} edit
   */
  #edit(edit) {
    this.#change((line) => (line === this.#line ? edit(line) : line));
  }

  /** @param {number} levels */
  #promote(levels) {
    this.#edit((line) => {
      const branches = line.tree.branchesTo(line.node);
      announce(levels < branches.length ? t.tree.promoted : t.tree.isMain);
      return line.goTo(line.node, line.tree.promote(branches.slice(-levels)));
    });
  }

  #remove() {
    this.#edit((line) => {
      const { tree, node } = line;
      if (node === 0) return line;
      const rest = tree.remove(node);
      toast(t.tree.removed(tree.extent.plies - rest.extent.plies));
      return line.goTo(tree.node(node).parent, rest);
    });
  }

  #askForComment() {
    const asked = this.#line;
    if (!asked) return;
    const notes = asked.tree.notes(asked.node);
    /** @type {(name: keyof typeof notes, label: string) => HTMLElement} */
    const area = (name, label) =>
      field(label, h("textarea", { name, rows: 4 }, notes[name].join("\n")));
    const fields = [
      area("comments", asked.last ? t.tree.after(asked.last.move) : t.tree.atStart),
      notes.preface.length > 0 && area("preface", t.tree.before),
    ];
    /** @param {FormData} form */
    const submit = (form) => {
      const [preface, comments] = ["preface", "comments"].map((name) => {
        const text = String(form.get(name) ?? "");
        if (text.length > MOST_CHARACTERS) throw new Error(t.tree.tooLong(MOST_CHARACTERS));
        return text.split("\n").flatMap((row) => row.trim() || []);
      });
      const moves = asked.moves.slice(0, asked.at);
      // Another tab may have changed the tree meanwhile, so the node is found by its moves.
      this.#change((now) => {
        const line = now.goTo(0).play(...moves);
        return line.goTo(line.node, line.tree.annotate(line.node, { preface, comments }));
      });
    };
    openDialog(t.tree.comment, fields, { label: t.tree.save, submit });
  }
}
