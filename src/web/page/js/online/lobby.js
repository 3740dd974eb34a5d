// The form that opens a room for a game with a friend, and the rooms that the player has a seat in.

/** @import { Room, Side, Status } from "../types.js" */
import { api, hasCode } from "../api.js";
import { choice, field } from "../controls.js";
import { fill, goTo, h } from "../dom.js";
import { gameFields } from "../game-fields.js";
import { linkTo } from "../links.js";
import { explainRefusals, newNotice, say, taskShownIn } from "../notice.js";
import { saved } from "../saved/state.js";
import { readSettings, settingsFields } from "../settings.js";
import { colourOf, other } from "../sides.js";
import { describeGame, t } from "../words.js";
import { describeResult } from "./news.js";
import { forgetSeat, keepSeat, tokenFor } from "./seats.js";
import { nameOf } from "./terms.js";

export function nameField() {
  const attributes = { name: "name", maxlength: 30, autocomplete: "nickname" };
  return field(t.online.name, h("input", { ...attributes, value: saved.player.get().name }));
}

/**
 * The name in a form that has a `nameField`, which is remembered for next time.
 * @param {FormData} form
 */
export function readName(form) {
  const name = String(form.get("name")).trim();
  saved.player.set({ name });
  return name;
}

/**
 * What it takes for a friend to get here, if a link from this page would not do.
 * @param {Status} status
 */
export function reachNotice({ public_url }) {
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);
  return isLocal && !public_url ? say(newNotice(), t.online.reach) : null;
}

/**
 * A form whose button asks the server once, however often it is pressed.
 * @param {string} label
 * @param {(HTMLElement | null)[]} fields
 * @param {(answers: FormData, signal: AbortSignal) => Promise<unknown>} send
 * @param {AbortSignal} signal
 */
export function patientForm(label, fields, send, signal) {
  const notice = newNotice("alert");
  const submit = h("button", { class: "button primary" }, label);
  const task = taskShownIn(signal, notice, submit);
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (!task.isBusy) task.run((signal) => send(new FormData(form), signal));
  };
  /** @type {HTMLFormElement} */
  const form = h("form", { class: "card", onsubmit }, ...fields, h("footer", {}, notice, submit));
  explainRefusals(form, notice);
  return form;
}

export class LobbyScreen {
  /**
   * @param {Status} status
   * @param {AbortSignal} signal
   */
  constructor(status, signal) {
    const fields = [
      nameField(),
      choice(t.youPlay, "colour", { ...t.sides, random: t.online.either }, "random"),
      gameFields(status.rules),
      ...settingsFields(status.rules, false),
    ];
    const form = patientForm(
      t.online.create,
      fields,
      (answers, signal) => openRoom(answers, status, signal),
      signal,
    );
    const rooms = h("ul", { class: "rows", "aria-label": t.online.yourGames });
    const trouble = newNotice();
    const lead = h(
      "p",
      { class: "lead" },
      `${t.online.lead} ${t.online.clock(status.ply_seconds)}`,
    );
    const parts = [h("h2", {}, t.online.title), rooms, trouble, lead, form, reachNotice(status)];
    this.element = h("div", { class: "sheet narrow" }, ...parts);
    taskShownIn(signal, trouble).run(async (signal) => fill(rooms, ...(await roomRows(signal))));
  }
}

/**
 * @param {FormData} form
 * @param {Status} status
 * @param {AbortSignal} signal
 */
async function openRoom(form, status, signal) {
  const { rules, darkStarts } = readSettings(form);
  const colour = /** @type {Side | "random"} */ (form.get("colour"));
  const side = colour === "random" ? null : colourOf(colour, darkStarts);
  const { room, token } = await api.openRoom(
    { rules, side, dark_starts: darkStarts, name: readName(form) },
    signal,
  );
  keepSeat(room, token);
  goTo(`#/room/${room}`);
  // Each origin has storage of its own, so the seat is taken to the one that the link leads to.
  const own = new URL(linkTo(status, `#/room/${room}?seat=${token}`));
  if (own.origin !== location.origin) location.assign(own);
}

/**
 * The games that go on come first, and of those the latest. A rematch stands for the game before it.
 * @param {AbortSignal} signal
 */
async function roomRows(signal) {
  /** @type {(id: string, token: string) => Promise<{ id: string, room: Room, you: Side }[]>} */
  const look = async (id, token) => {
    const room = await api.room(id, token, signal).catch((error) => {
      if (!hasCode(error, "no_such_room")) throw error;
      forgetSeat(id);
    });
    if (!room?.you) return [];
    if (!room.rematch) return [{ id, room, you: room.you }];
    if (tokenFor(room.rematch)) return [];
    keepSeat(room.rematch, token);
    return look(room.rematch, token);
  };
  const asked = Object.entries(saved.seats.get()).map(([id, token]) => look(id, token));
  const rooms = (await Promise.all(asked)).flat().reverse();
  rooms.sort((a, b) => Number(!!a.room.game.now.ending) - Number(!!b.room.game.now.ending));
  return rooms.map(({ id, room, you }) => {
    const title = room[other(you)] ? t.against(t.you, nameOf(room, other(you))) : t.online.waiting;
    const about = [describeGame(room.game.rules), describeStage(room)].filter(Boolean).join(" · ");
    return h("li", {}, h("a", { href: `#/room/${id}` }, h("b", {}, title), h("small", {}, about)));
  });
}

/** @param {Room} room */
function describeStage(room) {
  const { you, white, black, game } = room;
  if (game.now.ending) return describeResult(room)?.[0];
  if (!white || !black) return "";
  return you === game.now.turn ? t.yourTurn : t.toPlay(nameOf(room, game.now.turn));
}
