// What a site shows in place of the lobby and of a room.

import { h } from "../dom.js";
import { withCode } from "../notice.js";
import { t } from "../words.js";
import { site } from "./settings.js";

export function needsServer() {
  const way = site?.server
    ? h("a", { class: "button primary", href: `${site.server}#/online` }, t.site.toServer)
    : h("p", {}, ...withCode(t.site.ownServer));
  const card = h("div", { class: "card" }, h("p", {}, t.site.needsServer), way);
  const lead = h("p", { class: "aside" }, t.site.oneScreen);
  return { element: h("div", { class: "sheet narrow" }, h("h2", {}, t.online.title), card, lead) };
}
