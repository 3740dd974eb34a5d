// The address of a position, which names its game too.

/** @import { Study } from "../saved/state.js" */
/** @import { Asked } from "../types.js" */
import { query } from "../api.js";
import { studies } from "../saved/shelf.js";
import { newStudy, saved } from "../saved/state.js";
import { briefly, FIRST_GAME, ruleSetOf } from "../variants.js";

/**
 * @param {string} position
 * @param {Asked} rules
 */
export function addressOfPosition(position, rules) {
  return `#/analyse${query({ position, ...briefly(rules) })}`;
}

/**
 * The study that an address leads to: one that was left at its position, else a new one. The server
 * checks its rules, and has those that it leaves out.
 * @param {URLSearchParams} params
 * @param {string} [id] That of the study which the address was left with, if the browser has gone back
 *   to it. That study may have moved on since. An empty one was not kept, and replaces nothing.
 */
export function studyAsked(params, id) {
  const left = id && (studies().find((study) => study.id === id) ?? saved.study.get());
  if (left) return left;
  const isOld = params.has("men") && !params.has("variant");
  /** @type {Asked} */
  const stated = { ...(isOld && FIRST_GAME), ...Object.fromEntries(params) };
  const rules = ruleSetOf(stated);
  const given = Object.fromEntries(
    Object.entries(rules).filter(([, value]) => value !== undefined),
  );
  const position = params.get("position");
  /** @param {Study | null} study */
  const fits = (study) =>
    !!study &&
    (position ?? study.position) === study.position &&
    query(ruleSetOf({ ...study.rules, ...given })) === query(ruleSetOf(study.rules));
  const known = (position ? studies() : [saved.study.get()]).find(fits);
  return known ?? newStudy({ start: position ?? "start", rules });
}
