// The static site when its hosts fail: it draws first, says what it knows, and recovers unasked.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startNginx } from "../../tools/site/slow-host.js";
import { PHONE, until } from "./browser.js";
import { buildSite, Host } from "./host.js";
import { folder } from "./server.js";
import { visit } from "./suite.js";
import { smallPack } from "./tables.js";

const WON = `#/analyse?position=${encodeURIComponent("WW./B../.../....B./..W/B../... w 0 0")}`;
const RECORD = "WW./B../.../....B./..W/B../... b 0 0 0 b2-d2 e3-c3";
const tables = smallPack();
const root = buildSite({ men: 4, tables: "tables" });
const complaints = (you) => you.page.locator(".side .notice:not(:empty)").allTextContents();

test("a host that hangs holds back neither a game, a position nor a record", async (t) => {
  const host = Object.assign(await Host.open({ root, tables }), { fault: "hang" });
  const you = await visit(t, host.url + WON);
  await you.sees(".notice", "Working on it…");
  await you.change(() => you.press("e3-c3"));
  await you.press("Import");
  await you.page.getByLabel("Paste a game").fill(RECORD);
  await you.press("Review");
  await you.sees(".review", "has not come yet");
  await you.change(() => you.press("Step back"));
  await you.go("Play");
  await you.press("Play Perfect It never errs. Can you hold a draw?");
  await you.play("d6");
  await you.page.reload();
  await you.sees(".moves", "d6");
  assert.deepEqual(await you.points(".man"), ["d6"]);
  assert.equal(await you.page.getByText("cannot be reached").count(), 0, "nothing was waited out");
});

test("after a 429, Perfect waits as long as it is told to, and moves itself", async (t) => {
  const host = await Host.open({ root, tables });
  const you = await visit(t, host.url);
  await you.newGame({ Opponent: "Perfect" });
  host.fault = "limit";
  await you.play("d6");
  await you.sees(".moves", /d6[a-g]\d/);
  assert.deepEqual([host.fault, !!(await you.stored("match")).standIn], [undefined, false]);
  assert(host.waited >= 990, `${host.waited} ms`);
});

test("behind nginx's limit of 20 requests a second, it loads, Perfect plays and a review is whole", async (t) => {
  const port = await startNginx(folder(), { "/": root, "/tables/": tables }, 20);
  const url = `http://127.0.0.1:${port}/`;
  const burst = await Promise.all([1, 2, 3, 4, 5, 6].map(() => fetch(url)));
  assert(
    burst.some(({ status }) => status === 503),
    "the limit is in force",
  );
  const you = await visit(t, url);
  await you.newGame({ Opponent: "Perfect" });
  await you.play("d6");
  await you.sees(".moves", /d6[a-g]\d/);
  assert(!(await you.stored("match")).standIn);
  await you.go("Analyse");
  await you.review(RECORD);
  await you.sees(".summary", "Black made 1 error");
  you.excuse(/^Loading (module|Worker)/);
});

test("a review that fails says so in view, in the player's language, and comes by itself", async (t) => {
  const host = Object.assign(await Host.open({ root, tables }), { fault: "login" });
  const you = await visit(t, `${host.url}#/analyse`, { ...PHONE, locale: "de" });
  await you.press("Mehr");
  await you.press("Import");
  await you.page.locator("textarea").fill(RECORD);
  await you.press("Auswerten");
  await you.sees(".review", "Die Auswertung dieser Partie steht noch aus");
  const notice = you.page.locator(".notice:has(details)");
  await until(async () =>
    /^Der Server der Tabellen liefert sie nicht\./.test(await notice.innerText()),
  );
  assert.doesNotMatch(await notice.innerText(), /http|host/);
  const { y, height } = await notice.locator("p").first().boundingBox();
  assert(y + height < PHONE.viewport.height - 50, "it is above the buttons");
  await you.sees(".notice details", /cannot read http:.*a web page in place of the file/);
  assert.equal(await you.page.locator(".badge").count(), 0);
  host.fault = undefined;
  await you.sees(".summary", "Schwarz machte 1 Fehler");
  await you.sees(".moves [aria-current]", "?");
  await until(async () => (await complaints(you)).length === 0);
});

test("a review that had no time for its lines says so, and can be finished", async (t) => {
  const host = await Host.open({ root, tables });
  // The worker's clock leaps by the time to spare, once the first review has begun.
  host.prelude = `{
    const now = performance.now.bind(performance);
    let leap = 0;
    performance.now = () => now() + leap;
    addEventListener("message", ({ data: { call } }) => {
      if (call?.path.startsWith("review") && !call.withoutTables) setTimeout(() => (leap = 11e3));
    });
  }`;
  const you = await visit(t, `${host.url}#/analyse`);
  await you.review("1. a7 b6 2. d7 d2 3. g7xb6 b6 4. a4 f4");
  await you.sees(".review .notice", "This review was cut short");
  await you.press("Try again");
  await until(async () => (await complaints(you)).length === 0);
  await you.sees(".summary", "No move threw away");
});

test("a cause is named only if it is known", async (t) => {
  const far = await Host.open({ tables });
  const near = await Host.open({ root: buildSite({ men: 4, tables: `${far.url}tables` }) });
  far.fault = "hidden";
  const you = await visit(t, near.url + WON);
  await you.sees(
    ".notice details",
    /for want of Access-Control-Allow-Origin.*an error such as 503/,
  );
  far.fault = undefined;
  await you.sees(".status h2", "White wins");
});

test("a page or an engine that does not load has a button, and an old browser is told why", async (t) => {
  const host = Object.assign(await Host.open({ root, tables }), { lacks: /css|main|wasm/ });
  const you = await visit(t, host.url);
  await until(async () => host.asked.filter((path) => path.endsWith(".css")).length > 2);
  host.lacks = /main|wasm/;
  await you.sees(".notice", "The page could not be loaded");
  host.lacks = /wasm/;
  await you.press("Try again");
  await you.sees(".notice:has(.button)", "The engine could not be loaded");
  host.lacks = undefined;
  await you.settle();
  assert(
    await you.page.locator(".board").evaluate((it) => it.offsetHeight > 300),
    "it has its style",
  );

  await you.page.addInitScript(() => delete Array.prototype.toSorted);
  await you.page.reload();
  await you.sees(".notice", /too old.*lacks: Array\.toSorted\. Safari 16/);
  you.excuse(/^Loading module/);
});
