// Runs every file of tests in one process, since Firefox takes many seconds to start.

import { readdirSync } from "node:fs";
import { test } from "node:test";
import { IS_FIREFOX, IS_SITE } from "./browser.js";

/** The files that are not run for every way and browser, with whether they are for this one. */
const RUNS = {
  ...{ description: !IS_SITE, online: !IS_SITE, release: !IS_SITE, waiting: !IS_SITE },
  ...{ rematch: !IS_SITE, package: IS_SITE, builder: IS_SITE },
  // These bring a site of their own, so Firefox has them with the server's tests.
  ...{ site: IS_SITE !== IS_FIREFOX, recovery: IS_SITE !== IS_FIREFOX },
};
const others = Object.keys(RUNS).flatMap((name) => (RUNS[name] ? [] : `${name}.test.js`));
const files = readdirSync(new URL(".", import.meta.url)).filter(
  (name) => name.endsWith(".test.js") && !others.includes(name),
);
const loading = Promise.all(files.map((name) => import(`./${name}`)));
// The runner would close the browser as soon as it had no test left to wait for.
test("the browser and the servers start", () => loading);
