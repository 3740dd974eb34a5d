// What is drawn on the wood: the lines, the last move, closed mills and a hint.

/** @import { Move } from "../types.js" */
import { svg } from "../dom.js";
import { GRID, POINTS, spotOf, VIEW_BOX } from "./geometry.js";

/**
 * An SVG as large as the board, measured in cells.
 * @param {...SVGElement} children
 */
export function layer(...children) {
  return svg("svg", { viewBox: VIEW_BOX, "aria-hidden": "true" }, ...children);
}

/**
 * @param {string} point
 * @param {number} r
 * @param {string} kind
 */
function circle(point, r, kind) {
  return svg("circle", { cx: spotOf(point).x, cy: spotOf(point).y, r, class: kind });
}

/**
 * @param {string} from
 * @param {string} to
 * @param {string} kind
 */
function line(from, to, kind) {
  const [a, b] = [spotOf(from), spotOf(to)];
  return svg("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y, class: kind });
}

export function drawGrid() {
  // Browsers raise tiny font sizes to a minimum, so text is set large and scaled down.
  const labels = [..."abcdefg"].flatMap((file, index) => [
    svg("text", { x: 100 * index, y: 650 }, file),
    svg("text", { x: -51, y: 100 * index }, String(7 - index)),
  ]);
  return layer(
    svg("path", { d: GRID, class: "groove" }),
    svg("path", { d: GRID, class: "grid" }),
    ...POINTS.map((point) => circle(point, 0.085, "dot")),
    svg("g", { class: "labels", transform: "scale(0.01)" }, ...labels),
  );
}

/** @param {string[][]} mills */
export function drawMills(mills) {
  return mills.flatMap((mill) => [
    line(mill[0], mill[2], "mill"),
    ...mill.map((point) => circle(point, 0.41, "mill-man")),
  ]);
}

/** @param {Move} move */
export function drawLastMove({ from, to, capture }) {
  const marks = [];
  if (from && to) marks.push(line(from, to, "trail"), circle(from, 0.17, "origin"));
  if (to) marks.push(circle(to, 0.42, "arrival"));
  if (capture) {
    const { x, y } = spotOf(capture);
    const d = `M${x - 0.17} ${y - 0.17}l.34 .34m0 -.34l-.34 .34`;
    marks.push(svg("path", { d, class: "grave" }));
  }
  return marks;
}

/** @param {Pick<Move, "from" | "to" | "capture">} move */
export function drawHint({ from, to, capture }) {
  const marks = [];
  if (to) marks.push(circle(to, 0.39, "hint"));
  if (capture) marks.push(circle(capture, 0.43, "hint victim"));
  if (from && to) {
    const [a, b] = [spotOf(from), spotOf(to)];
    const angle = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
    const tip = Math.hypot(b.x - a.x, b.y - a.y) - 0.3;
    const d = `M.2 -.06H${tip - 0.26}v-.13l.26 .19l-.26 .19v-.13H.2z`;
    const transform = `translate(${a.x} ${a.y}) rotate(${angle})`;
    marks.push(svg("path", { d, transform, class: "hint-arrow" }));
  }
  return marks;
}
