// The table that a game is played on: the board between two trays, and the words that say how
// the game stands. Playing, playing online and analysing all use it.

/** @import { Child } from "../dom.js" */
/** @import { TaskProgress } from "../task.js" */
/** @import { Move, WordedMove, Position, Rules, Side } from "../types.js" */
/** @import { Mood } from "./fanfare.js" */
/** @import { Player } from "./tray.js" */
import { h } from "../dom.js";
import { announce } from "../messages.js";
import { colourOf, other, SIDES } from "../sides.js";
import { playSound } from "../sound.js";
import { Task } from "../task.js";
import { limitIn, variantOf } from "../variants.js";
import { describeEnding, describeGame, describeReset, t } from "../words.js";
import { Board } from "./board.js";
import { preventFlings } from "./drag.js";
import { proclaim } from "./fanfare.js";
import { StatusCard } from "./status.js";
import { Tray } from "./tray.js";

/**
 * @typedef {object} TableView
 * @property {Position} position
 * @property {Rules} rules
 * @property {Move | null} last
 * @property {boolean} movable Whether the person at this screen may move.
 * @property {[string, string]} status A headline and a line under it, for a game that goes on.
 * @property {Record<Side, Player>} players
 * @property {Side | null} [viewer] The side of the one person at this screen.
 * @property {boolean} [darkStarts]
 * @property {WordedMove[]} [values]
 * @property {(HTMLElement | null | undefined)[]} [beside] What stands beside the headline.
 * @property {string} [sequel] What takes the place of the line under the headline, such as an offer.
 */

/** @type {Rules | undefined} */
let latestRules;

/** The rules of the game that was on a table last. */
export function rulesLastShown() {
  return latestRules;
}

export class Table {
  #trays = [new Tray(), new Tray()];
  #game = h("span", { class: "game-name" });
  #count = h("span", { class: "count" });
  /** @type {TableView | undefined} */
  #view;
  status = new StatusCard();
  /** The game's name, and how near it is to its draw limit. */
  facts = h("p", { class: "facts" }, this.#game, this.#count);

  /**
   * @param {(move: Move) => unknown} onMove
   * @param {() => void} [onDraft] Told of each choice within a move.
   */
  constructor(onMove, onDraft) {
    /** @param {string | null} advice */
    const onAdvice = (advice) => {
      onDraft?.();
      this.status.advise(advice);
    };
    /** @param {Side} colour */
    const trayOf = (colour) =>
      this.#trays.find(({ element }) => element.classList.contains(colour));
    this.board = new Board({ onMove, onAdvice, trayOf });
    const [far, near] = this.#trays;
    this.element = h("div", { class: "table" }, far.element, this.board.element, near.element);
    preventFlings(this.element);
    for (const { element } of this.#trays) {
      element.addEventListener("pointerdown", (press) => {
        if (element.classList.contains("to-play")) this.board.dragFromHand(press);
      });
    }
  }

  /**
   * The parts of a screen with this table. The status and the main buttons stay in view, and only the
   * panels scroll.
   * @param {HTMLElement[]} actions The main buttons.
   * @param {...Child[]} panels A wide screen may give each a column.
   */
  layOut(actions, ...panels) {
    const columns = panels.map((parts) => h("div", { class: "panel" }, ...parts));
    const side = [
      h("div", { class: "actions" }, ...actions),
      h("div", { class: "panels" }, ...columns),
    ];
    return [this.element, h("div", { class: "side" }, this.status.element, ...side)];
  }

  /**
   * A task that the board has to wait for.
   * @param {AbortSignal} signal
   * @returns {Task}
   */
  task(signal) {
    const task = new Task(signal, (progress) => this.wait(task, progress));
    return task;
  }

  /**
   * @param {object} who
   * @param {TaskProgress} progress
   */
  wait(who, progress) {
    this.status.wait(who, progress);
    const gravest = this.status.progress;
    this.board.frozen = !!gravest;
    this.board.element.classList.toggle("stale", !!gravest && gravest.kind !== "busy");
    this.element.ariaBusy = String(!!gravest);
  }

  /** @param {TableView} view */
  show(view) {
    const { position, rules, last, players, viewer = null, darkStarts = false } = view;
    const { ending, turn, quiet_plies } = position;
    this.#view = view;
    latestRules = rules;
    this.element.dataset.position = position.position;
    if (!ending) this.element.querySelector(".fanfare")?.remove();

    /** @type {Map<string, Side>} */
    const men = new Map();
    for (const side of SIDES) {
      const colour = colourOf(side, darkStarts);
      for (const point of position[side].men) men.set(point, colour);
      const tray = this.#trays[side === other(viewer ?? "white") ? 0 : 1];
      tray.show(position, rules, side, colour, players[side]);
    }
    this.board.show({
      geometry: variantOf(rules).geometry,
      men,
      mover: colourOf(turn, darkStarts),
      legal: view.movable ? position.legal : [],
      last,
      values: view.values,
      flying: position[turn].flies,
      safe: position[other(turn)].safe,
      barred: position[turn].barred,
    });

    const [headline, detail] = resultOf(view) ?? view.status;
    const words = /** @type {[string, string]} */ ([headline, view.sequel ?? detail]);
    this.status.show({ words, mood: moodOf(view), beside: view.beside });
    this.#game.textContent = describeGame(rules);
    const limit = limitIn(position, rules);
    const left = ending || limit === null ? 0 : limit - quiet_plies;
    const isNear = left > 0 && quiet_plies > 0 && (!!view.values || left <= quiet_plies);
    this.#count.textContent = isNear ? t.draws.ahead(left, describeReset(rules)) : "";
  }

  /**
   * Says how the game stands, and sounds the last move if it is news.
   * @param {{ moved?: boolean, ended?: boolean, by?: string }} news `by` names the mover, if the
   *   colour won't do.
   */
  tell({ moved, ended, by }) {
    if (!this.#view) return;
    const { position, last, darkStarts = false } = this.#view;
    let story = "";
    if (moved && last) {
      const who = by ?? t.sides[colourOf(other(position.turn), darkStarts)];
      story = t.moves.story(last, who);
      playSound(last.capture ? "capture" : "move");
    }
    announce(`${story} ${this.status.text}`.trim());
    const [result, mood] = [resultOf(this.#view), moodOf(this.#view)];
    const winner = position.ending?.winner ?? null;
    if (ended && result && mood) {
      proclaim(this.board.element, result[0], mood, winner && colourOf(winner, darkStarts));
    }
  }
}

/** @param {TableView} view */
function resultOf({ position, rules, players, darkStarts = false, viewer = null }) {
  const names = { white: players.white.name, black: players.black.name };
  const here = { ...rules, draw_limit: limitIn(position, rules) };
  return position.ending && describeEnding(position.ending, here, darkStarts, viewer, names);
}

/**
 * Where nobody at this screen has lost alone, somebody has won.
 * @param {TableView} view
 * @returns {Mood | undefined}
 */
function moodOf({ position: { ending }, viewer }) {
  if (!ending?.winner) return ending ? "level" : undefined;
  return ending.winner === (viewer ?? ending.winner) ? "won" : "lost";
}
