// All that the browser keeps, and how what an earlier release kept is read.

/** @import { Edits } from "../analyse/edits.js" */
/** @import { Attempt, Drill } from "../drills/attempt.js" */
/** @import { Card } from "../drills/deck.js" */
/** @import { Wish } from "../drills/supply.js" */
/** @import { Asked, Ending, Game, Level, Outcome, Played, Side, TreeData } from "../types.js" */
import { FIRST_GAME } from "../variants.js";
import { Slot } from "./slot.js";

/**
 * @typedef {object} Match A game on the Play screen.
 * @property {string} id
 * @property {Game} game
 * @property {Level | "human"} opponent
 * @property {Side} side The player's side against the computer.
 * @property {boolean} darkStarts
 * @property {boolean | Level} [standIn] The lowest level that has had to stand in. `true` is Hard.
 * @property {Level} [playing] The level that plays now, once that has changed.
 * @property {boolean} [coach] Whether the player is told of the computer's errors.
 * @property {number} [erredAt] The number of moves, if the last of them was one.
 * @property {Ending | null} [ending]
 * @property {number} [endedAt]
 * @property {Outcome | null} [counted] What the first release told its score of this game.
 */

/**
 * @typedef {object} Source A record, as it came: typed, in a file, or played here.
 * @property {string} [text]
 * @property {string} [file] Its bytes, in base 64.
 * @property {string} [base64] The same, as release 0.2.0 kept them.
 * @property {Played} [played]
 * @property {Asked} assumed The game of its records that name none.
 * @property {number} [game] Its number among them. Without one, the first that can be read.
 * @property {Asked["draw_limit"]} [draw_limit] The limit that the user has it judged by.
 * @property {Asked["endgame_limit"]} [endgame_limit]
 */

/**
 * @typedef {object} Study What is on the analysis board.
 * @property {string} id
 * @property {Source | null} source
 * @property {Asked} rules
 * @property {string} start
 * @property {Record<number, TreeData>} [trees] Those that the user has edited, each by the number of
 *   its game in the source. With no source, that is 0.
 * @property {Edits} [edits]
 * @property {number} [node] The node shown, once any has been.
 * @property {number | null} at The number of the game's plies that the first release showed.
 * @property {string} [position] The position shown.
 * @property {(string | null)[]} [players]
 * @property {number} [plies]
 * @property {string} [editing] A position that is being set up.
 */

/** @typedef {{ kind: "match", item: Match } | { kind: "study", item: Study }} SavedGame */
/** @typedef {{ variant: string, level: Level, outcome: Outcome }} Result */

/** 128 random bits. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {Partial<Study>} parts
 * @returns {Study}
 */
export function newStudy(parts) {
  const empty = { source: null, rules: {}, start: "start", at: null };
  return { id: randomId(), ...empty, ...parts };
}

/** The id of what the first release kept, which had none. It kept only nine men's games. */
const FIRST = "first";

/**
 * @param {any} stored
 * @returns {Match | null}
 */
function readMatch({ game, ...rest }) {
  if (!Array.isArray(game?.moves) || !game.rules) return null;
  const rules = { ...FIRST_GAME, full_board: "draw", ...game.rules };
  const usual = { id: FIRST, opponent: "normal", side: "white", darkStarts: false };
  return { ...usual, ...rest, game: { ...game, rules } };
}

/**
 * @param {any} stored
 * @returns {Study | null}
 */
function readStudy(stored) {
  if (stored.id && stored.start) return stored;
  if (!stored.pgn) return null;
  const assumed = stored.game ?? FIRST_GAME;
  return newStudy({
    id: FIRST,
    source: { text: stored.pgn, assumed },
    rules: assumed,
    at: stored.at,
  });
}

/**
 * A file that release 0.2.0 kept, as it read it: in UTF-16 with or without a mark, or else in UTF-8
 * with Windows-1252 for the bytes that are not.
 * @param {string} base64
 */
