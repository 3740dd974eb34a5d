// The npm package: the service's requests as methods.

/** @import * as T from "./schema.js" */
import { Service } from "./service.js";
import { Thread } from "./thread.js";

/** @typedef {T.Analysis} Analysis */
/** @typedef {T.Game} Game */
/** @typedef {T.GameRecord} GameRecord */
/** @typedef {T.GameState} GameState */
/** @typedef {T.Level} Level */
/** @typedef {T.Move} Move */
/** @typedef {T.Outcome} Outcome */
/** @typedef {T.Position} Position */
/** @typedef {T.Answer & Required<Pick<T.Answer, "moves">>} Probe */
/** @typedef {T.Reply} Reply */
/** @typedef {T.Rules} Rules */
/** @typedef {T.RuleSet} RuleSet */
/** @typedef {T.Status} Status */
/** @typedef {T.Value} Value */
/** @typedef {import("./keep.js").Kept} Kept */
/** @typedef {import("./service.js").Progress} Progress */
/** @typedef {import("./service.js").Tables} Tables */

/**
 * `rules` choose the game, unless a record names its own.
 * @typedef {import("./service.js").Asking & { rules?: Partial<RuleSet> }} Options
 */

const USUAL = ["rules", "signal", "onProgress"];

/**
 * The `options`, which must all be known.
 * @template {object} T
 * @param {T} options
 * @param {string[]} known
 */
function only(options, known) {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown)
    throw new TypeError(`there is no option \`${unknown}\`; there are ${known.join(", ")}`);
  return options;
}

/** A refusal. Its `code` is stable, and its message is for people. */
export class MerelsError extends Error {
  /** @param {T.Error} problem */
  constructor({ code, error }) {
    super(error);
    this.name = "MerelsError";
    this.code = code;
  }
}

export class Merels {
  #service;

  /**
   * @private
   * @param {Service | Thread} service
   */
  constructor(service) {
    this.#service = service;
  }

  /**
   * Loads the engine. No table is read until a request needs it.
   * @param {Omit<import("./service.js").Settings, "rules"> & { worker?: boolean }} [options] Without
   *   `tables` there are no values. Without a `pocket` too, no level is stronger than Hard.
   */
  static async open(options = {}) {
    const { worker, ...settings } = only(options, ["tables", "pocket", "wasm", "worker"]);
    return new Merels(await (worker ? Thread : Service).open(settings));
  }

  /** Ends its worker, if it has one. */
  close() {
    if (this.#service instanceof Thread) this.#service.close();
  }

  /**
   * Has the browser keep the whole pocket, for use offline. It carries on where it was cut off.
   * @param {Options} [options] `onProgress` hears `done` and `total` in bytes.
   * @returns {Promise<Kept>} It has fewer `bytes` than its `size` where there is no room to keep it.
   */
  keep(options) {
    return this.request("keep", {}, options);
  }

  /**
   * How much of the pocket the browser has kept.
   * @param {Options} [options]
   * @returns {Promise<Kept>}
   */
  kept(options) {
    return this.request("kept", {}, options);
  }

  /**
   * The variants with their boards, and the rule sets that there are tables of.
   * @param {Options} [options]
   * @returns {Promise<Status>}
   */
  status(options) {
    return this.request("status", {}, options);
  }

  /**
   * Replays a game, and gives its position with the legal moves, or its result.
   * @param {Game} game
   * @param {Options} [options]
   * @returns {Promise<GameState>}
   */
  game(game, options) {
    return this.request("game", { json: game }, options);
  }

  /**
   * The computer's move. Its `level` is lower than the one asked for where the tables fall short.
   * @param {Game} game
   * @param {Level} level
   * @param {Options & { seed?: number, time?: number, nodes?: number, depth?: number, coach?: boolean }} [options]
   *   With `coach` the reply says whether it `erred`. `seed` decides among moves that are as good. The others limit the search, `time` in milliseconds.
   * @returns {Promise<Reply & { problem?: T.Error }>}
   */
  async reply(game, level, options = {}) {
    const { seed, time, nodes, depth, coach, ...usual } = only(options, [
      ...USUAL,
      "seed",
      "time",
      "nodes",
      "depth",
      "coach",
    ]);
    return this.request("reply", { json: { game, level, seed, time, nodes, depth, coach } }, usual);
  }

  /**
   * The exact value of a position in any notation, and of each of its moves.
   * @param {string} position
   * @param {Options} [options]
   * @returns {Promise<Probe>}
   */
  probe(position, options) {
    return this.request("probe", { query: { position } }, options);
  }

  /**
   * Reads a position in any notation. Without tables it still succeeds, and has no `values`.
   * @param {string} position
   * @param {Options} [options]
   * @returns {Promise<Analysis>}
   */
  position(position, options) {
    return this.request("position", { query: { position } }, options);
  }

  /**
   * Reads a game in any notation. Without tables it still succeeds, and has no `review`.
   * @param {string | Uint8Array | Blob} text
   * @param {Options & { game?: number, encoding?: string, column?: string }} [options] `game` picks
   *   one of several, from 1. The others are for a file that is not UTF-8, and for a table.
   * @returns {Promise<GameRecord>}
   */
  async review(text, options = {}) {
    const { game, encoding, column, ...usual } = only(options, [
      ...USUAL,
      "game",
      "encoding",
      "column",
    ]);
    return this.request("review", { text, query: { game, encoding, column } }, usual);
  }

  /**
   * Writes a game as PGN.
   * @param {Game} game
   * @param {Options & { white?: string, black?: string }} [options] With the players' names.
   * @returns {Promise<string>}
   */
  async pgn(game, options = {}) {
    const { white, black, ...usual } = only(options, [...USUAL, "white", "black"]);
    return (await this.request("pgn", { json: { game, white, black } }, usual)).pgn;
  }

  /**
   * Any request of the HTTP API but those of rooms, by its name under `/api/`.
   * @param {string} name
   * @param {{ query?: Record<string, unknown>, json?: object, text?: string | Uint8Array | Blob }} [parts]
   * @param {Options} [options]
   * @returns {Promise<any>}
   */
  async request(name, { query, json, text } = {}, options = {}) {
    const { rules, signal, onProgress } = only(options, USUAL);
    const given = Object.entries({ ...rules, ...query }).filter(([, value]) => value !== undefined);
    const pairs = given.map(([key, value]) => [key, String(value ?? "none")]);
    const call = { path: `${name}?${new URLSearchParams(pairs)}`, json, text };
    const { status, body } = await this.#service.send(call, { signal, onProgress });
    if (status !== 200) throw new MerelsError(body);
    return body;
  }
}
