// What Unbeatable and Perfect can promise, and who plays when they cannot.

/** @import { Game, Level, Perfect, Reply } from "../types.js" */
/** @import { Message } from "../words.js" */
/** @import { Match } from "../saved/state.js" */
import { ApiError, api, isFetchFault, requireTables } from "../api.js";
import { levelOf } from "../saved/state.js";
import { site } from "../site/settings.js";
import { explain, t } from "../words.js";
import { isStep, nameOf, stepOf, TOP_STEP } from "./ladder.js";

/** @typedef {Partial<Perfect> & { fault?: ApiError }} Prospect A `fault` is one of fetching. */

/**
 * @param {Match["opponent"]} opponent
 * @returns {opponent is Level}
 */
export const needsTables = (opponent) => stepOf(opponent) > stepOf("hard");

/**
 * The stand-in of `match`, once `level` has played in it.
 * @param {Match} match
 * @param {Level} level
 */
export function standInAfter(match, level) {
  return stepOf(level) < stepOf(levelOf(match)) ? level : (match.standIn ?? false);
}

/**
 * Who plays when `level` is asked for.
 * @param {Level} level
 * @param {Prospect} prospect
 */
export function whoPlays(level, { coverage = "missing" }) {
  if (coverage === "missing") return "hard";
  return coverage === "pocket" && stepOf(level) === TOP_STEP ? "unbeatable" : level;
}

/**
 * Tells what `level` can promise. It throws a fault after telling of it, so a task asks again until
 * the tables are back.
 * @param {Level} level
 * @param {Game} game
 * @param {(prospect: Prospect) => void} tell
 * @param {AbortSignal} signal
 * @param {boolean} [isDoubted] What the browser has kept may answer for a host that still fails, so
 *   then it also reads all that a reply in this game needs.
 */
export async function askOfPerfect(level, game, tell, signal, isDoubted) {
  try {
    const { problem, ...perfect } = await api.perfect(level, game.rules, signal);
    if (problem) throw new ApiError(problem);
    if (isDoubted && level !== "unbeatable") {
      const { now } = await api.game(game, signal);
      requireTables(await api.position(now.position, game.rules, signal));
    }
    tell(perfect);
  } catch (fault) {
    if (!isFetchFault(fault)) throw fault;
    const spare =
      site?.pocket && level !== "unbeatable" && api.perfect("unbeatable", game.rules, signal);
    const coverage = spare ? (await spare.catch(() => null))?.coverage : undefined;
    tell({ fault, coverage: coverage === "pocket" ? coverage : undefined });
    throw fault;
  }
}

/**
 * Where the tables cannot be fetched, the reply is the pocket's or Hard's, and says why.
 * @param {Parameters<typeof api.reply>[0]} asked
 * @param {AbortSignal} signal
 * @returns {Promise<Reply & { fault?: ApiError }>}
 */
export async function askForReply(asked, signal) {
  try {
    const reply = await api.reply(asked, signal);
    return { ...reply, fault: reply.problem && new ApiError(reply.problem) };
  } catch (fault) {
    if (!isFetchFault(fault)) throw fault;
    const level = needsTables(asked.level) ? "hard" : asked.level;
    return { ...(await api.reply({ ...asked, level, coach: false }, signal)), fault };
  }
}

/**
 * Who will play when `level` is asked for, and behind that why, or how its tables are got.
 * @param {Level} level
 * @param {Prospect} prospect
 * @returns {Message}
 */
export function describePerfect(level, prospect) {
  const { coverage = "missing", note, fault } = prospect;
  if (fault) {
    const [{ line, cause }, player] = [explain(fault), whoPlays(level, prospect)];
    return { line: `${line} ${t.site.standIn(nameOf(player), nameOf(level))}`, cause };
  }
  const [lacking, whole] = isStep(level)
    ? [t.ladder.noTables, t.ladder.about]
    : [t.play.noPocket, t.play.about.unbeatable];
  const own = note ? lacking : whole;
  return { line: level === "perfect" ? t.play.coverage[coverage] : own, cause: note ?? undefined };
}
