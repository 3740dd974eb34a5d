// The value of each legal move, as badges on the board. A letter and a shape tell the outcome as
// well as a colour does.

/** @import { Move, MoveValue, Value } from "../types.js" */
/** @import { Draft } from "./draft.js" */
import { h } from "../dom.js";
import { putAt, spotOf } from "./geometry.js";

/**
 * W, D or L, with the distance if there is one.
 * @param {Value} value
 */
export function badge({ outcome, dtc, dtm }) {
  const distance = dtm ?? dtc;
  return h(
    "span",
    { class: `badge ${outcome}`, "aria-hidden": "true" },
    outcome[0].toUpperCase(),
    distance !== null && h("small", {}, String(distance)),
  );
}

/**
 * The draft's candidates with their values, best first.
 * @param {Draft} draft
 * @param {MoveValue[]} values Best first.
 * @returns {[Move, MoveValue][]}
 */
export function valued(draft, values) {
  const candidates = new Map(draft.candidates.map((move) => [move.move, move]));
  return values.flatMap((value) => {
    const move = candidates.get(value.move);
    return move ? [[move, value]] : [];
  });
}

/**
 * Where several moves share a badge, it shows the best, and choosing it tells them apart.
 * @param {Draft} draft
 * @param {MoveValue[]} values Best first.
 * @param {boolean} flying
 */
export function drawBadges(draft, values, flying) {
  /** @type {Map<string, HTMLElement>} */
  const badges = new Map();
  /** @type {(key: string, spot: { x: number, y: number }, value: Value) => void} */
  const add = (key, spot, value) => {
    if (!badges.has(key)) badges.set(key, putAt(badge(value), spot));
  };
  for (const [{ from, to, capture }, value] of valued(draft, values)) {
    if (draft.capturing || !to) {
      if (capture) add(capture, spotOf(capture), value);
    } else if (!from || draft.from) {
      add(to, spotOf(to), value);
    } else if (flying) {
      add(from, spotOf(from), value);
      add(to, spotOf(to), value);
    } else {
      // A slide's badge sits on its own edge, just clear of the man.
      const [a, b] = [spotOf(from), spotOf(to)];
      const reach = Math.hypot(b.x - a.x, b.y - a.y) > 1 ? 0.72 : 0.56;
      const [x, y] = [a.x + reach * Math.sign(b.x - a.x), a.y + reach * Math.sign(b.y - a.y)];
      add(from + to, { x, y }, value);
    }
  }
  const all = [...badges.values()];
  for (const each of all) each.classList.toggle("small", !flying && slides(draft));
  return all;
}

/** @param {Draft} draft */
function slides(draft) {
  return !draft.from && draft.candidates.some(({ from }) => from);
}
