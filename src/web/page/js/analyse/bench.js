// The study on the analysis board: which it is, where in it the board stands, and every change to it.
// The board and the list change together, once the position has been answered for.

/** @import { Table } from "../board/table.js" */
/** @import { Study } from "../saved/state.js" */
/** @import { Limits, Analysis } from "../types.js" */
/** @import { Edits } from "./edits.js" */
/** @import { Shown } from "./panels.js" */
import { api, hasCode } from "../api.js";
import { markPlace } from "../dom.js";
import { announce, toast } from "../messages.js";
import { replaceWith } from "../recent.js";
import { keep } from "../saved/shelf.js";
import { newStudy, saved } from "../saved/state.js";
import { PASSING } from "../task.js";
import { explain, t } from "../words.js";
import { recorded, travel } from "./edits.js";
import { Line } from "./line.js";
import { addressOfPosition, studyAsked } from "./link.js";
import { Reader } from "./reader.js";
import { lineOfLink } from "./share.js";
import { glanceAt } from "./source.js";
import { MOST } from "./tree.js";

const BAD_LINK = [
  "bad_request",
  "bad_notation",
  "impossible_position",
  "illegal_move",
  "other_game",
];

/**
 * @typedef {object} BenchListener
 * @property {() => void} onLeave The board is on its way to another position.
 * @property {(before: Shown | undefined, moved?: boolean) => void} onArrive `moved` if by one ply.
 * @property {() => void} onRefresh The same position is to be drawn again.
 */

export class Bench {
  /** @type {Shown | undefined} */
  shown;
  /** @type {Line | undefined} The line asked for, unless a record is being read. */
  #wanted;
  /** Whether a game was opened at no move in particular, and the user has not gone to one since. */
  #isAdrift = false;
  #task;
  #reader;
  #listener;

