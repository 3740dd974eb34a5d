// A game with a friend. The server referees; this shows what it says and sends it what the player does.

/** @import { RoomAction, Room, Side } from "../types.js" */
/** @import { Connection } from "./connection.js" */
import { reviewOf } from "../analyse/source.js";
import { api, hasCode } from "../api.js";
import { listenToKeys } from "../board/keys.js";
import { Table } from "../board/table.js";
import { button } from "../controls.js";
import { confirmFirst } from "../dialogs.js";
import { goTo, h } from "../dom.js";
import { announce, toast } from "../messages.js";
import { newNotice, say } from "../notice.js";
import { open } from "../recent.js";
import { Scoresheet } from "../scoresheet.js";
import { other } from "../sides.js";
import { PASSING } from "../task.js";
import { describeTask, explain, t } from "../words.js";
import { Clock } from "./clock.js";
import { describeAssistance, describeOffer } from "./news.js";
import { tokenFor } from "./seats.js";
import { nameOf, playedIn } from "./terms.js";

export class OnlineGame {
  #table = new Table(({ move }) =>
    this.#act(["move", { ply: (this.#room?.game.moves.length ?? 0) + 1, move }]),
  );
  #buttons = {
    another: button(t.newGame, () => goTo("#/online"), { icon: "plus" }),
    offer: button(t.online.offerDraw, () => this.#act(["draw", { agree: true }]), {
      icon: "equal",
    }),
    accept: button(t.online.acceptDraw, () => this.#act(["draw", { agree: true }]), {
      icon: "check",
    }),
    withdraw: button(t.online.withdraw, () => this.#refuse(), { icon: "undo" }),
    decline: button(t.online.decline, () => this.#refuse(), { icon: "cross" }),
    resign: button(t.resign.yes, () => confirmFirst(t.resign, () => this.#act(["resign", {}])), {
      icon: "flag",
    }),
    review: button(t.review, () => this.#openReview(), { icon: "chart" }),
    rematch: button(t.rematch, () => this.#act(["rematch", { agree: true }]), {
      icon: "again",
      primary: true,
    }),
  };
  /** @type {Room | undefined} The room as it is shown. */
  #room;
  /** @type {number | undefined} The ply that has been sent, and is on the board already. */
  #sent;
  #notice = newNotice();
  #connection;
  #clock;
  #task;
  #sheet;

  /**
   * @param {Connection} connection
   * @param {AbortSignal} signal
   */
  constructor(connection, signal) {
    this.#connection = connection;
    this.#clock = new Clock(signal);
    this.#task = this.#table.task(signal);
    this.#sheet = new Scoresheet(this.#table, signal);
    const buttons = Object.values(this.#buttons);
    for (const each of buttons) each.hidden = true;
    const parts = this.#table.layOut(buttons, [
      this.#notice,
      this.#sheet.element,
      this.#table.facts,
    ]);
    this.element = h("div", { class: "screen" }, ...parts);
    listenToKeys(this.#table.board, this.#sheet.shortcuts, signal);
  }

  /** @param {RoomAction} action */
  #act(action) {
    const connection = this.#connection;
    const { id } = connection;
    this.#sent = action[0] === "move" ? action[1].ply : undefined;
    this.#task.run(async (signal) => {
      const room = await api.act(id, tokenFor(id), action, signal).catch((error) => {
        if (signal.aborted || hasCode(error, ...PASSING, "internal")) throw error;
        // These mean that the game has moved on, perhaps by this very action. The socket tells how.
        if (!hasCode(error, "not_your_turn", "game_over")) toast(explain(error).line);
      });
      this.#sent = undefined;
      if (room) connection.receive(room);
      else this.show();
    });
  }

  #refuse() {
    this.#act([this.#room?.game.now.ending ? "rematch" : "draw", { agree: false }]);
  }

  #openReview() {
    if (!this.#room) return;
    const { dark_starts } = this.#room;
    open(reviewOf(this.#connection.id, playedIn(this.#room)));
    if (dark_starts) toast(t.analyse.coloursSwapped);
  }

  show() {
    const [{ room, progress, deadline }, before] = [this.#connection, this.#room];
    this.#table.wait(this.#connection, progress);
    if (!room) return;
    if (deadline !== null) this.#clock.set(deadline, room.you === room.game.now.turn);
    if (this.#sent !== undefined) {
      if (room.game.moves.length < this.#sent && !room.game.now.ending) return;
      this.#sent = undefined;
      this.#task.cancel();
    }
    this.#room = room;
    say(this.#notice, describeAssistance(room));
    this.#draw(room, deadline !== null);
    this.#offerButtons(room);
    this.#tellNews(room, before);
  }

  /**
   * @param {Room} room
   * @param {boolean} isTimed
   */
  #draw(room, isTimed) {
    const { you, game, assisted } = room;
    /** @param {Side} side */
    const player = (side) => {
      const away = !room[side]?.connected && !game.now.ending;
      return {
        name: nameOf(room, side),
        note: side === you ? t.online.you : away ? t.online.away : "",
      };
    };
    const mover = nameOf(room, game.now.turn);
    const isHere = !!room[game.now.turn]?.connected;
    const theirs = isTimed
      ? isHere
        ? t.online.thinking
        : t.online.assistantPlays
      : t.online.notStarted;
    this.#sheet.show({
      game,
      assisted,
      view: {
        position: game.now,
        rules: game.rules,
        last: game.last,
        darkStarts: room.dark_starts,
        movable: you === game.now.turn,
        viewer: you,
        players: { white: player("white"), black: player("black") },
        status:
          you === game.now.turn
            ? [t.yourTurn, describeTask(game.now)]
            : [t.toPlay(mover), you ? theirs : t.online.watching],
        sequel: describeOffer(room),
        beside: [isTimed ? this.#clock.element : null],
      },
    });
  }

  /** @param {Room} room */
  #offerButtons({ you, game, draw_offer, rematch_offer }) {
    const isOver = !!game.now.ending;
    const offer = you && (isOver ? rematch_offer : draw_offer);
    const plays = !!you && !isOver;
    const shown = {
      another: !plays,
      offer: plays && !offer,
      accept: plays && !!offer && offer !== you,
      withdraw: !!offer && offer === you,
      decline: !!offer && offer !== you,
      resign: plays,
      review: isOver,
      rematch: !!you && isOver && offer !== you && !this.#connection.isGone,
    };
    for (const [name, each] of Object.entries(this.#buttons)) {
      each.hidden = !shown[/** @type {keyof typeof shown} */ (name)];
    }
  }

  /**
   * @param {Room} room
   * @param {Room | undefined} before
   */
  #tellNews(room, before) {
    const { you, game } = room;
    const moved = game.moves.length > (before?.game.moves.length ?? Infinity);
    const ended = !!game.now.ending && !!before && !before.game.now.ending;
    const assisted = moved && room.assisted.includes(game.moves.length);
    const by = assisted ? t.online.assistantFor(nameOf(room, other(game.now.turn))) : undefined;
    if (moved || ended || you !== before?.you || describeOffer(room) !== describeOffer(before)) {
      this.#table.tell({ moved, ended, by });
    }
    if (!you || !before) return;
    const [rival, isHere] = [nameOf(room, other(you)), !!room[other(you)]?.connected];
    if (isHere !== before[other(you)]?.connected) announce(t.online.presence(rival, isHere));
  }
}
