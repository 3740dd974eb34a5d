// What only the static site has: tables from a host or a folder, and life without a network.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { IS_FIREFOX, until } from "./browser.js";
import { buildSite, ENGINE, Host } from "./host.js";
import { folder } from "./server.js";
import { visit } from "./suite.js";
import { smallPack } from "./tables.js";

const CHROMIUM = { skip: IS_FIREFOX && "Playwright cannot do this in Firefox" };
const WON = `#/analyse?position=${encodeURIComponent("WW./B../.../....B./..W/B../... w 0 0")}`;
const RECORD = "1. a7 b6 2. d7 d2 3. g7xb6 b6 4. a4 f4";
const tables = smallPack();
const root = buildSite({ men: 4, tables: "tables", server: "https://morris.example/" });
/** Its tables are on another origin. */
const far = await Host.open({ tables });
const near = await Host.open({ root: buildSite({ men: 4, tables: `${far.url}tables` }) });

test("the site asks for nothing outside its path, and keeps what it has fetched", async (t) => {
  const host = await Host.open({ root, tables });
  const you = await visit(t, host.url + WON);
  await you.sees(".status h2", "White wins (converts in 1)");
  await you.go("Friend");
  await you.sees(".card", "needs a server");
  const link = you.page.getByRole("link", { name: "Play on the server" });
  assert.equal(await link.getAttribute("href"), "https://morris.example/#/online");
  const path = new URL(host.url).pathname;
  assert.deepEqual(
    host.asked.filter((asked) => !asked.startsWith(path) || asked.includes("/api/")),
    [],
  );

  assert(host.ranges > 0);
  // With the manifest alone, all must come from what was kept.
  host.fault = "no_range";
  const again = await you.openTab(host.url + WON);
  await again.sees(".status h2", "White wins (converts in 1)");
});

for (const [fault, english, german] of [
  ["no_range", "ignores Range requests", "liefert nicht die verlangten Teile"],
  ["no_cors", "it lacks CORS", "erlaubt dieser Seite nicht"],
  ["cut", "cut its reply short", "hat seine Antwort abgebrochen"],
  ["flip", "damaged or has changed", "haben sich geändert oder sind beschädigt"],
]) {
  test(`a host's fault is named, and gives no value: ${fault}`, async (t) => {
    for (const [locale, words] of Object.entries({ en: english, de: german })) {
      far.fault = fault;
      const you = await visit(t, near.url + WON, { locale });
      await you.sees(".notice", words);
      assert.equal(await you.page.locator(".badge").count(), 0);
      await until(async () => far.endless === 0);
      far.fault = undefined;
      if (locale === "de") continue;
      await you.go("Rules");
      await you.go("Analyse");
      await you.sees(".status h2", "White wins");
    }
  });
}

test("a review shows how far it has come", async (t) => {
  const host = await Host.open({ root, tables });
  const you = await visit(t, `${host.url}#/rules`);
  host.fault = "slow";
  await you.go("Analyse");
  await you.press("Import");
  await you.page.getByLabel("Paste a game").fill(RECORD);
  await you.press("Review");
  await you.sees("dialog .notice[data-count*=' pieces, ']", "Reading the tables…");
  host.fault = undefined;
  await you.sees(".summary", "No move threw away");
});

test("a folder of the user's own stands in for a host", CHROMIUM, async (t) => {
  const host = await Host.open({ root: buildSite({ men: 4 }) });
  const you = await visit(t, host.url + WON);
  await you.sees(".card", "This site has no tables");
  const choose = (path) => you.page.locator("[webkitdirectory]").setInputFiles(path);
  await choose(host.root);
  await you.sees(".card .notice", "not the folder of one pack");
  await choose(tables);
  await you.sees(".status h2", "White wins (converts in 1)");
  await you.sees(".card", "Nine Men's Morris · 4 men");
  await you.go("Play");
  await you.newGame({ Opponent: "Perfect" });
  await you.play("d6");
  await you.sees(".moves", /d6[a-g]\d/);
  await you.sees(".tray.black", "Perfect");
  await you.press("Close the folder");
  await you.sees(".notice", "Hard plays in its place");
  assert.equal(host.ranges, 0);
});

/** Somebody whose browser has kept the site. */
async function install(t, host) {
  const you = await visit(t, host.url, { serviceWorkers: "allow" });
  await until(() => you.page.evaluate(() => !!navigator.serviceWorker.controller));
  return you;
}

test("it can be installed, and offline Hard stands in for Perfect", CHROMIUM, async (t) => {
  const host = await Host.open({ root, tables });
  const you = await install(t, host);
  const browser = await you.page.context().newCDPSession(you.page);
  const { errors, data } = await browser.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  for (const { src } of JSON.parse(data).icons) assert((await fetch(host.url + src)).ok, src);

  host.fault = "down";
  await you.page.reload();
  await you.newGame({ Opponent: "Perfect" });
  await you.sees(".notice", /offline.*Hard stands in for Perfect/);
  await you.play("d6");
  await you.sees(".moves", /d6[a-g]\d/);
  await you.sees(".tray.black", "Hard");

  host.fault = undefined;
  await you.newGame({ Opponent: "Perfect" });
  await you.sees(".tray.black", "Perfect");
});

test("an update is taken whole or not at all, and the game outlasts it", CHROMIUM, async (t) => {
  const host = await Host.open({ root: buildSite({}) });
  const versions = () => readdirSync(host.root).filter((name) => name.startsWith("app-"));
  const you = await install(t, host);
  const shown = () => you.page.locator("script[src]").getAttribute("src");
  const update = () =>
    you.page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (!/activated|redundant/.test(installing.state)) {
        await new Promise((resolve) => installing.addEventListener("statechange", resolve));
      }
      return installing.state;
    });
  await you.newGame({ Opponent: "Two people" });
  await you.play("d6");
  const [[first], before] = [versions(), await shown()];

  buildSite({ men: 5 }, host.root);
  const second = versions().find((name) => name !== first);
  writeFileSync(join(host.root, second, "main.js"), "half an upload");
  assert.equal(await update(), "redundant");
  await you.page.reload();
  await you.sees(".moves", "d6");
  assert.equal(await shown(), before);

  rmSync(join(host.root, first), { recursive: true });
  buildSite({ men: 6 }, host.root);
  await you.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await you.glimpses("A new version is ready");
  host.fault = "down";
  await you.play("f4");
  await you.page.reload();
  await you.sees(".moves", "d6f4");
  assert.notEqual(await shown(), before);
});

test("the package's module works in a page as it is, with no bundler", async (t) => {
  const host = await Host.open({ root: ENGINE, tables });
  const you = await visit(t, `${host.url}index.js`);
  const outcome = await you.page.evaluate(async (url) => {
    const { Merels } = await import(`${url}index.js`);
    const merels = await Merels.open({ tables: "tables" });
    const position = "WW./B../.../....B./..W/B../... w 0 0";
    return (await merels.probe(position, { rules: { men: 4 } })).outcome;
  }, host.url);
  assert.equal(outcome, "win");
});

test("the builder names what is wrong, and overwrites nobody's page", () => {
  const refusal = (pattern) => ({ status: 2, message: pattern });
  assert.throws(
    () => buildSite({ tables: "ftp://example.org/" }),
    refusal(/--tables takes an http/),
  );
  assert.throws(() => buildSite({ men: 40 }), refusal(/men/));
  const out = folder();
  writeFileSync(join(out, "index.html"), "mine");
  assert.throws(() => buildSite({}, out), refusal(/choose another folder/));
  assert.equal(readFileSync(join(out, "index.html"), "utf8"), "mine");
});
