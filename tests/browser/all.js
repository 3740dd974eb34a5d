// Runs every file of tests in one process, since Firefox takes many seconds to start.

import { readdirSync } from "node:fs";
import { test } from "node:test";
import { IS_SITE } from "./browser.js";

/** The files that are about one way of serving the page. All others are run for both. */
const ONLY = {
  server: ["description", "online", "release", "waiting"],
  site: ["package", "site"],
};
const others = ONLY[IS_SITE ? "server" : "site"].map((name) => `${name}.test.js`);
const files = readdirSync(new URL(".", import.meta.url)).filter(
  (name) => name.endsWith(".test.js") && !others.includes(name),
);
const loading = Promise.all(files.map((name) => import(`./${name}`)));
// The runner would close the browser as soon as it had no test left to wait for.
test("the browser and the servers start", () => loading);
