// What earlier releases left in a browser and in its folder of rooms opens whole.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder } from "./server.js";
import { serve, visit } from "./suite.js";

const { storage, rooms } = JSON.parse(readFileSync(new URL("release.json", import.meta.url)));
const kept = folder();
for (const [name, room] of Object.entries(rooms)) {
  writeFileSync(join(kept, name), JSON.stringify(room));
}
// That release knew only nine men, so its games stay that whatever the server's game is.
const { url } = await serve({ variant: "twelve", rooms: kept, clock: 600 });

async function comeBack(t, screen) {
  const you = await visit(t, `${url}#/rules`);
  await you.store(storage);
  await you.page.reload();
  await you.go(screen);
  return you;
}

test("the game in progress, its settings, the record and the sound switch", async (t) => {
  const you = await comeBack(t, "Play");
  await you.sees(".game-name", /^Nine Men's Morris$/);
  await you.sees("[data-score='easy win']", /^3$/);
  await you.sees("[data-score='perfect draw']", /^1$/);
  assert.deepEqual(await you.points(".man.black"), ["a7", "b6"], "the dark men started");
  assert(!(await you.page.getByRole("switch", { name: "Sound" }).isChecked()));
  await you.play("c5");
  await you.sees(".moves", "1.a7d12.b6g13.c5");
  assert.deepEqual(await you.points(".man.white"), ["d1", "g1"], "a diagonal is no mill");
  await you.press("New game");
  assert.equal(await you.focus(), "Two people");
  assert.equal(await you.page.locator("[name=draw_limit][type=number]").inputValue(), "40");
  await you.press("Cancel");
  await you.restore(await you.download("Save a backup"));
  await you.glimpses("The backup is restored");
});

test("the game under review, at its ply, and an old link", async (t) => {
  const you = await comeBack(t, "Analyse");
  await you.sees(".remarks", "no mill");
  await you.sees(".tray.white", "Ann");
  assert.deepEqual(await you.points(".man"), ["a7", "b6", "c5", "d1", "g1"]);
  assert(!(await you.page.getByLabel("Show the value").isChecked()));
  const friend = await visit(t, `${url}#/analyse?position=start&men=9&draw_limit=50`);
  await friend.sees(".game-name", /^Nine Men's Morris$/);
});

test("a file that a865c8a kept opens in each encoding that it read", async (t) => {
  const [head, tail] = ['[White "Zoë"]\n', '[Black "Jörg"]\n1. d6 f4'];
  const you = await visit(t, `${url}#/rules`);
  for (const bytes of [
    Buffer.concat([Buffer.from(head), Buffer.from(tail, "latin1")]),
    Buffer.from(head + tail, "utf16le"),
    Buffer.from(head + tail, "utf16le").swap16(),
  ]) {
    const source = { base64: bytes.toString("base64"), assumed: { variant: "nine" }, game: 1 };
    await you.store({ analysis: { id: "a", source, rules: {}, start: "start", at: null } });
    await you.page.reload();
    await you.go("Analyse");
    await you.sees(".tray.white", "Zoë");
    await you.sees(".tray.black", "Jörg");
    await you.go("Rules");
  }
});

test("the player's name, and the seat in a saved room", async (t) => {
  const you = await comeBack(t, "Friend");
  assert.equal(await you.page.getByLabel("Your name").inputValue(), "Ann");
  await you.page.getByRole("link", { name: "You against Bo" }).click();
  await you.sees(".tray.white", "Annyou");
  await you.play("b4");
  await you.sees(".moves", "1.d6f42.b4");
});
