// The ways in which a game comes in: a dialog, a paste or a dropped file, as a record or a link.
// Nothing is replaced until it has been read, and has proved to be a game.

/** @import { Asked, RuleSet } from "../types.js" */
import { isTyping } from "../board/keys.js";
import { field } from "../controls.js";
import { closeDialogs, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { gameFields, readGame } from "../game-fields.js";
import { hasMen } from "../saved/shelf.js";
import { newStudy } from "../saved/state.js";
import { t, withoutFlags } from "../words.js";
import { Line } from "./line.js";
import { lineOfLink, linkIn } from "./share.js";
import { glanceAt, sourceOf } from "./source.js";

/**
 * @param {string | Blob} input
 * @param {Asked} assumed The game of a text that names none.
 * @param {AbortSignal} signal
 */
async function lineOf(input, assumed, signal) {
  const link = typeof input === "string" && linkIn(input);
  if (link) return lineOfLink(link, signal);
  const source = await sourceOf(input, assumed);
  const record = await glanceAt(source, signal);
  // PlayOK numbers the points, but one number alone is more likely a stray paste than a game.
  const fewest = typeof input === "string" && !/[a-z]/i.test(input) ? 2 : 1;
  if (record.plies.length < fewest && !hasMen(record.start)) {
    const reasons = record.warnings.slice(0, 2).map(withoutFlags).filter(Boolean).map(t.warning);
    throw new Error([t.analyse.nothingThere, ...reasons].join(" "));
  }
  return new Line(newStudy({ source: { ...source, game: record.game } }), record);
}

/**
 * Opens the dialog. With something `given`, it starts to read that at once.
 * @param {RuleSet} assumed
 * @param {(line: Line) => void} adopt
 * @param {string | File} [given]
 */
export function askForGame(assumed, adopt, given) {
  const placeholder = "1. d6 f4 2. b4 d2 …";
  const text = h("textarea", { rows: 4, placeholder, spellcheck: "false", autocapitalize: "off" });
  const file = h("input", { type: "file", onchange: () => form.requestSubmit() });
  text.addEventListener("input", () => (file.value = ""));
  const fields = [
    field(t.analyse.paste, text),
    h("p", { class: "aside" }, t.analyse.formats),
    field(t.analyse.file, file),
    gameFields(assumed, t.analyse.assumed),
  ];
  /** @type {(answers: FormData, signal: AbortSignal) => Promise<void>} */
  const submit = async (answers, signal) =>
    adopt(await lineOf(file.files?.[0] ?? text.value, readGame(answers), signal));
  const { form } = openDialog(t.analyse.importTitle, fields, { label: t.review, submit });
  if (typeof given === "string") text.value = given;
  else if (given) {
    const transfer = new DataTransfer();
    transfer.items.add(given);
    file.files = transfer.files;
  }
  if (given) form.requestSubmit();
}

/**
 * @param {(given: string | File) => void} open
 * @param {AbortSignal} signal
 */
export function acceptPastesAndDrops(open, signal) {
  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  const accept = (event, data) => {
    highlight(false);
    const given = data?.files[0] ?? (!isTyping(event) && data?.getData("text/plain"));
    if (!given) return;
    event.preventDefault();
    closeDialogs();
    open(given);
  };
  /** @param {DragEvent} event */
  const invite = (event) => {
    event.preventDefault();
    highlight(true);
  };
  addEventListener("paste", (event) => accept(event, event.clipboardData), { signal });
  addEventListener("drop", (event) => accept(event, event.dataTransfer), { signal });
  addEventListener("dragover", invite, { signal });
  addEventListener("dragleave", () => highlight(false), { signal });
}

/** @param {boolean} on */
function highlight(on) {
  document.body.classList.toggle("dropping", on);
}
