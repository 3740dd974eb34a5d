// A game with a friend. The server referees; this screen shows what it says and sends it moves.

/** @import { Move, Room, Side, Status } from "../types.js" */
import { reviewGame } from "../analyse/handover.js";
import { api } from "../api.js";
import { listenToKeys } from "../board/keys.js";
import { Table } from "../board/table.js";
import { button, card, confirmResignation, copyLink, linkField, linkTo } from "../controls.js";
import { announce, fill, h, messageOf, toast } from "../dom.js";
import { MoveList } from "../move-list.js";
import { capital, colourOf, describeTask, other } from "../words.js";
import { Clock } from "./clock.js";
import { stayConnected } from "./connection.js";
import { nameField, reachNotice, readName } from "./lobby.js";
import { keepSeat, tokenFor } from "./seats.js";

export class RoomScreen {
  #table = new Table((move) => this.#send(move));
  #moves = new MoveList();
  #notice = h("p", { class: "notice", role: "status" });
  #resign = button("Resign", () => confirmResignation(() => this.#giveUp()), { icon: "flag" });
  #review = button("Review game", () => this.#openReview(), { icon: "chart", primary: true });
  #again = h("a", { class: "button", href: "#/online" }, "New game");
  #line = new AbortController();
  #sending = false;
  /** @type {Room | undefined} */
  #room;
  #id;
  #clock;
  #invite;
  #join;

