// What a panel asks for once the board has its plain values. Nothing waits for it.

import { h, pause } from "../dom.js";
import { taskShownIn } from "../notice.js";

/** Whoever steps quickly through a game asks for nothing on the way. */
const LULL_MILLISECONDS = 150;
const ANSWERS_KEPT = 200;

/** @template T */
export class Lookup {
  /** Says that the answer is slow, or why there is none. */
  notice = h("div", { class: "aside", role: "status" });
  /** @type {Map<string, T>} The oldest first. */
  #answers = new Map();
  /** @type {string | undefined} */
  #wanted;
  #task;
  #onAnswer;

  /**
   * @param {AbortSignal} signal
   * @param {() => void} onAnswer Called when `get` has an answer that it lacked.
   */
  constructor(signal, onAnswer) {
    this.#task = taskShownIn(signal, this.notice);
    this.#onAnswer = onAnswer;
  }

  /**
   * The answer, if it has come. Otherwise it is asked for, in place of any other.
   * @param {unknown[]} question All that the answer depends on.
   * @param {(signal: AbortSignal) => Promise<T>} ask
   */
  get(question, ask) {
    const key = JSON.stringify(question);
    if (this.#answers.has(key)) this.cancel();
    else if (key !== this.#wanted) {
      this.#wanted = key;
      this.#task.run(async (signal) => {
        await pause(LULL_MILLISECONDS);
        signal.throwIfAborted();
        this.#answers.set(key, await ask(signal));
        const [oldest] = this.#answers.keys();
        if (this.#answers.size > ANSWERS_KEPT) this.#answers.delete(oldest);
        this.#onAnswer();
      });
    }
    return this.#answers.get(key);
  }

  cancel() {
    this.#wanted = undefined;
    this.#task.cancel();
  }
}
