/** A failure to fetch. Its message is for whoever hosts the pack, and claims only what is known. */
export class Fault extends Error {
  /**
   * @param {"offline" | "no_cors" | "no_range" | "cut" | "changed" | "not_found" | "refused" | "too_much"} kind
   * @param {string} message
   * @param {"mishap" | "refusal" | "limit"} [passes] Why another try may not meet it: it was an
   *   accident, the host is in trouble, or it is asked too often.
   * @param {number} [wait] The milliseconds that the host asks for before another try.
   */
  constructor(kind, message, passes, wait = 0) {
    super(message);
    this.kind = kind;
    this.passes = passes;
    this.wait = wait;
  }
}
