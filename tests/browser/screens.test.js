// Every screen: that it fits each size of window, and that axe-core finds nothing on it.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { IS_FIREFOX, PHONE, until } from "./browser.js";
import { PLACING } from "./games.js";
import { atEachSize, measure } from "./layout.js";
import { tour } from "./screens.js";
import { serve, smallTables, visit } from "./suite.js";

const server = await serve({ db: smallTables(), clock: 600 });
const RECORD = '[Men "4"]\n\n1. a7 b6 2. d7 d2 {careless} 3. g7xb6 b6 4. a4 f4';

// Firefox is dark throughout, so between them the browsers see both schemes at both sizes.
for (const [locale, colorScheme] of IS_FIREFOX
  ? [["de", "dark"]]
  : [
      ["en", "light"],
      ["de", "dark"],
    ]) {
  test(`in ${locale}, ${colorScheme}: all fits, the board keeps its place, and axe finds nothing`, async (t) => {
    const you = await visit(t, "about:blank", { locale, colorScheme });
    const { page } = you;
    await page.addInitScript(axe.source);
    const [found, boards] = [[], new Map()];
    const audited = locale === "de" && !IS_FIREFOX ? "320x568" : "1280x800";
    await tour(you, server, [RECORD, 8], (screen) =>
      atEachSize(page, async (size) => {
        const { faults, board } = await page.evaluate(measure);
        const place = `${size} ${/analyse/.test(page.url())}`;
        if (board && !boards.has(place)) boards.set(place, board);
        if (board && board !== boards.get(place)) faults.push(`the board has moved to ${board}`);
        if (size === audited) {
          const { violations } = await page.evaluate(() =>
            window.axe.run({ resultTypes: ["violations"] }),
          );
          faults.push(...violations.map(({ id, nodes }) => `${id} at ${nodes[0].html}`));
        }
        found.push(...faults.map((fault) => `${screen}, ${size}: ${fault}`));
      }),
    );
    assert(found.length === 0, found.join("\n"));
  });
}

test("on a phone the board stays in view while the ranking is used", async (t) => {
  const you = await visit(t, `${server.url}#/analyse?position=start&men=4`, PHONE);
  await you.sees(".ranking", "draws");
  const before = await you.page.locator(".board").boundingBox();
  await you.change(() => you.page.locator(".ranking button").last().click());
  assert(await you.page.locator(".side").evaluate((side) => side.scrollTop > 0));
  assert.deepEqual(await you.page.locator(".board").boundingBox(), before);
  const { faults } = await you.page.evaluate(measure);
  assert(
    faults.length > 0 && faults.every((fault) => /^(h2|p\.detail)/.test(fault)),
    "only the status has gone",
  );
});

test("the last move stays in view when the window changes shape", async (t) => {
  const you = await visit(t, server.url);
  await you.newGame({ Opponent: "Two people" });
  await you.skipTo(PLACING);
  await you.page.setViewportSize(PHONE.viewport);
  const isInView = () => {
    const move = document.querySelector(".moves [aria-current]");
    const { x, y, width, height } = move.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === move;
  };
  await until(() => you.page.evaluate(isInView));
});

test("a distance is as plain as its badge's letter, and diagrams have coordinates", async (t) => {
  const position = "WW./B../.../....B./..W/B../... w 0 0 0";
  const you = await visit(t, `${server.url}#/analyse?position=${position}&men=4`);
  const distance = you.page.locator(".ranking .badge small").first();
  await until(() => distance.evaluate((it) => getComputedStyle(it).color === "rgb(255, 255, 255)"));
  await you.go("Rules");
  await you.page.locator(".steps .labels text", { hasText: "g" }).first().waitFor();
});
