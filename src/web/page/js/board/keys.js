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
  return (
    target instanceof Element &&
    !!target.closest("input:not([type=checkbox]), textarea, select, dialog")
  );
}

/** @param {Event} event */
function isOnRadio({ target }) {
  return target instanceof Element && target.matches("main [type=radio]");
}

/**
 * Enter and Space need no help: each point is a button. An arrow key that has a shortcut chooses a
 * point only once the keyboard has brought the focus to the board.
 * @param {Board} board
 * @param {Record<string, (() => unknown) | undefined>} shortcuts By key in lower case, which
 *   may follow `shift+`. Ctrl+Z is `u`, and Ctrl+Y is `shift+u`.
 * @param {AbortSignal} signal
 */
export function listenToKeys(board, shortcuts, signal) {
  let isByKeys = false;
  /** @param {KeyboardEvent} event */
  const act = (event) => {
    // A radio button needs its arrows, but has no undo of its own.
    const isUndo = (event.ctrlKey || event.metaKey) && isOnRadio(event);
    if ((isTyping(event) && !isUndo) || event.altKey) return;
    let key = event.key.toLowerCase();
    const isCommand = event.ctrlKey || event.metaKey;
    const isShifted = event.shiftKey || (isCommand && key === "y");
    if (isCommand) key = ["z", "y"].includes(key) ? "u" : "";
    const direction = DIRECTIONS[key];
    const plain = isCommand && isShifted ? undefined : shortcuts[key];
    const shortcut = (isShifted && shortcuts[`shift+${key}`]) || plain;
    isByKeys ||= key === "tab" || (!!direction && !shortcut);
    const isChoosing = isByKeys && board.element.contains(document.activeElement);
    if (direction && (isChoosing || !shortcut)) board.moveCursor(direction);
    else if (key === "escape") isByKeys = board.cancel() && isByKeys;
    else if (!shortcut) return;
    else if (!event.repeat || /^(arrow.*|[,.u])$/.test(key)) shortcut();
    event.preventDefault();
  };
  addEventListener("pointerdown", () => (isByKeys = false), { signal });
  addEventListener("keydown", act, { signal });
}
