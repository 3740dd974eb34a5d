// What only the static site has: tables from a host or a folder, and life without a network.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { IS_FIREFOX, until } from "./browser.js";
import { buildSite, ENGINE, Host, lastRelease } from "./host.js";
import { folder } from "./server.js";
import { visit } from "./suite.js";
import { smallPack } from "./tables.js";

const CHROMIUM = { skip: IS_FIREFOX && "Playwright cannot do this in Firefox" };
const WON = `#/analyse?position=${encodeURIComponent("WW./B../.../....B./..W/B../... w 0 0")}`;
const tables = smallPack();
const root = buildSite({ men: 4, tables: "tables", server: "https://morris.example/" });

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
  // Not even the manifest comes, so all must be from what was kept.
  host.fault = "hang";
  const again = await you.openTab(host.url + WON);
  await again.sees(".status h2", "White wins (converts in 1)");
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

test(
  "it can be installed, and offline Hard stands in for Perfect until the network is back",
  CHROMIUM,
  async (t) => {
    const host = await Host.open({ root, tables });
    const you = await install(t, host);
    const browser = await you.page.context().newCDPSession(you.page);
    const { errors, data } = await browser.send("Page.getAppManifest");
    assert.deepEqual(errors, []);
    for (const { src } of JSON.parse(data).icons) assert((await fetch(host.url + src)).ok, src);

    host.fault = "down";
    await you.page.reload();
    await you.newGame({ Opponent: "Perfect" });
    await you.play("d6");
    await you.sees(".moves", /d6[a-g]\d/);
    await you.sees(".tray.black", "Hard");
    await you.sees(".notice", /cannot be reached.*Hard stands in for Perfect/);

    host.fault = undefined;
    await you.page.evaluate(() => dispatchEvent(new Event("online")));
    await you.sees(".tray.black", "Perfect");
    assert.equal(await you.page.locator(".notice:not(:empty)").count(), 0);
    await you.sees(".card", "counts as one against Hard");
  },
);

test(
  "the last release is updated whole or not at all, and keeps its games and drills",
  CHROMIUM,
  async (t) => {
    const host = await Host.open({ root: buildSite({}, folder(), lastRelease()) });
    const you = await install(t, host);
    const shown = async () => /app-\w+/.exec(await you.page.locator("head").innerHTML())[0];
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
    await you.go("Drills");
    await you.sees(".drills[data-stage=asking]", "to play and");
    await you.go("Analyse");
    await you.review('[White "Ann"]\n\n1. d6 f4 (1... d2 {mine})');
    await you.play("a1");
    const [first, link] = [await shown(), await you.copyLink()];

    buildSite({ tables: "none" }, host.root);
    host.lacks = /\/main\.js$/;
    assert.equal(await update(), "redundant");
    await you.page.reload();
    assert.equal(await shown(), first);
    host.lacks = undefined;
    assert.equal(await update(), "activated");
    host.fault = "down";
    await you.page.reload();
    await you.sees(".moves", /d6f4.*d2.*mine.*a1/);
    const second = await shown();
    assert.notEqual(second, first);
    await you.page.goto(link);
    await you.sees(".moves [aria-current]", "a1");
    await you.go("Drills");
    const drill = async () => (await you.stored("drills")).attempt?.drill.position;
    const before = await drill();
    await you.press("Skip");
    await until(async () => ![before, undefined].includes(await drill()));

    host.fault = undefined;
    buildSite({}, host.root);
    await you.page.clock.install();
    // A look may join one of the browser's own, which began while the host was down.
    await until(async () => {
      await you.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
      await sleep(500);
      return (await you.page.locator("#update .toast").count()) > 0;
    });
    await you.sees(".toast", "A new version is ready");
    await you.page.clock.fastForward(600_000);
    await you.go("Play");
    // Until the screen has changed, the click would go to the drill's board.
    await you.sees("main", "Your record");
    await you.play("f4");
    await Promise.all([you.page.waitForEvent("load"), you.press("Reload")]);
    await you.sees(".moves", "d6f4");
    assert.notEqual(await shown(), second);
  },
);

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
