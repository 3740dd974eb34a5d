// The analysis board: any position with the value of every move, and any game with its review. This
// lays it out and draws it. `bench.js` holds the study.

/** @import { Move, Status } from "../types.js" */
/** @import { Change, Desk, Shown } from "./panels.js" */
import { Hint } from "../board/hint.js";
import { listenToKeys } from "../board/keys.js";
import { Table } from "../board/table.js";
import { button, enable } from "../controls.js";
import { openDialog } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { Rehearse } from "../drills/repertoire.js";
import { Retry } from "../drills/retry.js";
import { gameFields, readGame } from "../game-fields.js";
import { announce } from "../messages.js";
import { newNotice, say } from "../notice.js";
import { newStudy, saved } from "../saved/state.js";
import { childOf } from "../signals.js";
import { tablesCard } from "../site/tables.js";
import { explainProblem, t } from "../words.js";
import { Bench } from "./bench.js";
import { Editor } from "./editor.js";
import { Explorer } from "./explorer.js";
import { GameCard } from "./game-card.js";
import { acceptPastesAndDrops, askForGame } from "./importer.js";
import { MistakePanel } from "./mistake.js";
import { OptionsCard } from "./options.js";
import { inPane, Tabs } from "./panes.js";
import { Ranking } from "./ranking.js";
import { advise, toolButtons } from "./tools.js";
import { TreePanel } from "./tree-panel.js";
import { sentencesOf, viewOf } from "./verdict.js";

