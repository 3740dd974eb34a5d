// A mistake of the game: the moves that would have held, and its refutation or the win that it
// missed, to click through.

/** @import { Move, ReviewedPly } from "../types.js" */
/** @import { Line } from "./line.js" */
/** @import { Change } from "./panels.js" */
import { fill, h } from "../dom.js";
import { numberOf } from "../move-list.js";
import { other } from "../sides.js";
import { t } from "../words.js";

/**
 * @typedef {object} Mistake
 * @property {number} ply From 1.
 * @property {string} label Its move, with its number.
 * @property {ReviewedPly} reviewed
 * @property {Move[]} held
 * @property {Move[]} moves Its refutation, or else the win that it missed.
 * @property {number} from The game's plies before those.
 * @property {number} idea How many of them show the idea.
 */

/**
 * @param {Line} line
 * @param {number} ply
 * @returns {Mistake | undefined}
 */
function mistakeOf({ record }, ply) {
  const [recorded, reviewed] = [record?.plies[ply - 1], record?.review?.plies[ply - 1]];
  if (!reviewed || !recorded?.held.length) return undefined;
  const { move, held, refutation, missed, idea } = recorded;
  const [moves, from] = refutation.length > 0 ? [refutation, ply] : [missed, ply - 1];
  return { ply, label: `${numberOf(reviewed)} ${move}`, reviewed, held, moves, from, idea };
}

/**
 * The mistake that the board is about: the one just made, to be made or being mended, else the latest,
 * else the one that will decide the game.
 * @param {Line} line
 */
export function mistakeNear(line) {
  const { at, shared, moves, record } = line;
  const reached = Math.min(at, shared);
  const next = mistakeOf(line, reached + 1);
  if (at <= shared && next) return mistakeOf(line, at) ?? next;
  if (next?.held.some(({ move }) => move === moves[shared].move)) return next;
  const errors = (record?.plies ?? []).flatMap(({ held }, i) => (held.length > 0 ? i + 1 : []));
  const latest = errors.findLast((ply) => ply <= reached);
  return mistakeOf(line, latest ?? record?.review?.decisive_ply ?? errors[0] ?? 0);
}

/**
 * Whether the board has come along `moves` from the game after `plies` plies.
 * @param {Line} line
 * @param {number} plies
 * @param {Move[]} moves
 */
function isAlong(line, plies, moves) {
  const played = line.moves.slice(plies, line.at);
  const isSame = played.every(({ move }, i) => move === moves[i]?.move);
  return plies <= line.shared && played.length > 0 && isSame;
}

export class MistakePanel {
  element = h("div", { class: "mistake" });
  /** @type {Mistake | undefined} */
  #mistake;
  /** @type {{ element: HTMLElement, isCurrent: (line: Line) => boolean }[]} */
  #buttons = [];
  /** Whether the user has clicked on the refutation on show. */
  #isFollowed = false;
  #change;

  /** @param {Change} change */
  constructor(change) {
    this.#change = change;
  }

  /**
   * Gives the moves and the points to draw on the board. Before the mistake, they are as secret as the values.
   * @param {Line} line
   * @param {boolean} tellsValues
   */
  show(line, tellsValues) {
    const old = this.#mistake;
    const isKept = this.#isFollowed && old && old.reviewed === line.reviewed(old.ply);
    // A refutation stays on show even where the game follows it into another mistake.
    const mistake = isKept && isAlong(line, old.from, old.moves) ? old : mistakeNear(line);
    this.element.hidden = !mistake;
    if (mistake !== old) this.#isFollowed = false;
    if (mistake && mistake.reviewed !== old?.reviewed) this.#write(mistake, line);
    this.#mistake = mistake;
    if (!mistake) return { held: [], points: [] };
    for (const { element, isCurrent } of this.#buttons) {
      element.ariaCurrent = isCurrent(line) ? "step" : null;
      const row = element.parentElement;
      if (element.ariaCurrent && row) row.scrollTop = element.offsetTop - element.offsetHeight;
    }
    const isAtIt = line.at === mistake.ply || (tellsValues && line.at === mistake.ply - 1);
    const isInIdea = isAlong(line, mistake.from, mistake.moves.slice(0, mistake.idea));
    const points = (line.isInGame && isAtIt) || isInIdea ? mistake.reviewed.reason?.points : [];
    return { held: line.isInGame && isAtIt ? mistake.held : [], points: points ?? [] };
  }

  /**
   * @param {Mistake} mistake
   * @param {Line} line
   */
  #write({ ply, label, reviewed, held, moves: sequel, from, idea }, { record }) {
    this.#buttons = [];
    /** @type {(text: string, plies: number, moves: Move[], index: number) => HTMLElement} */
    const link = (text, plies, moves, index) => {
      const onclick = () => {
        this.#isFollowed = moves === sequel;
        this.#change((line) => line.branch(plies, moves, index));
      };
      const element = h("button", { type: "button", onclick }, text);
      /** @param {Line} line */
      const isCurrent = (line) => line.at === plies + index + 1 && isAlong(line, plies, moves);
      this.#buttons.push({ element, isCurrent });
      return element;
    };
    /** @type {(kind: string, title: string, buttons: HTMLElement[]) => HTMLElement[]} */
    const row = (kind, title, buttons) => [
      h("h3", { class: kind }, title),
      h("div", { class: `line ${kind}`, role: "group", "aria-label": title }, ...buttons),
    ];
    const plies = sequel.map(({ move }, i) => {
      const later = i + from - ply + 1;
      const side = later % 2 === 1 ? other(reviewed.side) : reviewed.side;
      const number =
        reviewed.number + Math.floor((later + (reviewed.side === "white" ? 0 : 1)) / 2);
      const lead = side === "white" || i === 0 ? `${numberOf({ number, side })} ` : "";
      return link(lead + move, from, sequel, i);
    });
    const showRest = () => {
      rest.replaceWith(...plies.slice(idea));
      plies[idea].focus();
    };
    const rest = h("button", { type: "button", class: "rest", onclick: showRest }, t.mistake.rest);
    const shown = plies.length > idea ? [...plies.slice(0, idea), rest] : plies;
    const title = from === ply ? t.mistake.refutation(label) : t.mistake.missed(label);
    const wasDrawn = record?.review?.for_white[ply - 1] === "draw";
    const better = held.map((move) => link(move.move, ply - 1, [move], 0));
    fill(
      this.element,
      ...row("held", (wasDrawn ? t.mistake.held : t.mistake.won)(label), better),
      ...(plies.length > 0 ? row("refutation", title, shown) : []),
    );
  }
}
