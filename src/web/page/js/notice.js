// Notices: one short line for the player, and behind it the cause, for whoever runs the page.

/** @import { TaskProgress } from "./task.js" */
/** @import { Message } from "./words.js" */
import { button, showBusy } from "./controls.js";
import { fill, h } from "./dom.js";
import { Task } from "./task.js";
import { describeProgress, explain, t } from "./words.js";

/** @type {WeakMap<HTMLElement, { words: string, retry?: () => unknown }>} */
const said = new WeakMap();

/**
 * It takes no room while it is empty.
 * @param {"status" | "alert"} [role] How urgently a screen reader tells of each change.
 */
export function newNotice(role = "status") {
  return h("div", { class: "notice", role });
}

/**
 * Words with what stands in `backquotes` set as code.
 * @param {string} text
 */
export function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

/**
 * To say the same again changes nothing, so the cause stays unfolded and is not read out anew.
 * @param {HTMLElement} notice
 * @param {Message | string | null | undefined | false} message
 * @param {() => unknown} [retry]
 */
export function say(notice, message, retry) {
  const { line, cause } = typeof message === "string" ? { line: message } : message || { line: "" };
  const words = JSON.stringify([line, cause, !!retry]);
  const isNew = words !== said.get(notice)?.words;
  said.set(notice, { words, retry });
  if (isNew && !line) fill(notice);
  if (!isNew || !line) return notice;
  const again = () => said.get(notice)?.retry?.();
  const behind = cause && h("p", {}, ...withCode(cause));
  fill(
    notice,
    h("p", {}, ...withCode(line)),
    retry && button(t.net.retry, again, { icon: "again", iconOnly: true }),
    behind && h("details", {}, h("summary", {}, t.net.details), behind),
  );
  return notice;
}

/**
 * @param {HTMLElement} notice
 * @param {TaskProgress} progress
 * @param {boolean} [hasButton] Whether to offer another try.
 */
export function sayProgress(notice, progress, hasButton = true) {
  const [headline, detail] = describeProgress(progress) ?? [];
  if (progress && "error" in progress) {
    const { line, cause } = explain(progress.error);
    const words = progress.kind === "retrying" ? `${line} ${headline}` : line;
    say(notice, { line: words, cause }, hasButton ? progress.retry : undefined);
  } else say(notice, headline);
  // The style shows it. As text, a screen reader would start afresh with each change.
  if (progress && "fetched" in progress) notice.dataset.count = detail;
  else delete notice.dataset.count;
}

/**
 * A task that says in `notice` how it stands.
 * @param {AbortSignal} signal
 * @param {HTMLElement} notice
 * @param {HTMLElement} [trigger] The button that starts it, and so tries again too.
 */
export function taskShownIn(signal, notice, trigger) {
  return new Task(signal, (progress) => {
    if (trigger) showBusy(trigger, progress);
    sayProgress(notice, progress, !trigger);
  });
}

/**
 * Has a form that will not be sent say why, and unfold the field at fault.
 * @param {HTMLFormElement} form Its only checks are the ranges of numbers.
 * @param {HTMLElement} notice
 */
export function explainRefusals(form, notice) {
  /** @param {Event} event */
  const refuse = (event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (form.querySelector("input:invalid"));
    input.closest("details")?.setAttribute("open", "");
    say(notice, t.outOfRange(input.labels?.[0].textContent ?? "", input.min, input.max));
    input.focus();
  };
  form.addEventListener("invalid", refuse, true);
}
