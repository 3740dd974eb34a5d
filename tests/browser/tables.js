// Small tables, and packs of them.

import { execFileSync } from "node:child_process";
import { folder, MERELS } from "./server.js";

/** @param {string[]} args */
export function merels(args, input = "") {
  return execFileSync(MERELS, args, { input, encoding: "utf8", stdio: "pipe", maxBuffer: 1e9 });
}

/**
 * A root of tables.
 * @param {...string[]} ruleSets The flags of each solve.
 */
export function solved(...ruleSets) {
  const db = folder();
  for (const flags of ruleSets) merels(["solve", "--db", db, ...flags]);
  return db;
}

/** @type {string | undefined} */
let small;

/** The four-men game, under the usual draw limit and, with dtm, under none. */
export function smallTables() {
  small ??= solved(["--men", "4"], ["--men", "4", "--draw-limit", "none", "--dtm"]);
  return small;
}

/** @type {string | undefined} */
let pack;

/** The pack of the four-men game under the usual draw limit. */
export function smallPack() {
  if (!pack) {
    pack = folder();
    merels(["pack", pack, "--db", smallTables(), "--men", "4"]);
  }
  return pack;
}
