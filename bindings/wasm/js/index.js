// The npm package: the service's requests as methods.

/** @import * as T from "./schema.js" */
import { Service } from "./service.js";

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
/** @typedef {import("./service.js").Progress} Progress */
/** @typedef {import("./service.js").Tables} Tables */

/**
 * `rules` choose the game, unless a record names its own.
 * @typedef {import("./service.js").Asking & { rules?: Partial<RuleSet> }} Options
 */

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
   * @param {Service} service
   */
  constructor(service) {
    this.#service = service;
  }

  /**
   * Loads the engine. No table is read until a request needs it.
   * @param {{ tables?: Tables }} [options] Without `tables` there are no values, and Perfect is Hard.
   */
  static async open({ tables } = {}) {
    return new Merels(await Service.open({ tables }));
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
   * The computer's move. Its `level` is `hard` where Perfect has no tables.
   * @param {Game} game
   * @param {Level} level
   * @param {Options & { seed?: number }} [options] `seed` decides among moves that are as good.
   * @returns {Promise<Reply>}
   */
  reply(game, level, options) {
    return this.request("reply", { json: { game, level, seed: options?.seed } }, options);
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
  review(text, options = {}) {
    const { game, encoding, column } = options;
    return this.request("review", { text, query: { game, encoding, column } }, options);
  }

  /**
   * Writes a game as PGN.
   * @param {Game} game
   * @param {Options & { white?: string, black?: string }} [options] With the players' names.
   * @returns {Promise<string>}
   */
  async pgn(game, options = {}) {
    const { white, black } = options;
    return (await this.request("pgn", { json: { game, white, black } }, options)).pgn;
  }

  /**
   * Any request of the HTTP API but those of rooms, by its name under `/api/`.
   * @param {string} name
   * @param {{ query?: Record<string, unknown>, json?: object, text?: string | Uint8Array | Blob }} [parts]
   * @param {Options} [options]
   * @returns {Promise<any>}
   */
  async request(name, { query, json, text } = {}, { rules, signal, onProgress } = {}) {
    const given = Object.entries({ ...rules, ...query }).filter(([, value]) => value !== undefined);
    const pairs = given.map(([key, value]) => [key, String(value ?? "none")]);
    const call = { path: `${name}?${new URLSearchParams(pairs)}`, json, text };
    const { status, body } = await this.#service.send(call, { signal, onProgress });
    if (status !== 200) throw new MerelsError(body);
    return body;
  }
}
