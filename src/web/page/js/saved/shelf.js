// The recent games. A game is only ever replaced through here, so none is lost by that.

/** @import { SavedGame, Study } from "./state.js" */
import { askToPersist } from "./slot.js";
import { saved } from "./state.js";

const MOST_GAMES = 30;
/** Browsers store about five million characters for a site, and a file may be 700,000. */
const MOST_CHARACTERS = 1_500_000;

/** @param {SavedGame} kept */
export function isWorthKeeping({ kind, item }) {
  if (kind === "match") return item.game.moves.length > 0 || !!item.game.start;
  const { nodes = [], comments = [] } = item.trees?.[0] ?? {};
  return !!item.source || nodes.length + comments.length > 0 || hasMen(item.start);
}

/**
 * The study on the analysis board, then the recent ones.
 * @returns {Study[]}
 */
export function studies() {
  const recent = saved.recent.get().games.map(({ kind, item }) => (kind === "study" ? item : null));
  return [saved.study.get(), ...recent].filter((study) => !!study);
}

/** @param {string} position */
export function hasMen(position) {
  return /[WB]/.test(position);
}

/**
 * @template {SavedGame} K
 * @param {K} kept
 * @returns {K}
 */
function withoutEdits(kept) {
  return { ...kept, item: { ...kept.item, edits: undefined } };
}

/** @param {SavedGame} kept */
function allBut({ kind, item }) {
  return saved.recent.get().games.filter((each) => each.kind !== kind || each.item.id !== item.id);
}

/**
 * Puts a game first among the recent ones, and says whether there was anything to it.
 * @param {SavedGame} kept
 */
export function shelve(kept) {
  if (!isWorthKeeping(kept)) return false;
  const size = (/** @type {unknown} */ value) => JSON.stringify(value).length;
  // A backup may have brought more than fit. They make way one at a time, as others come.
  const before = saved.recent.get().games;
  const room = Math.max(MOST_CHARACTERS, size(before));
  let games = [{ ...kept, when: Date.now() }, ...allBut(kept)];
  games = games.slice(0, Math.max(MOST_GAMES, before.length));
  if (size(games) > room) games = games.map(withoutEdits);
  // A large file makes way before many small games do. The user has the file.
  while (games.length > 1 && size(games) > room) {
    const sizes = games.slice(1).map(size);
    games.splice(1 + sizes.lastIndexOf(Math.max(...sizes)), 1);
  }
  saved.recent.set({ games });
  askToPersist();
  return true;
}

/**
 * Makes a game the one of its screen, and gives any other that had to be shelved for it.
 * @param {SavedGame} kept
 * @returns {SavedGame | null}
 */
export function keep(kept) {
  const old = /** @type {SavedGame} */ ({ kind: kept.kind, item: saved[kept.kind].get() });
  const isAnother = old.item?.id !== kept.item.id;
  if (isAnother) saved.recent.set({ games: allBut(kept) });
  const shelved = isAnother && !!old.item && shelve(old);
  if (kept.kind === "match") saved.match.set(kept.item);
  else saved.study.set(kept.item);
  if (kept.kind === "match" ? kept.item.ending : kept.item.trees) askToPersist();
  return shelved ? old : null;
}
