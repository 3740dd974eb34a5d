// The keyboard on a screen with a board.

/** @import { Board } from "./board.js" */

const [UP, DOWN, LEFT, RIGHT] = [
  { x: 0, y: -1 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 1, y: 0 },
];
/** @type {Record<string, { x: number, y: number } | undefined>} */
const DIRECTIONS = {
  ...{ arrowup: UP, arrowdown: DOWN, arrowleft: LEFT, arrowright: RIGHT },
  ...{ w: UP, s: DOWN, a: LEFT, d: RIGHT },
};

/**
 * Whether keys belong to a field or a dialog rather than to the board.
 * @param {Event} event
 */
export function isTyping({ target }) {
  return target instanceof Element && !!target.closest("input, textarea, select, dialog");
}

/**
 * Enter and Space need no help: each point is a button.
 * @param {Board} board
 * @param {Record<string, (() => unknown) | undefined>} shortcuts By key in lower case. Ctrl+Z is `u`.
 * @param {AbortSignal} signal
 */
export function listenToKeys(board, shortcuts, signal) {
  /** @param {KeyboardEvent} event */
  const act = (event) => {
    if (isTyping(event) || event.altKey) return;
    let key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) key = key === "z" && !event.shiftKey ? "u" : "";
    const direction = DIRECTIONS[key];
    if (direction) board.moveCursor(direction);
    else if (key === "escape") board.cancel();
    else if (shortcuts[key]) shortcuts[key]?.();
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", act, { signal });
}
