// A game's moves in numbered pairs.

/** @import { Child } from "./dom.js" */
import { fill, h } from "./dom.js";

export class MoveList {
  element = h("ol", { class: "moves", tabindex: 0, "aria-label": "Moves played" });

  /**
   * @param {Child[]} plies
   * @param {boolean} [blackFirst] Whether the game starts from a position with Black to move.
   * @param {number} [firstNumber]
   */
  show(plies, blackFirst = false, firstNumber = 1) {
    const cells = blackFirst && plies.length > 0 ? ["…", ...plies] : plies;
    const rows = [];
    for (let index = 0; index < cells.length; index += 2) {
      const pair = cells.slice(index, index + 2).map((cell) => h("span", {}, cell));
      rows.push(
        h("li", {}, h("small", { "aria-hidden": "true" }, `${index / 2 + firstNumber}`), ...pair),
      );
    }
    fill(this.element, ...rows);
    if (rows.length === 0) fill(this.element, h("li", { class: "none" }, "No moves yet"));
    this.element.scrollTop = this.element.scrollHeight;
  }

  /**
   * Scrolls the list to an item. `scrollIntoView` would scroll the page too, away from the board.
   * @param {HTMLElement} item
   */
  reveal(item) {
    this.element.scrollTop = item.offsetTop - (this.element.clientHeight - item.offsetHeight) / 2;
  }
}
