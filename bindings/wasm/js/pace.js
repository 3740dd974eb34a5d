// How fast a host is asked. All requests to it take their turn here, and slow down when it says so.

/** Requests in flight. A browser sends six at a time, unless the host has HTTP/2. */
export const AT_ONCE = 8;
/** The milliseconds between requests after a first refusal, and after many. */
const [FIRST_GAP, WIDEST_GAP] = [40, 250];

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Pace {
  #free = AT_ONCE;
  /** @type {(() => void)[]} */
  #queue = [];
  #gap = 0;
  /** When the next request may go, by `performance.now()`. */
  #opensAt = 0;
  #slowedAt = -1;
  /** The times that it has slowed down since the host last served anything. */
  #setbacks = 0;

  /**
   * @template T
   * @param {() => Promise<T>} request
   */
  async run(request) {
    if (--this.#free < 0) await new Promise((resolve) => this.#queue.push(() => resolve(null)));
    try {
      while (performance.now() < this.#opensAt) await sleep(this.#opensAt - performance.now());
      this.#opensAt = performance.now() + this.#gap;
      return await request();
    } finally {
      this.#free += 1;
      this.#queue.shift()?.();
    }
  }

  quicken() {
    this.#setbacks = 0;
    this.#gap = this.#gap < 10 ? 0 : 0.99 * this.#gap;
  }

  /**
   * @param {number} sentAt When the refused request went. Those that went together count as one.
   * @param {number} wait The milliseconds that the host has asked for.
   */
  slow(sentAt, wait) {
    const now = performance.now();
    if (sentAt > this.#slowedAt) {
      this.#slowedAt = now;
      this.#gap = Math.min(Math.max(1.4 * this.#gap, FIRST_GAP), WIDEST_GAP);
      wait = Math.max(wait, Math.min(this.#gap * 2 ** this.#setbacks++, 1000));
    }
    this.#opensAt = Math.max(this.#opensAt, now + wait);
  }
}
