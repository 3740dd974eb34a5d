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

// Between them the browsers see both languages and both schemes, and axe sees each at one size.
const [locale, colorScheme] = IS_FIREFOX ? ["de", "dark"] : ["en", "light"];

test(`in ${locale}, ${colorScheme}: all fits, the board keeps its place, and axe finds nothing`, async (t) => {
  const you = await visit(t, "about:blank", { locale, colorScheme });
  const { page } = you;
  await page.addInitScript(axe.source);
  const [found, boards] = [[], new Map()];
  const audited = IS_FIREFOX ? "320x568" : "1280x800";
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

test("on a phone the verdict and the values come first, and the status stays as they scroll", async (t) => {
  const you = await visit(t, `${server.url}#/analyse?men=4`, {
    ...PHONE,
    viewport: { width: 390, height: 720 },
  });
  const isInView = (selector) =>
    you.page.evaluate((it) => {
      const [own, panel] = [it, ".panels"].map((each) =>
        document.querySelector(each).getBoundingClientRect(),
      );
      return own.height > 0 && own.top >= panel.top && own.bottom <= panel.bottom;
    }, selector);
  await you.sees(".ranking", "draws");
  assert(await isInView(".ranking button"));
  await you.page.locator(".panels").evaluate((panels) => panels.scrollTo(0, 9999));
  assert(await you.page.locator(".panels").evaluate((panels) => panels.scrollTop > 0));
  assert.deepEqual((await you.page.evaluate(measure)).faults, []);

  await you.review('[Men "4"]\nWW./B../.../....B./..W/B../... b 0 0 0 b2-d2 e3-g7xb6');
  await you.sees(".review .remarks", "b2-d2 loses");
  for (const selector of [".review .remarks", ".line.held button"])
    assert(await isInView(selector), selector);
});

test("on a desktop the moves of all rows stand in the same columns, under their labels", async (t) => {
  const position = "W.W/.W./.../B...B./.W./.../..B w 0 0 0";
  const you = await visit(t, `${server.url}#/analyse?position=${position}&men=4`);
  await you.sees(".ranking li:nth-child(3)", /\w/);
  const rows = await you.page
    .locator(".ranking")
    .evaluate((list) =>
      [...list.children].map((row) =>
        [...row.querySelectorAll("button")].map((it) => [it.offsetLeft, it.offsetWidth]),
      ),
    );
  assert.equal(new Set(rows.map(([[left]]) => left)).size, 1);
  assert.equal(new Set(rows.flat().map(([, width]) => Math.round(width / 3))).size, 1);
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
