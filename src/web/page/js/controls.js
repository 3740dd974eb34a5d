// The buttons, fields and dialogs that every screen is made of.

/** @import { Child } from "./dom.js" */
import { h, svg, toast } from "./dom.js";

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
  first: "M7 6v12M17 6l-6 6 6 6",
  back: "M15 6l-6 6 6 6",
  next: "M9 6l6 6-6 6",
  last: "M17 6v12M7 6l6 6-6 6",
};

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
      onclick: () => element.ariaDisabled !== "true" && onclick(),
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
 * Opens a modal form. It closes when `submit` is done, unless that returns false.
 * @param {string} title
 * @param {string} action The label of the button that submits.
 * @param {Child[]} children
 * @param {(form: FormData) => unknown} submit
 */
export function openDialog(title, action, children, submit) {
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if ((await submit(new FormData(form))) !== false) dialog.close();
  };
  const cancel = button("Cancel", () => dialog.close());
  const footer = h("footer", {}, cancel, h("button", { class: "button primary" }, action));
  const form = h("form", { onsubmit }, h("h2", {}, title), ...children, footer);
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: (event) => event.target.remove() },
    form,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {() => unknown} resign */
export function confirmResignation(resign) {
  openDialog("Resign this game?", "Resign", [h("p", {}, "It counts as a loss.")], resign);
}

/**
 * The address at which other people find a screen.
 * @param {import("./types.js").Status} status
 * @param {string} hash
 */
export function linkTo({ public_url }, hash) {
  return (public_url ?? location.origin + location.pathname) + hash;
}

/**
 * A link to select and copy by hand.
 * @param {string} link
 */
export function linkField(link) {
  return field(
    "Link",
    h("input", { readonly: true, value: link, onfocus: (event) => event.target.select() }),
  );
}

/** @param {string} link */
export async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(link);
    toast("Link copied");
  } catch {
    // A page that came over plain HTTP from another machine has no clipboard.
    openDialog("Copy this link", "Done", [linkField(link)], () => true);
  }
}
