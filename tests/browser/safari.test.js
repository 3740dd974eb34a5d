// Safari 16.0 cannot be run here, so another browser is stripped of all that it lacks, by MDN's data.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { extname, join } from "node:path";
import { test } from "node:test";
import { IS_FIREFOX, IS_SITE } from "./browser.js";
import { Host, PROJECT, siteFor } from "./host.js";
import { serve, smallTables, visit } from "./suite.js";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const esbuild = createRequire(join(PROJECT, "tools/site/"))("esbuild");

/** The names in a part of the data that Safari 16.0 does not have. */
function lacking(part) {
  const has = ({ version_added, prefix }) =>
    !prefix && Number(`${version_added}`.replace("≤", "")) <= 16;
  const lacks = ({ __compat }) => __compat && ![__compat.support.safari].flat().some(has);
  return Object.keys(part).filter((name) => lacks(part[name]));
}

function strip(absent) {
  for (const [owner, name] of absent) {
    const found = owner ? globalThis[owner] : globalThis;
    for (const each of name.endsWith("_static") ? [found] : [found, found?.prototype]) {
      try {
        delete each[name.replace("_static", "")];
      } catch {}
    }
  }
}

test("the sources need no syntax, and no part of CSS, that Safari 16 lacks", () => {
  // To do without these changes only the look of a scroll bar, or has a fallback beside it.
  const harmless = /^(scrollbar-width|forced-color-adjust|user-select|-webkit-.*)$/;
  const { properties, types, selectors } = data.css;
  const patterns = [
    ...lacking(properties)
      .filter((name) => !harmless.test(name))
      .map((name) => `\\s${name}:`),
    ...[types, types.color].flatMap(lacking).map((name) => `[\\s(]${name}\\(`),
    ...lacking(types.length).map((unit) => `\\d${unit}\\b`),
    ...lacking(selectors).map((name) => `:${name}(?![\\w-])`),
  ];
  const paths = ["src/web/page", "src/web/site", "bindings/wasm/js"].flatMap((root) =>
    readdirSync(join(PROJECT, root), { recursive: true }).map((path) => join(PROJECT, root, path)),
  );
  for (const path of paths.filter((each) => /\.(js|css)$/.test(each))) {
    const [text, loader] = [readFileSync(path, "utf8"), extname(path).slice(1)];
    const [own, lowered] = ["esnext", "safari16"].map(
      (target) => esbuild.transformSync(text, { loader, target }).code,
    );
    assert.equal(lowered, own, path);
    if (loader === "css") assert.doesNotMatch(own, new RegExp(patterns.join("|")), path);
  }
});

const CHROMIUM = { skip: IS_FIREFOX && "Playwright needs some of it to drive Firefox" };

test(
  "with only the interfaces of Safari 16, Perfect plays and a game is reviewed",
  CHROMIUM,
  async (t) => {
    const all = { ...data.api, ...data.javascript.builtins };
    const absent = [["", all], ...Object.entries(all)]
      .flatMap(([owner, part]) => lacking(part).map((name) => [owner, name]))
      // Chromium enforces the page's Trusted Types, whatever is deleted.
      .filter((names) => !/trusted/i.test(names.join()));
    const prelude = `(${strip})(${JSON.stringify(absent)});`;
    const flags = { db: smallTables(), men: 4 };
    const { url } = IS_SITE
      ? Object.assign(await Host.open(siteFor(flags)), { prelude })
      : await serve(flags);
    const you = await visit(t, "about:blank");
    await you.page.addInitScript(prelude);
    await you.page.goto(url);
    assert.deepEqual(await you.page.evaluate(() => [AbortSignal.any, URL.canParse]), [
      undefined,
      undefined,
    ]);
    await you.newGame({ Opponent: "Perfect" });
    await you.play("d6");
    await you.sees(".moves", /d6[a-g]\d/);
    assert(!(await you.stored("match")).standIn);
    await you.go("Analyse");
    await you.review("WW./B../.../....B./..W/B../... b 0 0 0 b2-d2 e3-c3");
    await you.sees(".summary", "Black made 1 error");
    await you.press("Link");
    await you.glimpses("lacks CompressionStream");
  },
);
