// Where the analysis board has one column, it shows one pane at a time, and its main buttons are the
// tabs. css/analyse.css shows all of them where there are two.

import { button } from "../controls.js";
import { t } from "../words.js";

const ICONS = /** @type {const} */ ({
  review: "chart",
  values: "scales",
  moves: "list",
  more: "menu",
});

/** @typedef {keyof typeof ICONS} Pane */

/**
 * Marks the parts of a pane.
 * @param {Pane} pane
 * @param {...(HTMLElement | null)} parts
 */
export function inPane(pane, ...parts) {
  for (const part of parts) part?.setAttribute("data-pane", pane);
  return parts;
}

export class Tabs {
  /** @type {Map<Pane, HTMLElement>} */
  buttons = new Map();
  #isChosen = false;
  #screen;

  /** @param {HTMLElement} screen */
  constructor(screen) {
    this.#screen = screen;
    for (const pane of /** @type {Pane[]} */ (Object.keys(ICONS))) {
      const choose = () => {
        this.#isChosen = true;
        this.#show(pane);
      };
      this.buttons.set(pane, button(t.analyse.panes[pane], choose, { icon: ICONS[pane] }));
    }
    this.reset(false);
  }

  /** @param {Pane} pane */
  #show(pane) {
    this.#screen.dataset.tab = pane;
    this.#screen.querySelector(".panels")?.scrollTo(0, 0);
    for (const [each, tab] of this.buttons) tab.ariaPressed = String(each === pane);
  }

  /**
   * Puts the answer first: the review of a game, or else the values of a position.
   * @param {boolean} isGame
   * @param {boolean} [yields] Whether a pane that the user has chosen stays.
   */
  reset(isGame, yields) {
    this.buttons.get("review")?.toggleAttribute("hidden", !isGame);
    if (!yields || !this.#isChosen) this.#show(isGame ? "review" : "values");
  }
}
