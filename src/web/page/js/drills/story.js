// What the Drills screen says of an attempt.

/** @import { Side } from "../types.js" */
/** @import { Attempt } from "./attempt.js" */
import { saved } from "../saved/state.js";
import { language, t } from "../words.js";
import { isRehearsal, standingOf } from "./attempt.js";
import { dueOf } from "./deck.js";

/**
 * A headline and a line under it.
 * @param {Attempt} attempt
 * @param {Side} solver
 * @returns {[string, string]}
 */
export function describeStanding(attempt, solver) {
  const { drill, moves, missed } = attempt;
  const [{ stage, right }, words] = [standingOf(attempt), t.drills];
  const [wins, isTimed] = [drill.outcome === "win", drill.themes.includes("win-in")];
  if (stage === "defending") return [words.right, t.play.moment];
  if (isRehearsal(drill)) {
    const { task, ask, done, other } = words.repertoire;
    if (stage === "solved") return [words.solved(!missed), done];
    if (stage === "wrong") return [words.wrong, other(moves[right])];
    return [right > 0 ? words.right : task(t.sides[solver]), ask];
  }
  if (stage === "solved") return [words.solved(!missed), words.kept(wins)];
  if (stage === "wrong") {
    const why = isTimed && right > 0 ? words.tooSlow : words.lost(wins);
    return [moves[right] === drill.played ? words.sameAgain : words.wrong, why(moves[right])];
  }
  const headline = right > 0 ? words.right : words.task(t.sides[solver], wins);
  if (drill.played) return [headline, words.better(drill.played)];
  if (isTimed) return [headline, words.winIn(drill.line.length - right)];
  return [headline, right > 0 ? words.goOn(wins) : words.onlyMove(wins)];
}

/** @param {number} time */
function fromNow(time) {
  const minutes = Math.max(1, Math.round((time - Date.now()) / 60_000));
  const format = new Intl.RelativeTimeFormat(language);
  if (minutes < 60) return format.format(minutes, "minute");
  const hours = Math.round(minutes / 60);
  return hours < 24 ? format.format(hours, "hour") : format.format(Math.round(hours / 24), "day");
}

/**
 * Sentences on the drill, and on those that wait. Its themes would give it away until it is solved.
 * @param {Attempt | null} attempt
 */
export function describeDeck(attempt) {
  const [{ mistakes }, { cards }, words] = [saved.drills.get(), saved.drillCards.get(), t.drills];
  const soonest = Math.min(...cards.map(({ due }) => due));
  const waiting = [
    mistakes.length > 0 && words.mistakesLeft(mistakes.length),
    cards.length > 0 && words.cards(cards.length, soonest > Date.now() ? fromNow(soonest) : null),
  ];
  if (!attempt) return waiting;
  const { drill, origin, missed } = attempt;
  const isSolved = standingOf(attempt).stage === "solved";
  const themes = isSolved ? drill.themes.map((theme) => words.themes[theme]) : [];
  const due = isSolved || missed ? dueOf(drill) : undefined;
  return [
    [words.difficulties[drill.difficulty ?? ""], ...themes].filter(Boolean).join(" · "),
    origin !== "new" && !(origin === "mistake" && isRehearsal(drill)) && words.origins[origin],
    due ? words.comesBack(fromNow(due)) : isSolved && origin === "due" && words.learnt,
    ...waiting,
  ];
}
