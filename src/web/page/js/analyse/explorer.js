// The opening explorer: the different moves of a placing position, how they did in the file of games
// that is loaded, and the shortest ways to go wrong. It asks for nothing until it is opened.

/** @import { Explored, OpeningMove, Pitfalls, Tally } from "../types.js" */
/** @import { Desk, Shown } from "./panels.js" */
import { api } from "../api.js";
import { badge } from "../board/badges.js";
import { fill, h } from "../dom.js";
import { saved } from "../saved/state.js";
import { t } from "../words.js";
import { Lookup } from "./lookup.js";
import { describeReplies, gauge } from "./ranking.js";
import { bodyOf } from "./source.js";

/** @param {Tally} tally */
function describeGames(tally) {
  const words = h("small", {}, t.explorer.results(tally));
  return [
    t.explorer.played(tally),
    tally.score !== null && gauge(tally.score),
    tally.score !== null && words,
  ];
}

export class Explorer {
  #moves = h("ol", { class: "openings" });
  #rest = h("div", { class: "pitfalls" });
  element = h("details", {
    class: "card explorer",
    open: saved.explorer.get().open,
    hidden: true,
    ontoggle: () => {
      saved.explorer.set({ open: this.element.open });
      this.#draw();
    },
  });
  /** @type {Shown | undefined} */
  #shown;
  /** @type {Lookup<Explored>} */
  #lookup;
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#lookup = new Lookup(desk.signal, () => this.#draw());
    const summary = h("summary", {}, t.explorer.title);
    fill(this.element, summary, this.#moves, this.#lookup.notice, this.#rest);
  }

  /** @param {Shown} shown */
  show(shown) {
    const { now, values } = shown.analysis;
    this.#shown = shown;
    this.element.hidden = !values?.moves.length || now.white.hand + now.black.hand === 0;
    this.#draw();
  }

  #explored() {
    if (!this.#shown || this.element.hidden || !this.element.open)
      return void this.#lookup.cancel();
    const { line, analysis } = this.#shown;
    const { now, rules } = analysis;
    const file = (line.record?.contents.length ?? 0) > 1 ? line.study.source : null;
    return this.#lookup.get([now.position, rules, file && line.study.id], async (signal) =>
      api.openings(now.position, rules, file ? await bodyOf(file, signal) : "", signal),
    );
  }

  /** The moves of the last position stay, but cannot be played, until those of this one have come. */
  #draw() {
    const explored = this.#explored();
    this.element.ariaBusy = String(!explored && this.element.open);
    if (!explored) return;
    const { moves, pitfalls, games, skipped } = explored;
    const byGames = moves.toSorted((a, b) => (b.played?.games ?? 0) - (a.played?.games ?? 0));
    fill(this.#moves, ...byGames.map((move) => this.#row(move)));
    const counted = games === null ? t.explorer.noGames : t.explorer.counted(games, skipped);
    fill(
      this.#rest,
      ...pitfalls.flatMap((each) => this.#ways(each)),
      h("p", { class: "aside" }, `${t.explorer.twins} ${counted}`),
    );
  }

  /** @param {OpeningMove} move */
  #row(move) {
    const words = [t.value.ofMove(move), describeReplies(move)].filter(Boolean).join(", ");
    const twins = move.twins.length > 0 && h("small", {}, `= ${move.twins.join(" ")}`);
    const played = move.played?.games ? describeGames(move.played) : [];
    return h(
      "li",
      {},
      this.#button([move.move]),
      badge(move),
      h("p", {}, words, twins),
      played.length > 0 && h("p", { class: "played" }, ...played),
    );
  }

  /** @param {Pitfalls} pitfalls */
  #ways({ side, outcome, safe_plies, lines }) {
    const name = t.sides[side];
    if (lines.length === 0) return [h("p", {}, t.explorer.safe(name, safe_plies))];
    const mark = outcome === "win" ? "?" : "??";
    return [
      h("p", {}, t.explorer.quickest(name, outcome === "win")),
      h("ul", {}, ...lines.map((line) => h("li", {}, this.#button(line, mark)))),
    ];
  }

  /** @param {string[]} line */
  #button(line, mark = "") {
    const onclick = () => this.element.ariaBusy === "true" || this.#desk.follow(line);
    return h("button", { type: "button", onclick }, line.join(" ") + mark);
  }
}
