// The keyboard's focus outlives the element that had it.

/** Where it goes, the best first. */
const REFUGES = ["[data-refuge]", ".actions .primary", ".point[tabindex='0']", "main h2", "main"];

/** @param {Element} element */
const isShown = (element) => element.getClientRects().length > 0;

export function guardFocus() {
  /** @type {Element[]} What has the focus, and then all that holds it. */
  let trail = [];
  addEventListener("focusin", (event) => {
    const path = event.composedPath().filter((each) => each instanceof Element);
    // A dialog gives the focus back to what opened it, if that is still there.
    if (!path[0].closest("dialog")) trail = path;
  });
  addEventListener("pointerdown", (event) => {
    if (!document.querySelector("dialog") && !event.composedPath().includes(trail[0])) trail = [];
  });

  const rescue = () => {
    if (!trail[0] || isShown(trail[0]) || document.querySelector("dialog[open]")) return;
    const list = trail.find((each) => each.matches("ol, ul") && isShown(each));
    const candidates = [
      ...(list?.querySelectorAll("button:not([tabindex='-1'])") ?? []),
      ...REFUGES.flatMap((selector) => [...document.querySelectorAll(selector)]),
    ];
    const refuge = /** @type {HTMLElement} */ (candidates.find(isShown));
    if (!refuge) return;
    if (refuge.tabIndex < 0) refuge.tabIndex = -1;
    refuge.focus({ preventScroll: true });
  };
  const changes = { subtree: true, childList: true, attributeFilter: ["hidden", "data-tab"] };
  new MutationObserver(rescue).observe(document.body, changes);
}
