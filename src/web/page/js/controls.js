// The buttons and fields that every screen is made of.

/** @import { Child } from "./dom.js" */
/** @import { TaskProgress } from "./task.js" */
import { h, svg } from "./dom.js";

const ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "M15 14l5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  scales: "M12 4v16M7 20h10M5 7h14M5 7l-3 7a3 3 0 0 0 6 0zM19 7l-3 7a3 3 0 0 0 6 0z",
  menu: "M4 6h16M4 12h16M4 18h16",
  leaf: "M5 19C5 9 11 5 20 4c0 9-4 14-12 13M5 19l8-8",
  crown: "M4 18 3 7l5 4 4-7 4 7 5-4-1 11zM5 21h14",
  people:
    "M12 8a3 3 0 1 1-6 0 3 3 0 0 1 6 0M3 20a6 6 0 0 1 12 0M16 5a3 3 0 0 1 0 6M18 15a6 6 0 0 1 3 5",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zv14",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6.5a6 6 0 0 1 12 0c0 3.5-3 4.5-3 6.5z",
  flag: "M5 21V4h13l-3 4.5 3 4.5H5",
  plus: "M12 5v14M5 12h14",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  link: "M10 14l4-4M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  open: "M12 16V5M7 9l5-5 5 5M5 20h14",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  again: "M4 11a8 8 0 0 1 14-4l2 2M20 4v5h-5M20 13a8 8 0 0 1-14 4l-2-2M4 20v-5h5",
  clock: "M12 7v5l3 2M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0",
  equal: "M5 9h14M5 15h14",
  check: "M5 13l4 4L19 7",
  cross: "M6 6l12 12M18 6 6 18",
  play: "M8 5v14l11-7z",
  first: "M7 6v12M17 6l-6 6 6 6",
  back: "M15 6l-6 6 6 6",
  next: "M9 6l6 6-6 6",
  last: "M17 6v12M7 6l6 6-6 6",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{ icon?: Icon, primary?: boolean, iconOnly?: boolean, repeats?: boolean }} [look] One that
 *   `repeats` takes a double tap as two.
 */
export function button(label, onclick, look = {}) {
  /** @type {HTMLButtonElement} */
  const element = h(
    "button",
    {
      type: "button",
      class: look.primary ? "button primary" : "button",
      title: look.iconOnly && label,
      "data-repeats": look.repeats,
      onclick: () => element.ariaDisabled === "true" || onclick(),
    },
    look.icon && icon(look.icon),
    h("span", { class: look.iconOnly && "unseen" }, label),
  );
  return element;
}

/**
 * Turns a button on or off. `disabled` would throw away the keyboard's focus.
 * @param {HTMLElement} element
 * @param {boolean} enabled
 */
export function enable(element, enabled) {
  element.ariaDisabled = String(!enabled);
}

/**
 * A row of radio buttons.
 * @param {string} legend
 * @param {string} name
 * @param {Record<string, string>} labels By value.
 * @param {string} chosen
 */
export function choice(legend, name, labels, chosen) {
  const options = Object.entries(labels).map(([value, label]) => {
    const input = h("input", { type: "radio", name, value, checked: value === chosen });
    return h("label", {}, input, h("span", {}, label));
  });
  return h("fieldset", { class: "choice" }, h("legend", {}, legend), h("div", {}, ...options));
}

/**
 * @param {string} label
 * @param {HTMLElement} input
 */
export function field(label, input) {
  return h("label", { class: "field" }, h("span", {}, label), input);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {boolean} checked
 */
export function tick(label, name, checked) {
  return h("label", { class: "tick" }, h("input", { type: "checkbox", name, checked }), label);
}

/**
 * A titled box.
 * @param {string} title
 * @param {...Child} children
 */
export function card(title, ...children) {
  return h("section", { class: "card" }, h("h2", {}, title), ...children);
}

/**
 * Shows that a button's work is under way.
 * @param {HTMLElement} element
 * @param {TaskProgress} progress
 */
export function showBusy(element, progress) {
  element.ariaBusy = String(!!progress && progress.kind !== "failed");
}
