// Has the browser keep the site, and tells the user when it has kept a newer one.

import { button } from "../controls.js";
import { byId, fill } from "../dom.js";
import { note } from "../messages.js";
import { backOff } from "../signals.js";
import { t } from "../words.js";
import { script, site } from "./settings.js";

export async function keepForOffline() {
  // A page that came over plain HTTP from another machine has none, and works while it is online.
  const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
  if (!site || !workers) return;
  const { version } = site;
  workers.onmessage = ({ data }) => {
    if (data === version) return;
    const later = button(t.site.later, () => fill(byId("update")), {
      icon: "cross",
      iconOnly: true,
    });
    const reload = button(t.site.reload, () => location.reload());
    fill(byId("update"), note(t.site.updated, reload, later));
  };
  const address = script(new URL("service-worker.js", location.href));
  // An installed app may stay open for weeks, and only a visit would make the browser look. To
  // register again costs nothing, and makes up for a first try that failed.
  const look = async () => {
    if (!document.hidden) await (await workers.register(address)).update();
  };
  const lookQuietly = () => look().catch(() => {});
  document.addEventListener("visibilitychange", lookQuietly);
  addEventListener("online", lookQuietly);
  for (let failures = 0; failures < 4; failures++) {
    if (await workers.register(address).catch(() => null)) return;
    await backOff(failures);
  }
}
