// The screens that the page must fit, and what it means to fit one.

/** @import { Page } from "playwright-core" */

const SIZES = [
  [320, 568],
  [390, 720],
  [844, 340],
  [768, 1024],
  [1280, 800],
];

/**
 * Calls `look` with the page at each size, in ordinary text and in large.
 * @param {Page} page
 * @param {(size: string) => Promise<unknown>} look
 */
export async function atEachSize(page, look) {
  const setText = (size) =>
    page.evaluate((it) => (document.documentElement.style.fontSize = it), size);
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    for (const text of ["200%", "100%"]) {
      await setText(text);
      await look(`${width}x${height}${text === "100%" ? "" : "-large"}`);
    }
  }
}

/** Runs in the page. Gives all that does not fit, and where the board is. */
export function measure() {
  const all = (selector) => {
    const scope = document.querySelector("dialog:last-of-type") ?? document;
    return [...scope.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  };
  const name = (element) =>
    `${element.localName}.${element.className} “${element.textContent.trim().slice(0, 24)}”`;
  const faults = [];

  for (const each of [
    document.documentElement,
    ...all(".side, .panels, .panel, form, .card, .button, .tray, nav"),
  ]) {
    if (each.scrollWidth > each.clientWidth + 1) faults.push(`${name(each)} overflows sideways`);
  }
  for (const each of all(
    "a, button, summary, select, textarea, .tick, input:not([type=checkbox])",
  )) {
    const { width, height } = each.getBoundingClientRect();
    if (Math.min(width, height) < 43.5) faults.push(`${name(each)} is ${width} by ${height}`);
  }
  for (const each of all(
    ".screen .board, .status :is(h2, .detail, .clock), .side > .actions .button, dialog footer .button",
  )) {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    const middle = (left + right) / 2;
    const spots = [
      [middle, top + 2],
      [middle, bottom - 2],
      [left + 1, (top + bottom) / 2],
      [right - 1, (top + bottom) / 2],
    ];
    const isSeen = ([x, y]) =>
      each.contains(document.elementsFromPoint(x, y).find((it) => !it.closest(".notes")));
    if (!spots.every(isSeen)) faults.push(`${name(each)} is not wholly in view`);
  }
  for (const note of all(".toast")) {
    const a = note.getBoundingClientRect();
    for (const each of all(".tray, .screen .board, .side > .actions")) {
      const b = each.getBoundingClientRect();
      const isApart =
        a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
      if (!isApart) faults.push(`${name(note)} covers ${name(each)}`);
    }
  }
  const { x, y, width } = document.querySelector(".screen .board")?.getBoundingClientRect() ?? {};
  return { faults, board: width && [x, y, width].map(Math.round).join(" ") };
}