  /**
   * @param {Table} table
   * @param {AbortSignal} signal
   * @param {BenchListener} listener
   */
  constructor(table, signal, listener) {
    this.#task = table.task(signal);
    this.#reader = new Reader(signal);
    this.#listener = listener;
    this.notice = this.#reader.notice;
    saved.study.watch(() => this.#catchUp(), signal);
  }

  /** @param {URLSearchParams} params Those of the page's address. */
  openAddress(params) {
    if (!params.has("game")) return this.open(studyAsked(params, history.state?.study));
    this.#task.run(async (signal) => {
      try {
        this.adopt(await lineOfLink(params, signal));
      } catch (error) {
        if (signal.aborted || hasCode(error, ...PASSING)) throw error;
        this.#refuseLink(error);
      }
    });
  }

  /** @param {unknown} error */
  #refuseLink(error) {
    toast(explain(error).line);
    this.open(saved.study.get() ?? newStudy({}));
  }

  /** @param {Study} study */
  open(study) {
    const { source } = study;
    if (!source) return this.adopt(new Line(study, null));
    this.#wanted = undefined;
    this.#reader.review(null, () => {});
    this.#task.run(async (signal) => this.adopt(new Line(study, await glanceAt(source, signal))));
  }

  /** @param {Line} line Of another study, or of another reading of this one. */
  adopt(line) {
    this.#isAdrift = line.isAdrift;
    this.#visit(line);
    this.review(!!line.record?.isUnjudged);
  }

  /** Asks for the review, or for more of one that was cut short. */
  review(isWanted = true) {
    this.#reader.review(isWanted ? (this.#wanted?.study.source ?? null) : null, (record) => {
      const afresh = this.#isAdrift ? { node: undefined, position: undefined } : {};
      this.#isAdrift = false;
      if (this.#wanted) this.#visit(new Line({ ...this.#wanted.study, ...afresh }, record));
    });
  }

  /**
   * Goes to another state of the same study, and reads its record again only if it must.
   * @param {Study} study
   * @param {boolean} [isSaved]
   */
  #follow(study, isSaved) {
    const line = this.#wanted;
    this.#isAdrift = false;
    if (!isSaved) keep({ kind: "study", item: study });
    if (!line || JSON.stringify(study.source) !== JSON.stringify(line.study.source))
      this.open(study);
    else this.#visit(new Line(study, line.record), { isSaved });
  }

  /** Follows another tab that has the same study. One that has another leaves this alone. */
  #catchUp() {
    const [kept, own] = [saved.study.get(), this.#wanted?.study];
    if (!kept || kept.id !== own?.id || kept.editing || own.editing) return;
    if (JSON.stringify(kept) !== JSON.stringify(own)) this.#follow(kept, true);
  }

  /** @param {number} game Its number in the study's file. */
  openGame(game) {
    const study = this.#wanted?.study;
    if (!study?.source) return;
    this.open({
      ...study,
      node: undefined,
      position: undefined,
      source: { ...study.source, game },
    });
  }

  /** @param {Limits} limits */
  judgeBy(limits) {
    if (!this.#wanted) return;
    const { study } = this.#wanted;
    const { source, rules } = study;
    const changes = source
      ? { source: { ...source, ...limits } }
      : { rules: { ...rules, ...limits } };
    this.#follow(recorded(study, { ...study, ...changes }));
  }

  /** @param {keyof Edits} way */
  travel(way) {
    const study = this.#wanted && travel(this.#wanted.study, way);
    if (!study) return;
    announce(t.tree.travelled[way]);
    this.#follow(study);
  }

  /** @param {(line: Line) => Line} edit */
  change(edit) {
    const from = this.#wanted;
    if (!from) return;
    let line = edit(from);
    const excess = /** @type {const} */ (["plies", "nesting"]).find(
      (kind) => line.tree.extent[kind] > Math.max(MOST[kind], from.tree.extent[kind]),
    );
    if (excess) {
      toast(t.tree.most[excess](MOST[excess]));
      return this.#listener.onRefresh();
    }
    if (line.tree.data !== from.tree.data) {
      line = line.with(recorded(from.study, line.study));
      keep({ kind: "study", item: line.study });
    } else if (line.node === from.node) return;
    this.#isAdrift = false;
    this.#visit(line, { moved: line.at === from.at + 1 });
  }

  /** @param {string[]} names The moves of a line from the position on show. */
  playLine(names) {
    if (!this.shown) return;
    const { rules, now } = this.shown.analysis;
    this.#task.run(async (signal) => {
      const games = names.map((_, i) => ({
        rules,
        start: now.position,
        moves: names.slice(0, i + 1),
      }));
      const states = await Promise.all(games.map((game) => api.game(game, signal)));
      this.change((line) => line.play(...states.flatMap(({ last }) => last ?? [])));
    });
  }

  /** @param {string} [editing] A position that is being set up, or none once that is over. */
  keepSetUp(editing) {
    this.#wanted = (this.#wanted ?? this.shown?.line)?.with({ editing });
    if (!this.#wanted) return;
    keep({ kind: "study", item: this.#wanted.study });
    if (editing) this.#task.cancel();
    else this.#visit(this.#wanted);
  }

  /**
   * @param {Line} asked
   * @param {{ moved?: boolean, isSaved?: boolean }} [how] `moved` if it is one ply on from the last.
   */
  #visit(asked, { moved, isSaved } = {}) {
    this.#wanted = asked;
    this.#listener.onLeave();
    /** @param {Analysis} analysis */
    const complete = (analysis) => ({ ...analysis, rules: asked.record?.rules ?? analysis.rules });
    /** @param {Analysis} late */
    const onLate = (late) => {
      if (!this.shown) return;
      this.shown = { line: this.shown.line, analysis: complete(late) };
      this.#listener.onRefresh();
    };
    this.#task.run(async (signal) => {
      const answer = await this.#reader.position(asked, onLate, signal).catch((error) => {
        const isOwn = this.shown || asked.study.id === saved.study.get()?.id;
        if (isOwn || !hasCode(error, ...BAD_LINK)) throw error;
        this.#refuseLink(error);
      });
      if (!answer) return;
      const [analysis, before] = [complete(answer), this.shown];
      const start = asked.at === 0 ? analysis.now.position : asked.start;
      const line = asked.with({ start, rules: analysis.rules });
      [this.#wanted, this.shown] = [line, { line, analysis }];
      if (!isSaved) replaceWith({ kind: "study", item: line.study });
      markPlace({ study: line.study.id }, addressOfPosition(line.position, analysis.rules));
      this.#listener.onArrive(before, moved);
    });
  }
}
