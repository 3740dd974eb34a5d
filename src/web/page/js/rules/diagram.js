// The small boards that show the rules. They name places by square, so each fits every board.

/** @import { Rules } from "../types.js" */
import { drawGrid, drawHint, drawMills, layer } from "../board/drawing.js";
import { putAt } from "../board/geometry.js";
import { h } from "../dom.js";
import { SIDES } from "../sides.js";
import { variantOf } from "../variants.js";

/**
 * @typedef {object} Picture
 * @property {string[]} white
 * @property {string[]} black
 * @property {string[]} [mill]
 * @property {string} [from]
 * @property {string} [to]
 * @property {string} [capture]
 */

/** @param {Rules} rules */
export function diagramsOf(rules) {
  const { board, geometry } = variantOf(rules);
  // Each runs clockwise from its top left corner.
  const [outer, next] = board.rings;
  const mill = geometry.diagonal ?? next.slice(0, 3);
  const [pair, rivals] = [next.slice(0, 2), [next[5], next[7], outer[2]]];

  /** @param {Picture} picture */
  const draw = (picture) => {
    const { mill, from = null, to = null, capture } = picture;
    const men = SIDES.flatMap((side) =>
      picture[side].map((point) =>
        putAt(h("div", { class: `man ${side}` }), geometry.spotOf(point)),
      ),
    );
    const under = layer(...drawGrid(geometry), ...drawMills(geometry, mill ? [mill] : []));
    const over = layer(...drawHint(geometry, { from, to, move: capture ? `x${capture}` : "" }));
    return h("div", { class: "board" }, under, ...men, over);
  };
  return {
    place: draw({ white: [...pair, next[3]], black: rivals, to: next[2] }),
    mill: draw({
      white: [...mill, outer[6]],
      black: [...rivals, outer[4]],
      mill,
      capture: next[7],
    }),
    slide: draw({
      white: [...pair, outer[3], outer[6]],
      black: [...rivals, outer[4]],
      from: outer[6],
      to: outer[7],
    }),
    fly: draw({
      white: [...pair, outer[6]],
      black: [...rivals, outer[4]],
      from: outer[6],
      to: next[2],
    }),
  };
}
