// Drills: puzzles and one's own mistakes, with the best defence played against the solver.

/** @import { Game, GameState, Move, Status } from "../types.js" */
/** @import { Attempt } from "./attempt.js" */
/** @import { Wish } from "./supply.js" */
import { addressOfPosition } from "../analyse/link.js";
import { api } from "../api.js";
import { listenToKeys } from "../board/keys.js";
import { Table } from "../board/table.js";
import { button, card, enable } from "../controls.js";
import { fill, goTo, h, pause, prefersStillness } from "../dom.js";
import { announce } from "../messages.js";
import { newNotice, say } from "../notice.js";
import { saved } from "../saved/state.js";
import { Scoresheet } from "../scoresheet.js";
import { Task } from "../task.js";
import { isSameGame, ruleSetOf, variantOf } from "../variants.js";
import { t } from "../words.js";
import { isRehearsal, standingOf } from "./attempt.js";
import { askForWish, describeSupply } from "./choose.js";
import { noteEnd, noteMiss, noteSeen, takeWaiting } from "./deck.js";
import { describeDeck, describeStanding } from "./story.js";
import { hasStock, nextPuzzle, tablesOf } from "./supply.js";

/** Time to see one's own move, and what is said of it. */
const REPLY_MILLISECONDS = 700;
const SEARCH_MILLISECONDS = 3000;

const beat = () => pause(prefersStillness() ? 0 : REPLY_MILLISECONDS);

/**
 * @param {Attempt} attempt
 * @returns {Game}
 */
function gameOf({ drill: { rules, position }, moves }) {
  return { rules: { ...variantOf(rules).usual, ...rules }, start: position, moves };
}

export class DrillsScreen {
  #table = new Table((move) => this.#play(move));
  #notice = newNotice();
  #story = h("div", { class: "story" });
  #reveal = button(t.drills.reveal, () => this.#showMove(), { icon: "hint" });
  #again = button(t.drills.again, () => this.#tryAgain(), { icon: "undo", primary: true });
  #analyse = button(t.tabs.analyse, () => this.#openAnalysis(), { icon: "chart" });
  #skip = button(t.drills.skip, () => this.#goOn(), { icon: "next" });
  #next = button(t.drills.next, () => this.#goOn(), { icon: "next", primary: true });
  /** @type {Attempt | null} */
  #attempt = null;
  /** @type {GameState | undefined} How `#attempt` stands on the board, once the server has said. */
  #state;
  #status;
  #task;
  /** The reply to a move that leaves the line. Nothing waits for it, or misses it if it fails. */
  #aside;
  #sheet;

