// Starting a game on the Play screen.

/** @import { Match } from "../saved/state.js" */
/** @import { Level, Rules, Side } from "../types.js" */
import { isFetchFault } from "../api.js";
import { choice, field, tick } from "../controls.js";
import { closeDialogs, confirmFirst, openDialog } from "../dialogs.js";
import { goTo, h } from "../dom.js";
import { gameFields } from "../game-fields.js";
import { say, sayProgress } from "../notice.js";
import { replaceWith } from "../recent.js";
import { randomId, saved } from "../saved/state.js";
import { readSettings, settingsFields } from "../settings.js";
import { colourOf } from "../sides.js";
import { Task } from "../task.js";
import { t } from "../words.js";
import { isStep, levelAt, nextStep, TOP_STEP } from "./ladder.js";
import { askOfPerfect, describePerfect, needsTables } from "./perfect.js";
import { counts } from "./score.js";

/** @typedef {Pick<Match, "game" | "opponent" | "side" | "darkStarts" | "coach">} Terms */

/**
 * Starts a match and goes to it. If another is in progress, it asks first.
 * @param {Terms} terms
 */
export function startMatch({ game, opponent, side, darkStarts, coach }) {
  const start = () => {
    closeDialogs();
    replaceWith({
      kind: "match",
      item: { id: randomId(), game, opponent, side, darkStarts, coach },
    });
    goTo("#/play");
  };
  const kept = saved.match.get();
  if (kept && !kept.ending && kept.game.moves.length > 0) confirmFirst(t.play.leave, start);
  else start();
}

/**
 * @param {FormData} form
 * @returns {Terms}
 */
function readTerms(form) {
  const { rules, darkStarts } = readSettings(form);
  const chosen = /** @type {Level | "human" | "ladder"} */ (form.get("opponent"));
  const opponent = chosen === "ladder" ? levelAt(Number(form.get("step"))) : chosen;
  const side = colourOf(/** @type {Side} */ (form.get("colour")), darkStarts);
  return {
    game: { rules, moves: [] },
    opponent,
    side,
    darkStarts,
    coach: form.has("coach") || undefined,
  };
}

/**
 * Says who will play in a form's game, as its answers change.
 * @param {{ form: HTMLFormElement, signal: AbortSignal }} dialog
 * @param {HTMLElement} about
 * @param {() => Terms} read
 */
export function introduceOpponent({ form, signal }, about, read) {
  const task = new Task(signal, (progress) => {
    if (progress && "error" in progress && !isFetchFault(progress.error))
      sayProgress(about, progress);
  });
  const introduce = () => {
    const { opponent, game } = read();
    task.cancel();
    const abouts = /** @type {Record<string, string | undefined>} */ (t.play.about);
    say(about, abouts[opponent] ?? t.ladder.about);
    if (!needsTables(opponent) || form.querySelector("input:invalid")) return;
    task.run((signal) =>
      askOfPerfect(opponent, game, (it) => say(about, describePerfect(opponent, it)), signal),
    );
  };
  form.addEventListener("input", introduce);
  introduce();
}

/**
 * @param {Match} previous Its settings are offered again.
 * @param {Rules} served The rules that the server was started with.
 */
export function askForNewGame({ game: { rules }, opponent, side, darkStarts, coach }, served) {
  const about = h("div", { class: "aside about", "aria-live": "polite" });
  const friendly = h("p", { class: "aside" }, t.score.notCounted);
  const colour = choice(t.youPlay, "colour", t.sides, colourOf(side, darkStarts));
  const opponents = choice(
    t.play.opponent,
    "opponent",
    { ...t.levels, ladder: t.ladder.name, human: t.twoPeople },
    isStep(opponent) ? "ladder" : opponent,
  );
  const step = h("input", {
    type: "range",
    name: "step",
    min: 0,
    max: TOP_STEP,
    value: nextStep(rules),
  });
  const dial = field("", step);
  const coaching = tick(t.ladder.coach, "coach", !!coach);
  const gift = tick(t.play.gift, "gift", false);
  const fields = [
    opponents,
    dial,
    about,
    gift,
    colour,
    coaching,
    gameFields(rules),
    ...settingsFields(rules, darkStarts),
    friendly,
  ];
  const read = () => readTerms(new FormData(dialog.form));
  const submit = () => {
    startMatch(read());
    return false;
  };
  const dialog = openDialog(t.play.newGameTitle, fields, { label: t.start, submit });
  const [box, hands] = ["gift", "hands"].map(
    (name) => () => /** @type {HTMLInputElement} */ (dialog.form.elements.namedItem(name)),
  );
  /** @param {Event} [event] */
  const adapt = (event) => {
    const terms = read();
    const name = /** @type {HTMLInputElement | undefined} */ (event?.target)?.name;
    if (name === "variant") step.value = `${nextStep(terms.game.rules)}`;
    dial.hidden = !isStep(terms.opponent);
    dial.children[0].textContent = t.ladder.step(Number(step.value));
    colour.hidden = coaching.hidden = terms.opponent === "human";
    friendly.hidden = colour.hidden || counts({ id: "", ...terms }, served);
    // The gift is a handicap among the house rules, which follows the player's side.
    const ahead = terms.side === "white" ? "1" : "-1";
    gift.hidden = terms.opponent !== "perfect";
    if (!name || name === "hands") box().checked = !gift.hidden && hands().value === ahead;
    else if (name === "gift" || box().checked) {
      hands().value = box().checked && !gift.hidden ? ahead : "0";
      hands().dispatchEvent(new Event("input", { bubbles: true }));
    }
  };
  dialog.form.addEventListener("input", adapt);
  adapt();
  introduceOpponent(dialog, about, read);
}
