// The buttons and fields that every screen is made of.

/** @import { Child } from "./dom.js" */
/** @import { Progress } from "./task.js" */
import { fill, h, svg } from "./dom.js";
import { Task } from "./task.js";
import { describeProgress, t } from "./words.js";

const ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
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

/** @type {HTMLElement | null} */
let lastPressed = null;

/** @param {keyof typeof ICONS} name */
function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{ icon?: keyof typeof ICONS, primary?: boolean, iconOnly?: boolean }} [look]
 */
export function button(label, onclick, look = {}) {
  /** @type {HTMLButtonElement} */
  const element = h(
    "button",
    {
      type: "button",
      class: look.primary ? "button primary" : "button",
      title: look.iconOnly && label,
      // A second tap would hit whatever the first has put under the finger.
      onclick: (event) => {
        const isRepeat = event.detail > 1 && !element.isSameNode(lastPressed);
        lastPressed = element;
        if (element.ariaDisabled !== "true" && !isRepeat) onclick();
      },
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
 * The server's words, with what it put in `backquotes` set as code.
 * @param {string} text
 */
export function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

/**
 * Shows that a button's work is under way.
 * @param {HTMLElement} element
 * @param {Progress} progress
 */
export function showBusy(element, progress) {
  element.ariaBusy = String(!!progress && progress.kind !== "failed");
}

/**
 * A task that says in `notice` how it stands.
 * @param {AbortSignal} signal
 * @param {HTMLElement} notice
 * @param {HTMLElement} [trigger] The button that starts it.
 */
export function taskShownIn(signal, notice, trigger) {
  return new Task(signal, (progress) => {
    if (trigger) showBusy(trigger, progress);
    const [headline, detail] = describeProgress(progress) ?? [];
    const words = {
      busy: "",
      waiting: headline,
      retrying: `${detail} ${headline}`,
      failed: detail,
    };
    const text = (progress && words[progress.kind]) ?? "";
    if (text.replaceAll("`", "") !== notice.textContent)
      fill(notice, ...(text ? withCode(text) : []));
    // The style shows it. As text, a screen reader would start afresh with each change.
    if (progress && "fetched" in progress) notice.dataset.count = detail;
    else delete notice.dataset.count;
  });
}

/**
 * Has a form that will not be sent say why, and unfold the field at fault.
 * @param {HTMLFormElement} form Its only checks are the ranges of numbers.
 * @param {HTMLElement} notice
 */
export function explainRefusals(form, notice) {
  /** @param {Event} event */
  const explain = (event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (form.querySelector("input:invalid"));
    input.closest("details")?.setAttribute("open", "");
    fill(notice, t.outOfRange(input.labels?.[0].textContent ?? "", input.min, input.max));
    input.focus();
  };
  form.addEventListener("invalid", explain, true);
}
