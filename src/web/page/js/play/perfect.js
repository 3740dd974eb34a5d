// What Perfect can promise, and who plays when it cannot.

/** @import { ApiError } from "../api.js" */
/** @import { Perfect, Reply, Rules } from "../types.js" */
import { api, isFetchFault } from "../api.js";
import { messageOf, t } from "../words.js";

/** @typedef {Partial<Perfect> & { fault?: ApiError }} Prospect A `fault` is one of fetching. */

/**
 * @param {Rules} rules
 * @param {AbortSignal} signal
 * @returns {Promise<Prospect>}
 */
export function askOfPerfect(rules, signal) {
  return api.perfect(rules, signal).catch((fault) => {
    if (!isFetchFault(fault)) throw fault;
    return { fault };
  });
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
 * Who will play when Perfect is asked for, and how its tables are got.
 * @param {Prospect} prospect
 */
export function describePerfect({ coverage = "missing", note, fault }) {
  if (fault) return `${messageOf(fault)} ${t.site.standIn}`;
  const cure = note?.match(/`[^`]+`/g)?.at(-1);
  return [t.play.coverage[coverage], cure && t.play.cure(cure)].filter(Boolean).join(" ");
}