export class AnalyseScreen {
  element = h("div", { class: "screen analyse" });
  #table = new Table(
    (move) => this.#play(move),
    () => this.#hint.cancel(),
  );
  /** @type {Change} */
  #change = (edit) => this.#bench.change(edit);
  #tree = new TreePanel(this.#change, (way) => this.#bench.travel(way));
  #mistake = new MistakePanel(this.#change);
  #game = new GameCard(this.#change, this.#mistake.element, {
    openGame: (game) => this.#bench.openGame(game),
    readOn: () => this.#bench.review(),
  });
  #tabs = new Tabs(this.element);
  #notice = newNotice();
  /** Ends the listeners of the board or the editor, whichever is on show. */
  #mode = new AbortController();
  /** The game that the user last chose, which a record's own does not replace. */
  #chosen;
  #signal;
  /** @type {Bench} */
  #bench;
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
    this.#signal = signal;
    this.#bench = new Bench(this.#table, signal, {
      onLeave: () => this.#hint.cancel(),
      onArrive: (before, moved) => this.#arrive(before, moved),
      onRefresh: () => this.#show(),
    });
    this.#hint = new Hint(this.#table, signal, (begun, signal) =>
      advise(/** @type {Shown} */ (this.#bench.shown).analysis, begun, signal),
    );
    this.#options = new OptionsCard(status, {
      onValues: () => this.#show(),
      onLimit: (limits) => this.#bench.judgeBy(limits),
    });
    /** @type {Desk} */
    const desk = {
      signal,
      play: (move) => this.#play(move),
      follow: (moves) => this.#table.board.frozen || this.#bench.playLine(moves),
    };
    const [retry, ranking, explorer] = [new Retry(), new Ranking(desk), new Explorer(desk)];
    const rehearse = new Rehearse();
    this.#panels = [retry, rehearse, ranking, explorer];
    this.#game.element.append(retry.element);
    const starts = [
      button(t.analyse.newBoard, () => this.#askForBoard(), { icon: "plus" }),
      button(t.analyse.importing, () => this.#import(), { icon: "open" }),
      button(t.analyse.setUp, () => this.#edit(), { icon: "edit" }),
      this.#hint.element,
    ];
    const tools = toolButtons(status, signal, () => this.#bench.shown);
    this.#parts = this.#table.layOut(
      [...this.#tabs.buttons.values(), ...this.#tree.steps],
      [
        ...inPane("more", h("div", { class: "actions" }, ...starts)),
        ...[this.#bench.notice, this.#notice],
        ...inPane("moves", this.#tree.element, this.#table.facts),
        ...inPane("review", this.#game.element),
        ...inPane("more", h("div", { class: "buttons" }, ...tools, rehearse.element)),
      ],
      [
        ...inPane("review", this.#game.verdict),
        ...inPane("values", ranking.element, explorer.element),
        ...inPane("more", this.#options.element, tablesCard(status, signal)),
      ],
    );
    this.#showBoard();
    this.#bench.openAddress(params);
  }

  #newMode() {
    this.#mode.abort();
    this.#mode = childOf(this.#signal);
    return this.#mode.signal;
  }

  #showBoard() {
    const signal = this.#newMode();
    const shortcuts = {
      ...this.#tree.shortcuts,
      u: () => this.#table.board.cancel() || this.#bench.travel("undo"),
      "shift+u": () => this.#bench.travel("redo"),
      h: () => this.#hint.element.click(),
    };
    listenToKeys(this.#table.board, shortcuts, signal);
    acceptPastesAndDrops((given) => this.#import(given), signal);
    fill(this.element, ...this.#parts);
  }

  /** @param {string} [begun] A set-up that was left unfinished. */
  #edit(begun) {
    if (!this.#bench.shown || !this.#table.element.isConnected) return;
    const { rules, now } = this.#bench.shown.analysis;
    /** @param {string | null} start */
    const onDone = (start) => {
      this.#bench.keepSetUp();
      this.#showBoard();
      if (start) this.#bench.open(newStudy({ start, rules }));
    };
    /** @param {string} position */
    const onChange = (position) => this.#bench.keepSetUp(position);
    const editor = new Editor(begun ?? now.position, rules, { onChange, onDone }, this.#newMode());
    fill(this.element, ...editor.parts);
    this.element.querySelector("input")?.focus({ preventScroll: true });
  }

  #askForBoard() {
    const fields = [gameFields(this.#bench.shown?.analysis.rules ?? this.#chosen)];
    /** @param {FormData} form */
    const submit = (form) => {
      this.#chosen = { ...this.#chosen, ...readGame(form) };
      this.#bench.open(newStudy({ rules: readGame(form) }));
    };
    openDialog(t.analyse.newBoardTitle, fields, { label: t.start, submit });
  }

  /** @param {string | File} [given] */
  #import(given) {
    askForGame(this.#chosen, (line) => this.#bench.adopt(line), given);
  }

  /** @param {Move} move */
  #play(move) {
    if (!this.#table.board.frozen) this.#change((line) => line.play(move));
  }

  /**
   * @param {Shown | undefined} before
   * @param {boolean} [moved]
   */
  #arrive(before, moved) {
    const { line, analysis } = /** @type {Shown} */ (this.#bench.shown);
    const { record, study } = line;
    if (!record && !before) this.#chosen = analysis.rules;
    if (study.id !== before?.line.study.id) this.#tabs.reset(!!record, !before);
    this.#show();
    this.#table.tell({ moved });
    if (record?.review && record !== before?.line.record)
      announce(sentencesOf(record.review).join(" "));
    else for (const words of [this.#game.remarks, this.#tree.comments]) words && announce(words);
    if (study.editing) this.#edit(study.editing);
  }

  #show() {
    if (!this.#bench.shown) return;
    const { line, analysis } = this.#bench.shown;
    const tellsValues = saved.values.get().on;
    const { view, values } = viewOf(line, analysis, tellsValues);
    this.#table.show(view);
    this.#table.board.showMistake(this.#mistake.show(line, tellsValues));
    this.#tree.show(line);
    const problem = analysis.problem ?? line.record?.problem;
    say(this.#notice, problem && explainProblem(problem));
    this.#game.show(line);
    const mayMove = view.position.legal.length > 0;
    const told = { ...analysis, values, isPending: analysis.isPending && tellsValues && mayMove };
    for (const panel of this.#panels) panel.show({ line, analysis: told });
    this.#options.show(analysis.rules);
    enable(this.#hint.element, mayMove);
  }
}
