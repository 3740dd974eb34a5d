// The rules and tips of any game, told from the server's description of it.

/** @import { Child } from "../dom.js" */
/** @import { Rules, Status } from "../types.js" */
import { api } from "../api.js";
import { rulesLastShown } from "../board/table.js";
import { fill, h, markPlace } from "../dom.js";
import { languageField } from "../frame.js";
import { gameFields, readGame } from "../game-fields.js";
import { Task } from "../task.js";
import { handsOf, variantOf } from "../variants.js";
import { describeDraws, describeHouse, t } from "../words.js";
import { diagramsOf } from "./diagram.js";

export class RulesScreen {
  #told = h("div", { class: "stack told" });
  #task;

  /**
   * @param {Status} status
   * @param {AbortSignal} signal
   */
  constructor(status, signal) {
    // Only the tables know how best play ends, and without them nothing is said of it.
    this.#task = new Task(signal, () => {});
    /** @type {Rules} */
    const rules = history.state?.rules ?? rulesLastShown() ?? status.rules;
    const onchange = () => this.#tell({ ...rules, ...readGame(new FormData(form)) });
    /** @type {HTMLFormElement} */
    const form = h("form", { onchange }, gameFields(rules));
    this.element = h(
      "div",
      { class: "sheet" },
      h("h2", {}, t.rules.title),
      form,
      h("a", { class: "button", href: "#/lesson" }, t.lesson.invitation),
      this.#told,
      languageField(),
    );
    this.#tell(rules);
  }

  /** @param {Rules} rules */
  #tell(rules) {
    markPlace({ rules });
    const draws = endings(rules);
    fill(
      this.#told,
      h("p", { class: "lead" }, t.rules.lead(handsOf(rules))),
      h("div", { class: "steps" }, ...steps(rules)),
      h("div", { class: "columns" }, draws, tips(rules), keys()),
    );
    this.#task.run(async (signal) => {
      const { values } = await api.position("start", rules, signal);
      if (values) draws.append(h("p", {}, t.rules.bestPlay[values.value.outcome]));
    });
  }
}

/**
 * @param {string} title
 * @param {...Child} children
 */
function section(title, ...children) {
  return h("section", { class: "card" }, h("h3", {}, title), ...children);
}

/** @param {(string | false)[]} items */
function list(items) {
  return items.length > 0 && h("ul", {}, ...items.map((item) => item && h("li", {}, item)));
}

/** @param {Rules} rules */
function steps(rules) {
  const { board, geometry, moves_with_men_in_hand: early } = variantOf(rules);
  const diagrams = diagramsOf(rules);
  // A line has two edges, so any more are part of none.
  const hasLinks = board.edges.length > 2 * board.lines.length;
  /** @type {(name: keyof typeof diagrams, ...sentences: (string | false)[]) => HTMLElement} */
  const step = (name, ...sentences) =>
    section(t.rules.steps[name], diagrams[name], h("p", {}, sentences.filter(Boolean).join(" ")));
  return [
    step("place", t.rules.place(early)),
    step(
      "mill",
      t.rules.mill,
      !!geometry.diagonal && t.rules.diagonals,
      hasLinks && t.rules.links,
      ...describeHouse(rules, "mills"),
    ),
    step(
      "slide",
      t.rules.slide(early),
      !rules.flying && t.rules.noFlying,
      ...describeHouse(rules, "slides"),
    ),
    rules.flying && step("fly", t.rules.fly(early)),
  ];
}

/** @param {Rules} rules */
function endings(rules) {
  const draws = describeDraws(rules);
  return section(
    t.rules.draws,
    h("p", {}, draws.length > 0 ? t.rules.drawsIntro : t.draws.none),
    list(draws),
    ...describeHouse(rules, "loses").map((sentence) => h("p", {}, sentence)),
  );
}

/** @param {Rules} rules */
function tips(rules) {
  const { points, edges } = variantOf(rules).board;
  const ways = points.map((point) => edges.filter((edge) => edge.includes(point)).length);
  const crossings = points.filter((_, index) => ways[index] === Math.max(...ways)).sort();
  const all = [
    t.rules.crossings(crossings),
    ...t.rules.generalTips,
    rules.flying && t.rules.flyingTip,
  ];
  return section(t.rules.tips, list(all));
}

function keys() {
  const rows = t.rules.keyList.flatMap(([deed, ...names]) => [
    h("dt", {}, ...names.map((name) => h("kbd", {}, name))),
    h("dd", {}, deed),
  ]);
  return section(t.rules.keys, h("dl", { class: "keys" }, ...rows));
}
