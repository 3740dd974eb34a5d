// Records: how one is kept, and how it is read.

/** @import { SavedGame, Source } from "../saved/state.js" */
/** @import { Asked, GameRecord, Played, Limits, RuleSet } from "../types.js" */
import { ApiError, api } from "../api.js";
import { studies } from "../saved/shelf.js";
import { newStudy, randomId, textOfOldFile } from "../saved/state.js";
import { site } from "../site/settings.js";
import { gameOf, isSameGame, limitsOf } from "../variants.js";

/**
 * A record as it was read. `played_limits` are its own, where another's tables have judged it. On a site
 * it `isUnjudged` until its review has come, and `isShort` if the lines of that were cut short.
 * @typedef {GameRecord & { played_limits?: Limits, isUnjudged?: boolean, isShort?: boolean }} Reading
 */

/** The server takes no more, and the browser would have to hold it. */
const MOST_BYTES = 512 * 1024;

/** @param {number} bytes Those of a record. */
export function checkSize(bytes) {
  if (bytes <= MOST_BYTES) return;
  const error = `a file may have at most ${MOST_BYTES / 1024} KiB`;
  throw new ApiError({ code: "too_large", error });
}

/** @param {Blob | Response} data */
export async function toBase64(data) {
  const bytes = new Uint8Array(await data.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} base64 */
export function fromBase64(base64) {
  return new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
}

/**
 * A file is kept byte for byte, so that it is decoded as on every other route.
 * @param {string | Blob} input
 * @param {Asked} assumed
 * @returns {Promise<Source>}
 */
export async function sourceOf(input, assumed) {
  if (typeof input === "string") return { text: input, assumed };
  checkSize(input.size);
  return { file: await toBase64(input), assumed };
}

/**
 * The study of a game that was played here. It never replaces one that the user has worked on.
 * @param {string} id That of its match or its room.
 * @param {Played} played
 * @returns {SavedGame}
 */
export function reviewOf(id, played) {
  const { rules, moves } = played.game;
  const players = [played.white ?? null, played.black ?? null];
  const source = { played, assumed: gameOf(rules) };
  const edited = studies().filter(({ trees }) => trees);
  const known = edited.find(
    (each) => JSON.stringify(each.source?.played) === JSON.stringify(played),
  );
  const free = edited.some((each) => each.id === id) ? randomId() : id;
  const item = known ?? newStudy({ id: free, source, rules, players, plies: moves.length });
  return { kind: "study", item };
}

/**
 * @param {Source} source
 * @param {AbortSignal} signal
 */
export async function bodyOf({ played, file, base64, text = "" }, signal) {
  if (played) return (await api.pgn(played, signal)).pgn;
  if (file) return fromBase64(file);
  return base64 ? textOfOldFile(base64) : text;
}

/**
 * The solved rule set whose limit is nearest to that of `rules`. A longer one is better than a shorter.
 * @param {RuleSet} rules
 * @param {RuleSet[]} tables
 */
function nearestSolved(rules, tables) {
  const length = (/** @type {RuleSet} */ each) => each.draw_limit ?? Number.MAX_SAFE_INTEGER;
  const solved = tables
    .filter((each) => isSameGame(each, rules))
    .sort((a, b) => length(a) - length(b));
  return solved.find((each) => length(each) >= length(rules)) ?? solved.at(-1);
}

/**
 * Reads and reviews a record. If its draw limit has no tables, those of another stand in.
 * @param {Source} source
 * @param {AbortSignal} signal
 * @returns {Promise<Reading>}
 */
export async function readRecord(source, signal) {
  const { assumed, game, draw_limit } = source;
  const body = await bodyOf(source, signal);
  const record = await api.review(body, { ...assumed, game, ...limitsOf(source) }, signal);
  if (record.problem?.code !== "no_tables" || draw_limit !== undefined) return record;
  const nearest = nearestSolved(record.rules, (await api.status(signal)).tables);
  if (!nearest || isSameGame(nearest, record.rules, limitsOf)) return record;
  const judged = await api.review(body, { ...assumed, game, ...limitsOf(nearest) }, signal);
  return judged.review
    ? { ...judged, ending: record.ending, played_limits: limitsOf(record.rules) }
    : record;
}

/**
 * Reads a record, and reviews it too unless that would wait for a host.
 * @param {Source} source
 * @param {AbortSignal} signal
 * @returns {Promise<Reading>}
 */
export async function glanceAt(source, signal) {
  if (!site) return readRecord(source, signal);
  const [{ assumed, game }, body] = [source, await bodyOf(source, signal)];
  const record = await api.review(body, { ...assumed, game, ...limitsOf(source) }, signal, true);
  return { ...record, problem: null, isUnjudged: true };
}
