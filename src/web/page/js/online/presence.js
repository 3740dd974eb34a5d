// The rooms that this tab is in. A player stays in a game while looking at other screens, and is called
// back to it for each turn and each offer. Players and watchers alike hear of a rematch.

/** @import { Room } from "../types.js" */
import { reviewOf } from "../analyse/source.js";
import { byId, fill, h } from "../dom.js";
import { note, toast } from "../messages.js";
import { shelve } from "../saved/shelf.js";
import { saved } from "../saved/state.js";
import { other } from "../sides.js";
import { playSound } from "../sound.js";
import { t } from "../words.js";
import { Clock } from "./clock.js";
import { Connection } from "./connection.js";
import { describeAssistance, describeOffer, describeResult } from "./news.js";
import { keepSeat, tokenFor } from "./seats.js";
import { nameOf, playedIn } from "./terms.js";

/** @type {Map<string, Connection>} The one that was entered last is last. */
const connections = new Map();
/** @type {Connection | undefined} */
let onShow;
/** @type {{ to: Connection, call: string, clock: Clock, shown: AbortController } | undefined} */
let summons;
const visited = saved.visits.get().rooms;

/** @param {string} id */
function connectionTo(id) {
  let connection = connections.get(id);
  if (!connection) {
    const made = new Connection(id);
    /** @type {Room | undefined} */
    let before;
    made.addEventListener("change", () => {
      const [{ room }, known] = [made, before];
      before = room;
      if (room) tellNews(made, room, known);
      review();
    });
    connection = made;
  }
  connection.sitDown();
  connections.delete(id);
  connections.set(id, connection);
  return connection;
}

/**
 * The connection for a screen that shows a room until `signal` is aborted.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export function enter(id, signal) {
  const connection = connectionTo(id);
  onShow = connection;
  // A note with a link to a room has done its work.
  byId("toasts").querySelector("p:has(a)")?.remove();
  signal.addEventListener("abort", () => {
    onShow = undefined;
    review();
  });
  review();
  return connection;
}

/** Goes back into the rooms that this tab was in before it was reloaded. */
export function resumeVisits() {
  for (const id of visited) if (!connections.has(id)) connectionTo(id);
}

/**
 * @param {Connection} connection
 * @param {Room} room
 * @param {Room | undefined} before
 */
function tellNews(connection, room, before) {
  const [{ id }, { you, rematch }, result] = [connection, room, describeResult(room)];
  const isAway = connection !== onShow;
  const look = (/** @type {string} */ to) => (isAway ? linkTo(to, t.online.look) : undefined);
  const assistance = you && before && describeAssistance(room, before.game.moves.length);
  if (assistance) toast(assistance, look(id));
  const offer = describeOffer(room);
  if (isAway && before && room.declined && offer && offer !== describeOffer(before)) toast(offer);
  if (you && result && !before?.game.now.ending) {
    // One that was over before may be on the analysis board, or have been worked on there.
    const kept = reviewOf(id, playedIn(room));
    if (saved.study.get()?.id !== kept.item.id) shelve(kept);
    if (isAway && before) toast(result.join(". "), look(id));
  }
  if (rematch && !before?.rematch) {
    const token = tokenFor(id);
    if (you && token) keepSeat(rematch, token);
    toast(t.online.rematchBegun, look(rematch));
    connectionTo(rematch);
  }
}

function review() {
  const latest = [...connections.values()].at(-1);
  for (const connection of connections.values()) {
    const { id, room, isGone } = connection;
    const plays = tokenFor(id) && !room?.game.now.ending;
    const mayGoOn = !isGone && !room?.rematch && (plays || connection === latest);
    if (connection === onShow || mayGoOn) continue;
    connection.close();
    connections.delete(id);
  }
  saved.visits.set({ rooms: [...connections.keys()] });
  const due = [...connections.values()].filter(callOf);
  document.title = (due.length > 0 ? "● " : "") + document.title.replace("● ", "");
  summon(due.find((each) => each !== onShow));
}

/** @param {Connection} connection Gives what the player is wanted for, if anything. */
function callOf({ room }) {
  if (!room?.you || !room.white || !room.black) return undefined;
  const [rival, { turn, ending }] = [other(room.you), room.game.now];
  if ((room.rematch_offer ?? room.draw_offer) === rival) return describeOffer(room);
  return !ending && turn === room.you ? t.online.summons(nameOf(room, rival)) : undefined;
}

/**
 * @param {string} id
 * @param {string} label
 */
function linkTo(id, label) {
  return h("a", { class: "button primary", href: `#/room/${id}` }, label);
}

/** @param {Connection | undefined} to */
function summon(to) {
  const call = to && callOf(to);
  if (summons?.to !== to || summons?.call !== call) {
    summons?.shown.abort();
    summons = undefined;
    fill(byId("summons"));
  }
  if (!to || !call) return;
  if (!summons) {
    const shown = new AbortController();
    summons = { to, call, clock: new Clock(shown.signal), shown };
    fill(byId("summons"), note(call, summons.clock.element, linkTo(to.id, t.online.goBack)));
    playSound("mill");
  }
  const isOurs = to.deadline !== null && to.room?.you === to.room?.game.now.turn;
  summons.clock.element.hidden = !isOurs;
  if (isOurs) summons.clock.set(to.deadline ?? 0, true);
}
