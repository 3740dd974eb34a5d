// Modal forms.

/** @import { Child } from "./dom.js" */
import { button } from "./controls.js";
import { h } from "./dom.js";
import { explainRefusals, newNotice, taskShownIn } from "./notice.js";
import { t } from "./words.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {(form: FormData, signal: AbortSignal) => unknown} submit The dialog closes when this is
 *   done, unless it gives `false` or fails. `signal` is aborted if the user gives up first.
 * @property {string} [otherwise] The label of the button that closes the dialog.
 */

/**
 * @param {string} title
 * @param {Child[]} children
 * @param {Action} [action]
 */
export function openDialog(title, children, action) {
  const lifetime = new AbortController();
  const close = () => {
    lifetime.abort();
    dialog.close();
    dialog.remove();
  };
  const cancel = button(action ? (action.otherwise ?? t.cancel) : t.close, close);
  const submit = action && h("button", { class: "button primary" }, action.label);
  const notice = newNotice("alert");
  const task = taskShownIn(lifetime.signal, notice, submit);
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (task.isBusy) return;
    const answers = new FormData(form);
    task.run(async (signal) => (await action?.submit(answers, signal)) === false || close());
  };
  const footer = h("footer", {}, notice, cancel, submit);
  /** @type {HTMLFormElement} */
  const form = h("form", { onsubmit }, h("h2", {}, title), ...children, footer);
  explainRefusals(form, notice);
  const dialog = h("dialog", { "aria-label": title, onclose: close }, form);
  document.body.append(dialog);
  dialog.showModal();
  // A browser would choose the first radio button, chosen or not.
  const first = form.querySelector("input:checked, input[readonly], textarea, li button") ?? cancel;
  /** @type {HTMLElement} */ (first).focus();
  return { form, signal: lifetime.signal };
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog"))
    dialog.dispatchEvent(new Event("close"));
}

/**
 * Asks before a deed. The focus is on not doing it.
 * @param {{ question: string, detail: string, yes: string, no: string }} words
 * @param {() => unknown} act
 */
export function confirmFirst({ question, detail, yes, no }, act) {
  openDialog(question, [h("p", {}, detail)], {
    label: yes,
    otherwise: no,
    submit: () => void act(),
  });
}
