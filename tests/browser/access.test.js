// axe-core on every screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { DESKTOP, PHONE } from "./browser.js";
import { tour } from "./screens.js";
import { serve, smallTables, visit } from "./suite.js";

const server = await serve({ db: smallTables() });
const RECORD = '[Men "4"]\n\n1. a7 b6 2. d7 d2 {careless} 3. g7xb6 b6 4. a4 f4';

for (const [name, device] of [
  ["a light desktop", { ...DESKTOP, colorScheme: "light" }],
  ["a dark phone", { ...PHONE, colorScheme: "dark" }],
]) {
  test(`axe finds nothing on ${name}, and nothing overflows`, async (t) => {
    const you = await visit(t, "about:blank", device);
    await you.page.addInitScript(axe.source);
    const found = [];
    await tour(you, server, [RECORD, 8], async (screen) => {
      const { violations } = await you.page.evaluate(() => window.axe.run());
      for (const { id, nodes } of violations) found.push(`${screen}: ${id} at ${nodes[0].html}`);
      const width = await you.page.evaluate(() => document.documentElement.scrollWidth);
      if (width > device.viewport.width) found.push(`${screen}: ${width} px wide`);
    });
    assert.deepEqual(found, []);
  });
}
