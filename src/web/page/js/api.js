// Every request that the page makes. Each has a time limit, and each failure has a code.

/** @import { Kept } from "merels/keep.js" */
/** @import * as T from "./types.js" */
/** @import { ApiCall } from "./transport.js" */
import { childOf } from "./signals.js";
import { site } from "./site/settings.js";
import { openSocket, send } from "./transport.js";
import { ruleSetOf } from "./variants.js";

const LOOKUP_SECONDS = 8;
/** Searches and reviews take their turn. The server gives up on them after 30 seconds. */
const SEARCH_SECONDS = 20;
const REVIEW_SECONDS = 35;

export class ApiError extends Error {
  /** @param {T.Problem} problem */
  constructor({ code, error }) {
    super(error);
    this.code = code;
  }
}

/**
 * @param {unknown} error
 * @param {...string} codes
 */
export function hasCode(error, ...codes) {
  return error instanceof ApiError && codes.includes(error.code);
}

/**
 * Whether a site's tables could not be fetched.
 * @param {unknown} error
 * @returns {error is ApiError}
 */
export function isFetchFault(error) {
  return error instanceof ApiError && error.code.startsWith("tables_");
}

/**
 * Some answers are of use without the tables, and only mention a failure to fetch them. This throws it.
 * @param {{ problem: T.Problem | null }} answer
 */
export function requireTables({ problem }) {
  const error = problem && new ApiError(problem);
  if (isFetchFault(error)) throw error;
}

/**
 * It never resolves once `signal` is aborted, so what follows it is never done for a caller that has
 * moved on.
 * @param {ApiCall} call
 * @param {AbortSignal} signal
 */
async function request(call, signal, seconds = LOOKUP_SECONDS) {
  // A site's engine is never out of reach, and gives up by itself on a host that is.
  const limit = site && !call.isFile ? undefined : childOf(signal);
  const timer = setTimeout(() => limit?.abort(), 1000 * seconds);
  const answer = await send(call, limit?.signal ?? signal).catch(() => null);
  const isLate = limit?.signal.aborted;
  clearTimeout(timer);
  signal.throwIfAborted();
  if (answer?.status === 200 && answer.body) {
    return answer.isShort ? { ...answer.body, isShort: true } : answer.body;
  }
  if (answer?.body?.code) throw new ApiError(answer.body);
  // What has no code comes from the network or from a proxy.
  if (answer?.status === 429) throw new ApiError({ code: "rate_limited", error: "HTTP 429" });
  if (answer && answer.status >= 400 && answer.status < 500) {
    throw new ApiError({ code: "refused", error: `HTTP ${answer.status}` });
  }
  throw new ApiError({ code: isLate ? "too_slow" : "unreachable", error: "" });
}

/**
 * The query string for some values, where `null` is a limit of none.
 * @param {Record<string, string | number | boolean | null | undefined>} values
 */
export function query(values) {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value ?? "none")]));
  return `?${text}`.replaceAll("%2F", "/");
}

/** @param {string} id */
const room = (id) => `rooms/${encodeURIComponent(id)}`;

/** @typedef {{ problem?: T.Problem }} StoodIn On a site, why its pocket stood in for its tables. */

