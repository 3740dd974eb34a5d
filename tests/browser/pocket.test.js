// A site with the pocket: on free hosts, kept for use offline, and standing in for the pack.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { launchKept, until } from "./browser.js";
import { FREE_HOSTS, upload } from "./free-hosts.js";
import { buildSite, Host, PROJECT } from "./host.js";
import { folder } from "./server.js";
import { visit } from "./suite.js";
import { merels, solved } from "./tables.js";

const RULES = { variant: "six", men: 4 };
const FLAGS = ["--variant", "six", "--men", "4"];
const root = buildSite({ ...RULES, pocket: true });
const both = folder();
cpSync(root, both, { recursive: true });
buildSite({ ...RULES, pocket: true, tables: "tables" }, both);
merels(["pack", join(both, "tables"), "--db", solved(FLAGS), ...FLAGS]);

/** The exit status and the report of `tools/check-site`. */
const check = ({ url }) =>
  new Promise((resolve) =>
    execFile(join(PROJECT, "tools/check-site"), [url], (error, out) =>
      resolve([error?.code ?? 0, out]),
    ),
  );

test("the pocket works on each free host, and the check names what each does wrong", async () => {
  const broken = folder();
  cpSync(both, broken, { recursive: true });
  rmSync(join(broken, "pocket/six-men4-limit-none/4-4_0-0.safe"));
  const tryHost = async ([name, { ignoresRange, absent = 404 }]) => {
    const [status, report] = await check(await upload(name, root));
    assert.deepEqual([status, /ok +the pocket: \d+ files/.test(report)], [0, true], name + report);
    const [failed, faults] = await check(await upload(name, broken));
    assert.equal(failed, 1);
    assert.match(faults, new RegExp(`FAULT +the pocket: .*4-4_0-0.safe: .*${absent}`), name);
    assert.match(faults, ignoresRange ? /FAULT +the pack: .*`Range`/ : /ok +the pack/, name);
  };
  await Promise.all(Object.entries(FREE_HOSTS).map(tryHost));
  assert.match(
    (await check({ url: `${(await Host.open({ root })).url}icon.svg` }))[1],
    /not one that/,
  );
});

test("a visitor keeps it, resumes, restarts offline, and plays a whole game", async () => {
  const [host, profile] = [await upload("Cloudflare Pages", root), folder()];
  let you = await launchKept(profile);
  try {
    await you.page.goto(host.url);
    await you.sees(".card", /Keep its data \(0\.\d MB\)/);
    host.lacks = /4-4_0-0/;
    await you.press("Keep");
    await you.sees(".card .notice", "not serving them");
    host.lacks = undefined;
    const asked = host.asked.length;
    await you.press("Resume");
    await you.sees(".card", "It plays with no network");
    const again = host.asked.slice(asked).filter((path) => path.endsWith("0-0_4-4.safe"));
    assert.deepEqual([again, host.ranges], [[], 0]);
    await until(() => you.page.evaluate(() => !!navigator.serviceWorker.controller));

    host.fault = "down";
    await you.page.context().close();
    you = await launchKept(profile);
    await you.page.goto(host.url);
    await you.sees(".card", "It plays with no network");
    await you.page.getByRole("button", { name: "Play Unbeatable" }).click();
    const match = await you.playOut();
    assert.deepEqual([match.ending.winner === "white", !!match.standIn], [false, false]);
    await you.sees(".tray.black", "Unbeatable");
    assert.deepEqual(you.faults, []);
  } finally {
    await you.page.context().close();
  }
});

/** Runs in the page. Adds texts to the pocket's cache by key, and gives all its keys. */
async function plant(texts) {
  const opening = indexedDB.open("merels-pocket");
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const transaction = opening.result.transaction("pieces", "readwrite");
  const store = transaction.objectStore("pieces");
  for (const [key, text] of Object.entries(texts)) store.put(new TextEncoder().encode(text), key);
  const keys = store.getAllKeys();
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  return keys.result;
}

test("a file that was replaced is no longer kept, unless another site lists it", async (t) => {
  const you = await visit(t, (await Host.open({ root })).url);
  await you.sees(".card", /Keep its data \(0\.\d MB\)/);
  await you.press("Keep");
  await you.sees(".card", "It plays with no network");
  const [game, file] = ["six-men4-limit-none", "4-4_0-0.safe"];
  const [replaced, listed] = [1, 2].map((checksum) => `${game}/${file} 0 1 1 ${checksum}`);
  const manifest = JSON.stringify({ version: 1, folders: { [game]: { [file]: [1, 2] } } });
  const planted = { [replaced]: "a", [listed]: "b", "http://127.0.0.1/other/": manifest };
  const before = await you.page.evaluate(plant, planted);
  // A manifest that comes late evicts nothing, so a busy machine may need another visit.
  await until(async () => {
    await you.page.reload();
    await you.sees(".card", "It plays with no network");
    return !(await you.page.evaluate(plant, {})).includes(replaced);
  });
  const expected = before.filter((key) => key !== replaced);
  assert.deepEqual(await you.page.evaluate(plant, {}), expected);
});

test("Perfect plays from the pack, and where that fails the pocket stands in", async (t) => {
  const host = await Host.open({ root: both, tables: join(both, "tables") });
  host.fault = "no_range";
  const you = await visit(t, host.url);
  await you.newGame({ Opponent: "Perfect" });
  await you.play("c4");
  await you.sees(".moves", /c4[a-e]\d/);
  await you.sees(".notice", "Unbeatable stands in for Perfect");
  await you.sees(".tray.black", "Unbeatable");
  host.fault = undefined;
  await you.press("Try again");
  await you.sees(".tray.black", "Perfect");
  await you.sees(".card", "counts as one against Unbeatable");
});
