// The game that the analysis screen opens with: one just played, or the one last looked at.

/** @import { Game } from "../types.js" */
import { api } from "../api.js";
import { messageOf, toast } from "../dom.js";
import { load, save } from "../storage.js";

/** @returns {{ pgn: string, at: number | null }} `at` is the number of plies shown, if any was. */
export function keptGame() {
  return load("analysis", { pgn: "", at: null });
}

/**
 * @param {string} pgn
 * @param {number | null} at
 */
export function keepGame(pgn, at) {
  save("analysis", { pgn, at });
}

/**
 * @param {Game} game
 * @param {string[] | null} players White's name and Black's.
 * @param {boolean} darkStarts
 */
export async function reviewGame(game, players, darkStarts) {
  try {
    keepGame((await api.pgn(game, players?.[0], players?.[1])).pgn, null);
    location.hash = "#/analyse";
    if (darkStarts) toast("In a review the side that starts is White, so the colours are swapped.");
  } catch (error) {
    toast(messageOf(error));
  }
}
