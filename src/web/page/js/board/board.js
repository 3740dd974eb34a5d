// The board: it shows a position, and lets the player pick one of the moves that it is given.
// Each point is a real button, which is what makes it work by touch, keyboard and screen reader.

/** @import { Move, WordedMove, Side } from "../types.js" */
/** @import { Tray } from "./tray.js" */
/** @import { Geometry, Spot } from "./geometry.js" */
import { fill, h } from "../dom.js";
import { announce } from "../messages.js";
import { playSound } from "../sound.js";
import { t } from "../words.js";
import { drawBadges, valued } from "./badges.js";
import { capturesOf, Draft } from "./draft.js";
import { followDrag } from "./drag.js";
import { drawGrid, drawHint, drawLastMove, drawMills, drawReason, layer } from "./drawing.js";
import { putAt } from "./geometry.js";
import { Men } from "./men.js";
import { keepMill, resumeMill } from "./mills.js";

/**
 * @typedef {object} Scene
 * @property {Geometry} geometry
 * @property {Map<string, Side>} men The colour on each point that has a man.
 * @property {Side} mover The colour of the side to move.
 * @property {Move[]} legal The moves that the player may pick from.
 * @property {Move | null} [last]
 * @property {WordedMove[]} [values]
 * @property {boolean} [flying]
 * @property {string[]} [safe] The opponent's men that mills protect.
 * @property {string | null} [barred] The slide that the mover may not make.
 */

/**
 * @typedef {object} BoardListener
 * @property {(move: Move) => unknown} [onMove]
 * @property {(advice: string | null) => void} [onAdvice] Told what to do next, within a move.
 * @property {(point: string) => void} [onPoint] Takes every click instead, to set up a position.
 * @property {(colour: Side) => Tray | undefined} [trayOf]
 */

export class Board {
  /** @type {Scene | undefined} */
  #scene;
  #draft = new Draft([]);
  /** @type {Move | null} */
  #hint = null;
  #cursor = "";
  #men;
  /** Whether the choice that is being made is the end of a drag. */
  #isCarried = false;
  #grid = layer();
  #marks = layer();
  #held = layer();
  #hints = layer();
  #badges = h("div", { class: "badges" });
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  #listener;
  /** Whether what it shows may be out of date, so that no move can be made on it. */
  frozen = false;

