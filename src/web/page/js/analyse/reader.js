// What the analysis board asks of the tables. On a site those are on a host, which may be slow or down,
// so the board is drawn without them. The values and the review follow, and are asked for until they come.

/** @import { Source } from "../saved/state.js" */
/** @import { TaskProgress } from "../task.js" */
/** @import { Analysis } from "../types.js" */
/** @import { Line } from "./line.js" */
/** @import { Shown } from "./panels.js" */
/** @import { Reading } from "./source.js" */
import { api, requireTables } from "../api.js";
import { newNotice, sayProgress } from "../notice.js";
import { site } from "../site/settings.js";
import { Task } from "../task.js";
import { readRecord } from "./source.js";

/** Values that come as soon as this are drawn with their position, so that nothing flickers. */
const PATIENCE_MILLISECONDS = 200;

export class Reader {
  /** Says what is awaited, or why it does not come. */
  notice = newNotice();
  /** @type {{ review: TaskProgress, values: TaskProgress }} */
  #progress = { review: null, values: null };
  /** @type {string | undefined} The source whose review is awaited. */
  #awaited;
  #values;
  #review;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    /** @param {"review" | "values"} name */
    const task = (name) =>
      new Task(signal, (progress) => {
        this.#progress[name] = progress;
        const { review, values } = this.#progress;
        sayProgress(this.notice, review ?? values);
        this.notice.toggleAttribute(
          "data-reading",
          [review, values].some((it) => it && !("error" in it)),
        );
      });
    this.#values = task("values");
    this.#review = task("review");
  }

  /**
   * The position of a line, with its values if those come soon.
   * @param {Line} line
   * @param {(analysis: Analysis) => void} onLate Gets them otherwise.
   * @param {AbortSignal} signal
   * @returns {Promise<Shown["analysis"]>}
   */
  async position({ position, study: { rules } }, onLate, signal) {
    this.#values.cancel();
    const first = await api.position(position, rules, signal, true);
    if (!site) return first;
    const bare = { ...first, problem: null, isPending: true };
    const soonest = await new Promise((resolve) => {
      /** @param {Analysis} analysis */
      let take = (analysis) => {
        take = onLate;
        resolve(analysis);
      };
      setTimeout(() => take === onLate || take(bare), PATIENCE_MILLISECONDS);
      this.#values.run(async (signal) => {
        const analysis = await api.position(position, rules, signal);
        requireTables(analysis);
        take(analysis);
      });
    });
    signal.throwIfAborted();
    return soonest;
  }

  /**
   * Asks for the review of a source, unless that is under way. Without one, it stops asking.
   * @param {Source | null} source
   * @param {(record: Reading) => void} onReview
   */
  review(source, onReview) {
    const key = source ? JSON.stringify(source) : undefined;
    if (key === this.#awaited) return;
    this.#awaited = key;
    if (!source) return this.#review.cancel();
    this.#review.run(async (signal) => {
      const record = await readRecord(source, signal);
      requireTables(record);
      this.#awaited = undefined;
      onReview(record);
    });
  }
}
