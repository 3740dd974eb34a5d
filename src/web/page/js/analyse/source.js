// Records: how one is kept, and how it is read.

/** @import { Kept, Source } from "../saved/state.js" */
/** @import { Asked, GameRecord, Played, RuleSet } from "../types.js" */
import { ApiError, api } from "../api.js";
import { newStudy } from "../saved/state.js";
import { gameOf, isSameGame } from "../variants.js";

/** The server takes no more, and the browser would have to hold it. */
const MOST_BYTES = 512 * 1024;

/**
 * A file is kept byte for byte, because the server knows its encoding and the page does not.
 * @param {string | Blob} input
 * @param {Asked} assumed
 * @returns {Promise<Source>}
 */
export async function sourceOf(input, assumed) {
  if (typeof input === "string") return { text: input, assumed };
  if (input.size > MOST_BYTES) {
    throw new ApiError({
      code: "too_large",
      error: `a file may have at most ${MOST_BYTES / 1024} KiB`,
    });
  }
  const bytes = new Uint8Array(await input.arrayBuffer());
  return { base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")), assumed };
}

/**
 * The study of a game that was played here.
 * @param {string} id That of its match or its room.
 * @param {Played} played
 * @returns {Kept}
 */
export function reviewOf(id, played) {
  const { rules, moves } = played.game;
  const players = [played.white ?? null, played.black ?? null];
  const source = { played, assumed: gameOf(rules) };
  return { kind: "study", item: newStudy({ id, source, rules, players, plies: moves.length }) };
}

/**
 * @param {Source} source
 * @param {AbortSignal} signal
 */
export async function bodyOf({ played, base64, text = "" }, signal) {
  if (played) return (await api.pgn(played, signal)).pgn;
  return base64 ? new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]) : text;
}

/**
 * The solved limit that is nearest to that of `rules`. A longer one is better than a shorter.
 * @param {RuleSet} rules
 * @param {RuleSet[]} tables
 */
function nearestLimit(rules, tables) {
  const length = (/** @type {RuleSet} */ each) => each.draw_limit ?? Number.MAX_SAFE_INTEGER;
  const solved = tables
    .filter((each) => isSameGame(each, rules))
    .sort((a, b) => length(a) - length(b));
  return (solved.find((each) => length(each) >= length(rules)) ?? solved.at(-1))?.draw_limit;
}

/**
 * Reads and reviews a record. If its draw limit has no tables, those of another stand in, and
 * `played_limit` is the record's.
 * @param {Source} source
 * @param {AbortSignal} signal
 * @returns {Promise<GameRecord & { played_limit?: number | null }>}
 */
export async function readRecord(source, signal) {
  const { assumed, game, draw_limit } = source;
  const body = await bodyOf(source, signal);
  const record = await api.review(body, { ...assumed, game, draw_limit }, signal);
  if (record.problem?.code !== "no_tables" || draw_limit !== undefined) return record;
  const limit = nearestLimit(record.rules, (await api.status(signal)).tables);
  if (limit === undefined || limit === record.rules.draw_limit) return record;
  const judged = await api.review(body, { ...assumed, game, draw_limit: limit }, signal);
  return judged.review
    ? { ...judged, ending: record.ending, played_limit: record.rules.draw_limit }
    : record;
}
