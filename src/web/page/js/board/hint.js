// The Hint button. It knows of a mill that has just been closed, and a second press cancels it.

/** @import { Move } from "../types.js" */
/** @import { Table } from "./table.js" */
import { button, showBusy } from "../controls.js";
import { announce } from "../messages.js";
import { Task } from "../task.js";
import { describeProgress, t } from "../words.js";
import { capturesOf } from "./draft.js";

/** @typedef {(begun: string | undefined, signal: AbortSignal) => Promise<{ move: Move, why: string }>} Adviser */

export class Hint {
  element = button(t.hint.name, () => this.#press(), { icon: "hint" });
  #table;
  #adviser;
  #task;

  /**
   * @param {Table} table
   * @param {AbortSignal} signal
   * @param {Adviser} adviser
   */
  constructor(table, signal, adviser) {
    this.#table = table;
    this.#adviser = adviser;
    this.#task = new Task(signal, (progress) => {
      showBusy(this.element, progress);
      if (!progress) return;
      const trouble = "error" in progress && describeProgress(progress);
      table.status.advise(trouble ? trouble.join(" ") : t.hint.looking);
    });
  }

  cancel() {
    if (!this.#task.isBusy) return;
    this.#task.cancel();
    this.#table.status.advise(this.#table.board.begun ? t.board.take : null);
  }

  #press() {
    const { board, status } = this.#table;
    if (this.#task.isBusy) return this.cancel();
    if (board.frozen) return;
    const { begun } = board;
    if (!begun) board.cancel();
    this.#task.run(async (signal) => {
      const { move, why } = await this.#adviser(begun, signal);
      const victims = capturesOf(move).filter((man) => !begun?.includes(`x${man}`));
      const rest = begun ? { ...move, from: null, to: null, move: `x${victims.join("x")}` } : move;
      const advice = `${t.hint.deed(rest)} ${why}`;
      board.showHint(rest);
      status.advise(advice);
      announce(advice);
    });
  }
}
