// The site's builder: what it refuses, and that it touches no file but its own.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { assemble } from "../../tools/site/build.js";
import { Folder } from "../../tools/site/folder.js";
import { buildSite, ENGINE, lastRelease } from "./host.js";
import { folder } from "./server.js";

const builds = await Promise.all([4, 5, 6].map((men) => assemble(ENGINE, { rules: `men=${men}` })));
const [first, second, third] = builds.map((files) => Object.keys(files)[0].split("/")[0]);
const write = (out, nth) => new Folder(out).write(builds[nth]);
const versions = (out) =>
  fs
    .readdirSync(out)
    .filter((name) => name.startsWith("app-"))
    .sort();

function put(out, path, text = "mine") {
  fs.mkdirSync(dirname(join(out, path)), { recursive: true });
  fs.writeFileSync(join(out, path), text);
}

/** Every name in a folder, with the time of its last change. */
const contents = (out) =>
  fs
    .readdirSync(out, { recursive: true })
    .map((path) => [path, fs.lstatSync(join(out, path)).ctimeMs]);

function assertRefuses(out, path, nth = 0) {
  const before = contents(out);
  assert.throws(
    () => write(out, nth),
    { message: new RegExp(`has ${path}.*another folder`) },
    path,
  );
  assert.deepEqual(contents(out), before, `nothing is written beside ${path}`);
}

test("the builder names what is wrong", () => {
  const refusal = (message) => ({ status: 2, message });
  assert.throws(
    () => buildSite({ tables: "ftp://example.org/" }),
    refusal(/--tables takes an http/),
  );
  assert.throws(() => buildSite({ men: 40 }), refusal(/men/));
  const out = folder();
  put(out, "service-worker.js");
  assert.throws(() => buildSite({}, out), refusal(/service-worker.js.*choose another folder/));
});

test("any file that is somebody else's, or a link to one, stops it before it writes", () => {
  for (const path of [...Object.keys(builds[0]), first, "merels-site.json"]) {
    const out = folder();
    put(out, path);
    assertRefuses(out, path);
  }
  for (const [path, target] of [
    ["icon.svg", "absent"],
    [first, "."],
  ]) {
    const out = folder();
    fs.symlinkSync(join(folder(), target), join(out, path));
    assertRefuses(out, path);
  }
});

test("an update removes only its own old files, and replaces none that has been changed", () => {
  const out = folder();
  write(out, 0);
  const others = [
    `${first}/notes.txt`,
    `${first}/page.css`,
    "app-0123456789ab/merels_bg.wasm",
    "pack/a",
  ];
  for (const path of others) put(out, path);
  for (const nth of [1, 1, 2, 2]) write(out, nth);
  for (const path of others) assert.equal(fs.readFileSync(join(out, path), "utf8"), "mine");
  assert.deepEqual(fs.readdirSync(join(out, first)), ["notes.txt", "page.css"]);
  assert.deepEqual(versions(out), ["app-0123456789ab", first, second, third].sort());
  put(out, "icon.svg");
  assertRefuses(out, "icon.svg", 1);
});

test("a site of the last release is updated, unless its owner has put a file in place of ours", () => {
  const old = buildSite({ men: 7, tables: "pack/" }, folder(), lastRelease());
  for (const path of ["index.html", "service-worker.js", "manifest.webmanifest"]) {
    const out = folder();
    fs.cpSync(old, out, { recursive: true });
    fs.appendFileSync(join(out, path), "<!-- mine -->");
    assertRefuses(out, path);
  }
  const [kept] = versions(old);
  write(old, 0);
  assert.deepEqual(versions(old), [kept, first].sort());
  assert.equal(fs.readFileSync(join(old, "index.html"), "utf8"), builds[0]["index.html"]);
  write(old, 1);
  assert.deepEqual(versions(old), [first, second].sort());
});
