// The men on the board. Each keeps its element while it stays, so that CSS animates its moves.

/** @import { Side } from "../types.js" */
/** @import { Tray } from "./tray.js" */
/** @import { Geometry } from "./geometry.js" */
import { h } from "../dom.js";
import { other, SIDES } from "../sides.js";
import { flyIn, shatter } from "./flight.js";
import { putAt } from "./geometry.js";

export class Men {
  element = h("div", { class: "men", "aria-hidden": "true" });
  /** @type {Map<string, HTMLElement>} */
  #byPoint = new Map();
  /** The men of the first position that it shows have come from nowhere. */
  #isNew = true;
  #trayOf;

  /** @param {(colour: Side) => Tray | undefined} [trayOf] */
  constructor(trayOf) {
    this.#trayOf = trayOf;
  }

  /** @param {string} point */
  at(point) {
    return this.#byPoint.get(point);
  }

  clear() {
    this.#isNew = true;
    this.#byPoint.clear();
    this.element.replaceChildren();
  }

  /**
   * @param {Geometry} geometry
   * @param {Map<string, Side>} colours The colour of the man on each point that has one.
   * @param {{ lifted: string | null, placed?: string | null, taken: string[] }} news The points
   *   on which a man may just have come from its tray, and been taken.
   */
  show(geometry, colours, { lifted, placed, taken }) {
    const changes = SIDES.map((colour) => ({
      colour,
      left: [...this.#byPoint].filter(
        ([point, man]) => man.classList.contains(colour) && colours.get(point) !== colour,
      ),
      arrived: [...colours.keys()].filter(
        (point) => colours.get(point) === colour && !this.at(point)?.classList.contains(colour),
      ),
    }));
    for (const [point] of changes.flatMap(({ left }) => left)) this.#byPoint.delete(point);
    const afterAMove = changes.some(({ arrived }) => arrived.length === 1);
    for (const { colour, left, arrived } of changes) {
      const slider = left.length === 1 && arrived.length === 1 ? left.pop()?.[1] : undefined;
      for (const [point, man] of left) {
        delete man.dataset.point;
        const tray =
          taken.includes(point) && left.length <= taken.length && this.#trayOf?.(other(colour));
        if (tray) shatter(man, tray.heap, afterAMove);
        else man.remove();
      }
      for (const point of arrived) {
        const man = slider ?? this.element.appendChild(h("div", { class: `man ${colour}` }));
        this.#byPoint.set(point, man);
        const tray = point === placed && !slider && !this.#isNew && this.#trayOf?.(colour);
        if (tray) flyIn(putAt(man, geometry.spotOf(point)), tray.hand);
      }
    }
    for (const [point, man] of this.#byPoint) {
      man.dataset.point = point;
      man.classList.toggle("lifted", point === lifted);
      if (!man.classList.contains("dragged")) putAt(man, geometry.spotOf(point));
    }
    this.#isNew = false;
  }
}
