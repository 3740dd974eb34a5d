// The offer to keep a site's pocket, with which Unbeatable plays offline.

/** @import { Kept } from "merels/keep.js" */
import { api } from "../api.js";
import { button, card } from "../controls.js";
import { h } from "../dom.js";
import { newNotice, say } from "../notice.js";
import { explain, t } from "../words.js";
import { site } from "./settings.js";

/** A download goes on from screen to screen, so how it stands is kept here. */
const state = {
  /** @type {Kept | undefined} */
  kept: undefined,
  /** @type {AbortController | undefined} */
  download: undefined,
  /** @type {unknown} */
  error: undefined,
};
const changes = new EventTarget();

/** @param {Partial<typeof state>} news */
function change(news) {
  Object.assign(state, news);
  changes.dispatchEvent(new Event("change"));
}

async function look() {
  const kept = await api.kept(new AbortController().signal).catch(() => state.kept);
  if (!state.download) change({ kept });
}

async function download() {
  const download = new AbortController();
  change({ download, error: undefined });
  // Without this a browser may drop it when room is short.
  void navigator.storage?.persist?.();
  download.signal.addEventListener("fetched", (event) => {
    const { done, total } = /** @type {CustomEvent} */ (event).detail;
    change({ kept: { bytes: done, size: total } });
  });
  try {
    const kept = await api.keep(download.signal);
    change({ kept, error: kept.bytes < kept.size ? new Error(t.pocket.noRoom) : undefined });
  } catch (error) {
    if (!download.signal.aborted) change({ error });
  }
  change({ download: undefined });
  await look();
}

/**
 * A site without a pocket has none.
 * @param {AbortSignal} signal
 */
export function pocketCard(signal) {
  if (!site?.pocket) return null;
  const [about, notice] = [h("p", { class: "aside", role: "status" }), newNotice("alert")];
  const [bar, count] = [
    h("progress", { "aria-label": t.pocket.title }),
    h("p", { class: "aside" }),
  ];
  const keep = button(t.pocket.keep, () => (state.download ? state.download.abort() : download()));
  const show = () => {
    const { kept, download, error } = state;
    const [isWhole, isBegun] = [!!kept && kept.bytes === kept.size, !!download || !!kept?.bytes];
    const words = isWhole && !download ? t.pocket.kept : t.pocket.offer(kept?.size);
    if (about.textContent !== words) about.textContent = words;
    keep.children[0].textContent = download
      ? t.pocket.pause
      : isBegun
        ? t.pocket.resume
        : t.pocket.keep;
    keep.hidden = isWhole && !download;
    bar.hidden = count.hidden = keep.hidden || !isBegun;
    if (kept) Object.assign(bar, { max: kept.size, value: kept.bytes });
    count.textContent = kept ? t.pocket.count(kept) : "";
    say(notice, !!error && explain(error));
  };
  changes.addEventListener("change", show, { signal });
  show();
  void look();
  return card(t.pocket.title, about, bar, count, notice, h("div", { class: "buttons" }, keep));
}
