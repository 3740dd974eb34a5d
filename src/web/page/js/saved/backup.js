// All that the browser keeps, as one file. To restore one adds to what is here, and replaces no game.

/** @import { Slot } from "./slot.js" */
/** @import { SavedGame } from "./state.js" */
import { api, hasCode } from "../api.js";
import { button, card } from "../controls.js";
import { download, goTo, h } from "../dom.js";
import { keyOf } from "../drills/deck.js";
import { toast } from "../messages.js";
import { newNotice, taskShownIn } from "../notice.js";
import { PASSING } from "../task.js";
import { t } from "../words.js";
import { SHAPES } from "./shapes.js";
import { isWorthKeeping } from "./shelf.js";
import { askToPersist } from "./slot.js";
import { randomId, saved } from "./state.js";

/** @typedef {{ [name in keyof typeof SHAPES]: ReturnType<(typeof saved)[name]["get"]> }} Everything */

const [FORMAT, VERSION] = ["merels-backup", 1];
/** More than any browser keeps for a page. */
const MOST_BYTES = 32e6;
const NAMES = /** @type {(keyof Everything)[]} */ (Object.keys(SHAPES));

/** @returns {Everything} */
function everything() {
  return /** @type {any} */ (Object.fromEntries(NAMES.map((name) => [name, saved[name].get()])));
}

/** @type {(key: string, value: unknown) => unknown} */
const withoutEdits = (key, value) => (key === "edits" ? undefined : value);

function save() {
  const text = JSON.stringify({ format: FORMAT, version: VERSION, ...everything() }, withoutEdits);
  const day = new Date().toLocaleDateString("sv");
  download(`merels-${day}.json`, "application/json", text);
  askToPersist();
}

/**
 * @param {File} file
 * @param {AbortSignal} signal
 * @returns {Promise<Everything>}
 */
async function read(file, signal) {
  const text = file.size > MOST_BYTES ? "" : await file.text();
  let backup;
  try {
    backup = JSON.parse(text);
  } catch {
    throw new Error(text.includes(FORMAT) ? t.backup.damaged : t.backup.foreign);
  }
  if (backup?.format !== FORMAT) throw new Error(t.backup.foreign);
  if (backup.version > VERSION) throw new Error(t.backup.newer);
  const isWhole = NAMES.every((name) => name in backup && SHAPES[name](backup[name]));
  if (backup.version !== VERSION || !isWhole) throw new Error(t.backup.damaged);
  for (const { kind, item } of gamesIn(backup)) {
    const game = kind === "match" ? item.game : item.source?.played?.game;
    await (game && api.game(game, signal))?.catch((error) => {
      throw signal.aborted || hasCode(error, ...PASSING) ? error : new Error(t.backup.damaged);
    });
  }
  return backup;
}

/**
 * Those on the two screens, then the recent ones.
 * @param {Everything} all
 * @returns {(SavedGame & { when: number })[]}
 */
function gamesIn({ match, study, recent }) {
  const when = Date.now();
  /** @type {((SavedGame & { when: number }) | null)[]} */
  const shown = [
    match && { kind: "match", item: match, when },
    study && { kind: "study", item: study, when },
  ];
  return [...shown.filter((kept) => !!kept).filter(isWorthKeeping), ...recent.games];
}

/**
 * Whether `ours` has all that `theirs` has.
 * @param {SavedGame} ours
 * @param {SavedGame} theirs
 */
function covers(ours, theirs) {
  /** @param {SavedGame} kept */
  const text = ({ kind, item }) =>
    kind === "match"
      ? `${item.opponent} ${item.game.start} ${item.game.moves.join(" ")} ${item.game.resigned ?? ""}`
      : JSON.stringify([item.source, item.source ? "" : item.start, item.trees]);
  const isCopy = ours.item.id.split(" ")[0] === theirs.item.id.split(" ")[0];
  return ours.kind === theirs.kind && isCopy && text(ours).startsWith(text(theirs));
}