export const api = {
  /** @type {(signal: AbortSignal, withoutTables?: boolean) => Promise<T.Status>} */
  status: (signal, withoutTables) => request({ path: "status", withoutTables }, signal),
  /** @type {(level: T.Level, rules: T.Asked, signal: AbortSignal) => Promise<T.Perfect & StoodIn>} */
  perfect: (level, rules, signal) =>
    request({ path: `perfect${query({ level, ...ruleSetOf(rules) })}` }, signal),
  /** @type {(signal: AbortSignal) => Promise<Kept>} Of a site's pocket. */
  kept: (signal) => request({ path: "kept" }, signal),
  /** @type {(signal: AbortSignal) => Promise<Kept>} */
  keep: (signal) => request({ path: "keep" }, signal),
  /** @type {(game: T.Game, signal: AbortSignal) => Promise<T.GameState>} */
  game: (json, signal) => request({ path: "game", json }, signal),
  /** @type {(asked: { game: T.Game, level: T.Level, begun?: string, coach?: boolean }, signal: AbortSignal) => Promise<T.Reply & StoodIn>} */
  reply: (json, signal) => request({ path: "reply", json }, signal, SEARCH_SECONDS),
  /** @type {(played: T.Played, signal: AbortSignal) => Promise<{ pgn: string }>} */
  pgn: (json, signal) => request({ path: "pgn", json }, signal),
  /** @type {(asked: { record: string, comments: string[], nodes: Partial<T.TreeNode>[], annotate: boolean }, rules: T.Asked, signal: AbortSignal) => Promise<{ pgn: string }>} */
  tree: (json, rules, signal) =>
    request({ path: `tree${query(ruleSetOf(rules))}`, json }, signal, REVIEW_SECONDS),
  /** @type {(position: string, rules: T.Asked, signal: AbortSignal, withoutTables?: boolean) => Promise<T.Analysis>} */
  position: (position, rules, signal, withoutTables) =>
    request({ path: `position${query({ position, ...ruleSetOf(rules) })}`, withoutTables }, signal),
  /** @type {(position: string, rules: T.Asked, estimate: boolean, signal: AbortSignal) => Promise<{ moves: T.StudiedMove[] }>} */
  traps: (position, rules, estimate, signal) =>
    request(
      { path: `traps${query({ position, estimate, ...ruleSetOf(rules) })}` },
      signal,
      REVIEW_SECONDS,
    ),
  /** @type {(position: string, rules: T.Asked, games: string | Blob, signal: AbortSignal) => Promise<T.Explored>} */
  openings: (position, rules, text, signal) =>
    request(
      { path: `openings${query({ position, ...ruleSetOf(rules) })}`, text },
      signal,
      REVIEW_SECONDS,
    ),
  /** @type {(text: string | Blob, options: T.Asked & { game?: number }, signal: AbortSignal, withoutTables?: boolean) => Promise<T.GameRecord & { isShort?: boolean }>} */
  review: (text, options, signal, withoutTables) =>
    request(
      { path: `review${query({ ...options, fallback: true })}`, text, withoutTables },
      signal,
      REVIEW_SECONDS,
    ),
  /** @type {(rules: T.Asked, wish: { theme?: string, difficulty?: string }, signal: AbortSignal) => Promise<{ puzzle: T.Puzzle | null }>} */
  puzzle: (rules, wish, signal) =>
    request({ path: `puzzle${query({ ...wish, ...ruleSetOf(rules) })}` }, signal, SEARCH_SECONDS),
  /** @type {(variant: string, signal: AbortSignal) => Promise<{ puzzles: T.Puzzle[], repertoire?: Record<string, string[]> }>} */
  stock: (variant, signal) =>
    request({ path: `puzzles/${variant}.json`, isFile: true }, signal, SEARCH_SECONDS),
  /** @type {(room: { rules: T.Rules, side: T.Side | null, dark_starts: boolean, name: string }, signal: AbortSignal) => Promise<T.Seat>} */
  openRoom: (json, signal) => request({ path: "rooms", json }, signal),
  /** @type {(id: string, token: string | undefined, signal: AbortSignal) => Promise<T.Room>} */
  room: (id, token, signal) => request({ path: room(id), token }, signal),
  /** @type {(id: string, guest: { name: string, token: string }, signal: AbortSignal) => Promise<T.Seat>} */
  join: (id, json, signal) => request({ path: `${room(id)}/join`, json }, signal),
  /** @type {(id: string, token: string | undefined, action: T.RoomAction, signal: AbortSignal) => Promise<T.Room>} */
  act: (id, token, [what, json], signal) =>
    request({ path: `${room(id)}/${what}`, json, token }, signal),
  /** @type {(id: string) => WebSocket} */
  socket: (id) => openSocket(`${room(id)}/socket`),
};
