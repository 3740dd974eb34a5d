// The words that say how things stand. While the server keeps the page waiting, they say that instead.

/** @import { TaskProgress } from "../task.js" */
/** @import { Mood } from "./fanfare.js" */
import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { announce } from "../messages.js";
import { describeProgress, t } from "../words.js";

/**
 * @typedef {object} StatusText
 * @property {[string, string]} words A headline and a line under it.
 * @property {Mood} [mood] For a game that is over.
 * @property {(HTMLElement | null | undefined)[]} [beside] Such as a clock.
 */

const GRAVITY = ["failed", "retrying", "waiting", "busy"];

export class StatusCard {
  #headline = h("h2", {});
  #detail = h("p", { class: "detail" });
  #beside = h("div", { class: "beside" });
  #retry = button(t.net.retry, () => this.#retryNow(), { icon: "again", iconOnly: true });
  element = h("section", { class: "status" }, this.#headline, this.#detail, this.#beside);
  /** @type {StatusText} */
  #standing = { words: ["…", ""] };
  /** @type {string | null} */
  #advice = null;
  /** @type {Map<object, TaskProgress>} */
  #waits = new Map();

  constructor() {
    this.#draw();
  }

  /** The gravest of the waits. */
  get progress() {
    const waits = [...this.#waits.values()].filter((progress) => progress !== null);
    return waits.sort((a, b) => GRAVITY.indexOf(a.kind) - GRAVITY.indexOf(b.kind))[0] ?? null;
  }

  get text() {
    return this.#standing.words.join(". ");
  }

  /** @param {StatusText} standing */
  show(standing) {
    this.#standing = standing;
    this.#draw();
  }

  /** @param {string | null} advice It takes the place of the line under the headline. */
  advise(advice) {
    this.#advice = advice;
    this.#draw();
  }

  /**
   * @param {object} who
   * @param {TaskProgress} progress
   */
  wait(who, progress) {
    const before = this.#headline.textContent;
    this.#waits.set(who, progress);
    this.#draw();
    const words = describeProgress(this.progress);
    if (words && words[0] !== before) announce(words.join(" "));
  }

  #retryNow() {
    for (const progress of this.#waits.values())
      if (progress && "retry" in progress) progress.retry?.();
  }

  #draw() {
    const { progress } = this;
    const { words, mood, beside = [] } = this.#standing;
    const trouble = describeProgress(progress);
    this.#headline.textContent = trouble?.[0] ?? words[0];
    this.#detail.textContent = trouble?.[1] ?? this.#advice ?? words[1];
    this.element.className = `status ${trouble ? progress?.kind : mood ? `over ${mood}` : ""}`;
    const extras = [...beside, progress && "retry" in progress && this.#retry].filter(
      (each) => !!each,
    );
    const { children } = this.#beside;
    if (extras.length !== children.length || extras.some((each, i) => each !== children[i])) {
      fill(this.#beside, ...extras);
    }
  }
}
