// Has the browser keep the site, and tells the user when it has kept a newer one.

import { button } from "../controls.js";
import { toast } from "../messages.js";
import { t } from "../words.js";
import { script, site } from "./settings.js";

export async function keepForOffline() {
  // A page that came over plain HTTP from another machine has none, and works while it is online.
  const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
  if (!site || !workers) return;
  const { version } = site;
  workers.onmessage = ({ data }) => {
    if (data === version) return;
    toast(
      t.site.updated,
      button(t.site.reload, () => location.reload()),
    );
  };
  const address = script(new URL("service-worker.js", location.href));
  const registration = await workers.register(address).catch(() => undefined);
  // An installed app may stay open for weeks, and only a visit would make the browser look.
  const look = () => document.hidden || registration?.update().catch(() => {});
  document.addEventListener("visibilitychange", look);
}
