// What each saved value must look like, for those that come from a file. The page trusts its storage,
// so nothing else may get in.

import { LEVELS } from "../play/ladder.js";

/** @typedef {(value: any) => boolean} Shape */

/** @type {(type: string) => Shape} */
const of = (type) => (value) => typeof value === type;
const [text, flag] = [of("string"), of("boolean")];
/** @type {Shape} It may be a time, too. */
const count = (value) => Number.isInteger(value) && value >= 0 && value <= 8e15;
/** @type {(...values: unknown[]) => Shape} */
const oneOf =
  (...values) =>
  (value) =>
    values.includes(value);
/** @type {(shape: Shape) => Shape} */
const maybe = (shape) => (value) => value === undefined || value === null || shape(value);
/** @type {(shape: Shape) => Shape} */
const list = (shape) => (value) => Array.isArray(value) && value.every(shape);
/** @type {(shape: Shape) => Shape} */
const table = (shape) => (value) =>
  value?.constructor === Object && Object.values(value).every(shape);
/** @type {(fields: Record<string, Shape>) => Shape} */
const having = (fields) => (value) =>
  value?.constructor === Object &&
  Object.entries(fields).every(([name, shape]) => shape(value[name]));

const texts = list(text);
const side = oneOf("white", "black");
const level = oneOf(...LEVELS);
const outcome = oneOf("win", "draw", "loss");
const point = (/** @type {unknown} */ value) => text(value) && /^[a-g][1-7]$/.test(`${value}`);
/** The server judges them. */
const rules = having({});
const game = having({ rules, moves: texts, start: maybe(text), resigned: maybe(side) });

const match = having({
  ...{ id: text, game, side, darkStarts: flag, playing: maybe(level) },
  standIn: maybe((value) => flag(value) || level(value)),
  opponent: (value) => value === "human" || level(value),
  ending: maybe(having({ reason: text, winner: maybe(side) })),
  ...{ endedAt: maybe(count), coach: maybe(flag), erredAt: maybe(count) },
});

const node = having({
  ...{ move: text, after: text, from: maybe(point), to: maybe(point), capture: maybe(point) },
  ...{ mills: list((mill) => list(point)(mill) && mill.length === 3), parent: count },
  ...{ variation: flag, preface: texts, comments: texts, glyphs: list(count), mark: maybe(text) },
});
/** @type {Shape} */
const tree = (value) =>
  having({ comments: texts, nodes: list(node) })(value) &&
  value.nodes.every((/** @type {any} */ { parent }, /** @type {number} */ i) => parent <= i);
const base64 = maybe((value) => text(value) && /^[\w+/]*={0,2}$/.test(value));
const source = having({
  ...{ assumed: rules, text: maybe(text), game: maybe(count) },
  ...{ file: base64, base64 },
  played: maybe(having({ game })),
});
const study = having({
  ...{ id: text, rules, start: text, source: maybe(source), trees: maybe(table(tree)) },
  ...{ node: maybe(count), at: maybe(count), position: maybe(text), editing: maybe(text) },
  ...{ players: maybe(list(maybe(text))), plies: maybe(count), edits: oneOf(undefined) },
});

/** @type {Shape} */
const kept = (value) =>
  having({ kind: oneOf("match", "study"), when: count })(value) &&
  (value.kind === "match" ? match : study)(value.item);
const drill = having({
  ...{ rules, position: text, outcome, line: texts, other_last_moves: texts, themes: texts },
  ...{ difficulty: maybe(text), played: maybe(text) },
});
const origin = oneOf("new", "repeat", "mistake", "due");

/** By the names in `saved`. What is not here is about one tab or one moment, and is not backed up. */
export const SHAPES = {
  match: maybe(match),
  study: maybe(study),
  recent: having({ games: list(kept) }),
  results: table(having({ variant: text, level, outcome })),
  firstScore: table(count),
  seats: table(text),
  drills: having({
    attempt: maybe(having({ drill, origin, moves: texts })),
    mistakes: list(drill),
    wish: maybe(having({ rules, theme: maybe(text), difficulty: maybe(text) })),
  }),
  drillCards: having({ cards: list(having({ drill, step: count, due: count })) }),
  drillsSeen: having({ keys: texts }),
  player: having({ name: text }),
  sound: having({ on: flag }),
  values: having({ on: flag }),
  explorer: having({ open: flag }),
  language: having({ chosen: text }),
};