  /**
   * @param {Status} status
   * @param {AbortSignal} signal
   */
  constructor(status, signal) {
    this.#status = status;
    this.#task = this.#table.task(signal);
    this.#aside = new Task(signal, () => {});
    this.#sheet = new Scoresheet(this.#table, signal, () => this.#offer());
    const choose = button(t.drills.choose, () => this.#choose(), { icon: "edit" });
    const parts = this.#table.layOut(
      [choose, this.#reveal, this.#analyse, this.#again, this.#skip, this.#next],
      [this.#notice, card(t.drills.about, this.#story), this.#sheet.element, this.#table.facts],
    );
    this.element = h("div", { class: "screen drills" }, ...parts);
    const shortcuts = {
      h: () => this.#showMove(),
      u: () => this.#table.board.cancel() || this.#tryAgain(),
      n: () => this.#goOn(),
      ...this.#sheet.shortcuts,
    };
    listenToKeys(this.#table.board, shortcuts, signal);
    const { attempt } = saved.drills.get();
    if (attempt) this.#follow(attempt);
    else this.#goOn();
  }

  /** @returns {Wish} */
  get #wish() {
    return saved.drills.get().wish ?? { rules: this.#status.rules };
  }

  get #stage() {
    return this.#attempt && standingOf(this.#attempt).stage;
  }

  /** @param {Attempt | null} attempt */
  #keep(attempt) {
    this.#attempt = attempt;
    saved.drills.update((kept) => ({ ...kept, attempt }));
    this.#offer();
  }

  #choose() {
    askForWish(this.#status, this.#wish, (wish) => {
      saved.drills.update((kept) => ({ ...kept, wish }));
      this.#leave();
      this.#findPuzzle();
    });
  }

  #leave() {
    if (this.#attempt && ["asking", "defending"].includes(this.#stage ?? "")) {
      noteEnd(this.#attempt, false);
    }
    this.#aside.cancel();
    this.#keep(null);
  }

  #goOn() {
    this.#leave();
    const waiting = takeWaiting();
    if (waiting) this.#follow(waiting);
    else this.#findPuzzle();
  }

  #findPuzzle() {
    const wish = this.#wish;
    this.#task.run(async (signal) => {
      // The board is that of the game asked for, also while no puzzle comes.
      if (!this.#state) await this.#showEmpty(wish, t.drills.looking, signal);
      const attempt = await nextPuzzle(this.#status, wish, signal);
      signal.throwIfAborted();
      if (!attempt) return this.#showNone(wish, signal);
      noteSeen(attempt.drill);
      this.#follow(attempt);
    }, SEARCH_MILLISECONDS);
  }

  /**
   * @param {Wish} wish
   * @param {string} headline
   * @param {AbortSignal} signal
   */
  async #showEmpty({ rules }, headline, signal) {
    const empty = { rules: { ...variantOf(rules).usual, ...rules }, moves: [] };
    this.#show(await api.game(empty, signal), [headline, ""]);
  }

  /**
   * @param {Wish} wish
   * @param {AbortSignal} signal
   */
  async #showNone(wish, signal) {
    await this.#showEmpty(wish, t.drills.none, signal);
    const isOffered = hasStock(wish.rules) || tablesOf(this.#status, wish.rules);
    const why = isOffered ? t.drills.noSuch : describeSupply(this.#status, wish.rules);
    say(this.#notice, why);
  }

  /**
   * Shows `attempt`, and lets the opponent reply.
   * @param {Attempt} attempt
   * @param {boolean} [moved]
   */
  #follow(attempt, moved) {
    this.#aside.cancel();
    this.#keep(attempt);
    this.#task.run(async (signal) => {
      const state = await api.game(gameOf(attempt), signal);
      this.#show(state, describeStanding(attempt, state.first_to_move));
      this.#table.tell({ moved, ended: moved && !!state.now.ending });
      if (state.now.turn === state.first_to_move || state.now.ending) return;
      if (this.#stage !== "defending") return this.#askPerfect(attempt);
      await beat();
      signal.throwIfAborted();
      this.#add(attempt.drill.line[attempt.moves.length]);
    }, SEARCH_MILLISECONDS);
  }

  /** @param {Attempt} attempt */
  #askPerfect(attempt) {
    const { rules } = attempt.drill;
    const isSolved = this.#status.tables.some((each) => isSameGame(each, rules, ruleSetOf));
    if (!isSolved || isRehearsal(attempt.drill)) return;
    this.#aside.run(async (signal) => {
      const asked = api.reply({ game: gameOf(attempt), level: "perfect" }, signal);
      const [reply] = await Promise.all([asked.catch(() => null), beat()]);
      if (reply?.level === "perfect" && !signal.aborted) this.#add(reply.move.move);
    });
  }

  /** @param {string} move */
  #add(move) {
    if (!this.#attempt) return;
    const attempt = { ...this.#attempt, moves: [...this.#attempt.moves, move] };
    const { stage } = standingOf(attempt);
    if (stage === "solved" && this.#stage !== stage) noteEnd(attempt, true);
    if (stage === "wrong") noteMiss(attempt.drill);
    this.#follow({ ...attempt, missed: attempt.missed || stage === "wrong" }, true);
  }

  /** @param {Move} move */
  #play({ move }) {
    if (this.#stage === "asking") this.#add(move);
  }

  #tryAgain() {
    const attempt = this.#attempt;
    if (!attempt || this.#stage !== "wrong") return;
    this.#follow({ ...attempt, moves: attempt.moves.slice(0, standingOf(attempt).right) });
  }

  #showMove() {
    const [attempt, { board, status }] = [this.#attempt, this.#table];
    if (!attempt || this.#stage !== "asking" || board.frozen || this.#sheet.isLookingBack) return;
    const name = attempt.drill.line[attempt.moves.length];
    const move = this.#state?.now.legal.find(({ move }) => move === name);
    if (!move) return;
    noteMiss(attempt.drill);
    this.#keep({ ...attempt, missed: true });
    board.cancel();
    board.showHint(move);
    status.advise(t.hint.deed(move));
    announce(t.hint.deed(move));
  }

  #openAnalysis() {
    const drill = this.#attempt?.drill;
    if (drill) goTo(addressOfPosition(drill.position, drill.rules));
  }

  #offer() {
    const stage = this.#stage;
    this.#reveal.hidden = stage === "solved" || stage === "wrong";
    this.#again.hidden = stage !== "wrong";
    this.#skip.hidden = stage === "solved";
    this.#analyse.hidden = this.#next.hidden = stage !== "solved";
    enable(this.#reveal, stage === "asking" && !this.#sheet.isLookingBack);
    const sentences = describeDeck(this.#attempt).filter((sentence) => !!sentence);
    fill(this.#story, ...sentences.map((sentence) => h("p", {}, sentence)));
    this.#story.parentElement?.toggleAttribute("hidden", sentences.length === 0);
  }

  /**
   * @param {GameState} state
   * @param {[string, string]} status
   */
  #show(state, status) {
    const { now: position, last, rules, first_to_move: viewer } = state;
    const stage = this.#stage;
    this.#state = state;
    this.element.dataset.stage = stage ?? "none";
    say(this.#notice, null);
    const players = { white: { name: t.sides.white }, black: { name: t.sides.black } };
    if (stage) players[viewer] = { name: t.you };
    const [movable, sequel] = [stage === "asking", position.ending ? status[0] : undefined];
    this.#sheet.show({
      game: state,
      start: this.#attempt?.drill.position,
      view: { position, rules, last, movable, viewer, players, status, sequel },
    });
  }
}
