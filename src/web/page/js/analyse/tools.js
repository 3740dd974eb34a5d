// What can be done with the position on the analysis board, other than to move in it.

/** @import { Analysis, Status } from "../types.js" */
/** @import { Shown } from "./panels.js" */
import { api } from "../api.js";
import { button, showBusy } from "../controls.js";
import { h } from "../dom.js";
import { copyLink, linkTo } from "../links.js";
import { toast } from "../messages.js";
import { askToPlayFrom } from "../play/new-game.js";
import { showRecent } from "../recent.js";
import { Task } from "../task.js";
import { ruleSetOf } from "../variants.js";
import { describeProgress, t } from "../words.js";
import { addressOfPosition } from "./link.js";

/**
 * @param {Shown} shown
 * @param {AbortSignal} signal
 */
async function download({ line, analysis }, signal) {
  const asIs = line.study.own.length === 0 && line.record;
  const { pgn, review } = asIs || (await api.review(line.text, ruleSetOf(analysis.rules), signal));
  const href = URL.createObjectURL(
    new Blob([review?.pgn ?? pgn], { type: "application/x-chess-pgn" }),
  );
  h("a", { href, download: "merels.pgn" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {Status} status
 * @param {AbortSignal} signal
 * @param {() => Shown | undefined} onShow
 */
export function toolButtons(status, signal, onShow) {
  /** @type {(act: (shown: Shown) => unknown) => () => unknown} */
  const withShown = (act) => () => {
    const shown = onShow();
    return shown && act(shown);
  };
  const saving = new Task(signal, (progress) => {
    showBusy(pgn, progress);
    const words = describeProgress(progress);
    if (words) toast(words.join(" "));
  });
  const pgn = button(
    "PGN",
    withShown((shown) => saving.run((signal) => download(shown, signal))),
    { icon: "download" },
  );
  const link = withShown(({ analysis: { now, rules } }) =>
    copyLink(linkTo(status, addressOfPosition(now.position, rules))),
  );
  const playOn = withShown(({ analysis: { now, rules } }) =>
    askToPlayFrom({ rules, start: now.position, moves: [] }, now.turn),
  );
  return [
    button(t.link.name, link, { icon: "link" }),
    pgn,
    button(t.analyse.playOn, playOn, { icon: "play" }),
    button(t.recent.title, showRecent, { icon: "clock" }),
  ];
}

/**
 * The best move by the tables, else by Hard.
 * @param {Analysis} analysis
 * @param {string | undefined} begun
 * @param {AbortSignal} signal
 */
export async function advise({ rules, now, values }, begun, signal) {
  const best = values?.moves.find(({ move }) => !begun || move.startsWith(`${begun}x`));
  const known = now.legal.find(({ move }) => move === best?.move);
  if (best && known) return { move: known, why: t.hint.worth(t.value.ofMove(best)) };
  const game = { rules, start: now.position, moves: [] };
  const { move } = await api.reply({ game, level: "hard", begun }, signal);
  return { move, why: t.hint.by(t.levels.hard) };
}
