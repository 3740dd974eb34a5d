// Men on their way between a tray and the board. With reduced motion, they are simply there or gone.

import { prefersStillness } from "../dom.js";

/** @typedef {{ x: number, y: number }} Pixel In the window. */

const FLIGHT_MILLISECONDS = 320;
const BREAK_MILLISECONDS = 850;
const SHARDS = 5;

/**
 * The transform that puts a man on a pixel.
 * @param {HTMLElement} man
 * @param {Pixel} pixel
 */
function shiftTo(man, pixel) {
  const { x, y, width, height } = man.getBoundingClientRect();
  return `translate(${pixel.x - x - width / 2}px, ${pixel.y - y - height / 2}px)`;
}

/**
 * @param {HTMLElement} man It is on its point already.
 * @param {Pixel} hand
 */
export function flyIn(man, hand) {
  if (prefersStillness()) return;
  const frames = [
    { transform: `${shiftTo(man, hand)} scale(0.45)`, zIndex: 3 },
    { transform: "scale(1.15)", offset: 0.8 },
    { transform: "none", zIndex: 3 },
  ];
  man.animate(frames, { duration: FLIGHT_MILLISECONDS, easing: "ease-out", id: "fly" });
}

/**
 * Breaks a man into shards, which gather in the tray of the side that took it.
 * @param {HTMLElement} man
 * @param {Pixel} heap
 * @param {boolean} late Whether to wait for the man that closes the mill to land.
 */
export function shatter(man, heap, late) {
  if (prefersStillness()) return man.remove();
  const away = shiftTo(man, heap);
  /** @type {(turn: number, reach: number, centre?: number) => string[]} In parts of the man's width. */
  const toward = (turn, reach, centre = 0) =>
    [Math.cos, Math.sin].map((part) => `${centre + reach * part((2 * Math.PI * turn) / SHARDS)}%`);
  for (let i = 0; i < SHARDS; i++) {
    const shard = man.parentElement?.appendChild(/** @type {HTMLElement} */ (man.cloneNode()));
    if (!shard) return;
    const corners = [i, i + 1].map((turn) => toward(turn, 100, 50).join(" "));
    shard.classList.add("shard");
    shard.style.clipPath = `polygon(46% 53%, ${corners})`;
    const burst = `translate(${toward(i + 0.5, 42)}) rotate(${i % 2 ? 28 : -22}deg)`;
    const frames = [
      { transform: "translate(0, 0) rotate(0deg) scale(1)", easing: "ease-out" },
      { transform: `${burst} scale(1)`, offset: 0.35, easing: "ease-in-out" },
      { opacity: 1, offset: 0.9 },
      { transform: `${away} rotate(0deg) scale(0.35)`, opacity: 0 },
    ];
    const timing = { duration: BREAK_MILLISECONDS, delay: late ? FLIGHT_MILLISECONDS : 0 };
    const flight = shard.animate(frames, { ...timing, fill: "both" });
    flight.onfinish = flight.oncancel = () => shard.remove();
  }
  man.remove();
}
