// Work that waits on the server. A task tries again while that can help, and says how it stands, so
// that the screen can.

/** @import { Progress } from "merels/service.js" */
import { hasCode, isFetchFault } from "./api.js";
import { backOff, childOf } from "./signals.js";

/**
 * `busy` is too soon to be worth a word, and `retry` tries again at once.
 * @typedef {{ kind: "busy" | "waiting", fetched?: Progress }
 *   | { kind: "retrying" | "failed", error: unknown, retry?: () => void }
 *   | null} TaskProgress
 */

/** The failures that go away by themselves. */
export const PASSING = ["unreachable", "too_slow", "busy", "rate_limited", "no_engine"];
/** A fault of the server's may pass too, but is not waited out for ever. */
const TRIES_AFTER_A_FAULT = 2;
/** The host of a site's tables may be anybody's, so it is asked less often than a server. */
const HOST_MILLISECONDS = 15_000;

export class Task {
  #running = new AbortController();
  #lifetime;
  #tell;
  isBusy = false;

  /**
   * @param {AbortSignal} lifetime
   * @param {(progress: TaskProgress) => void} listener
   */
  constructor(lifetime, listener) {
    this.#lifetime = lifetime;
    /** @param {TaskProgress} progress */
    this.#tell = (progress) => {
      this.isBusy = !!progress && progress.kind !== "failed";
      listener(progress);
    };
  }

  cancel() {
    this.#running.abort();
    this.#tell(null);
  }

  /**
   * Runs `job` in place of any that is under way. It must be safe to repeat.
   * @param {(signal: AbortSignal) => unknown} job
   * @param {number} [usual] The milliseconds after which the wait is worth a word.
   */
  run(job, usual = 1000) {
    this.#running.abort();
    this.#running = childOf(this.#lifetime);
    const { signal } = this.#running;
    if (!signal.aborted) void this.#persist(job, usual, signal);
  }

  /**
   * @param {(signal: AbortSignal) => unknown} job
   * @param {number} usual
   * @param {AbortSignal} signal
   */
  async #persist(job, usual, signal) {
    this.#tell({ kind: "busy" });
    const slow = setTimeout(() => signal.aborted || this.#tell({ kind: "waiting" }), usual);
    const due = performance.now() + usual;
    signal.addEventListener("fetched", (event) => {
      if (signal.aborted || !this.isBusy || performance.now() < due) return;
      this.#tell({ kind: "waiting", fetched: /** @type {CustomEvent<Progress>} */ (event).detail });
    });
    const retry = () => this.run(job, usual);
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        await job(signal);
        clearTimeout(slow);
        if (!signal.aborted) this.#tell(null);
        return;
      } catch (error) {
        clearTimeout(slow);
        if (signal.aborted) return;
        const mayPass = hasCode(error, "internal") && failures < TRIES_AFTER_A_FAULT;
        const again = mayPass || hasCode(error, ...PASSING) || isFetchFault(error);
        this.#tell({ kind: again ? "retrying" : "failed", error, retry });
        if (error instanceof TypeError) reportError(error);
        if (!again) return;
        await backOff(failures, isFetchFault(error) ? HOST_MILLISECONDS : undefined);
      }
    }
  }
}
