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
import { replaceWith } from "../recent.js";
import { keep } from "../saved/shelf.js";
import { newStudy, saved } from "../saved/state.js";
import { tablesCard } from "../site/tables.js";
import { PASSING } from "../task.js";
import { messageOf, t } from "../words.js";
import { Editor } from "./editor.js";
import { GameCard } from "./game-card.js";
import { acceptPastesAndDrops, askForGame } from "./importer.js";
import { Line } from "./line.js";
import { addressOfPosition, studyAsked } from "./link.js";
import { MistakePanel } from "./mistake.js";
import { Options } from "./options.js";
import { PANELS } from "./panels.js";
import { lineOfLink } from "./share.js";
import { readRecord } from "./source.js";
import { advise, toolButtons } from "./tools.js";
import { MOST } from "./tree.js";
import { TreePanel } from "./tree-panel.js";
import { describeVerdict, summaryOf } from "./verdict.js";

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
  #tree = new TreePanel((edit) => this.#change(edit));
  #mistake = new MistakePanel((edit) => this.#change(edit));
  #game = new GameCard(
    (edit) => this.#change(edit),
    this.#mistake.element,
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
    this.#options = new Options(status, {
      onValues: () => this.#show(),
      onLimit: (limit) => this.#judgeBy(limit),
    });
    const tools = h("div", { class: "buttons" }, ...toolButtons(status, signal, () => this.#shown));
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
      [this.#tree.element, this.#table.facts, this.#notice, this.#game.element, tools],
      [
        ...ofPosition.map(({ element }) => element),
        this.#options.element,
        tablesCard(status, signal),
      ],
    );
    signal.addEventListener("abort", () => this.#mode.abort());
    saved.study.watch(() => this.#catchUp(), signal);
    this.#showBoard();
    if (params.has("game")) this.#openLink(params);
    else this.#open(studyAsked(params));
  }

  /** @param {URLSearchParams} params */
  #openLink(params) {
    this.#task.run(async (signal) => {
      try {
        this.#visit(await lineOfLink(params, signal));
      } catch (error) {
        if (signal.aborted || hasCode(error, ...PASSING)) throw error;
        this.#refuseLink(error);
      }
    });
  }

  /** @param {unknown} error */
  #refuseLink(error) {
    toast(messageOf(error));
    this.#open(saved.study.get() ?? newStudy({}));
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
    const back = () => this.#table.board.cancel() || this.#change((line) => line.step(-1));
    const shortcuts = {
      ...this.#tree.shortcuts,
      u: back,
      ",": back,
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
    const afresh = changes.game ? { node: undefined, position: undefined } : {};
    this.#open({ ...study, ...afresh, source: { ...study.source, ...changes } });
  }

  /** @param {number | null} draw_limit */
  #judgeBy(draw_limit) {
    const line = this.#shown?.line;
    if (line?.record) this.#reread({ draw_limit });
    else if (line) this.#visit(line.with({ rules: { ...line.study.rules, draw_limit } }));
  }

  /** @param {(line: Line) => Line} edit */
  #change(edit) {
    const from = this.#wanted;
    if (!from) return;
    const line = edit(from);
    const isEdit = line.tree.data !== from.tree.data;
    const excess = /** @type {const} */ (["plies", "nesting"]).find(
      (kind) => line.tree.extent[kind] > Math.max(MOST[kind], from.tree.extent[kind]),
    );
    if (excess) {
      toast(t.tree.most[excess](MOST[excess]));
      return this.#show();
    }
    if (isEdit) keep({ kind: "study", item: line.study });
    if (isEdit || line.node !== from.node) this.#visit(line, { moved: line.at === from.at + 1 });
  }

  /** @param {Move} move */
  #play(move) {
    if (!this.#table.board.frozen) this.#change((line) => line.play(move));
  }

  /** @param {string[]} names */
  #follow(names) {
    if (!this.#shown || this.#table.board.frozen) return;
    const { rules, now } = this.#shown.analysis;
    this.#task.run(async (signal) => {
      const games = names.map((_, i) => ({
        rules,
        start: now.position,
        moves: names.slice(0, i + 1),
      }));
      const states = await Promise.all(games.map((game) => api.game(game, signal)));
      this.#change((line) => line.play(...states.flatMap(({ last }) => last ?? [])));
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
          this.#refuseLink(error);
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
      else for (const words of [this.#game.remarks, this.#tree.comments]) words && announce(words);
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
    const { record, last } = line;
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
    this.#table.board.showHeld(this.#mistake.show(line, saved.values.get().on));
    this.#tree.show(line);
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
