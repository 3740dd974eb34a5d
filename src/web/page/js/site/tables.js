// Where a site's tables come from, and the choice of a folder of the user's own in their place.

/** @import { Status } from "../types.js" */
import { ApiError, api, requireTables } from "../api.js";
import { button, card } from "../controls.js";
import { goTo, h } from "../dom.js";
import { toast } from "../messages.js";
import { newNotice, taskShownIn, withCode } from "../notice.js";
import { Task } from "../task.js";
import { describeGame, t } from "../words.js";
import { folder, useFolder } from "./engine.js";
import { site } from "./settings.js";

/**
 * Brings `status` up to date with the tables, even if the user leaves the screen meanwhile.
 * @param {Status} status
 */
async function learnTables(status) {
  const { tables, problem } = await api.status(new AbortController().signal);
  // Screens that are on show hold this very list.
  status.tables.splice(0, Infinity, ...tables);
  return problem;
}

/** @type {Promise<unknown> | undefined} Until it settles, a site's status lists no tables. */
export let listing;

/**
 * The page starts without waiting for the tables' host. Whatever needs them reports its faults.
 * @param {Status} status
 */
export function followTables(status) {
  listing = new Promise((resolve) => {
    const learn = async () =>
      requireTables({ problem: await learnTables(status).finally(() => resolve(null)) });
    new Task(new AbortController().signal, () => {}).run(learn);
  });
}

/** @param {Status} status */
function describeSource({ tables }) {
  if (!folder) return site?.tables ? t.site.fetched : t.site.none;
  const games = [...new Set(tables.map(describeGame))].join(", ");
  return t.site.picked(folder[0].webkitRelativePath.split("/")[0], games);
}

/**
 * A server's page has none.
 * @param {Status} status
 * @param {AbortSignal} signal
 */
export function tablesCard(status, signal) {
  if (!site) return null;
  const notice = newNotice("alert");
  const choose = button(t.site.choose, () => input.click(), { icon: "open" });
  const task = taskShownIn(signal, notice, choose);
  /** @param {File[]} [files] */
  const use = (files) =>
    task.run(async () => {
      const before = folder;
      useFolder(files);
      const problem = await learnTables(status);
      if (files && (problem || status.tables.length === 0)) {
        useFolder(before);
        void learnTables(status).catch(() => {});
        const isDamaged = problem?.code === "tables_changed";
        throw isDamaged
          ? new ApiError({ ...problem, code: "damaged_table" })
          : new Error(t.site.noPack);
      }
      toast(files ? t.site.usingFolder : t.site.folderClosed);
      goTo(location.hash);
    });
  const onchange = () => {
    if (input.files?.length) use([...input.files]);
    input.value = "";
  };
  const input = h("input", { type: "file", webkitdirectory: true, hidden: true, onchange });
  const buttons = [choose, folder && button(t.site.closeFolder, () => use(), { icon: "cross" })];
  const about = h("p", { class: "aside" }, ...withCode(describeSource(status)));
  return card(t.site.tables, about, notice, h("div", { class: "buttons" }, ...buttons), input);
}
