// What can be done with the position on the analysis board, other than to move in it.

/** @import { Analysis, Status } from "../types.js" */
/** @import { Shown } from "./panels.js" */
import { api } from "../api.js";
import { button, showBusy } from "../controls.js";
import { download } from "../dom.js";
import { copyLink, linkTo } from "../links.js";
import { toast } from "../messages.js";
import { showRecent } from "../recent.js";
import { Task } from "../task.js";
import { describeProgress, t } from "../words.js";
import { askToPlayOn } from "./play-on.js";
import { addressOfGame, pgnOf } from "./share.js";

/**
 * @param {Status} status
 * @param {AbortSignal} signal
 * @param {() => Shown | undefined} onShow
 */
export function toolButtons(status, signal, onShow) {
  /** @type {(label: string, icon: "link" | "download" | "play", act: (shown: Shown, signal: AbortSignal) => unknown) => HTMLElement} */
  const tool = (label, icon, act) => {
    const task = new Task(signal, (progress) => {
      showBusy(element, progress);
      const words = describeProgress(progress);
      if (words) toast(words.join(" "));
    });
    const run = () => {
      const shown = onShow();
      if (shown) task.run((signal) => act(shown, signal));
    };
    const element = button(label, run, { icon });
    return element;
  };
  return [
    tool(t.link.name, "link", async (shown, signal) =>
      copyLink(linkTo(status, await addressOfGame(shown, signal))),
    ),
    tool("PGN", "download", async (shown, signal) =>
      download("merels.pgn", "application/x-chess-pgn", await pgnOf(shown, true, signal)),
    ),
    tool(t.analyse.playOn, "play", askToPlayOn),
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
  const parts = begun?.split("x") ?? [];
  const best = values?.moves.find(({ move }) => parts.every((it) => move.split("x").includes(it)));
  const known = now.legal.find(({ move }) => move === best?.move);
  if (best && known) return { move: known, why: t.hint.worth(t.value.ofMove(best)) };
  const game = { rules, start: now.position, moves: [] };
  const { move } = await api.reply({ game, level: "hard", begun }, signal);
  return { move, why: t.hint.by(t.levels.hard) };
}
