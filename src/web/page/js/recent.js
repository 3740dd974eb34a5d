// The ways back to a game that was replaced: at once, or from the list of recent games.

/** @import { SavedGame } from "./saved/state.js" */
/** @import { RuleSet } from "./types.js" */
import { button } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { goTo, h } from "./dom.js";
import { toast } from "./messages.js";
import { nameOf } from "./play/ladder.js";
import { keep } from "./saved/shelf.js";
import { levelOf, saved } from "./saved/state.js";
import { variantOf } from "./variants.js";
import { describeEnding, describeGame, language, t } from "./words.js";

/**
 * Saves a game as the one of its screen. If it replaces another, the user can undo that.
 * @param {SavedGame} kept
 */
export function replaceWith(kept) {
  const old = keep(kept);
  if (!old || (old.kind === "match" && old.item.ending)) return;
  toast(
    t.recent.replaced,
    button(t.recent.bringBack, () => open(old)),
  );
}

/**
 * Goes to a game's screen with that game.
 * @param {SavedGame} kept
 */
export function open(kept) {
  keep(kept);
  goTo(kept.kind === "match" ? "#/play" : "#/analyse");
}

/** @param {SavedGame} kept */
function describe({ kind, item }) {
  if (kind === "study") {
    const rules = { ...variantOf({ variant: String(item.rules.variant) }).usual, ...item.rules };
    const title = item.source ? t.against(item.players?.[0], item.players?.[1]) : t.recent.study;
    const length = item.plies === undefined ? "" : t.turns(item.plies);
    return [title, describeGame(/** @type {RuleSet} */ (rules)), length];
  }
  const { game, opponent, ending, side, darkStarts } = item;
  const alone = opponent !== "human";
  const title = alone ? t.against(t.you, nameOf(levelOf(item))) : t.twoPeople;
  const [result] = ending
    ? describeEnding(ending, game.rules, darkStarts, alone ? side : null)
    : [t.recent.unfinished];
  return [title, describeGame(game.rules), t.turns(game.moves.length), result];
}

/** A game that is over is among them, even while it is still on its screen. */
function recentGames() {
  const [match, study] = [saved.match.get(), saved.study.get()];
  /** @type {(SavedGame & { when?: number })[]} */
  const games = [...saved.recent.get().games];
  if (study?.source?.played && study.id !== match?.id)
    games.unshift({ kind: "study", item: study });
  if (match?.ending) games.unshift({ kind: "match", item: match, when: match.endedAt });
  return games;
}

export function showRecent() {
  const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
  const rows = recentGames().map((kept) => {
    const [title, ...facts] = describe(kept);
    const about = h(
      "small",
      {},
      [...facts, kept.when && dates.format(kept.when)].filter(Boolean).join(" · "),
    );
    return h(
      "li",
      {},
      h("button", { type: "button", onclick: () => open(kept) }, h("b", {}, title), about),
    );
  });
  const list = rows.length > 0 ? h("ul", { class: "rows" }, ...rows) : h("p", {}, t.recent.none);
  openDialog(t.recent.title, [list]);
}
