// The rules and tips. Their text is in index.html; this draws the diagrams that it describes.

import { drawGrid, drawHint, drawMills, layer } from "./board/drawing.js";
import { putAt, spotOf } from "./board/geometry.js";
import { byId, fill, h } from "./dom.js";
import { SIDES } from "./words.js";

export class RulesScreen {
  constructor() {
    const { content } = /** @type {HTMLTemplateElement} */ (byId("rules"));
    this.element = h("div", { class: "sheet" }, content.cloneNode(true));
    for (const diagram of this.element.querySelectorAll("div")) {
      if (diagram.dataset.show) draw(diagram);
    }
  }
}

/** @param {HTMLElement} diagram */
function draw(diagram) {
  const { mill, show = "" } = diagram.dataset;
  const men = SIDES.flatMap((side) =>
    (diagram.dataset[side] ?? "")
      .split(" ")
      .map((point) => putAt(h("div", { class: `man ${side}` }), spotOf(point))),
  );
  const [step, capture = null] = show.split("x");
  const [to, from = null] = step.split("-").reverse();
  const mills = layer(...drawMills(mill ? [mill.split(" ")] : []));
  diagram.className = "board";
  fill(diagram, drawGrid(), mills, ...men, layer(...drawHint({ from, to, capture })));
}