export function textOfOldFile(base64) {
  const bytes = atob(base64);
  /** @type {(part: string, encoding: string) => string} */
  const decode = (part, encoding) =>
    new TextDecoder(encoding).decode(Uint8Array.from(part, (byte) => byte.charCodeAt(0)));
  const zero = bytes.slice(0, 4096).search(/[^\0]\0[^\0]\0[^\0]/);
  if (bytes.startsWith("\xff\xfe")) return decode(bytes, "utf-16le");
  if (bytes.startsWith("\xfe\xff")) return decode(bytes, "utf-16be");
  if (zero >= 0) return decode(bytes, zero % 2 ? "utf-16be" : "utf-16le");
  const signs =
    /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;
  return bytes.replace(signs, (sign) => decode(sign, sign.length > 1 ? "utf-8" : "windows-1252"));
}

export const saved = {
  match: new Slot("match", readMatch),
  study: new Slot("analysis", readStudy),
  /** @type {Slot<{ games: (SavedGame & { when: number })[] }>} The latest first. */
  recent: new Slot("recent", ({ games }) => ({ games: Array.isArray(games) ? games : [] })),
  /** @type {Slot<Record<string, Result>>} By the id of the match, so none can count twice. */
  results: new Slot("results", (stored) => stored),
  /** @type {Slot<Record<string, number | undefined>>} The first release's counts, as of `easy win`. */
  firstScore: new Slot("score", (stored) => stored),
  /** @type {Slot<Record<string, string>>} The token of each seat held, by room. */
  seats: new Slot("seats", (stored) => stored),
  /** @type {Slot<{ rooms: string[] }>} The rooms that this tab is in. */
  visits: new Slot("visits", (stored) => ({ rooms: [], ...stored }), "sessionStorage"),
  /** @type {Slot<{ attempt: Attempt | null, mistakes: Drill[], wish: Wish | null }>} */
  drills: new Slot("drills", (stored) => ({ attempt: null, mistakes: [], wish: null, ...stored })),
  /** @type {Slot<{ cards: Card[] }>} */
  drillCards: new Slot("drill-cards", (stored) => ({ cards: [], ...stored })),
  /** @type {Slot<{ keys: string[] }>} The puzzles that have come up, the latest last. */
  drillsSeen: new Slot("drills-seen", (stored) => ({ keys: [], ...stored })),
  /** @type {Slot<Record<string, { before: string, from: string | null, to: string, taken?: string[] } | undefined>>}
   * By screen, the man that has closed a mill and has yet to take one. */
  mills: new Slot("mills", (stored) => stored),
  /** @type {Slot<{ name: string }>} */
  player: new Slot("player", (stored) => ({ name: "", ...stored })),
  /** @type {Slot<{ on: boolean }>} */
  sound: new Slot("sound", (stored) => ({ on: true, ...stored })),
  /** @type {Slot<{ on: boolean }>} */
  values: new Slot("analysis-values", (stored) => ({ on: true, ...stored })),
  /** @type {Slot<{ open: boolean }>} */
  explorer: new Slot("explorer", (stored) => ({ open: false, ...stored })),
  /** @type {Slot<{ chosen: string }>} With none chosen, it is the browser's. */
  language: new Slot("language", (stored) => ({ chosen: "", ...stored })),
};

/**
 * The level that a game against the computer counts as.
 * @param {Pick<Match, "opponent" | "standIn">} match
 */
export function levelOf({ opponent, standIn }) {
  return /** @type {Level} */ (standIn === true ? "hard" : standIn || opponent);
}

/** Moves the result of a game that the first release counted to where it can be undone. */
export function upgrade() {
  const { counted: outcome, ...match } = saved.match.get() ?? { counted: null };
  if (!outcome || !("id" in match) || match.opponent === "human") return;
  const level = levelOf(match);
  const [key, result] = [`${level} ${outcome}`, { variant: FIRST_GAME.variant, level, outcome }];
  saved.firstScore.update((score) => ({ ...score, [key]: Math.max(0, (score[key] ?? 0) - 1) }));
  saved.results.update((results) => ({ ...results, [match.id]: /** @type {Result} */ (result) }));
  saved.match.set(match);
}