/**
 * @template T
 * @param {T[]} ours
 * @param {T[]} theirs
 * @param {(item: T) => string} key
 */
function union(ours, theirs, key) {
  const known = new Set(ours.map(key));
  return [...ours, ...theirs.filter((item) => !known.has(key(item)))];
}

/**
 * The settings are the backup's. A game that has gone further in one is kept so, and one that has gone
 * another way in each is kept both ways.
 * @param {Everything} ours Both may be altered.
 * @param {Everything} theirs
 * @returns {Everything}
 */
function merge(ours, theirs) {
  const here = gamesIn(ours);
  let { match, study } = ours;
  const games = [...ours.recent.games];
  /** @param {SavedGame["item"] | null} item */
  const isFree = (item) => !here.some((kept) => kept.item === item);
  for (const kept of gamesIn(theirs).filter((each) => !here.some((it) => covers(it, each)))) {
    const isOnScreen = kept.item === theirs[kept.kind];
    const twin = here.find(({ kind, item }) => kind === kept.kind && item.id === kept.item.id);
    if (twin && covers(kept, twin)) {
      Object.assign(twin.item, kept.item);
      continue;
    }
    if (twin) kept.item.id += ` ${randomId()}`;
    if (isOnScreen && kept.kind === "match" && isFree(match)) match = kept.item;
    else if (isOnScreen && kept.kind === "study" && isFree(study)) study = kept.item;
    else games.push(kept);
  }
  const scores = Object.entries(theirs.firstScore).filter(
    ([key, count = 0]) => count > (ours.firstScore[key] ?? 0),
  );
  const { attempt, mistakes, wish } = theirs.drills;
  const displaced = ours.drills.attempt && attempt?.origin === "mistake" ? [attempt.drill] : [];
  return {
    ...theirs,
    ...{ match, study, recent: { games: games.sort((a, b) => b.when - a.when) } },
    results: { ...theirs.results, ...ours.results },
    firstScore: { ...ours.firstScore, ...Object.fromEntries(scores) },
    seats: { ...theirs.seats, ...ours.seats },
    player: ours.player.name ? ours.player : theirs.player,
    drills: {
      attempt: ours.drills.attempt ?? attempt,
      mistakes: union(ours.drills.mistakes, [...displaced, ...mistakes], keyOf),
      wish: ours.drills.wish ?? wish,
    },
    drillCards: {
      cards: union(ours.drillCards.cards, theirs.drillCards.cards, ({ drill }) => keyOf(drill)),
    },
    drillsSeen: { keys: union(theirs.drillsSeen.keys, ours.drillsSeen.keys, String) },
  };
}

/** @param {Everything} backup */
function restore(backup) {
  const before = everything();
  const merged = merge(everything(), backup);
  const slotOf = (/** @type {keyof Everything} */ name) => /** @type {Slot<any>} */ (saved[name]);
  const refused = NAMES.findIndex((name) => !slotOf(name).offer(merged[name]));
  if (refused >= 0) {
    for (const name of NAMES.slice(0, refused).reverse()) slotOf(name).set(before[name]);
    throw new Error(t.backup.noRoom);
  }
  askToPersist();
  toast(t.backup.restored);
  goTo(location.hash);
}

/** @param {AbortSignal} signal */
export function backupCard(signal) {
  const notice = newNotice("alert");
  const choose = button(t.backup.restore, () => input.click(), { icon: "open" });
  const task = taskShownIn(signal, notice, choose);
  const onchange = () => {
    const file = input.files?.[0];
    if (file) task.run(async (signal) => restore(await read(file, signal)));
    input.value = "";
  };
  const input = h("input", { type: "file", name: "backup", hidden: true, onchange });
  const buttons = h(
    "div",
    { class: "buttons" },
    button(t.backup.save, save, { icon: "download" }),
    choose,
  );
  return card(t.backup.title, h("p", { class: "aside" }, t.backup.about), notice, buttons, input);
}
