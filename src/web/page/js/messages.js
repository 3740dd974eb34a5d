// What the page says in passing: to a screen reader, or in a note that goes away.

import { byId, fill, h } from "./dom.js";

/**
 * Has a screen reader say `text`, after whatever it is saying.
 * @param {string} text
 */
export function announce(text) {
  const log = byId("announcer");
  log.append(h("p", {}, text));
  if (log.children.length > 4) log.firstElementChild?.remove();
}

/**
 * @param {string} text
 * @param {...(HTMLElement | undefined)} beside
 */
export function note(text, ...beside) {
  return h("p", { class: "toast" }, h("span", {}, text), ...beside);
}

/**
 * @param {string} text
 * @param {HTMLElement} [action] A button or a link, for which the note stays longer.
 */
export function toast(text, action) {
  const shown = note(text, action);
  action?.addEventListener("click", () => shown.remove());
  fill(byId("toasts"), shown);
  setTimeout(() => shown.remove(), (action ? 7000 : 2500) + 40 * text.length);
}
