// An online game follows its players: into a rematch, onto other screens, and to another device.

import assert from "node:assert/strict";
import { test } from "node:test";
import { serve, visit } from "./suite.js";

const server = await serve({ clock: 600 });

/** A room in which Ann has White, and the test plays Bo. */
async function openRoom() {
  const { room, token: ann } = await server.call("rooms", { side: "white", name: "Ann" });
  const { token: bo } = await server.call(`rooms/${room}/join`, { name: "Bo" });
  const act = (deed, body) => server.call(`rooms/${room}/${deed}`, body, bo);
  return { link: `${server.url}#/room/${room}`, ann, bo, act };
}

test("a rematch reaches a player in Review, a watcher, and whoever opens the first link", async (t) => {
  const { link, ann, bo, act } = await openRoom();
  const [you, watcher] = [await visit(t, `${link}?seat=${ann}`), await visit(t, link)];
  await you.play("d6");
  await watcher.sees(".moves", "d6");
  await act("resign", {});
  await you.sees(".status", "You winBo resigned.");
  await watcher.sees(".status", "Ann winsBo resigned.");
  await you.press("Rematch");
  await you.sees(".status", "You have offered a rematch");
  for (const each of [you, watcher]) await each.press("Review");
  await watcher.sees(".analyse .status", "Ann winsBo resigned.");
  await act("rematch", { agree: false });
  await you.glimpses("Bo declined the rematch.");
  await act("rematch", { agree: true });
  await you.sees("#summons", "Bo offers a rematch.");
  await you.page.getByRole("link", { name: "Go back" }).click();
  await you.press("Rematch");
  await you.sees(".tray.black", "Annyou");
  await watcher.glimpses("The rematch has begun");

  const { rematch } = await act("rematch", { agree: true });
  await server.call(`rooms/${rematch}/move`, { ply: 1, move: "a1" }, bo);
  await watcher.page.goto("about:blank");
  await watcher.page.goto(link);
  await watcher.sees(".moves", /^1\.a1$/);
  // As on a device that has never heard of the rematch.
  await you.page.evaluate(() => localStorage.clear());
  await you.page.goto("about:blank");
  await you.page.goto(`${link}?seat=${ann}`);
  await you.play("g7");
  await watcher.sees(".moves", "a1g7");
  // A socket that is left while it opens.
  for (const each of [you, watcher]) each.excuse(/establish a connection|was interrupted/);
});

test("a seat's link that is cut off says so and blocks nothing, and a declined draw is told", async (t) => {
  const { link, ann, act } = await openRoom();
  const you = await visit(t, `${link}?seat=${ann.slice(0, 20)}`);
  await you.glimpses("This link to your seat is cut off");
  await you.sees(".status", "You are watching");
  // As an earlier release kept it.
  await you.store({ seats: { [link.split("/").at(-1)]: ann.slice(0, 20) } });
  await you.page.goto(`${link}?seat=${ann}`);
  await you.play("d6");
  assert.equal(you.page.url(), link);
  await you.press("Offer a draw");
  await you.sees(".status", "You have offered a draw");
  await act("move", { ply: 2, move: "f4" });
  await you.sees(".status", "Bo declined the draw.");
});
