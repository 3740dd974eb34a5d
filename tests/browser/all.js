// Runs every file of tests in one process, since Firefox takes many seconds to start.

import { readdirSync } from "node:fs";
import { test } from "node:test";
import { IS_FIREFOX, IS_SITE } from "./browser.js";

const IS_WHOLE = !!process.env.WHOLE;
/** By file, whether it is for this way and browser. Any other is for all. */
const RUNS = {
  ...{ description: !IS_SITE, online: !IS_SITE, release: !IS_SITE, waiting: !IS_SITE },
  ...{ rematch: !IS_SITE, package: IS_SITE, builder: IS_SITE },
  // These bring a site of their own, so a browser has them at most once.
  ...{ site: IS_SITE !== IS_FIREFOX, safari: !IS_FIREFOX, pocket: IS_SITE && !IS_FIREFOX },
  recovery: IS_SITE !== IS_FIREFOX && (IS_WHOLE || !IS_FIREFOX),
  // These are the same both ways, so unless the whole is asked for, the browsers share them out.
  ...{
    play: IS_WHOLE || !IS_FIREFOX,
    edits: IS_WHOLE || !IS_FIREFOX,
    feel: IS_WHOLE || !IS_FIREFOX,
    analyse: IS_WHOLE || !IS_FIREFOX,
  },
  ...{
    saving: IS_WHOLE || IS_FIREFOX,
    family: IS_WHOLE || IS_FIREFOX,
    study: IS_WHOLE || IS_FIREFOX,
  },
};
const others = Object.keys(RUNS).flatMap((name) => (RUNS[name] ? [] : `${name}.test.js`));
const files = readdirSync(new URL(".", import.meta.url)).filter(
  (name) => name.endsWith(".test.js") && !others.includes(name),
);
const loading = Promise.all(files.map((name) => import(`./${name}`)));
// The runner would close the browser as soon as it had no test left to wait for.
test("the browser and the servers start", () => loading);
