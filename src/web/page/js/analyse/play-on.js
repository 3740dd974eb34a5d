// Going on against the computer: from before a mistake, or from the position on the board.

/** @import { Level, Side } from "../types.js" */
/** @import { Shown } from "./panels.js" */
import { choice } from "../controls.js";
import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { toast } from "../messages.js";
import { introduceOpponent, startMatch } from "../play/new-game.js";
import { t } from "../words.js";
import { mistakeNear } from "./mistake.js";

/**
 * The side that is offered is the one that made the mistake, wherever the game is taken up.
 * @param {Shown} shown
 */
export function askToPlayOn({ line, analysis: { rules, now } }) {
  const mistake = mistakeNear(line);
  /** @type {Record<string, string>} By position. */
  const starts = {};
  if (mistake) starts[mistake.reviewed.position] = t.playOn.beforeMistake(mistake.label);
  if (!now.ending) starts[now.position] ??= t.playOn.here;
  const [first] = Object.keys(starts);
  if (!first) return toast(t.playOn.over);

  const about = h("div", { class: "aside about", "aria-live": "polite" });
  const fields = [
    choice(t.playOn.from, "start", starts, first),
    choice(t.youPlay, "side", t.sides, mistake?.reviewed.side ?? now.turn),
    choice(t.play.opponent, "opponent", t.levels, "perfect"),
    about,
  ];
  const read = () => {
    const form = new FormData(dialog.form);
    return {
      game: { rules, start: String(form.get("start")), moves: [] },
      opponent: /** @type {Level} */ (form.get("opponent")),
      side: /** @type {Side} */ (form.get("side")),
      darkStarts: false,
    };
  };
  const submit = () => {
    startMatch(read());
    return false;
  };
  /** @type {ReturnType<typeof openDialog>} */
  const dialog = openDialog(t.analyse.playOn, fields, { label: t.start, submit });
  introduceOpponent(dialog, about, read);
}
