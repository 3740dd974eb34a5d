// What the browser keeps of drills: mistakes that wait their turn, and missed drills, which come
// back at ever longer intervals.

/** @import { Attempt, Drill } from "./attempt.js" */
import { askToPersist } from "../saved/slot.js";
import { saved } from "../saved/state.js";
import { briefly } from "../variants.js";
import { isRehearsal } from "./attempt.js";

/**
 * @typedef {object} Card A drill that was missed.
 * @property {Drill} drill
 * @property {number} step How often it has been solved since.
 * @property {number} due When it comes back.
 */

const [MINUTE, DAY] = [60_000, 86_400_000];
/** The wait after a miss, and after each time that it is solved. Then the drill is learnt. */
const WAITS = [10 * MINUTE, DAY, 3 * DAY, 7 * DAY];
/** Beyond these, the oldest are forgotten. */
const [MOST_CARDS, MOST_SEEN] = [1000, 3000];

/** @param {Drill} drill */
export function keyOf(drill) {
  const line = isRehearsal(drill) ? ` ${drill.line.join(" ")}` : "";
  return `${Object.values(briefly(drill.rules)).join(" ")} ${drill.position}${line}`;
}

/**
 * Gives a drill's card another step, or none to remove it.
 * @param {Drill} drill
 * @param {(card: Card | undefined) => number | undefined} stepOf
 */
function reschedule(drill, stepOf) {
  saved.drillCards.update(({ cards }) => {
    const known = cards.find((card) => keyOf(card.drill) === keyOf(drill));
    const others = cards.filter((card) => card !== known);
    const step = stepOf(known) ?? WAITS.length;
    if (step < WAITS.length) others.push({ drill, step, due: Date.now() + WAITS[step] });
    return { cards: others.slice(-MOST_CARDS) };
  });
}

/** @param {Drill} drill */
export function noteMiss(drill) {
  reschedule(drill, () => 0);
  askToPersist();
}

/**
 * A drill that has come back waits longer if it is solved, and as long again if it is skipped.
 * @param {Attempt} attempt
 * @param {boolean} isSolved
 */
export function noteEnd({ drill, origin, missed }, isSolved) {
  if (origin !== "due" || missed) return;
  reschedule(drill, (card) => card && card.step + Number(isSolved));
}

/**
 * When a drill comes back, if it does.
 * @param {Drill} drill
 */
export function dueOf(drill) {
  return saved.drillCards.get().cards.find((card) => keyOf(card.drill) === keyOf(drill))?.due;
}

/**
 * Puts mistakes before all else.
 * @param {Drill[]} drills
 */
export function enqueue(drills) {
  const keys = new Set(drills.map(keyOf));
  saved.drills.update(({ mistakes, attempt, wish }) => {
    const isOpen = attempt?.origin === "mistake" && attempt.moves.length === 0;
    const older = [...(isOpen ? [attempt.drill] : []), ...mistakes];
    const all = [...drills, ...older.filter((drill) => !keys.has(keyOf(drill)))];
    return { wish, attempt: null, mistakes: all.slice(0, MOST_CARDS) };
  });
}

/**
 * The next mistake, or else the missed drill that has been due for longest.
 * @returns {Attempt | undefined}
 */
export function takeWaiting() {
  const [mistake, ...mistakes] = saved.drills.get().mistakes;
  if (mistake) {
    saved.drills.update((kept) => ({ ...kept, mistakes }));
    return { drill: mistake, origin: "mistake", moves: [] };
  }
  const [first] = saved.drillCards.get().cards.sort((a, b) => a.due - b.due);
  return first?.due <= Date.now() ? { drill: first.drill, origin: "due", moves: [] } : undefined;
}

/**
 * One of `drills` that has not come up, or else the one that came up longest ago.
 * @param {Drill[]} drills
 * @returns {Attempt | undefined}
 */
export function freshest(drills) {
  const order = new Map(saved.drillsSeen.get().keys.map((key, i) => [key, i]));
  const age = (/** @type {Drill} */ drill) => order.get(keyOf(drill)) ?? -1;
  const fresh = drills.filter((drill) => age(drill) < 0);
  const any = fresh[Math.floor(Math.random() * fresh.length)];
  const drill = any ?? drills.toSorted((a, b) => age(a) - age(b))[0];
  return drill && { drill, origin: any ? "new" : "repeat", moves: [] };
}

/** @param {Drill} drill */
export function noteSeen(drill) {
  const key = keyOf(drill);
  saved.drillsSeen.update(({ keys }) => ({
    keys: [...keys.filter((each) => each !== key), key].slice(-MOST_SEEN),
  }));
}
