// Plays against Perfect on a site that has its pack, for `tools/release-check`.
//
//     node tests/browser/installed.js SITE

import assert from "node:assert/strict";
import { launch, Visitor } from "./browser.js";
import { Host } from "./host.js";

const [host, browser] = await Promise.all([Host.open({ root: process.argv[2] }), launch()]);
try {
  const you = await Visitor.arrive(browser);
  await you.page.goto(host.url);
  await you.newGame({ Opponent: "Perfect" });
  await you.play("d6");
  await you.sees(".moves", /d6[a-g]\d/);
  await you.sees(".tray.black", "Perfect");
  assert(host.ranges > 0, "the pack was read");
  assert.deepEqual(you.faults, []);
} finally {
  await browser.close();
}
