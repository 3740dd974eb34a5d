// The tokens of the seats that this browser holds, by room. A token is the only claim to a seat.

import { load, save } from "../storage.js";

const KEPT = 20;

/** @returns {Record<string, string | undefined>} */
function seats() {
  return load("seats", {});
}

/** @param {string} room */
export function tokenFor(room) {
  return Object.hasOwn(seats(), room) ? seats()[room] : undefined;
}

/** The room that was joined last, if it is still remembered. */
export function latestRoom() {
  return Object.keys(seats()).at(-1);
}

/**
 * @param {string} room
 * @param {string} token
 */
export function keepSeat(room, token) {
  save("seats", Object.fromEntries([...Object.entries(seats()), [room, token]].slice(-KEPT)));
}
