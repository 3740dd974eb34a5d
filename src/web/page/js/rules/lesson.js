// A lesson of one minute, on the board. Each step is a position of the standard game with a task.

/** @import { GameState, Move } from "../types.js" */
import { api } from "../api.js";
import { listenToKeys } from "../board/keys.js";
import { Table } from "../board/table.js";
import { button } from "../controls.js";
import { goTo, h, markPlace } from "../dom.js";
import { playAtOnce } from "../play/welcome.js";
import { FIRST_GAME, variantOf } from "../variants.js";
import { t } from "../words.js";

/** @type {{ name: keyof typeof t.lesson.steps, start: string, solves: (move: Move) => boolean }[]} */
const STEPS = [
  { name: "place", start: "start", solves: () => true },
  { name: "mill", start: ".../WW./.../....B./.../.B./... w 7 7 0", solves: (it) => !!it.capture },
  {
    name: "block",
    start: ".../.W./.../W...../.../BB./... w 7 7 0",
    solves: (it) => it.to === "f2",
  },
  { name: "slide", start: "B../WW./B../.W..W./.../.B./B.B w 0 0 0", solves: (it) => !!it.capture },
  { name: "win", start: "B../W../..B/.W..../.../.W./W.B w 0 0 0", solves: (it) => !!it.capture },
];

export class LessonScreen {
  #table = new Table((move) => this.#play(move));
  #rules = variantOf(FIRST_GAME).usual;
  #reveal = button(t.drills.reveal, () => this.#showMove(), { icon: "hint" });
  #next = button(t.drills.next, () => this.#begin(this.#step + 1), { icon: "next", primary: true });
  #finish = button(t.lesson.play, () => playAtOnce(this.#rules, "easy"), {
    icon: "play",
    primary: true,
  });
  #marks = STEPS.map(({ name }) => h("li", {}, t.lesson.steps[name][0]));
  #step = 0;
  /** @type {GameState | undefined} */
  #state;
  #task;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#task = this.#table.task(signal);
    const rules = button(t.tabs.rules, () => goTo("#/rules"), { icon: "book" });
    const course = h(
      "ol",
      { class: "card course", "aria-label": t.welcome.lesson[0] },
      ...this.#marks,
    );
    const parts = this.#table.layOut([rules, this.#reveal, this.#next, this.#finish], [course]);
    this.element = h("div", { class: "screen lesson" }, ...parts);
    listenToKeys(this.#table.board, { h: () => this.#showMove() }, signal);
    this.#begin(history.state?.step ?? 0);
  }

  /** @param {number} step */
  #begin(step) {
    this.#step = step;
    markPlace({ step });
    this.#show([]);
  }

  /** @param {Move} move One that misses the task is taken back, and the right one shown. */
  #play(move) {
    if (STEPS[this.#step].solves(move)) this.#show([move.move]);
    else this.#show([], () => this.#showMove(`${t.drills.wrong}. `));
  }

  #showMove(lead = "") {
    const { board, status } = this.#table;
    const move = this.#state?.now.legal.find(STEPS[this.#step].solves);
    if (!move || this.#reveal.hidden || board.begun) return;
    board.showHint(move);
    status.advise(lead + t.hint.deed(move));
  }

  /**
   * @param {string[]} moves
   * @param {() => void} [then]
   */
  #show(moves, then) {
    const [{ name, start }, rules, isSolved] = [STEPS[this.#step], this.#rules, moves.length > 0];
    const [title, task, praise] = t.lesson.steps[name];
    const isLast = this.#step === STEPS.length - 1;
    this.#task.run(async (signal) => {
      this.#state = await api.game({ rules, start, moves }, signal);
      const { now: position, last } = this.#state;
      this.#table.show({
        ...{ position, rules, last, movable: !isSolved, viewer: "white" },
        players: { white: { name: t.you }, black: { name: t.sides.black } },
        status: [`${this.#step + 1}/${STEPS.length} · ${title}`, task],
        sequel: isSolved ? praise : undefined,
      });
      this.#table.tell({ moved: isSolved, ended: isSolved && isLast });
      this.element.dataset.stage = isSolved ? "solved" : "asking";
      this.#reveal.hidden = isSolved;
      this.#next.hidden = !isSolved || isLast;
      this.#finish.hidden = !isSolved || !isLast;
      for (const [step, mark] of this.#marks.entries()) {
        mark.ariaCurrent = step === this.#step ? "step" : null;
        mark.classList.toggle("done", step < this.#step + Number(isSolved));
      }
      then?.();
    });
    this.#next.hidden = this.#finish.hidden = true;
  }
}
