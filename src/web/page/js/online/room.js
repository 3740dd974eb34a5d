// The screen of a room: its invitation, then its game, or the news that it is gone. Once there is a
// rematch, it makes way for that.

/** @import { Status } from "../types.js" */
import { fill, h } from "../dom.js";
import { toast } from "../messages.js";
import { newNotice, taskShownIn } from "../notice.js";
import { saved } from "../saved/state.js";
import { t } from "../words.js";
import { OnlineGame } from "./game.js";
import { Invitation } from "./invitation.js";
import { enter } from "./presence.js";
import { claimSeat } from "./seats.js";

function absence() {
  const again = h("a", { class: "button primary", href: "#/online" }, t.online.another);
  const parts = [h("h2", {}, t.online.gone), h("p", { class: "lead" }, t.online.whyGone), again];
  return { element: h("div", { class: "sheet narrow" }, ...parts), show() {} };
}

export class RoomScreen {
  element = h("div", { class: "stage" });

  /**
   * @param {Status} status
   * @param {AbortSignal} signal
   * @param {string} id
   * @param {URLSearchParams} params A player's own link has the token as `seat`.
   */
  constructor(status, signal, id, params) {
    const seat = params.get("seat");
    if (!seat) {
      this.#enter(status, signal, id);
      return;
    }
    const notice = newNotice();
    fill(this.element, h("div", { class: "sheet narrow" }, notice));
    taskShownIn(signal, notice).run(async (asking) => {
      if (!(await claimSeat(id, seat, asking))) toast(t.online.badSeat);
      history.replaceState(null, "", `#/room/${id}`);
      this.#enter(status, signal, id);
    });
  }

  /**
   * @param {Status} status
   * @param {AbortSignal} signal
   * @param {string} id
   */
  #enter(status, signal, id) {
    const connection = enter(id, signal);
    const game = new OnlineGame(connection, signal);
    /** @type {Invitation | OnlineGame | ReturnType<typeof absence>} */
    let view = game;
    let stage = "";
    const show = () => {
      const { room, isGone } = connection;
      if (room?.rematch) return location.replace(`#/room/${room.rematch}`);
      const isOpen = room && !(room.white && room.black);
      // A finished game stays on show when its room expires.
      const now =
        isGone && !room?.game.now.ending ? "gone" : isOpen ? `open to ${room.you}` : "game";
      if (now !== stage) {
        view =
          now === "gone"
            ? absence()
            : isOpen
              ? new Invitation(status, connection, room, signal)
              : game;
        stage = now;
        fill(this.element, view.element);
      }
      view.show(connection);
    };
    connection.addEventListener("change", show, { signal });
    // Another tab may take the seat.
    saved.seats.watch(() => connection.sitDown(), signal);
    queueMicrotask(show);
  }
}