  /**
   * @param {Status} status
   * @param {AbortSignal} signal
   * @param {string} id
   */
  constructor(status, signal, id) {
    this.#id = id;
    this.#clock = new Clock(signal);
    const link = linkTo(status, `#/room/${id}`);
    const copy = button("Copy link", () => copyLink(link), { icon: "link", primary: true });
    this.#invite = card("Invite your friend", linkField(link), copy, reachNotice(status));
    const sit = h("button", { class: "button primary" }, "Take the seat");
    const form = h("form", { onsubmit: (event) => this.#sitDown(event) }, nameField(), sit);
    this.#join = card("You are invited", form);
    const actions = [this.#review, this.#again, this.#resign];
    for (const each of [this.#invite, this.#join, ...actions]) each.hidden = true;
    this.#invite.classList.add("urgent");
    this.#join.classList.add("urgent");
    this.element = this.#table.screenWith(
      ...[this.#notice, this.#invite, this.#join],
      h("div", { class: "actions" }, ...actions),
      card("Moves", this.#moves.element),
    );
    listenToKeys(this.#table.board, {}, signal);
    signal.addEventListener("abort", () => this.#line.abort());
    this.#connect();
  }

  #connect() {
    this.#line.abort();
    this.#line = new AbortController();
    const listener = {
      onRoom: (/** @type {Room} */ room) => this.#receive(room),
      onLost: () => fill(this.#notice, "The connection is lost. Trying again…"),
      onGone: () => this.#showGone(),
    };
    void stayConnected(this.#id, tokenFor(this.#id), listener, this.#line.signal);
  }

  /** @param {SubmitEvent} event */
  async #sitDown(event) {
    event.preventDefault();
    const name = readName(new FormData(/** @type {HTMLFormElement} */ (event.target)));
    try {
      keepSeat(this.#id, (await api.join(this.#id, name)).token);
      this.#connect();
    } catch (error) {
      toast(messageOf(error));
    }
  }

  /** @param {Move} move */
  async #send({ move }) {
    const ply = (this.#room?.game.moves.length ?? 0) + 1;
    this.#sending = true;
    try {
      this.#receive(await api.move(this.#id, tokenFor(this.#id), { ply, move }));
    } catch (error) {
      toast(messageOf(error));
    }
    this.#sending = false;
    if (this.#room) this.#show(this.#room);
  }

  #giveUp() {
    api.resign(this.#id, tokenFor(this.#id)).catch((error) => toast(messageOf(error)));
  }

  #openReview() {
    if (!this.#room) return;
    const { game, white, black, dark_starts } = this.#room;
    const { rules, moves, resigned } = game;
    const players = [white?.name || "White", black?.name || "Black"];
    void reviewGame({ rules, moves, resigned }, players, dark_starts);
  }

  /** @param {Room} room */
  #receive(room) {
    const before = this.#room;
    const plies = room.game.moves.length;
    const known = before?.game.moves.length ?? plies;
    // The answer to a move and the socket's news can overtake each other.
    if (plies < known) return;
    this.#room = room;
    fill(this.#notice);
    if (this.#sending && plies === known) return;
    this.#show(room);

    const assisted = plies > known && room.assisted.includes(plies);
    const by = `The assistant, for ${this.#name(other(room.game.now.turn))},`;
    /** @param {Room | undefined} each */
    const stage = (each) =>
      `${each?.you} ${!each?.white} ${!each?.black} ${!each?.game.now.ending}`;
    if (plies > known || stage(before) !== stage(room)) {
      this.#table.tell({ moved: plies > known, by: assisted ? by : undefined });
    }
    if (assisted && room.you === other(room.game.now.turn)) {
      toast(`The assistant played ${room.game.last?.move} for you.`);
    }
    const rival = room.you && other(room.you);
    if (rival && before?.[rival] && before[rival].connected !== room[rival]?.connected) {
      announce(`${this.#name(rival)} is ${room[rival]?.connected ? "here" : "away"}.`);
    }
  }

  /** @param {Side} side */
  #name(side) {
    return this.#room?.[side]?.name || capital(colourOf(side, !!this.#room?.dark_starts));
  }

  /** @param {Room} room */
  #show(room) {
    const { you, clock_ms, assisted } = room;
    const { now, rules, last, moves } = room.game;
    const waiting = !room.white || !room.black;
    const ourTurn = !waiting && you === now.turn;
    if (clock_ms !== null) this.#clock.set(clock_ms, ourTurn);
    /** @param {Side} side */
    const player = (side) => {
      if (!room[side]) return { name: "Empty seat" };
      const clock = clock_ms !== null && side === now.turn ? this.#clock.element : null;
      const away = !room[side].connected && !now.ending;
      return { name: this.#name(side), note: side === you ? "you" : away ? "away" : "", clock };
    };
    this.#table.show({
      position: now,
      rules,
      last,
      waiting,
      darkStarts: room.dark_starts,
      movable: ourTurn,
      viewer: you,
      players: { white: player("white"), black: player("black") },
      status: this.#describe(room),
    });
    this.#invite.hidden = !waiting || !you;
    this.#join.hidden = !waiting || !!you;
    this.#resign.hidden = waiting || !you || !!now.ending;
    this.#review.hidden = this.#again.hidden = !now.ending;
    const tag = () => h("em", { class: "tag" }, "assistant");
    if (this.#moves.element.dataset.plies === String(moves.length)) return;
    this.#moves.element.dataset.plies = String(moves.length);
    this.#moves.show(
      moves.map((move, i) => h("span", {}, move, assisted.includes(i + 1) && tag())),
    );
  }

  /**
   * @param {Room} room
   * @returns {[string, string]}
   */
  #describe({ you, white, black, game: { now } }) {
    if (!white || !black) {
      if (you) return ["Waiting for your friend", "The game starts when they take the seat."];
      return [`${this.#name(white ? "white" : "black")} is waiting`, "Take the seat to start."];
    }
    if (you === now.turn) return ["Your turn", describeTask(now)];
    const away = !{ white, black }[now.turn].connected;
    const detail = away ? "They are away, so the assistant will play." : "Their clock is running.";
    return [`${this.#name(now.turn)} to play`, you ? detail : "You are watching."];
  }

  #showGone() {
    this.element.className = "sheet narrow";
    fill(
      this.element,
      h("h2", {}, "This game is not here"),
      h("p", { class: "lead" }, "The link is incomplete, or the game was left idle and expired."),
      h("a", { class: "button primary", href: "#/online" }, "Start a new one"),
    );
  }
}
