// One value in the browser's storage. It is read afresh each time, since any tab may have changed it.

/** @type {Map<string, string>} What storage has refused. It lasts until the tab closes. */
const unsaved = new Map();

/** Sends `refused` when a value cannot be stored. */
export const storage = new EventTarget();

let hasAsked = false;

/**
 * Asks the browser not to erase what is kept, as Safari does after a week without a visit. Firefox
 * puts that question to the user, so it is asked only once there is something to lose.
 */
export function askToPersist() {
  // A page that came over plain HTTP from another machine cannot ask.
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}

/** @template {object | null} T */
export class Slot {
  #key;
  #read;
  #area;

  /**
   * @param {string} name
   * @param {(stored: any) => T} read Makes a value of whatever is stored, which may be `{}`.
   * @param {"localStorage" | "sessionStorage"} [area]
   */
  constructor(name, read, area = "localStorage") {
    this.#key = `merels.${name}`;
    this.#read = read;
    this.#area = area;
  }

  get() {
    try {
      const text = unsaved.get(this.#key) ?? window[this.#area].getItem(this.#key);
      return this.#read(JSON.parse(text ?? "{}") ?? {});
    } catch {
      return this.#read({});
    }
  }

  /**
   * Stores a value if the browser takes it, and says whether it did.
   * @param {T} value
   */
  offer(value) {
    try {
      window[this.#area].setItem(this.#key, JSON.stringify(value));
      unsaved.delete(this.#key);
      return true;
    } catch {
      return false;
    }
  }

  /** @param {T} value */
  set(value) {
    if (this.offer(value)) return;
    unsaved.set(this.#key, JSON.stringify(value));
    storage.dispatchEvent(new Event("refused"));
  }

  /** @param {(value: T) => T} change */
  update(change) {
    this.set(change(this.get()));
  }

  /**
   * Calls `listener` whenever another tab may have changed it. A tab that slept has missed the news.
   * @param {() => void} listener
   * @param {AbortSignal} [signal]
   */
  watch(listener, signal) {
    addEventListener("storage", ({ key }) => key === this.#key && listener(), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && listener(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || listener(), { signal });
  }
}
