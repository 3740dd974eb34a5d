// A room with an empty seat: the link for whoever has opened it, and the terms for whoever is asked.

/** @import { Room, Status } from "../types.js" */
/** @import { Connection } from "./connection.js" */
import { api, hasCode } from "../api.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { copyLink, linkField, linkTo } from "../links.js";
import { toast } from "../messages.js";
import { newNotice, sayProgress } from "../notice.js";
import { randomId } from "../saved/state.js";
import { explain, t } from "../words.js";
import { nameField, patientForm, reachNotice, readName } from "./lobby.js";
import { keepSeat, tokenFor } from "./seats.js";
import { nameOf, termsList } from "./terms.js";

/**
 * The token is made and kept first, so a seat is not lost with the answer that grants it.
 * @param {Connection} connection
 * @param {string} name
 * @param {AbortSignal} signal
 */
async function sitDown(connection, name, signal) {
  const token = tokenFor(connection.id) ?? randomId();
  keepSeat(connection.id, token);
  await api.join(connection.id, { name, token }, signal).catch((error) => {
    if (!hasCode(error, "room_full")) throw error;
    toast(explain(error).line);
  });
  connection.reconnect();
}

export class Invitation {
  #trouble = newNotice();

  /**
   * @param {Status} status
   * @param {Connection} connection
   * @param {Room} room
   * @param {AbortSignal} signal
   */
  constructor(status, connection, room, signal) {
    const terms = termsList(room, status.ply_seconds);
    const link = linkTo(status, `#/room/${connection.id}`);
    const copy = button(t.link.copy, () => copyLink(link), { icon: "link", primary: true });
    const own = h(
      "details",
      {},
      h("summary", {}, t.online.otherDevice),
      linkField(`${link}?seat=${tokenFor(connection.id)}`, t.online.ownLink),
    );
    /** @type {(answers: FormData, signal: AbortSignal) => Promise<void>} */
    const join = (answers, signal) => sitDown(connection, readName(answers), signal);
    const parts = room.you
      ? [
          h("h2", {}, t.online.waiting),
          h("div", { class: "card" }, h("p", {}, t.online.sendLink), linkField(link), copy),
          h("div", { class: "card" }, terms, own),
          reachNotice(status),
        ]
      : [
          h("h2", {}, t.online.invites(nameOf(room, room.white ? "white" : "black"))),
          patientForm(t.online.join, [terms, nameField()], join, signal),
        ];
    this.element = h("div", { class: "sheet narrow invitation" }, this.#trouble, ...parts);
  }

  /** @param {Connection} connection */
  show({ progress }) {
    sayProgress(this.#trouble, progress);
  }
}
