// Lines to learn by heart, as drills: those of the analysis board, such as an imported repertoire.

/** @import { Shown } from "../analyse/panels.js" */
/** @import { Side } from "../types.js" */
/** @import { Drill } from "./attempt.js" */
import { button, choice } from "../controls.js";
import { openDialog } from "../dialogs.js";
import { goTo } from "../dom.js";
import { ruleSetOf } from "../variants.js";
import { t } from "../words.js";
import { rehearsal } from "./attempt.js";
import { enqueue } from "./deck.js";

/**
 * A drill for each line in which `side` makes only main moves, from its first move to its last.
 * @param {Shown} shown
 * @param {Side} side
 * @returns {Drill[]}
 */
function linesOf({ line: { tree, start }, analysis: { rules } }, side) {
  const first = Number(start.split(" ")[1] !== side[0]);
  /** @type {Drill[]} */
  const drills = [];
  /** @type {(id: number) => void} From a position in which `side` is to move. */
  const walk = (id) => {
    const own = tree.next(id) ?? tree.children(id)[0];
    const answered = tree.children(own).filter((reply) => tree.children(reply).length > 0);
    for (const reply of answered) walk(reply);
    if (answered.length > 0) return;
    const path = tree.pathTo(own).map((each) => tree.node(each));
    const line = path.slice(first).map(({ move }) => move);
    const position = first ? path[0].after : start;
    drills.push(rehearsal(ruleSetOf(rules), position, line));
  };
  for (const id of first ? tree.children(0) : [0]) if (tree.children(id).length > 0) walk(id);
  return drills;
}

export class Rehearse {
  element = button(t.drills.rehearse, () => this.#press(), { icon: "again" });
  /** @type {Shown | undefined} */
  #shown;

  /** @param {Shown} shown */
  show(shown) {
    this.#shown = shown;
    this.element.hidden = !shown.line.tree.data.nodes.some(({ variation }) => variation);
  }

  #press() {
    if (!this.#shown) return;
    const lines = { white: linesOf(this.#shown, "white"), black: linesOf(this.#shown, "black") };
    const sides = /** @type {Side[]} */ (Object.keys(lines)).filter((it) => lines[it].length > 0);
    const labels = sides.map((side) => [side, t.drills.linesOf(t.sides[side], lines[side].length)]);
    const [likely] = sides.toSorted((a, b) => lines[b].length - lines[a].length);
    const question = choice(t.drills.pupil, "side", Object.fromEntries(labels), likely);
    /** @param {FormData} form */
    const submit = (form) => {
      enqueue(lines[/** @type {Side} */ (form.get("side"))]);
      goTo("#/drills");
    };
    openDialog(t.drills.rehearse, [question], { label: t.start, submit });
  }
}
