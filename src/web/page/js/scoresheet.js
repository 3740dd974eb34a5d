// The moves of a game in play. Stepping through them shows earlier positions, and changes nothing.

/** @import { TableView, Table } from "./board/table.js" */
/** @import { GameState } from "./types.js" */
import { api } from "./api.js";
import { button } from "./controls.js";
import { MoveList } from "./move-list.js";
import { t } from "./words.js";

/** @typedef {{ view: TableView, game: GameState, start?: string, assisted?: number[] }} Live */

export class Scoresheet {
  #moves = new MoveList(
    (at) => this.#go(at),
    (plies) => this.#step(plies),
  );
  #back = button(t.moves.backToGame, () => this.#go(Infinity), {
    icon: "last",
    iconOnly: true,
    primary: true,
  });
  element = this.#moves.element;
  shortcuts = { ",": () => this.#step(-1), ".": () => this.#step(1) };
  /** @type {Live | undefined} */
  #live;
  /** @type {number | null} The number of plies asked for, unless it is all of them. */
  #wanted = null;
  #table;
  #task;
  #onLook;

  /**
   * @param {Table} table
   * @param {AbortSignal} signal
   * @param {() => void} [onLook] Told when the board leaves the game, and when it is back.
   */
  constructor(table, signal, onLook) {
    this.#table = table;
    this.#task = table.task(signal);
    this.#onLook = onLook;
  }

  get isLookingBack() {
    return this.#wanted !== null;
  }

  /**
   * Any move, and the end of the game, brings the board back to the present.
   * @param {Live} live
   */
  show(live) {
    /** @param {Live} [each] */
    const stage = (each) => JSON.stringify([each?.game.moves, each?.game.now.ending]);
    const isNews = stage(live) !== stage(this.#live);
    this.#live = live;
    if (isNews || !this.isLookingBack) this.#go(Infinity);
  }

  /** @param {number} plies */
  #step(plies) {
    this.#go((this.#wanted ?? this.#live?.game.moves.length ?? 0) + plies);
  }

  /** @param {number} wanted */
  #go(wanted) {
    if (!this.#live) return;
    const { view, game, start, assisted = [] } = this.#live;
    const at = Math.max(0, Math.min(wanted, game.moves.length));
    const plies = game.moves.map((move, i) => ({ move, assisted: assisted.includes(i + 1) }));
    /** @param {TableView} shown */
    const show = (shown) => {
      this.#table.show(shown);
      this.#moves.show(plies, at, game.first_to_move === "black");
    };
    const wasLookingBack = this.isLookingBack;
    this.#wanted = at < game.moves.length ? at : null;
    if (wasLookingBack !== this.isLookingBack) this.#onLook?.();
    if (this.#wanted === null) {
      this.#task.cancel();
      show(view);
      if (wasLookingBack) this.#table.tell({});
      return;
    }
    this.#task.run(async (signal) => {
      const earlier = { rules: game.rules, start, moves: game.moves.slice(0, at) };
      const { now: position, last } = await api.game(earlier, signal);
      /** @type {[string, string]} */
      const status = [t.moves.lookingBack, t.moves.after(at, game.moves.length)];
      const beside = [...(view.beside ?? []), this.#back];
      show({ ...view, position, last, movable: false, status, sequel: undefined, beside });
      this.#table.tell({ moved: true });
    });
  }
}
