// Where the points of a board are drawn. A point's name gives its file and its rank, and every
// board is spread over the same square of 6 by 6 cells.

/** @import { Board } from "../types.js" */

const SIDE = 6;
/** The board's width in cells, with its margin. board.css has the same figure. */
const SPAN = 7.3;
const MARGIN = (SPAN - SIDE) / 2;
export const VIEW_BOX = `${-MARGIN} ${-MARGIN} ${SPAN} ${SPAN}`;

/** @typedef {{ x: number, y: number }} Spot In cells, from the top left point. */

export class Geometry {
  /** @param {Board} layout */
  constructor({ points, ranks, edges, lines }) {
    /** In reading order, which is also that of the position notation. */
    this.points = points;
    this.edges = edges;
    /** One of its diagonal lines, if it has any. */
    this.diagonal = lines.find(([from, to]) => from[0] !== to[0] && from[1] !== to[1]);
    /** The cells from one file or rank to the next. */
    this.step = SIDE / (ranks.length - 1);
  }

  /**
   * @param {string} point
   * @returns {Spot}
   */
  spotOf(point) {
    const [file, rank] = [point.charCodeAt(0) - "a".charCodeAt(0), Number(point[1]) - 1];
    return { x: file * this.step, y: SIDE - rank * this.step };
  }

  /**
   * The point that a man dropped at `spot` lands on.
   * @param {Spot} spot
   */
  pointNear(spot) {
    return this.points.find((point) => {
      const { x, y } = this.spotOf(point);
      return Math.max(Math.abs(x - spot.x), Math.abs(y - spot.y)) <= this.step / 2;
    });
  }

  /**
   * The point that an arrow key leads to: the next in the row or column, else the nearest that way.
   * @param {string} from
   * @param {Spot} direction
   */
  pointToward(from, direction) {
    let best = { point: from, cost: Infinity };
    for (const point of this.points) {
      const { x: dx, y: dy } = this.between(from, point);
      const ahead = dx * direction.x + dy * direction.y;
      const aside = Math.abs(dx * direction.y + dy * direction.x);
      const cost = ahead + 10 * aside;
      if (ahead > 0 && cost < best.cost) best = { point, cost };
    }
    return best.point;
  }

  /**
   * @param {string} from
   * @param {string} to
   * @returns {Spot}
   */
  between(from, to) {
    const [a, b] = [this.spotOf(from), this.spotOf(to)];
    return { x: b.x - a.x, y: b.y - a.y };
  }
}

/**
 * @param {Element} board
 * @param {PointerEvent} event
 * @returns {Spot}
 */
export function spotUnder(board, { clientX, clientY }) {
  const { left, top, width } = board.getBoundingClientRect();
  const cell = width / SPAN;
  return { x: (clientX - left) / cell - MARGIN, y: (clientY - top) / cell - MARGIN };
}

/**
 * Puts an element that board.css positions on a spot.
 * @param {HTMLElement} element
 * @param {Spot} spot
 */
export function putAt(element, { x, y }) {
  element.style.setProperty("--x", String(x));
  element.style.setProperty("--y", String(y));
  return element;
}
