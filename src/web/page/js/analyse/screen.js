// The analysis board: any position with the value of every move, and any game with its review.

/** @import { Analysis, Move, Rules, Status } from "../types.js" */
import { api, query } from "../api.js";
import { listenToKeys } from "../board/keys.js";
import { Table } from "../board/table.js";
import { button, card, copyLink, enable, field, linkTo, tick, withCode } from "../controls.js";
import { announce, fill, h, messageOf, toast } from "../dom.js";
import { playFrom } from "../play/screen.js";
import { load, save } from "../storage.js";
import { capital, describeRules, describeTask } from "../words.js";
import { Editor } from "./editor.js";
import { GameCard } from "./game-card.js";
import { keepGame, keptGame } from "./handover.js";
import { acceptPastesAndDrops, askForGame } from "./importer.js";
import { Line } from "./line.js";
import { Ranking } from "./ranking.js";

export class AnalyseScreen {
  element = h("div", { class: "screen" });
  #table = new Table((move) => this.#play(move));
  #ranking = new Ranking((move) => this.#play(move));
  #game = new GameCard(
    (at) => this.#go(at),
    (game) => this.#open(this.#source, { game }).catch((error) => toast(messageOf(error))),
  );
  #remarks = h("div", { class: "story remarks" });
  #notice = h("p", { class: "notice", role: "status" });
  #limits = h("select", { onchange: () => this.#changeLimit() });
  #steps = [
    button("First position", () => this.#go(0), { icon: "first", iconOnly: true }),
    button("Step back", () => this.#go(this.#line.at - 1), { icon: "back", iconOnly: true }),
    button("Step forward", () => this.#go(this.#line.at + 1), { icon: "next", iconOnly: true }),
    button("Last position", () => this.#go(Infinity), { icon: "last", iconOnly: true }),
  ];
  #line = new Line("start", null);
  /** @type {string | Blob} The text or file that the game came from. */
  #source = "";
  #gameNumber = 1;
  /** @type {Analysis | undefined} */
  #analysis;
  /** Ends the requests about a position that has since been left. */
  #work = new AbortController();
  /** Ends the listeners of the board or the editor, whichever is on show. */
  #mode = new AbortController();
  /** @type {Rules} */
  #rules;
  #status;
  #parts;

  /**
   * @param {Status} status
   * @param {AbortSignal} signal
   * @param {URLSearchParams} params
   */
  constructor(status, signal, params) {
    this.#status = status;
    const { men, draw_limit } = status.rules;
    this.#rules = {
      ...status.rules,
      men: Number(params.get("men") ?? men),
      draw_limit: params.has("draw_limit") ? Number(params.get("draw_limit")) || null : draw_limit,
    };
    this.#table.status.querySelector(".facts")?.before(this.#remarks);
    const values = tick("Show the value of every move", "values", this.#showsValues);
    values.addEventListener("change", () => {
      save("analysis-values", { on: !this.#showsValues });
      this.#show();
    });
    const tools = [
      button("Hint", () => this.#suggest(), { icon: "hint" }),
      button("Import", () => askForGame((source) => this.#open(source)), { icon: "open" }),
      button("Set up", () => this.#edit(), { icon: "edit" }),
      button("Link", () => copyLink(this.#link()), { icon: "link" }),
      button("PGN", () => this.#download(), { icon: "download" }),
    ];
    const playOn = button("Play on against the computer", () => this.#playOn());
    const steps = h("div", { class: "actions inline" }, ...this.#steps);
    const actions = h("div", { class: "actions" }, ...tools);
    const options = card("Options", values, field("Judge by", this.#limits), playOn);
    this.#parts = [
      this.#table.element,
      h("div", { class: "panel" }, steps, this.#table.status, this.#notice, actions),
      this.#game.element,
      h("div", { class: "panel more" }, this.#ranking.element, options),
    ];
    signal.addEventListener("abort", () => {
      this.#work.abort();
      this.#mode.abort();
    });
    this.#showBoard();
    void this.#begin(params.get("position"), params.has("draw_limit"), signal);
  }

  get #showsValues() {
    return load("analysis-values", { on: true }).on;
  }

  /**
   * Opens the position in the address. If that is where the kept game was left, opens the game.
   * @param {string | null} position
   * @param {boolean} limitIsGiven
   * @param {AbortSignal} signal
   */
  async #begin(position, limitIsGiven, signal) {
    const { pgn, at } = keptGame();
    const draw_limit = limitIsGiven ? this.#rules.draw_limit : undefined;
    const record = pgn && (await api.review(pgn, { draw_limit }, signal).catch(() => null));
    if (signal.aborted) return;
    if (record) this.#adopt(pgn, record, 1, at);
    if (!record || (position && position !== this.#line.position)) {
      this.#adoptPosition(position ?? "start");
    }
    await this.#refresh();
  }

  #newWork() {
    this.#work.abort();
    this.#work = new AbortController();
    return this.#work.signal;
  }

  #newMode() {
    this.#mode.abort();
    this.#mode = new AbortController();
    return this.#mode.signal;
  }

  #showBoard() {
    const signal = this.#newMode();
    const back = () => this.#table.board.cancel() || this.#go(this.#line.at - 1);
    const forward = () => this.#go(this.#line.at + 1);
    const shortcuts = { u: back, ",": back, ".": forward, h: () => this.#suggest() };
    listenToKeys(this.#table.board, shortcuts, signal);
    acceptPastesAndDrops((source) => this.#open(source), signal);
    fill(this.element, ...this.#parts);
  }

  #edit() {
    if (!this.#analysis) return;
    /** @param {string | null} position */
    const done = (position) => {
      this.#showBoard();
      if (position) this.#adoptPosition(position);
      if (position) keepGame("", null);
      void this.#refresh();
    };
    fill(this.element, ...new Editor(this.#analysis.now, this.#rules, done, this.#newMode()).parts);
    this.element.querySelector("input")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /** @param {string} position */
  #adoptPosition(position) {
    this.#line = new Line(position, null);
    this.#game.offer([], 1);
  }

  /**
   * @param {string | Blob} source
   * @param {import("../types.js").GameRecord} record
   * @param {number} game
   * @param {number | null} at Without one, just after the decisive error, else the end.
   */
  #adopt(source, record, game, at) {
    this.#source = source;
    this.#gameNumber = game;
    this.#line = new Line(record.start, record);
    this.#line.go(at ?? record.review?.decisive_ply ?? Infinity);
    this.#game.offer(record.games, game);
  }

  /**
   * @param {string | Blob} source
   * @param {{ game?: number, draw_limit?: number | null, at?: number }} [options]
   */
  async #open(source, { game = 1, draw_limit, at } = {}) {
    const record = await api.review(source, { game, draw_limit }, this.#newWork());
    this.#adopt(source, record, game, at ?? null);
    if (!this.#line.record) keepGame("", null);
    if (!this.#line.record && record.warnings.length > 0)
      toast(messageOf(record.warnings.join("; ")));
    this.#rules = record.rules;
    announce(record.review?.summary.join(" ") ?? "Opened.");
    await this.#refresh();
  }

  #changeLimit() {
    const draw_limit = Number(this.#limits.value) || null;
    const { record, branch, at } = this.#line;
    this.#rules = { ...this.#rules, draw_limit };
    if (!record) return void this.#refresh();
    const options = { game: this.#gameNumber, draw_limit, at: branch ?? at };
    this.#open(this.#source, options).catch((error) => toast(messageOf(error)));
  }

  /** @param {number} at */
  #go(at) {
    const from = this.#line.at;
    this.#line.go(at);
    if (this.#line.at !== from) void this.#refresh(this.#line.at === from + 1);
  }

  /** @param {Move} move */
  #play(move) {
    // A move of a position that is being left would not fit the line.
    if (this.#analysis?.now.position !== this.#line.position) return;
    this.#line.play(move);
    void this.#refresh(true);
  }

  /** @param {boolean} [moved] Whether the position follows from the one before by a ply. */
  async #refresh(moved = false) {
    const [line, signal] = [this.#line, this.#newWork()];
    this.#rules = line.record?.rules ?? this.#rules;
    try {
      this.#analysis = await api.position(line.position, this.#rules, signal);
    } catch (error) {
      if (signal.aborted) return;
      toast(messageOf(error));
      if (this.#analysis) return this.#show();
      // A bad link still gives a board to work on.
      if (line.start === "start" && this.#rules === this.#status.rules) return;
      this.#rules = this.#status.rules;
      this.#adoptPosition("start");
      return void this.#refresh();
    }
    if (line.at === 0) line.start = this.#analysis.now.position;
    if (line.record) keepGame(line.record.pgn, line.branch ?? line.at);
    this.#show();
    this.#table.tell({ moved });
    if (this.#remarks.textContent) announce(this.#remarks.textContent);
    history.replaceState(null, "", this.#address());
  }

  #show() {
    if (!this.#analysis) return;
    const { now, problem } = this.#analysis;
    const values = this.#showsValues ? this.#analysis.values : null;
    const { record, last, at, moves } = this.#line;
    const turn = `${capital(now.turn)} to play`;
    // A verdict that also tells the story without the draw limit is too long for a headline.
    const [verdict, unlimited] = values?.verdict.split("; ") ?? [];
    const detail = unlimited
      ? `${capital(unlimited)}. ${turn}.`
      : `${turn}. This assumes best play.`;
    this.#table.show({
      position: now,
      rules: this.#rules,
      last,
      movable: true,
      values: values?.moves,
      players: {
        white: { name: record?.white ?? "White" },
        black: { name: record?.black ?? "Black" },
      },
      status: values ? [verdict, detail] : [turn, describeTask(now)],
    });
    const remarks = this.#line.reviewed(at)?.remarks ?? [];
    const comments =
      record && this.#line.isInGame(at) ? (record.plies[at - 1] ?? record).comments : [];
    fill(
      this.#remarks,
      ...remarks.map((text) => h("p", {}, text)),
      ...comments.map((text) => h("blockquote", {}, text)),
    );
    const alreadySaid = !problem || problem.code === record?.problem?.code;
    fill(this.#notice, ...(alreadySaid ? [] : withCode(messageOf(problem.error))));
    this.#game.show(this.#line);
    this.#ranking.show({ ...this.#analysis, values });
    for (const [i, step] of this.#steps.entries()) enable(step, i < 2 ? at > 0 : at < moves.length);

    const limits = [...new Set([...this.#status.solved, this.#rules.draw_limit])];
    const options = limits.map((draw_limit) => {
      const attributes = {
        value: draw_limit ?? "none",
        selected: draw_limit === this.#rules.draw_limit,
      };
      return h("option", attributes, describeRules({ ...this.#rules, draw_limit }));
    });
    fill(this.#limits, ...options);
  }

  #address() {
    const { men, draw_limit } = this.#rules;
    return `#/analyse${query({ position: this.#line.position, men, draw_limit })}`;
  }

  #link() {
    return linkTo(this.#status, this.#address());
  }

  async #suggest() {
    if (!this.#analysis || this.#analysis.now.ending) return;
    const { now, values } = this.#analysis;
    const best = values?.moves[0];
    const game = { rules: this.#rules, start: now.position, moves: [] };
    const { signal } = this.#work;
    try {
      const known = now.legal.find(({ move }) => move === best?.move);
      const move = known ?? (await api.reply(game, "hard", signal)).move;
      this.#table.hint(
        move,
        best ? `${move.move} ${best.words}.` : `Hard would play ${move.move}.`,
      );
    } catch (error) {
      if (!signal.aborted) toast(messageOf(error));
    }
  }

  #playOn() {
    const now = this.#analysis?.now;
    if (now) playFrom({ rules: this.#rules, start: now.position, moves: [] }, now.turn);
  }

  async #download() {
    const { record, branch, text } = this.#line;
    const { men, draw_limit } = this.#rules;
    try {
      const asIs = branch === null && record;
      const { pgn, review } =
        asIs || (await api.review(text, { men, draw_limit }, this.#mode.signal));
      const href = URL.createObjectURL(
        new Blob([review?.pgn ?? pgn], { type: "application/x-chess-pgn" }),
      );
      h("a", { href, download: "merels.pgn" }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      toast(messageOf(error));
    }
  }
}
