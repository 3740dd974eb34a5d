// What a first visit offers, beside a board that is ready to be played on.

/** @import { Icon } from "../controls.js" */
/** @import { Match } from "../saved/state.js" */
/** @import { Rules } from "../types.js" */
import { button } from "../controls.js";
import { goTo, h } from "../dom.js";
import { site } from "../site/settings.js";
import { t } from "../words.js";
import { startMatch } from "./new-game.js";

/**
 * Starts a game with no more questions.
 * @param {Rules} rules
 * @param {Match["opponent"]} opponent
 */
export function playAtOnce(rules, opponent) {
  startMatch({ game: { rules, moves: [] }, opponent, side: "white", darkStarts: false });
}

/**
 * @param {Rules} rules
 * @param {() => void} askForMore Offers all the other kinds of game.
 */
export function welcome(rules, askForMore) {
  /** @type {(words: string[], icon: Icon, act: () => void) => HTMLElement} */
  const offer = ([title, about], icon, act) => {
    const element = button(title, act, { icon });
    element.append(h("small", {}, about));
    return element;
  };
  const { easy, unbeatable, perfect, friend, neighbour, lesson } = t.welcome;
  return h(
    "div",
    { class: "offers" },
    offer(easy, "leaf", () => playAtOnce(rules, "easy")),
    site?.pocket && !site.tables
      ? offer(unbeatable, "crown", () => playAtOnce(rules, "unbeatable"))
      : offer(perfect, "crown", () => playAtOnce(rules, "perfect")),
    site && !site.server
      ? offer(neighbour, "people", () => playAtOnce(rules, "human"))
      : offer(friend, "people", () => goTo("#/online")),
    offer(lesson, "book", () => goTo("#/lesson")),
    button(t.play.newGameTitle, askForMore, { icon: "plus" }),
  );
}
