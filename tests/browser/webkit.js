// A short visit in WebKitGTK, on the site and on the server. Playwright drives only its own build of
// WebKit, so this speaks plain WebDriver. It needs a display:
//
//     xvfb-run node --test webkit.js

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { after, test } from "node:test";
import { until } from "./browser.js";
import { Host, siteFor } from "./host.js";
import { startServer } from "./server.js";
import { smallTables } from "./tables.js";

const holder = createServer();
await once(holder.listen(0, "127.0.0.1"), "listening");
const { port } = holder.address();
await once(holder.close(), "close");
const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });

async function call(path, body, method = "POST") {
  const options = { method, body: JSON.stringify(body) };
  const { value } = await (await fetch(`http://127.0.0.1:${port}/${path}`, options)).json();
  assert(!value?.error, `${path}: ${value?.error} ${value?.message}`);
  return value;
}
await until(() => call("status", undefined, "GET").catch(() => null));
const { sessionId } = await call("session", { capabilities: {} });
const ask = (path, body = {}) => call(`session/${sessionId}/${path}`, body);

const flags = { db: smallTables(), men: 4 };
const [server, host] = [await startServer(flags), await Host.open(siteFor(flags))];
after(async () => {
  await call(`session/${sessionId}`, undefined, "DELETE");
  driver.kill();
  await server.kill();
});

/** Waits for an element that is on show and has some words, and gives its id. */
async function sees(selector, words = "") {
  const script = `return [...document.querySelectorAll(arguments[0])].findLast(
    (it) => it.getClientRects().length > 0 && new RegExp(arguments[1]).test(it.textContent))`;
  let found;
  await until(
    async () => (found = await ask("execute/sync", { script, args: [selector, words] })),
  ).catch(() => assert.fail(`no ${selector} says ${words}`));
  return Object.values(found)[0];
}
const click = async (...what) => ask(`element/${await sees(...what)}/click`);
const place = (point) => click(`[aria-busy=false] .target[data-point=${point}]`);

for (const [way, { url }] of Object.entries({ site: host, server })) {
  test(`in WebKit, on the ${way}: Perfect plays, and a game is reviewed, edited and kept`, async () => {
    await ask("url", { url });
    await click(".offers .button", "Play Perfect");
    await sees(".tray.black", "Perfect");
    await place("d6");
    await sees(".moves", "d6[a-g]\\d");
    await ask("refresh");
    await sees(".moves", "d6[a-g]\\d");
    await sees(".tray.black", "Perfect");

    await click("nav a", "Analyse");
    await sees(".status", "Drawn with best play");
    await click("[aria-pressed]", "Tools");
    await click(".button", "Import");
    await ask(`element/${await sees("textarea")}/value`, { text: "1. a7 b6 2. d7 d2" });
    await click("dialog .primary");
    await sees(".summary", "No move threw away|error");
    await place("a1");
    await click("[aria-pressed]", "Moves");
    await sees(".moves [aria-current]", "a1");
    await click(".button", "Undo");
    await sees(".moves [aria-current]", "^(?!.*a1)");
    await click("nav a", "Drills");
    await sees(".drills[data-stage=asking]");
  });
}
