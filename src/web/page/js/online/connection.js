// The socket over which a room's news arrives. It reconnects until it is closed, and sends `change`
// whenever it has anything new to say.

/** @import { TaskProgress } from "../task.js" */
/** @import { Room } from "../types.js" */
import { ApiError, api, hasCode } from "../api.js";
import { backOff, childOf } from "../signals.js";
import { tokenFor } from "./seats.js";

/** The server sends the room at least every five seconds, so a longer silence is a dead line. */
const SILENCE_MILLISECONDS = 7000;
const USUAL_MILLISECONDS = 1000;

export class Connection extends EventTarget {
  /** @type {Room | undefined} */
  room;
  /** @type {number | null} When the ply's time runs out, by `performance.now()`. */
  deadline = null;
  /** @type {TaskProgress} */
  progress = { kind: "busy" };
  isGone = false;
  /** A tab that nobody is looking at only watches, so that no game starts without its player. */
  #isShy = document.hidden;
  /** @type {{ token?: string } | undefined} What the open socket has said. */
  #hello;
  #lifetime = new AbortController();
  #attempts = new AbortController();

  /** @param {string} id */
  constructor(id) {
    super();
    this.id = id;
    const { signal } = this.#lifetime;
    const onVisibility = () => {
      const isShy = document.hidden && !(this.room?.white && this.room.black);
      if (isShy === this.#isShy) return;
      this.#isShy = isShy;
      this.reconnect();
    };
    document.addEventListener("visibilitychange", onVisibility, { signal });
    addEventListener("offline", () => this.reconnect(), { signal });
    setTimeout(
      () => this.progress?.kind === "busy" && this.#report({ kind: "waiting" }),
      USUAL_MILLISECONDS,
    );
    this.reconnect();
  }

  close() {
    this.#lifetime.abort();
  }

  /** Comes back as a player, if this browser has got a seat since it said hello. */
  sitDown() {
    if (this.#hello && this.#hello.token !== this.#token) this.reconnect();
  }

  get #token() {
    return this.#isShy ? undefined : tokenFor(this.id);
  }

  reconnect() {
    this.#hello = undefined;
    this.#attempts.abort();
    this.#attempts = childOf(this.#lifetime.signal);
    void this.#persist(this.#attempts.signal);
  }

  /**
   * Takes the room as the socket or the answer to a request has it. Those can overtake each other.
   * @param {Room} room
   */
  receive(room) {
    /** @param {Room} [each] */
    const age = (each) => (each ? 2 * each.game.moves.length + Number(!!each.game.now.ending) : -1);
    if (age(room) < age(this.room)) return;
    // Every message is late by some time, so the earliest deadline of a ply is the truest.
    const known = age(room) === age(this.room) ? this.deadline : null;
    this.deadline =
      room.clock_ms === null
        ? null
        : Math.min(performance.now() + room.clock_ms, known ?? Infinity);
    const rematch = room.rematch ?? this.room?.rematch ?? null;
    this.room = { ...room, rematch, you: room.you ?? this.room?.you ?? null };
    this.dispatchEvent(new Event("change"));
  }

  /** @param {TaskProgress} progress */
  #report(progress) {
    this.progress = progress;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {AbortSignal} signal */
  async #persist(signal) {
    let mayOpen = true;
    for (let failures = 0; !signal.aborted; failures++) {
      if (mayOpen && (await this.#listen(signal))) failures = 0;
      if (signal.aborted) return;
      const error = new ApiError({ code: "disconnected", error: "" });
      this.#report({ kind: "retrying", error, retry: () => this.reconnect() });
      await backOff(failures);
      // A browser does not say why a socket was refused, but the API does. Each refusal also makes
      // Firefox hold back the next socket for longer, so none is opened until the server answers.
      const refusal = await api
        .room(this.id, undefined, signal)
        .catch((/** @type {unknown} */ cause) => cause);
      this.isGone = hasCode(refusal, "no_such_room");
      if (this.isGone) return this.#report(null);
      mayOpen = !(refusal instanceof Error);
    }
  }

  /**
   * Listens on one socket until it ends, and says whether anything came.
   * @param {AbortSignal} signal
   * @returns {Promise<boolean>}
   */
  #listen(signal) {
    const socket = api.socket(this.id);
    return new Promise((resolve) => {
      let heard = false;
      let silence = setTimeout(end, SILENCE_MILLISECONDS);
      function end() {
        clearTimeout(silence);
        signal.removeEventListener("abort", end);
        socket.onmessage = socket.onclose = null;
        socket.close();
        resolve(heard);
      }
      signal.addEventListener("abort", end);
      socket.onclose = end;
      socket.onopen = () => {
        this.#hello = { token: this.#token };
        socket.send(JSON.stringify(this.#hello));
      };
      socket.onmessage = ({ data }) => {
        // The server's clock may have stopped while the line was down.
        if (!heard) this.deadline = null;
        heard = true;
        clearTimeout(silence);
        silence = setTimeout(end, SILENCE_MILLISECONDS);
        this.progress = null;
        this.receive(JSON.parse(data));
      };
    });
  }
}
