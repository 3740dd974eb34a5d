// A double tap or click counts once. Its second half would hit whatever the first has put under the
// finger, or do to the next move or drill what was meant for this one.

/** A mouse's clicks are counted by the system. A finger's are not, on every phone. */
const [DOUBLE_MILLISECONDS, DOUBLE_PIXELS] = [400, 24];
const CONTROLS = "a, button, label, summary";

export function guardTaps() {
  /** @type {PointerEvent | undefined} A label's click brings a second, which no press precedes. */
  let press;
  /** @type {{ press: PointerEvent, control: Element | null } | undefined} */
  let last;
  addEventListener("pointerdown", (event) => (press = event), true);

  /** @param {MouseEvent} click */
  const judge = (click) => {
    if (!press || click.detail === 0 || !(click.target instanceof Element)) return;
    const [before, now] = [last, { press, control: click.target.closest(CONTROLS) }];
    press = undefined;
    const isSecond = before && (click.detail > 1 || isDoubleTap(before.press, now.press));
    if (!isSecond || !now.control || mayRepeat(before.control, now.control)) {
      last = now;
      return;
    }
    last = { ...before, press: now.press };
    click.preventDefault();
    click.stopImmediatePropagation();
  };
  addEventListener("click", judge, true);
}

/**
 * @param {PointerEvent} first
 * @param {PointerEvent} second
 */
function isDoubleTap(first, second) {
  const apart = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
  const isSoon = second.timeStamp - first.timeStamp < DOUBLE_MILLISECONDS;
  return second.pointerType !== "mouse" && isSoon && apart < DOUBLE_PIXELS;
}

/**
 * Points, fields and the buttons that step are pressed again and again on purpose.
 * @param {Element | null} first
 * @param {Element} second
 */
function mayRepeat(first, second) {
  if (first?.matches(".point") && second.matches(".point")) return true;
  return first === second && second.matches("[data-repeats], label, summary");
}
