// The tokens of the seats that this browser holds, by room. A token is the only claim to a seat.

import { api, hasCode } from "../api.js";
import { saved } from "../saved/state.js";

/** Twice the rooms that a server allows one client. */
const KEPT = 100;

/** @param {string} room An earlier release kept the token of a link that was cut off, too. */
export function tokenFor(room) {
  const seats = saved.seats.get();
  return /^[0-9a-f]{32}$/i.test(seats[room]) ? seats[room] : undefined;
}

/**
 * @param {string} room
 * @param {string} token
 */
export function keepSeat(room, token) {
  saved.seats.update((seats) =>
    Object.fromEntries([...Object.entries(seats), [room, token]].slice(-KEPT)),
  );
}

/** @param {string} room */
export function forgetSeat(room) {
  saved.seats.update(({ [room]: _, ...others }) => others);
}

/**
 * Keeps the token of a player's own link, unless this browser has a seat in that room already. Says
 * whether it has one now, or the room is gone.
 * @param {string} room
 * @param {string} token
 * @param {AbortSignal} signal
 */
export async function claimSeat(room, token, signal) {
  try {
    for (const each of [tokenFor(room), token]) {
      if (!each || !/^\w+$/.test(each) || !(await api.room(room, each, signal)).you) continue;
      keepSeat(room, each);
      return true;
    }
    return false;
  } catch (error) {
    if (!hasCode(error, "no_such_room")) throw error;
    return true;
  }
}
