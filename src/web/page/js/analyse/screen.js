// The analysis board: any position with the value of every move, and any game with its review. The
// board, the list and the values change together, when the server has answered.

/** @import { Source, Study } from "../saved/state.js" */
/** @import { Move, Status } from "../types.js" */
/** @import { Desk, Shown } from "./panels.js" */
import { api, hasCode } from "../api.js";
import { Hint } from "../board/hint.js";
import { listenToKeys } from "../board/keys.js";
import { Table } from "../board/table.js";
import { button, enable, withCode } from "../controls.js";
import { openDialog } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { gameFields, readGame } from "../game-fields.js";
import { announce, toast } from "../messages.js";
import { MoveList } from "../move-list.js";
import { replaceWith } from "../recent.js";
import { keep, shelve } from "../saved/shelf.js";
import { newStudy, randomId, saved } from "../saved/state.js";
import { messageOf, t } from "../words.js";
import { Editor } from "./editor.js";
import { GameCard } from "./game-card.js";
import { acceptPastesAndDrops, askForGame } from "./importer.js";
import { Line } from "./line.js";
import { addressOfPosition, studyAsked } from "./link.js";
import { Options } from "./options.js";
import { PANELS } from "./panels.js";
import { readRecord } from "./source.js";
import { advise, toolButtons } from "./tools.js";
import { describeVerdict, summaryOf } from "./verdict.js";

/** A line that loses so many of the user's own plies is shelved first. */
const PLIES_WORTH_KEEPING = 4;
const BAD_LINK = [
  "bad_request",
  "bad_notation",
  "impossible_position",
  "illegal_move",
  "other_game",
];