  /** @param {BoardListener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#men = new Men(listener.trayOf);
    this.#held.classList.add("held");
    this.element = h(
      "div",
      {
        class: "board",
        role: "group",
        "aria-label": t.board.name,
        "aria-describedby": "board-help",
      },
      ...[this.#grid, this.#marks, this.#men.element, this.#held, this.#hints, this.#badges],
    );
  }

  /**
   * A move in the making outlasts this, as long as the legal moves are the same.
   * @param {Scene} scene
   */
  show(scene) {
    const key = (/** @type {Move[]} */ moves) => moves.map(({ after }) => after).join();
    if (this.#draft.finished || key(scene.legal) !== key(this.#draft.legal)) {
      this.#draft = new Draft(scene.legal, scene.safe);
      this.#hint = null;
      resumeMill(this.#draft);
      this.#listener.onAdvice?.(this.begun ? this.#askToTake() : null);
    }
    if (scene.geometry !== this.#scene?.geometry) this.#lay(scene.geometry);
    this.#scene = scene;
    this.#draw();
  }

  /**
   * Puts another game's board in place of this one.
   * @param {Geometry} geometry
   */
  #lay(geometry) {
    fill(this.#grid, ...drawGrid(geometry));
    this.#men.clear();
    this.#cursor = geometry.points[0];
    for (const button of this.#buttons.values()) button.remove();
    this.#buttons = new Map(
      geometry.points.map((point) => [point, putAt(this.#button(point), geometry.spotOf(point))]),
    );
    this.#badges.before(...this.#buttons.values());
  }

  /** A move that has closed a mill and has yet to take a man. */
  get begun() {
    return this.#draft.begun;
  }

  /** @param {Move | null} move */
  showHint(move) {
    this.#hint = move;
    fill(this.#hints, ...(move && this.#scene ? drawHint(this.#scene.geometry, move) : []));
  }

  /** @param {{ held: Move[], points: string[] }} mistake The better moves, and where its reason is. */
  showMistake({ held, points }) {
    const geometry = this.#scene?.geometry;
    if (!geometry) return;
    const squares = points.map((point) => drawReason(geometry, point));
    fill(this.#held, ...held.flatMap((move) => drawHint(geometry, move)), ...squares);
  }

  /** Drops the move in the making, and says whether there was one. */
  cancel() {
    if (!this.#draft.cancel()) return false;
    keepMill(this.#draft);
    announce(t.board.dropped);
    this.#hint = null;
    this.#listener.onAdvice?.(null);
    this.#draw();
    return true;
  }

  /** @param {Spot} direction */
  moveCursor(direction) {
    const onBoard = this.element.contains(document.activeElement);
    const next = onBoard && this.#scene?.geometry.pointToward(this.#cursor, direction);
    this.#buttons.get(next || this.#cursor)?.focus();
  }

  /**
   * Lets a press on the mover's tray carry a new man to the board. It puts back a lifted man.
   * @param {PointerEvent} press
   */
  dragFromHand(press) {
    const draft = this.#draft;
    if (!this.#scene || this.frozen || !draft.mayPlace) return;
    this.cancel();
    const man = h("div", { class: `man ${this.#scene.mover}` });
    const lift = () => this.#men.element.appendChild(man);
    followDrag(this.element, press, lift, (spot) => {
      man.remove();
      this.#drop(draft, spot);
    });
  }

  /**
   * @param {Draft} draft The move that the drag began in.
   * @param {Spot | undefined} spot
   */
  #drop(draft, spot) {
    const point = spot && this.#scene?.geometry.pointNear(spot);
    this.#isCarried = true;
    if (point && draft === this.#draft && draft.canLand(point)) this.#choose(point);
    else this.#draw();
    this.#isCarried = false;
  }

  /** @param {string} point */
  #button(point) {
    const button = h("button", {
      type: "button",
      "data-point": point,
      onclick: () => this.#choose(point),
      onpointerdown: (event) => this.#press(point, event),
      onfocus: () => {
        this.#cursor = point;
        for (const each of this.#buttons.values()) each.tabIndex = each === button ? 0 : -1;
      },
      tabindex: point === this.#cursor ? 0 : -1,
    });
    return button;
  }

  /**
   * @param {string} from
   * @param {PointerEvent} press
   */
  #press(from, press) {
    const draft = this.#draft;
    if (this.frozen || !draft.canLift(from)) return;
    const lift = () => {
      if (draft !== this.#draft) return undefined;
      if (draft.from !== from) this.#choose(from);
      return this.#men.at(from);
    };
    followDrag(this.element, press, lift, (spot) => this.#drop(draft, spot));
  }

  /** @param {string} point */
  #choose(point) {
    if (this.#listener.onPoint) return this.#listener.onPoint(point);
    const draft = this.#draft;
    if (!this.#scene || this.frozen || draft.candidates.length === 0) {
      this.#draw();
      return announce(t.board.notNow);
    }
    const step = draft.choose(point);
    keepMill(draft);
    const { points } = this.#scene.geometry;
    const options = points.filter((each) => draft.canLand(each) || draft.canTake(each)).join(", ");
    const orPlace = draft.mayPlace ? ` ${t.board.orPlace}` : "";
    const advice = {
      lifted: t.board.lifted(point) + orPlace,
      mill: this.#askToTake(),
      refused: this.#refusal(this.#scene, point) + (draft.from ? orPlace : ""),
      dropped: null,
      finished: null,
    }[step];
    if (advice) announce(options && step !== "refused" ? `${advice} ${options}.` : advice);
    if (step === "dropped") announce(t.board.dropped);
    if (step === "mill") playSound("mill");
    this.#listener.onAdvice?.(advice);
    this.#draw();
    if (draft.finished) this.#listener.onMove?.(draft.finished);
  }

  #askToTake() {
    return `${this.#draft.taken.length > 0 ? t.board.secondMill : t.board.mill} ${t.board.take}`;
  }

  /**
   * @param {Scene} scene
   * @param {string} point
   */
  #refusal({ men, mover, legal, barred }, point) {
    if (this.#draft.capturing) {
      const enemy =
        men.has(point) && men.get(point) !== mover && !this.#draft.taken.includes(point);
      return enemy ? `${t.board.safe(point)} ${t.board.take}` : t.board.take;
    }
    if (barred === `${this.#draft.from}-${point}` || barred?.startsWith(point))
      return t.board.barred;
    const mayMove = legal.some(({ from }) => from);
    if (mayMove && men.get(point) === mover) return t.board.blocked(point);
    if (this.#draft.from) return t.board.outOfReach(this.#draft.from, point);
    if (this.#draft.mayPlace) return t.board.occupied(point);
    return t.board.liftFirst;
  }

  #draw() {
    if (!this.#scene) return;
    const { geometry, last, mover, values = [], flying = false } = this.#scene;
    const draft = this.#draft;
    const men = new Map(this.#scene.men);
    if (draft.to) men.set(draft.to, mover);
    if (draft.to && draft.from) men.delete(draft.from);
    for (const man of draft.taken) men.delete(man);
    const latest = draft.begun || draft.finished ? draft : last;
    this.#men.show(geometry, men, {
      lifted: draft.to ? null : draft.from,
      placed: latest?.from || this.#isCarried ? null : latest?.to,
      taken: latest === draft ? draft.taken : capturesOf(last),
    });

    const ours = draft.finished ?? (draft.capturing ? draft.candidates[0] : null);
    const marked = draft.finished ?? (draft.to ? null : last);
    const mills = (ours ?? last)?.mills ?? [];
    // Drawing the same marks again would restart their animation.
    const key = `${marked?.after} ${mills}`;
    if (this.#marks.dataset.key !== key) {
      this.#marks.dataset.key = key;
      const trail = marked ? drawLastMove(geometry, marked) : [];
      fill(this.#marks, ...trail, ...drawMills(geometry, mills));
    }
    this.showHint(draft.finished ? null : this.#hint);
    const badges = drawBadges(geometry, draft, values, flying, (from, to) => {
      this.#choose(from);
      this.#choose(to);
    });
    fill(this.#badges, ...badges);
    this.element.classList.toggle("valued", values.length > 0);

    const ranked = valued(draft, values);
    for (const [point, button] of this.#buttons) {
      const [state, role] = this.#roleOf(point);
      /** @type {(entry: [Move, WordedMove]) => boolean} */
      const fits = ([move]) => {
        if (state === "victim") return capturesOf(move).includes(point);
        return state === "target"
          ? move.to === point && move.from === draft.from
          : move.from === point;
      };
      const best = state ? ranked.find(fits)?.[1] : undefined;
      const value = best && t.value.ofMove(best);
      const occupant = t.board.occupants[men.get(point) ?? "none"];
      button.className = `point ${state}`;
      button.ariaLabel = [point, occupant, role, value].filter(Boolean).join(", ");
    }
  }

  /**
   * What choosing a point would do, as a class and in words.
   * @param {string} point
   */
  #roleOf(point) {
    const draft = this.#draft;
    const { roles } = t.board;
    if (draft.canTake(point)) return ["victim", roles.victim];
    if (draft.canLand(point)) return ["target", draft.from ? roles.destination : roles.free];
    if (!draft.canLift(point)) return ["", ""];
    return draft.from === point ? ["movable selected", roles.selected] : ["movable", roles.movable];
  }
}
