// The page, once `start.js` has loaded it. It shows the screen that the address names.

/** @import { Tab } from "./frame.js" */
/** @import { Status } from "./types.js" */
import { AnalyseScreen } from "./analyse/screen.js";
import { api } from "./api.js";
import { closeDialogs } from "./dialogs.js";
import { byId, fill, h } from "./dom.js";
import { DrillsScreen } from "./drills/screen.js";
import { guardFocus } from "./focus.js";
import { buildFrame, markTab } from "./frame.js";
import { newNotice, taskShownIn } from "./notice.js";
import { LobbyScreen } from "./online/lobby.js";
import { resumeVisits } from "./online/presence.js";
import { RoomScreen } from "./online/room.js";
import { PlayScreen } from "./play/screen.js";
import { LessonScreen } from "./rules/lesson.js";
import { RulesScreen } from "./rules/screen.js";
import { upgrade } from "./saved/state.js";
import { needsServer } from "./site/friend.js";
import { keepForOffline } from "./site/offline.js";
import { site } from "./site/settings.js";
import { followTables } from "./site/tables.js";
import { guardTaps } from "./taps.js";
import { learnVariants } from "./variants.js";

/** Ends the listeners, timers and requests of the screen on show. */
let leaving = new AbortController();

/**
 * @param {Status} status
 * @param {AbortSignal} signal
 * @returns {[Tab, { element: HTMLElement }]}
 */
function screenAsked(status, signal) {
  const [path, query] = location.hash.split("?");
  const [[, name, id = ""], params] = [path.split("/"), new URLSearchParams(query)];
  switch (name) {
    case "online":
      return ["online", site ? needsServer() : new LobbyScreen(status, signal)];
    case "room":
      return ["online", site ? needsServer() : new RoomScreen(status, signal, id, params)];
    case "analyse":
      return ["analyse", new AnalyseScreen(status, signal, params)];
    case "drills":
      return ["drills", new DrillsScreen(status, signal)];
    case "lesson":
      return ["rules", new LessonScreen(signal)];
    case "rules":
      return ["rules", new RulesScreen(status, signal)];
    default:
      return ["play", new PlayScreen(status, signal)];
  }
}

/** @param {Status} status */
function route(status) {
  leaving.abort();
  leaving = new AbortController();
  closeDialogs();
  const [tab, { element }] = screenAsked(status, leaving.signal);
  markTab(tab);
  fill(byId("main"), element);
  scrollTo(0, 0);
}

upgrade();
buildFrame();
guardFocus();
guardTaps();
const notice = newNotice();
fill(byId("main"), h("div", { class: "sheet narrow" }, notice));
taskShownIn(leaving.signal, notice).run(async (signal) => {
  const status = await api.status(signal, true);
  learnVariants(status.variants);
  addEventListener("hashchange", () => route(status));
  if (site) followTables(status);
  route(status);
  if (site) void keepForOffline();
  else resumeVisits();
});
