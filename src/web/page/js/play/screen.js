// A game on this screen, against the computer or between two people. The browser keeps the moves,
// every tab shows what it keeps, and the server says what follows from them.

/** @import { Match } from "../saved/state.js" */
/** @import { Game, GameState, Move, Side, Status } from "../types.js" */
/** @import { Prospect } from "./perfect.js" */
import { reviewOf } from "../analyse/source.js";
import { api } from "../api.js";
import { Hint } from "../board/hint.js";
import { listenToKeys } from "../board/keys.js";
import { Table } from "../board/table.js";
import { button, card, enable } from "../controls.js";
import { confirmFirst } from "../dialogs.js";
import { fill, h, pause, prefersStillness } from "../dom.js";
import { languageField } from "../frame.js";
import { announce, toast } from "../messages.js";
import { newNotice, say } from "../notice.js";
import { open, showRecent } from "../recent.js";
import { backupCard } from "../saved/backup.js";
import { keep } from "../saved/shelf.js";
import { levelOf, randomId, saved } from "../saved/state.js";
import { Scoresheet } from "../scoresheet.js";
import { colourOf, other } from "../sides.js";
import { pocketCard } from "../site/pocket.js";
import { tablesCard } from "../site/tables.js";
import { Task } from "../task.js";
import { describeTask, t, titleOf } from "../words.js";
import { isStep, levelAt, nameOf, nextStep, stepOf } from "./ladder.js";
import { askForNewGame, startMatch } from "./new-game.js";
import {
  askForReply,
  askOfPerfect,
  describePerfect,
  needsTables,
  standInAfter,
  whoPlays,
} from "./perfect.js";
import { counts, enterResult, scoreTable } from "./score.js";
import { welcome } from "./welcome.js";

/** An instant reply would run into the animation of the player's own move. */
const REPLY_MILLISECONDS = 450;
/** The tab in which a move was made asks for the reply. Others leave it this long to do so. */
const DEFERENCE_MILLISECONDS = 2500;
/** Hard thinks for a second, and may have to wait its turn. */
const THOUGHT_MILLISECONDS = 5000;

/** @type {(one: Match, another: Match) => boolean} */
const isSame = (one, another) =>
  one.id === another.id && JSON.stringify(one.game) === JSON.stringify(another.game);

