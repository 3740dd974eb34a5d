// What the analysis board says of its position, and of its game.

/** @import { TableView } from "../board/table.js" */
/** @import { Analysis, Outcome, Side, Told, Value } from "../types.js" */
/** @import { Line } from "./line.js" */
import { other } from "../sides.js";
import { limitIn } from "../variants.js";
import { describeTask, language, t } from "../words.js";

/**
 * @param {Outcome} outcome
 * @param {Side} side For whom it is.
 */
function winnerOf(outcome, side) {
  return { win: side, draw: null, loss: other(side) }[outcome];
}

/**
 * A headline and a line under it. In a game, they follow it as it was played.
 * @param {Line} line
 * @param {Analysis} analysis Its `values` are absent if they are not to be told.
 * @returns {[string, string]}
 */
function describeVerdict(line, { rules, now, values }) {
  const turn = t.toPlay(t.sides[now.turn]);
  const ranOn = line.recorded?.past_limit && t.analyse.ranOn(limitIn(now, rules));
  if (!values) return [turn, ranOn || describeTask(now)];
  /** @param {Value} value */
  const verdict = (value) => {
    const winner = winnerOf(value.outcome, now.turn);
    return winner ? t.value.winner(t.sides[winner], value) : t.value.level;
  };
  const played = line.isInGame ? line.record?.review?.for_white[line.at] : undefined;
  const winner = played && winnerOf(played, "white");
  if (played && winner !== winnerOf(values.value.outcome, now.turn)) {
    if (!winner) return [t.value.level, t.analyse.drawnByRule];
    return [t.ending.wins(t.sides[winner]), t.analyse.limitIgnored];
  }
  const free = values.without_limit && t.analyse.withoutLimit(verdict(values.without_limit));
  return [verdict(values.value), ranOn || `${turn}. ${free || t.analyse.bestPlay}`];
}

/**
 * What the table shows of a line, and the values that are to be told.
 * @param {Line} line
 * @param {Analysis} analysis
 * @param {boolean} tellsValues
 */
export function viewOf(line, analysis, tellsValues) {
  const [{ record, last }, { rules, now }] = [line, analysis];
  const ending = line.ending ?? now.ending;
  // One can look on from where the players stopped, but not from where the rules did.
  const goesOn = !ending || ["resignation", "agreement", "recorded"].includes(ending.reason);
  const values = goesOn && tellsValues ? analysis.values : null;
  /** @type {TableView} */
  const view = {
    position: { ...now, ending, legal: goesOn ? now.legal : [] },
    rules: line.ending ? { ...rules, ...record?.played_limits } : rules,
    last,
    movable: true,
    values: values?.moves,
    players: {
      white: { name: record?.white ?? t.sides.white },
      black: { name: record?.black ?? t.sides.black },
    },
    status: describeVerdict(line, { ...analysis, values }),
  };
  return { view, values };
}

/**
 * What a review says of a game or of a ply, in the user's language.
 * @param {{ facts: Told[] } | null | undefined} reviewed
 */
export function sentencesOf(reviewed) {
  const code = /** @type {keyof Told["words"]} */ (language);
  return (reviewed?.facts ?? []).map(({ words }) => words[code]);
}
