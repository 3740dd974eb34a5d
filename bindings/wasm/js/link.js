// The way to a web host. It tries again while that can help, and stops waiting for a host that is down.

import { Fault } from "./fault.js";
import { Pace } from "./pace.js";

/** In milliseconds, how long it waits. */
const PATIENCE = {
  answer: 20_000,
  /** For an answer from a host that has just failed to give one. */
  again: 1000,
  /** For a host that says that it is asked too often, or when to come back. */
  limit: 60_000,
  /** For one that refuses without saying why. That is how nginx limits the rate, by default. */
  refusal: 3000,
};
/** A host that was given up gets its full patience again after so many milliseconds. */
const RECOVERY = 30_000;

/** @param {Response} response Gives milliseconds. `Retry-After` has seconds or a date. */
function waitAsked({ headers }) {
  const text = headers.get("Retry-After") ?? "";
  const now = Date.parse(headers.get("Date") ?? "") || Date.now();
  return Math.max(0, /^\d+$/.test(text) ? 1000 * Number(text) : Date.parse(text) - now || 0);
}

export class Link {
  #pace = new Pace();
  #hasServed = false;
  /** @type {number | undefined} Since when the host has only refused. */
  #refusingSince;
  /** @type {{ at: number, isSilent: boolean } | undefined} The last failure, if nothing came since. */
  #failure;
  /** @type {{ until: number, fault: Fault } | undefined} A wait that is too long to sit out. */
  #closed;
  /** @type {Promise<unknown> | undefined} */
  #listening;

  /**
   * Whatever `take` leaves of the reply is not downloaded. Patience is renewed whenever it says that
   * more has come.
   * @template T
   * @param {URL} url
   * @param {RequestInit} options
   * @param {(response: Response, heard: () => void) => Promise<T>} take
   */
  async get(url, options, take) {
    const asked = performance.now();
    if (this.#failure && asked > this.#failure.at + RECOVERY) this.#reset();
    /** @param {number} patience */
    const send = (patience) => this.#try(url, options, take, patience);
    for (let mishaps = 0, sentAt = 0; ; ) {
      try {
        const taken = await this.#pace.run(() => {
          sentAt = performance.now();
          if (this.#closed && sentAt < this.#closed.until) throw this.#closed.fault;
          return this.#failure?.isSilent ? this.#probe(send) : send(PATIENCE.answer);
        });
        this.#hasServed = true;
        this.#reset();
        this.#pace.quicken();
        return taken;
      } catch (fault) {
        if (!(fault instanceof Fault) || !fault.passes || fault === this.#closed?.fault)
          throw fault;
        const again = fault.passes === "mishap" ? ++mishaps < 2 : this.#waitsOut(fault, asked);
        if (!again) throw fault;
        if (fault.passes !== "mishap") this.#pace.slow(sentAt, fault.wait);
      }
    }
  }

  #reset() {
    this.#failure = this.#refusingSince = undefined;
  }

  /**
   * Whether to wait for a host that has refused a request.
   * @param {Fault} fault
   * @param {number} asked When that was first made.
   */
  #waitsOut(fault, asked) {
    const now = performance.now();
    this.#refusingSince ??= now;
    const since = Math.max(this.#refusingSince, fault.passes === "limit" ? asked : 0);
    if (now + fault.wait - since <= PATIENCE[fault.passes === "limit" ? "limit" : "refusal"]) {
      return true;
    }
    this.#failure = { at: now, isSilent: false };
    this.#closed = { until: now + fault.wait, fault };
    return false;
  }

  /**
   * @template T
   * @param {URL} url
   * @param {RequestInit} options
   * @param {(response: Response, heard: () => void) => Promise<T>} take
   * @param {number} patience
   */
  async #try(url, options, take, patience) {
    const stop = new AbortController();
    let timer = setTimeout(() => stop.abort(), patience);
    const heard = () => {
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), PATIENCE.answer);
    };
    try {
      const response = await fetch(url, { ...options, signal: stop.signal });
      const { status } = response;
      if (status !== 429 && status < 500) return await take(response, heard);
      const wait = waitAsked(response);
      const passes = status === 429 || wait > 0 ? "limit" : "refusal";
      throw new Fault("refused", `the host answered HTTP ${status}`, passes, wait);
    } catch (error) {
      const isLate = stop.signal.aborted;
      stop.abort();
      if (!isLate) throw error instanceof Fault ? error : await this.#whyUnread(url);
      this.#failure = { at: performance.now(), isSilent: true };
      throw new Fault("offline", `the host was silent for ${PATIENCE.answer / 1000} s`);
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * Asks a host that was silent. One that is only slow could never answer so soon, so one request at a
   * time is sent again with full patience, and nobody waits for it.
   * @template T
   * @param {(patience: number) => Promise<T>} send
   */
  async #probe(send) {
    try {
      return await send(PATIENCE.again);
    } catch (fault) {
      if (!(fault instanceof Fault) || fault.kind !== "offline" || fault.passes) throw fault;
      this.#listening ??= send(PATIENCE.answer)
        .then(
          () => this.#reset(),
          () => {},
        )
        .finally(() => (this.#listening = undefined));
      throw fault;
    }
  }

  /**
   * A browser hides any answer from another origin that lacks the header of CORS, an error's too,
   * and reports it as it does a dead network.
   * @param {URL} url
   */
  async #whyUnread(url) {
    const origin = globalThis.location?.origin;
    if (!origin || origin === url.origin || !(await answers(url))) {
      return new Fault("offline", "no answer came from the host", "mishap");
    }
    const hidden = `the browser hides the host's answer from ${origin}, for want of Access-Control-Allow-Origin`;
    return this.#hasServed
      ? new Fault("refused", `${hidden}, which earlier answers had; it may be an error`, "refusal")
      : new Fault("no_cors", `${hidden}; it may be the file, or an error such as 503`, "refusal");
  }
}

/** @param {URL} url Whether its host answers at all. */
async function answers(url) {
  const signal = AbortSignal.timeout(PATIENCE.answer);
  const blind = /** @type {const} */ ({ method: "HEAD", mode: "no-cors", cache: "no-store" });
  return !!(await fetch(url, { ...blind, signal }).catch(() => null));
}
