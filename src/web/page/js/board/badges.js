// The value of each legal move, as badges on the board. A letter and a shape tell the outcome as
// well as a colour does.

/** @import { Move, WordedMove, Value } from "../types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Geometry } from "./geometry.js" */
import { h } from "../dom.js";
import { t } from "../words.js";
import { capturesOf } from "./draft.js";
import { putAt } from "./geometry.js";

/**
 * W, D or L, with the distance if there is one.
 * @param {Value} value
 */
export function badge({ outcome, dtc, dtm }) {
  const distance = dtm ?? dtc;
  return h(
    "span",
    { class: `badge ${outcome}`, "aria-hidden": "true" },
    t.value.letters[outcome],
    distance !== null && h("small", {}, String(distance)),
  );
}

/**
 * The draft's candidates with their values, best first.
 * @param {Draft} draft
 * @param {WordedMove[]} values Best first.
 * @returns {[Move, WordedMove][]}
 */
export function valued(draft, values) {
  const candidates = new Map(draft.candidates.map((move) => [move.move, move]));
  return values.flatMap((value) => {
    const move = candidates.get(value.move);
    return move ? [[move, value]] : [];
  });
}

/**
 * Where several moves share a badge, it shows the best, and choosing it tells them apart. Slides
 * have theirs on their edges, unless the empty points have badges too: then each man has one.
 * @param {Geometry} geometry
 * @param {Draft} draft
 * @param {WordedMove[]} values Best first.
 * @param {boolean} flying
 * @param {(from: string, to: string) => void} slide Called by a click on a slide's badge.
 */
export function drawBadges(geometry, draft, values, flying, slide) {
  /** @type {Map<string, HTMLElement>} */
  const badges = new Map();
  /** @type {(point: string, value: Value) => void} */
  const mark = (point, value) => {
    if (!badges.has(point)) badges.set(point, putAt(badge(value), geometry.spotOf(point)));
  };
  const { mayPlace } = draft;
  for (const [move, value] of valued(draft, values)) {
    const { from, to } = move;
    if (draft.to || !to) {
      for (const man of capturesOf(move)) if (draft.canTake(man)) mark(man, value);
    } else if (!from || draft.from) {
      mark(to, value);
    } else if (flying || mayPlace) {
      mark(from, value);
      if (!mayPlace) mark(to, value);
    } else if (!badges.has(from + to)) {
      const onEdge = putAt(badge(value), besideMan(geometry, from, to));
      onEdge.classList.add("slide");
      onEdge.addEventListener("click", () => slide(from, to));
      badges.set(from + to, onEdge);
    }
  }
  return [...badges.values()];
}

/**
 * The spot on a slide's own edge that is just clear of the man.
 * @param {Geometry} geometry
 * @param {string} from
 * @param {string} to
 */
function besideMan(geometry, from, to) {
  const [start, way] = [geometry.spotOf(from), geometry.between(from, to)];
  const length = Math.hypot(way.x, way.y);
  const share = (length > 1 ? 0.72 : 0.6) / length;
  return { x: start.x + share * way.x, y: start.y + share * way.y };
}
