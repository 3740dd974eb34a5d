// A man that has closed a mill stays where it is until one is taken, even across a reload.

/** @import { Draft } from "./draft.js" */
import { saved } from "../saved/state.js";

const screenName = () => location.hash.split(/[/?]/)[1] || "play";

/** @param {Draft} draft Tells its position from any other. */
const keyOf = ({ legal }) => `${legal[0].after} ${legal.at(-1)?.after}`;

/** @param {Draft} draft */
export function keepMill(draft) {
  const { begun, from, to, taken } = draft;
  const mill = begun && to ? { before: keyOf(draft), from, to, taken } : undefined;
  if (mill || saved.mills.get()[screenName()]) {
    saved.mills.update((mills) => ({ ...mills, [screenName()]: mill }));
  }
}

/**
 * Makes the choices that were left in this position. One of another is forgotten.
 * @param {Draft} draft A new one.
 */
export function resumeMill(draft) {
  const mill = saved.mills.get()[screenName()];
  if (!mill || draft.legal.length === 0) return;
  if (mill.before !== keyOf(draft)) return keepMill(draft);
  for (const point of [mill.from ?? [], mill.to, mill.taken ?? []].flat()) draft.choose(point);
}