export class AnalyseScreen {
  element = h("div", { class: "screen wide" });
  #table = new Table(
    (move) => this.#play(move),
    () => this.#hint.cancel(),
  );
  #moves = new MoveList(
    (at) => this.#go(at),
    (plies) => this.#step(plies),
  );
  #game = new GameCard(
    (at) => this.#go(at),
    (game) => this.#reread({ game }),
  );
  #notice = h("p", { class: "notice", role: "status" });
  /** @type {Line | undefined} The line asked for, unless a record is being read. */
  #wanted;
  /** @type {Shown | undefined} */
  #shown;
  /** Ends the listeners of the board or the editor, whichever is on show. */
  #mode = new AbortController();
  /** The game that the user last chose, which a record's own does not replace. */
  #chosen;
  #task;
  #hint;
  #options;
  #panels;
  #parts;

  /**
   * @param {Status} status
   * @param {AbortSignal} signal
   * @param {URLSearchParams} params
   */
  constructor(status, signal, params) {
    this.#chosen = status.rules;
    this.#task = this.#table.task(signal);
    this.#hint = new Hint(this.#table, signal, (begun, signal) =>
      advise(/** @type {Shown} */ (this.#shown).analysis, begun, signal),
    );
    this.#options = new Options(
      status,
      { onValues: () => this.#show(), onLimit: (limit) => this.#judgeBy(limit) },
      toolButtons(status, signal, () => this.#shown),
    );
    /** @type {Desk} */
    const desk = {
      status,
      signal,
      play: (move) => this.#play(move),
      follow: (moves) => this.#follow(moves),
      task: () => this.#table.task(signal),
    };
    const [ofReview, ofPosition] = [PANELS.review, PANELS.position].map((makers) =>
      makers.map((make) => make(desk)),
    );
    this.#panels = [...ofReview, ...ofPosition];
    this.#game.element.append(...ofReview.map(({ element }) => element));
    this.#parts = this.#table.layOut(
      [
        button(t.analyse.newBoard, () => this.#askForBoard(), { icon: "plus" }),
        button(t.analyse.importing, () => this.#import(), { icon: "open" }),
        button(t.analyse.setUp, () => this.#edit(), { icon: "edit" }),
        this.#hint.element,
      ],
      [this.#moves.element, this.#table.facts, this.#notice, this.#game.element],
      [...ofPosition.map(({ element }) => element), this.#options.element],
    );
    signal.addEventListener("abort", () => this.#mode.abort());
    saved.study.watch(() => this.#catchUp(), signal);
    this.#showBoard();
    this.#open(studyAsked(params));
  }

  /** Follows another tab that has the same study. One that has another leaves this alone. */
  #catchUp() {
    const [kept, line] = [saved.study.get(), this.#wanted];
    if (!kept || kept.id !== line?.study.id || JSON.stringify(kept) === JSON.stringify(line.study))
      return;
    if (kept.editing || line.study.editing) return;
    const isRead = JSON.stringify(kept.source) === JSON.stringify(line.study.source);
    if (isRead) this.#visit(new Line(kept, line.record), { isSaved: true });
    else this.#open(kept);
  }

  #newMode() {
    this.#mode.abort();
    this.#mode = new AbortController();
    return this.#mode.signal;
  }

  #showBoard() {
    const signal = this.#newMode();
    const back = () => this.#table.board.cancel() || this.#step(-1);
    const shortcuts = {
      u: back,
      ",": back,
      ".": () => this.#step(1),
      h: () => this.#hint.element.click(),
    };
    listenToKeys(this.#table.board, shortcuts, signal);
    acceptPastesAndDrops((given) => this.#import(given), signal);
    fill(this.element, ...this.#parts);
  }

  /** @param {string} [begun] A set-up that was left unfinished. */
  #edit(begun) {
    if (!this.#shown) return;
    const { line, analysis } = this.#shown;
    this.#task.cancel();
    /** @param {string} [editing] */
    const onChange = (editing) => {
      this.#wanted = line.with({ editing });
      keep({ kind: "study", item: this.#wanted.study });
    };
    /** @param {string | null} start */
    const onDone = (start) => {
      onChange();
      this.#showBoard();
      if (start) this.#open(newStudy({ start, rules: analysis.rules }));
      else this.#visit(line.with({ editing: undefined }));
    };
    const editor = new Editor(
      begun ?? analysis.now.position,
      analysis.rules,
      { onChange, onDone },
      this.#newMode(),
    );
    fill(this.element, ...editor.parts);
    this.element.querySelector("input")?.focus({ preventScroll: true });
  }

  #askForBoard() {
    const fields = [gameFields(this.#shown?.analysis.rules ?? this.#chosen)];
    /** @param {FormData} form */
    const submit = (form) => {
      this.#chosen = { ...this.#chosen, ...readGame(form) };
      this.#open(newStudy({ rules: readGame(form) }));
    };
    openDialog(t.analyse.newBoardTitle, fields, { label: t.start, submit });
  }

  /** @param {string | File} [given] */
  #import(given) {
    askForGame(this.#chosen, (line) => this.#visit(line), given);
  }

  /** @param {Study} study */
  #open(study) {
    const { source } = study;
    if (!source) return this.#visit(new Line(study, null));
    this.#wanted = undefined;
    this.#task.run(async (signal) =>
      this.#visit(new Line(study, await readRecord(source, signal))),
    );
  }

  /** @param {Pick<Source, "game" | "draw_limit">} changes */
  #reread(changes) {
    const study = this.#shown?.line.study;
    if (!study?.source) return;
    if (changes.game) this.#spare(study, 0);
    const afresh = changes.game ? { own: [], at: null } : {};
    this.#open({ ...study, ...afresh, source: { ...study.source, ...changes } });
  }

  /** @param {number | null} draw_limit */
  #judgeBy(draw_limit) {
    const line = this.#shown?.line;
    if (line?.record) this.#reread({ draw_limit });
    else if (line) this.#visit(line.with({ rules: { ...line.study.rules, draw_limit } }));
  }

  /** @param {number} at */
  #go(at) {
    const from = this.#wanted;
    const line = from?.go(at);
    if (!from || !line || line.at === from.at) return;
    this.#spare(from.study, line.study.own.length);
    this.#visit(line, { moved: line.at === from.at + 1 });
  }

  /** @param {number} plies */
  #step(plies) {
    this.#go((this.#wanted?.at ?? 0) + plies);
  }

  /** @param {Move} move */
  #play(move) {
    if (!this.#wanted || this.#table.board.frozen) return;
    const line = this.#wanted.play(move);
    this.#spare(this.#wanted.study, line.study.own.length);
    keep({ kind: "study", item: line.study });
    this.#visit(line, { moved: true });
  }

  /** @param {string[]} names */
  #follow(names) {
    const from = this.#wanted;
    if (!from) return;
    this.#task.run(async (signal) => {
      let line = from;
      for (const name of names) {
        const { now } = await api.position(line.position, line.study.rules, signal);
        const move = now.legal.find(({ move }) => move === name);
        if (!move) break;
        line = line.play(move);
      }
      this.#visit(line);
    });
  }

  /**
   * @param {Study} study
   * @param {number} left How many of its own plies are about to be left.
   */
  #spare(study, left) {
    if (study.own.length - left < PLIES_WORTH_KEEPING) return;
    shelve({
      kind: "study",
      item: { ...study, id: randomId(), at: study.plies ?? null, position: undefined },
    });
  }

  /**
   * @param {Line} asked
   * @param {{ moved?: boolean, isSaved?: boolean }} [how] `moved` if it is one ply on from the last.
   */
  #visit(asked, { moved, isSaved } = {}) {
    this.#wanted = asked;
    this.#hint.cancel();
    this.#task.run(async (signal) => {
      const analysis = await api
        .position(asked.position, asked.study.rules, signal)
        .catch((error) => {
          if (
            this.#shown ||
            !hasCode(error, ...BAD_LINK) ||
            asked.study.id === saved.study.get()?.id
          )
            throw error;
          toast(messageOf(error));
          this.#open(saved.study.get() ?? newStudy({}));
        });
      if (!analysis) return;
      analysis.rules = asked.record?.rules ?? analysis.rules;
      const start = asked.at === 0 ? analysis.now.position : asked.start;
      const line = asked.with({ start, rules: analysis.rules });
      const isFirst = line.record !== this.#shown?.line.record;
      if (!line.record && !this.#shown) this.#chosen = analysis.rules;
      [this.#wanted, this.#shown] = [line, { line, analysis }];
      if (!isSaved) replaceWith({ kind: "study", item: line.study });
      this.#show();
      this.#table.tell({ moved });
      if (isFirst && line.record?.review) announce(summaryOf(line.record).join(" "));
      else if (this.#game.remarks) announce(this.#game.remarks);
      history.replaceState(null, "", addressOfPosition(line.position, analysis.rules));
      if (line.study.editing) this.#edit(line.study.editing);
    });
  }

  #show() {
    if (!this.#shown) return;
    const { line, analysis } = this.#shown;
    const { rules, problem } = analysis;
    const ending = line.ending ?? analysis.now.ending;
    // One can look on from where the players stopped, but not from where the rules did.
    const goesOn = !ending || ["resignation", "agreement", "recorded"].includes(ending.reason);
    const now = { ...analysis.now, ending, legal: goesOn ? analysis.now.legal : [] };
    const values = goesOn && saved.values.get().on ? analysis.values : null;
    const { record, last, at, moves, start } = line;
    const { played_limit = rules.draw_limit } = record ?? {};
    this.#table.show({
      position: now,
      rules: line.ending ? { ...rules, draw_limit: played_limit } : rules,
      last,
      movable: true,
      values: values?.moves,
      players: {
        white: { name: record?.white ?? t.sides.white },
        black: { name: record?.black ?? t.sides.black },
      },
      status: describeVerdict(line, { ...analysis, values }),
    });
    const listed = moves.map(({ move }, i) => ({
      move,
      judgement: line.reviewed(i + 1)?.judgement,
      assisted: i < line.shared && record?.plies[i].assisted,
    }));
    this.#moves.show(listed, at, start.split(" ")[1] === "b", record?.first_number);
    const isNews = problem && problem.code !== record?.problem?.code;
    const words = isNews ? t.problem(problem) : "";
    if (words.replaceAll("`", "") !== this.#notice.textContent)
      fill(this.#notice, ...(words ? withCode(words) : []));
    this.#game.show(line);
    for (const panel of this.#panels) panel.show({ line, analysis: { ...analysis, values } });
    this.#options.show(rules);
    enable(this.#hint.element, now.legal.length > 0);
  }
}
