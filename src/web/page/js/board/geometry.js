// Where the points are drawn. The board is a 7 by 7 grid, and a point's name gives its cell.

/** In reading order, which is also that of the position notation. */
export const POINTS =
  "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split(" ");

/** The board's lines, as an SVG path in cells. */
export const GRID = "M0 0h6v6H0zM1 1h4v4H1zM2 2h2v2H2zM3 0v2M3 4v2M0 3h2M4 3h2";

/** The board's width in cells, with its margin. board.css has the same figure. */
const SPAN = 7.3;
const MARGIN = (SPAN - 6) / 2;
export const VIEW_BOX = `${-MARGIN} ${-MARGIN} ${SPAN} ${SPAN}`;

/** @typedef {{ x: number, y: number }} Spot In cells, from a7. */

/**
 * @param {string} point
 * @returns {Spot}
 */
export function spotOf(point) {
  return { x: "abcdefg".indexOf(point[0]), y: 7 - Number(point[1]) };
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
 * The point that a man dropped at `spot` lands on.
 * @param {Spot} spot
 */
export function pointNear({ x, y }) {
  return POINTS.find(
    (point) => Math.max(Math.abs(spotOf(point).x - x), Math.abs(spotOf(point).y - y)) <= 0.5,
  );
}

/**
 * The point that an arrow key leads to: the next in the row or column, else the nearest that way.
 * @param {string} from
 * @param {Spot} direction
 */
export function pointToward(from, direction) {
  let best = { point: from, cost: Infinity };
  for (const point of POINTS) {
    const [dx, dy] = [spotOf(point).x - spotOf(from).x, spotOf(point).y - spotOf(from).y];
    const ahead = dx * direction.x + dy * direction.y;
    const aside = Math.abs(dx * direction.y + dy * direction.x);
    const cost = ahead + 10 * aside;
    if (ahead > 0 && cost < best.cost) best = { point, cost };
  }
  return best.point;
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
