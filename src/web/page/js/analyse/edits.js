// A study's one history of edits, to undo and redo. It is saved with the study, so it outlasts a reload
// and all tabs share it.
//
// An edit is kept as the piece of text that it changed in the JSON of all that can be edited. So it is
// small, and each kind of change is covered with no code of its own.

/** @import { Study } from "../saved/state.js" */

/**
 * @typedef {object} EditSide A study on one side of an edit.
 * @property {string} piece
 * @property {number} length That of the whole text.
 * @property {number} [game] The game of its file that was on the board.
 * @property {number} [node]
 */
/** @typedef {{ at: number, from: EditSide, to: EditSide }} Edit */
/** @typedef {{ undo: Edit[], redo: Edit[] }} Edits The next to be taken is last in each. */

/** Beyond these, the oldest edits are forgotten. */
const [MOST_EDITS, MOST_CHARACTERS] = [300, 300_000];

/** @param {Study} study */
function textOf({ trees = {}, source, rules }) {
  const { draw_limit, endgame_limit } = source ?? rules;
  return JSON.stringify({ trees, limit: draw_limit, endgame: endgame_limit ?? undefined });
}

/**
 * `after` with the way back to `before`, if they differ in more than the place on the board.
 * @param {Study} before
 * @param {Study} after
 * @returns {Study}
 */
export function recorded(before, after) {
  const [old, now] = [textOf(before), textOf(after)];
  if (old === now) return after;
  let [at, tail] = [0, 0];
  while (old[at] === now[at]) at++;
  const most = Math.min(old.length, now.length) - at;
  while (tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  /** @type {(text: string, study: Study) => EditSide} */
  const side = (text, { source, node }) => {
    const { length } = text;
    return { piece: text.slice(at, length - tail), length, game: source?.game, node };
  };
  const edit = { at, from: side(old, before), to: side(now, after) };
  const undo = [...(before.edits?.undo ?? []), edit].slice(-MOST_EDITS);
  const size = () =>
    undo.reduce((sum, { from, to }) => sum + from.piece.length + to.piece.length, 0);
  while (undo.length > 1 && size() > MOST_CHARACTERS) undo.shift();
  return { ...after, edits: { undo, redo: [] } };
}

/**
 * The study as it was one edit earlier or later, at the place of that edit.
 * @param {Study} study
 * @param {keyof Edits} way
 * @returns {Study | undefined}
 */
export function travel(study, way) {
  const { edits = { undo: [], redo: [] }, source, rules } = study;
  const [edit, text] = [edits[way].at(-1), textOf(study)];
  if (!edit) return undefined;
  const [here, there] = way === "undo" ? [edit.to, edit.from] : [edit.from, edit.to];
  // A tab that still runs an earlier release edits without a record.
  if (text.length !== here.length || !text.startsWith(here.piece, edit.at)) return undefined;
  const rest = text.slice(edit.at + here.piece.length);
  const { trees, limit, endgame } = JSON.parse(text.slice(0, edit.at) + there.piece + rest);
  const limits = { draw_limit: limit, endgame_limit: endgame };
  const back = way === "undo" ? "redo" : "undo";
  return {
    ...study,
    ...(source
      ? { source: { ...source, game: there.game, ...limits } }
      : { rules: { ...rules, ...limits } }),
    ...{ trees, node: there.node },
    edits: { ...edits, [way]: edits[way].slice(0, -1), [back]: [...edits[back], edit] },
  };
}