export class PlayScreen {
  #table = new Table(
    (move) => this.#play(move),
    () => this.#hint.cancel(),
  );
  #score = h("div");
  #notice = newNotice();
  #undo = button(t.play.undo, () => this.#takeBack(), { icon: "undo", repeats: true });
  #resign = button(t.resign.yes, () => this.#giveUp(), { icon: "flag" });
  #rematch = button(t.rematch, () => this.#playAgain(), { icon: "again", primary: true });
  #review = button(t.review, () => this.#openReview(), { icon: "chart" });
  /** @type {Match} The saved match, as this tab last knew it. */
  #match;
  /** @type {GameState | undefined} How `#match` stands, once the server has said. */
  #state;
  /** @type {{ id: string, answer?: Prospect } | undefined} */
  #perfect;
  /** Asks what Perfect can promise. The board never waits for that. */
  #inquiry;
  /** Nothing can be done to a game that has not been seen. */
  #isDrawn = false;
  #welcome;
  #served;
  #task;
  #hint;
  #sheet;

  /**
   * @param {Status} status
   * @param {AbortSignal} signal
   */
  constructor(status, signal) {
    const { rules } = status;
    this.#served = rules;
    this.#task = this.#table.task(signal);
    this.#inquiry = new Task(signal, () => {});
    this.#sheet = new Scoresheet(this.#table, signal, () => this.#offerButtons());
    this.#hint = new Hint(this.#table, signal, async (begun, signal) => {
      const reply = await askForReply({ game: this.#match.game, level: "perfect", begun }, signal);
      return { move: reply.move, why: t.hint.by(nameOf(reply.level)) };
    });
    const askForGame = () => askForNewGame(this.#match, rules);
    const newGame = button(t.newGame, askForGame, { icon: "plus" });
    this.#welcome = welcome(rules, askForGame);
    const parts = this.#table.layOut(
      [newGame, this.#undo, this.#hint.element, this.#resign, this.#review, this.#rematch],
      [
        ...[this.#welcome, this.#notice, this.#sheet.element, this.#table.facts],
        pocketCard(signal),
        card(t.score.title, this.#score, button(t.recent.title, showRecent, { icon: "clock" })),
        backupCard(signal),
        tablesCard(status, signal),
        languageField(),
      ],
    );
    this.element = h("div", { class: "screen" }, ...parts);
    const shortcuts = {
      u: () => this.#takeBack(),
      h: () => this.#hint.element.click(),
      ...this.#sheet.shortcuts,
    };
    listenToKeys(this.#table.board, shortcuts, signal);
    saved.match.watch(() => this.#catchUp(), signal);
    saved.results.watch(() => this.#showScore(), signal);

    // A newcomer's game is not saved until it is played, or it would hide another server's.
    const first = { id: randomId(), game: { rules, moves: [] }, darkStarts: false };
    this.#match = saved.match.get() ?? { ...first, opponent: "normal", side: "white" };
    this.#showScore();
    this.#follow(this.#match, "opened");
    this.#offerButtons();
  }

  /** Whether a person is to move. */
  get #ourTurn() {
    const { opponent, side } = this.#match;
    const now = this.#state?.now;
    return !!now && !now.ending && (opponent === "human" || now.turn === side);
  }

  /** Follows any change that another tab has made, and says whether there was one. */
  #catchUp() {
    const kept = saved.match.get();
    if (!kept || isSame(kept, this.#match)) return false;
    this.#follow(kept, "elsewhere");
    return true;
  }

  /**
   * Changes the game, unless it is no longer the one that the change was meant for.
   * @param {Partial<Game>} changes
   * @param {Partial<Match>} [more]
   */
  #change(changes, more) {
    if (this.#catchUp()) return;
    const match = {
      ...this.#match,
      ending: null,
      ...more,
      game: { ...this.#match.game, ...changes },
    };
    keep({ kind: "match", item: match });
    this.#follow(match, "here");
  }

  /**
   * Shows `match`, and lets the computer reply.
   * @param {Match} match
   * @param {"opened" | "here" | "elsewhere"} how Where it was changed, if it was.
   */
  #follow(match, how) {
    const before = this.#match;
    const moved =
      match.id === before.id && match.game.moves.length === before.game.moves.length + 1;
    this.#match = match;
    this.#state = undefined;
    this.#welcome.hidden = !!saved.match.get();
    this.element.classList.toggle("welcome", !this.#welcome.hidden);
    if (this.#perfect?.id !== match.id) this.#inquire();
    this.#hint.cancel();
    this.#task.run(async (signal) => {
      const state = await api.game(match.game, signal);
      if (this.#catchUp()) return;
      this.#state = state;
      this.#conclude(state);
      this.#show(state);
      this.#table.tell({ moved, ended: how === "here" && !!state.now.ending });
      if (!this.#ourTurn && !state.now.ending) this.#reply(how === "elsewhere");
    });
  }

  /** @param {Prospect} [met] A fault that a reply has just met, and what stood in. */
  #inquire(met) {
    const { id, opponent } = this.#match;
    this.#perfect = { id, answer: met?.fault && met };
    if (!needsTables(opponent)) return this.#inquiry.cancel();
    /** @param {Prospect} answer */
    const tell = (answer) => {
      this.#perfect = { id, answer };
      if (!this.#state || this.#catchUp()) return;
      this.#conclude(this.#state);
      this.#show(this.#state);
    };
    const isDoubted = !!met?.fault || (this.#match.playing ?? opponent) !== opponent;
    this.#inquiry.run((signal) =>
      askOfPerfect(opponent, this.#match.game, tell, signal, isDoubted),
    );
  }

  /**
   * Saves what has followed from the moves: who is really playing, and the result.
   * @param {GameState} state
   */
  #conclude({ now: { ending }, moves }) {
    const [match, prospect] = [this.#match, this.#perfect?.answer];
    const wasOver = !!match.ending || match.id in saved.results.get();
    let { playing, standIn = false } = match;
    if (moves.length === 0 && !ending) standIn = false;
    if (prospect && !wasOver && prospect.coverage !== "partial" && match.opponent !== "human") {
      playing = whoPlays(match.opponent, prospect);
      if (!prospect.fault) standIn = standInAfter({ ...match, standIn }, playing);
    }
    const endedAt = ending ? (match.endedAt ?? Date.now()) : undefined;
    this.#match = { ...match, standIn, playing, ending, endedAt };
    const isNews =
      standIn !== (match.standIn ?? false) ||
      playing !== match.playing ||
      !ending !== !match.ending;
    if (isNews) keep({ kind: "match", item: this.#match });
    if (counts(match, this.#served) || match.id in saved.results.get()) enterResult(this.#match);
  }

  /** @param {boolean} defers */
  #reply(defers) {
    const { game, opponent: level, coach } = this.#match;
    if (level === "human") return;
    const delay = defers ? DEFERENCE_MILLISECONDS : 0;
    this.#task.run(async (signal) => {
      const beat = pause(prefersStillness() ? 0 : REPLY_MILLISECONDS);
      await pause(delay);
      const reply = await askForReply({ game, level, coach }, signal);
      await beat;
      signal.throwIfAborted();
      const { fault } = reply;
      const coverage = reply.level === "unbeatable" ? "pocket" : undefined;
      if (fault || this.#perfect?.answer?.fault) this.#inquire({ fault, coverage });
      const standIn = standInAfter(this.#match, reply.level);
      if (levelOf(this.#match) === "unbeatable" && standIn === "hard" && !fault)
        toast(t.play.outside);
      const moves = [...game.moves, reply.move.move];
      const playing = stepOf(reply.level) === stepOf(level) ? level : reply.level;
      this.#change(
        { moves },
        { standIn, playing, erredAt: reply.erred ? moves.length : undefined },
      );
    }, delay + THOUGHT_MILLISECONDS);
  }

  /** @param {Move} move */
  #play({ move }) {
    this.#change({ moves: [...this.#match.game.moves, move] });
  }

  #giveUp() {
    const { id, opponent, side } = this.#match;
    confirmFirst(t.resign, () => {
      const now = this.#state?.now;
      if (id !== this.#match.id || this.#match.ending) return;
      this.#change({ resigned: opponent === "human" ? now?.turn : side });
    });
  }

  /** The number of moves that an undo leaves, up to the player's last turn. A resignation stands. */
  get #undoPoint() {
    const { game, opponent, side } = this.#match;
    if (game.resigned || !this.#isDrawn) return -1;
    const last = game.moves.length - 1;
    const weStarted = (game.start?.split(" ")[1] === "b" ? "black" : "white") === side;
    return opponent === "human" || (last % 2 === 0) === weStarted ? last : last - 1;
  }

  #takeBack() {
    if (this.#table.board.cancel() || this.#undoPoint < 0) return;
    announce(t.play.undone);
    this.#change({ moves: this.#match.game.moves.slice(0, this.#undoPoint) });
  }

  #playAgain() {
    const { game, side, opponent } = this.#match;
    const { rules, start } = game;
    startMatch({
      ...this.#match,
      game: { rules, start, moves: [] },
      opponent:
        isStep(opponent) && counts(this.#match, this.#served) ? levelAt(nextStep(rules)) : opponent,
      side: start ? side : other(side),
    });
  }

  #openReview() {
    const { id, game, opponent, darkStarts } = this.#match;
    const names =
      opponent === "human" ? {} : { white: this.#name("white"), black: this.#name("black") };
    open(reviewOf(id, { game, ...names }));
    if (darkStarts) toast(t.analyse.coloursSwapped);
  }

  /** @param {Side} each */
  #name(each) {
    const { opponent, side, playing, darkStarts } = this.#match;
    if (opponent === "human") return t.sides[colourOf(each, darkStarts)];
    return each === side ? t.you : nameOf(playing ?? levelOf(this.#match));
  }

  #showScore() {
    const isFriendly = this.#match.opponent !== "human" && !counts(this.#match, this.#served);
    const level = levelOf(this.#match);
    const isMixed = this.#match.standIn && (this.#match.playing ?? level) !== level;
    const words = isFriendly ? t.score.notCounted : isMixed && t.score.mixed(nameOf(level));
    fill(
      this.#score,
      scoreTable(this.#match.game.rules),
      words && h("p", { class: "aside" }, words),
    );
  }

  #offerButtons() {
    const isOver = !!this.#match.ending;
    this.#review.hidden = this.#rematch.hidden = !isOver;
    this.#hint.element.hidden = this.#resign.hidden = isOver;
    enable(this.#resign, this.#isDrawn);
    enable(this.#undo, this.#undoPoint >= 0);
    enable(this.#hint.element, this.#ourTurn && !this.#sheet.isLookingBack);
  }

  /** @param {GameState} state */
  #show(state) {
    const { now, last, rules } = state;
    const { opponent, side, darkStarts, game, erredAt } = this.#match;
    const turn = erredAt === game.moves.length ? t.ladder.canWin : t.yourTurn;
    const [alone, mover] = [opponent !== "human", this.#name(now.turn)];
    /** @type {[string, string]} */
    const call = this.#welcome.hidden
      ? [alone ? turn : t.toPlay(mover), describeTask(now)]
      : [titleOf(rules), t.welcome.lead];
    this.#isDrawn = true;
    this.#sheet.show({
      game: state,
      start: game.start,
      view: {
        position: now,
        rules,
        last,
        darkStarts,
        movable: this.#ourTurn,
        viewer: alone ? side : null,
        players: { white: { name: this.#name("white") }, black: { name: this.#name("black") } },
        status: this.#ourTurn ? call : [t.play.thinking(mover), t.play.moment],
      },
    });
    const perfect = now.ending ? undefined : this.#perfect?.answer;
    const retry = perfect?.fault && (() => this.#inquire(perfect));
    const isShort = perfect && needsTables(opponent) && !!(perfect.note || retry);
    say(this.#notice, isShort && describePerfect(opponent, perfect), retry);
    this.#offerButtons();
    this.#showScore();
  }
}
