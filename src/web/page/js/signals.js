// Signals and waits.

/**
 * A controller that `parent` aborts too. Safari before 17.4 has no `AbortSignal.any`.
 * @param {AbortSignal} parent
 */
export function childOf(parent) {
  const child = new AbortController();
  if (parent.aborted) child.abort();
  parent.addEventListener("abort", () => child.abort(), { signal: child.signal });
  return child;
}

/**
 * Waits longer after each failure, or until the network is back.
 * @param {number} failures
 * @param {number} [most] In milliseconds.
 */
export function backOff(failures, most = 4000) {
  const waiting = new AbortController();
  return new Promise((resolve) => {
    addEventListener("online", resolve, waiting);
    setTimeout(resolve, Math.min(400 * 2 ** failures, most));
  }).then(() => waiting.abort());
}
