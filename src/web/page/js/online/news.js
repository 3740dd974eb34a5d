// What has happened in a room, in words: its offers, and the plies that the assistant has played.

/** @import { Room, Side } from "../types.js" */
import { other, SIDES } from "../sides.js";
import { describeEnding, t } from "../words.js";
import { nameOf } from "./terms.js";

/** @type {(room: Room, side: Side) => string | null} The reader has none. */
const nameUnlessOurs = (room, side) => (side === room.you ? null : nameOf(room, side));

/** @param {Room} room */
export function describeResult(room) {
  const { game, dark_starts, you, white, black } = room;
  const names = { white: white?.name, black: black?.name };
  return game.now.ending && describeEnding(game.now.ending, game.rules, dark_starts, you, names);
}

/** @param {Room} [room] The offer that stands, or has just been declined. */
export function describeOffer(room) {
  if (!room) return undefined;
  const { rematch_offer, draw_offer, declined, you, game } = room;
  if (rematch_offer) return t.online.rematchOffer(nameUnlessOurs(room, rematch_offer));
  if (draw_offer) return t.online.drawOffer(nameUnlessOurs(room, draw_offer));
  if (!declined || you === other(declined)) return undefined;
  return t.online.declined(nameOf(room, other(declined)), !!game.now.ending);
}

/**
 * @param {Room} room
 * @param {number} [after] The number of plies that have been told of.
 */
export function describeAssistance(room, after = 0) {
  const sentences = SIDES.flatMap((side, parity) => {
    const plies = room.assisted.filter((ply) => ply > after && (ply - 1) % 2 === parity);
    const moves = plies.map((ply) => room.game.moves[ply - 1]);
    return moves.length > 0 ? t.online.assisted(moves, nameUnlessOurs(room, side)) : [];
  });
  return sentences.join(" ");
}
