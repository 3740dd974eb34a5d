// What is drawn on the wood: the lines, the last move, closed mills and a hint.

/** @import { Move } from "../types.js" */
/** @import { Geometry, Spot } from "./geometry.js" */
import { svg } from "../dom.js";
import { capturesOf } from "./draft.js";
import { VIEW_BOX } from "./geometry.js";

/**
 * An SVG as large as the board, measured in cells.
 * @param {...SVGElement} children
 */
export function layer(...children) {
  return svg("svg", { viewBox: VIEW_BOX, "aria-hidden": "true" }, ...children);
}

/**
 * @param {Spot} spot
 * @param {number} r
 * @param {string} kind
 */
function circle({ x, y }, r, kind) {
  return svg("circle", { cx: x, cy: y, r, class: kind });
}

/**
 * @param {Spot} a
 * @param {Spot} b
 * @param {string} kind
 */
function line(a, b, kind) {
  return svg("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y, class: kind });
}

/**
 * @param {Geometry} geometry
 * @param {(string | null)[]} points
 */
function spots(geometry, ...points) {
  return points.map((point) => (point ? geometry.spotOf(point) : null));
}

/** @param {Geometry} geometry */
export function drawGrid(geometry) {
  /** @param {string} point */
  const at = (point) => Object.values(geometry.spotOf(point));
  const d = geometry.edges.map(([from, to]) => `M${at(from)}L${at(to)}`).join("");
  // Browsers raise tiny font sizes to a minimum, so text is set large and scaled down.
  /** @type {Map<string, Spot>} */
  const places = new Map();
  for (const point of geometry.points) {
    const { x, y } = geometry.spotOf(point);
    places.set(point[0], { x: 100 * x, y: 650 }).set(point[1], { x: -51, y: 100 * y });
  }
  const labels = [...places].map(([label, place]) => svg("text", place, label));
  return [
    svg("path", { d, class: "groove" }),
    svg("path", { d, class: "grid" }),
    ...geometry.points.map((point) => circle(geometry.spotOf(point), 0.085, "dot")),
    svg("g", { class: "labels", transform: "scale(0.01)" }, ...labels),
  ];
}

/**
 * @param {Geometry} geometry
 * @param {string[][]} mills
 */
export function drawMills(geometry, mills) {
  return mills.flatMap((mill) => {
    const men = mill.map((point) => geometry.spotOf(point));
    return [line(men[0], men[2], "mill"), ...men.map((man) => circle(man, 0.41, "mill-man"))];
  });
}

/**
 * @param {Geometry} geometry
 * @param {Move} move
 */
export function drawLastMove(geometry, move) {
  const [from, to] = spots(geometry, move.from, move.to);
  const marks = [];
  if (from && to) marks.push(line(from, to, "trail"), circle(from, 0.17, "origin"));
  if (to) marks.push(circle(to, 0.42, "arrival"));
  for (const man of capturesOf(move)) {
    const { x, y } = geometry.spotOf(man);
    const d = `M${x - 0.17} ${y - 0.17}l.34 .34m0 -.34l-.34 .34`;
    marks.push(svg("path", { d, class: "grave" }));
  }
  return marks;
}

/**
 * @param {Geometry} geometry
 * @param {Pick<Move, "from" | "to" | "move">} move
 */
export function drawHint(geometry, move) {
  const [from, to] = spots(geometry, move.from, move.to);
  const marks = [];
  if (to) marks.push(circle(to, 0.39, "hint"));
  for (const man of capturesOf(move)) marks.push(circle(geometry.spotOf(man), 0.43, "hint victim"));
  if (from && to) {
    const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const tip = Math.hypot(to.x - from.x, to.y - from.y) - 0.3;
    const d = `M.2 -.06H${tip - 0.26}v-.13l.26 .19l-.26 .19v-.13H.2z`;
    const transform = `translate(${from.x} ${from.y}) rotate(${angle})`;
    marks.push(svg("path", { d, transform, class: "hint-arrow" }));
  }
  return marks;
}

/**
 * A square around a point that a mistake's reason names.
 * @param {Geometry} geometry
 * @param {string} point
 */
export function drawReason(geometry, point) {
  const { x, y } = geometry.spotOf(point);
  const square = { x: x - 0.46, y: y - 0.46, width: 0.92, height: 0.92, rx: 0.1 };
  return svg("rect", { ...square, class: "reason", "data-at": point });
}
