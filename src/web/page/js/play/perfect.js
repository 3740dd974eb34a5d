// What Perfect can promise, and who plays when it cannot.

/** @import { Game, Perfect, Reply } from "../types.js" */
/** @import { Message } from "../words.js" */
/** @import { ApiError } from "../api.js" */
import { api, isFetchFault, requireTables } from "../api.js";
import { explain, t } from "../words.js";

/** @typedef {Partial<Perfect> & { fault?: ApiError }} Prospect A `fault` is one of fetching. */

/**
 * Tells what Perfect can promise. It throws a fault after telling of it, so a task asks again until
 * the tables are back.
 * @param {Game} game
 * @param {(prospect: Prospect) => void} tell
 * @param {AbortSignal} signal
 * @param {boolean} [isDoubted] What the browser has kept may answer for a host that still fails, so
 *   then it also reads all that a reply in this game needs.
 */
export async function askOfPerfect(game, tell, signal, isDoubted) {
  try {
    const perfect = await api.perfect(game.rules, signal);
    if (isDoubted) {
      const { now } = await api.game(game, signal);
      requireTables(await api.position(now.position, game.rules, signal));
    }
    tell(perfect);
  } catch (fault) {
    if (isFetchFault(fault)) tell({ fault });
    throw fault;
  }
}

/**
 * Where Perfect's tables cannot be fetched, the reply is Hard's, and says why.
 * @param {Parameters<typeof api.reply>[0]} asked
 * @param {AbortSignal} signal
 * @returns {Promise<Reply & { fault?: ApiError }>}
 */
export function askForReply(asked, signal) {
  return api.reply(asked, signal).catch(async (fault) => {
    if (!isFetchFault(fault)) throw fault;
    return { ...(await api.reply({ ...asked, level: "hard" }, signal)), fault };
  });
}

/**
 * Who will play when Perfect is asked for, and behind that why, or how its tables are got.
 * @param {Prospect} prospect
 * @returns {Message}
 */
export function describePerfect({ coverage = "missing", note, fault }) {
  if (!fault) return { line: t.play.coverage[coverage], cause: note ?? undefined };
  const { line, cause } = explain(fault);
  return { line: `${line} ${t.site.standIn}`, cause };
}
