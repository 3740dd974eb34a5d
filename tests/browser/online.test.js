// Two browsers in one room.

import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "./browser.js";
import { networkTo, serve, smallTables, visit } from "./suite.js";

const server = await serve({ db: smallTables(), men: 4, clock: 600 });
const idOf = (link) => link.split("/").at(-1);

/** Opens a room as White. */
async function invite(t, url, answers = {}) {
  const host = await visit(t, `${url}#/online`);
  await host.answer({ "You play": "White", "Your name": "<i>Host</i>", ...answers });
  await host.press("Create a link");
  await host.sees("h2", "Waiting for your friend");
  return { host, link: await host.page.getByLabel("Link", { exact: true }).inputValue() };
}

/** Has a second person take the other seat by the link. */
async function meet(t, url, answers) {
  const { host, link } = await invite(t, url, answers);
  const guest = await visit(t, link);
  await guest.sees("h2", "<i>Host</i> invites you");
  await guest.press("Take the seat");
  await guest.sees(".tray.black", "you");
  await host.sees(".status", "Your turn");
  return { host, guest, link };
}

test("the assistant plays when the time is up", async (t) => {
  const server = await serve({ clock: 2 });
  const { room, token } = await server.call("rooms", { side: "white" });
  const you = await visit(t, `${server.url}#/room/${room}`);
  await you.press("Take the seat");
  await you.sees(".tray.black", "you");
  await server.call(`rooms/${room}/move`, { ply: 1, move: "d6" }, token);
  await you.glimpses("The assistant played");
  assert.equal((await server.call(`rooms/${room}`)).assisted[0], 2);
});

test("the assistant plays for the absent, and the review says so, and who resigned", async (t) => {
  const { host, guest, link } = await meet(t, server.url, { Game: "Six" });
  await host.play("d4");
  assert.deepEqual(await host.points(".target"), [], "it is not the host's turn");
  await guest.play("a3");
  await guest.page.goto("about:blank");
  await host.sees(".tray.black", "away");
  await host.play("b2");
  await host.sees(".tray.black", "4 to place");
  await host.sees(".notice", /The assistant played [a-e]\d for Black/);
  await host.press("Resign");
  await host.press("Resign");

  await guest.page.goto(link);
  await guest.sees(".status", "You win<i>Host</i> resigned.");
  await guest.sees(".notice", /The assistant played [a-e]\d for you/);
  await guest.press("Review");
  await guest.sees(".notice details", "merels solve");
  await guest.sees(".status", "Black wins<i>Host</i> resigned.");
  await guest.sees(".tray.white", "<i>Host</i>");
  const assisted = await guest.page
    .locator(".moves button")
    .evaluateAll((all) => all.map((it) => !!it.querySelector(".tag")));
  assert.deepEqual(assisted, [false, false, false, true]);
});

test("a game survives the server's death, and an onlooker cannot move", async (t) => {
  const server = await serve({ clock: 600 });
  const { host, guest, link } = await meet(t, server.url);
  await host.play("d6");
  await server.kill();
  await guest.sees(".status", "The connection is lost");
  await serve(server.flags);
  await guest.play("f4");
  await host.play("b4");

  const onlooker = await visit(t, link);
  await onlooker.sees(".status", "You are watching");
  assert.deepEqual(await onlooker.points(".man"), ["b4", "d6", "f4"]);
  assert.deepEqual(await onlooker.points(".target"), []);
});

test("behind a proxy that rewrites Host, the host has the seat at the public address", async (t) => {
  const network = await networkTo(t, "", "/morris");
  network.upstream = (await serve({ "public-url": network.url, clock: 600 })).url;
  const host = await visit(t, `${network.upstream}#/online`);
  await host.answer({ "You play": "White" });
  await host.press("Create a link");
  await host.page.waitForURL(
    (url) => url.href.startsWith(network.url) && !url.href.includes("seat"),
  );
  const link = await host.page.getByLabel("Link", { exact: true }).inputValue();
  assert.equal(link, host.page.url());
  assert.equal(await host.page.locator(".notice:not(:empty)").count(), 0);
  const guest = await visit(t, link);
  await guest.press("Take the seat");
  await host.play("d6");
  await guest.play("f4");
  await host.sees(".moves", "f4");
});

test("a room that expires says so to whoever is waiting in it", async (t) => {
  const server = await serve({ expiry: 2 });
  const host = await visit(t, `${server.url}#/online`);
  await host.sees(".notice", "work on this computer only");
  await host.press("Create a link");
  await host.sees("h2", "This game is not here");
});

test("the terms are shown, a lost answer loses no seat, and a stalled line is reported", async (t) => {
  const network = await networkTo(t, server.url);
  const { room } = await server.call("rooms", {
    side: "black",
    rules: { variant: "six", draw_limit: 30 },
  });
  const you = await visit(t, `${network.url}#/room/${room}`);
  await you.sees(
    ".terms",
    /Six Men's Morris.*You play White, and move first.*600 seconds.*after 30 turns/,
  );
  network.spoil("lose", /join/);
  await you.press("Take the seat");
  await you.sees(".status h2", /\w/);
  await you.page.reload();
  await you.sees(".status", "Your turn");

  network.stall();
  await you.sees(".status", "The connection is lost");
  network.mend();
  await you.play("d4");
});

test("no clock runs until the host has come, and the Rules do not give the seat away", async (t) => {
  const { host, link } = await invite(t, server.url);
  const room = () => server.call(`rooms/${idOf(link)}`);
  const hide = (hidden) =>
    host.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await hide(true);
  const guest = await visit(t, link);
  await guest.press("Take the seat");
  await guest.sees(".status", "The clock starts when you are both here.");
  assert.equal((await room()).clock_ms, null);
  await hide(false);
  await guest.sees(".status", "Their clock is running.");

  await host.play("d6");
  await host.go("Rules");
  await host.page.reload();
  await host.sees("h2", "How to play");
  await until(async () => (await room()).white.connected);
  await guest.play("f4");
  await host.sees("#summons", "Your turn against Black");
  assert((await room()).white.connected);
  await host.page.getByRole("link", { name: "Go back" }).click();
  await host.play("b4");
});

test("the clock is the server's, even after a move that could not be sent", async (t) => {
  const network = await networkTo(t, server.url);
  const { host, link } = await meet(t, network.url);
  const left = async () => (await server.call(`rooms/${idOf(link)}`)).clock_ms / 1000;
  network.spoil("fail", /move/);
  await host.click("d6");
  await host.sees(".status", "That did not work.");
  const shown = async () => {
    const [minutes, seconds] = (await host.page.locator(".clock").textContent()).split(":");
    return 60 * minutes + Number(seconds);
  };
  await until(async () => {
    const [most, seconds, least] = [await left(), await shown(), await left()];
    return most < 597 && Math.floor(least) <= seconds && seconds <= Math.ceil(most);
  });
  // The socket brings the news of the move, and its own answer is no longer waited for.
  network.spoil("withhold", /move/);
  await host.change(() => host.press("Try again"));
  await host.settle();
  assert.deepEqual(await host.page.evaluate(() => [...window.passingWords]), []);
});

test("a double tap opens one room, and the lobby lists them all", async (t) => {
  const network = await networkTo(t, server.url);
  const { host } = await invite(t, network.url, { Game: "Six" });
  await host.go("Friend");
  await host.page.getByRole("button", { name: "Create a link" }).evaluate((button) => {
    button.click();
    button.click();
  });
  await host.sees(".invitation", "Nine Men's Morris");
  assert.equal(network.asked.filter((path) => path === "/api/rooms").length, 2);
  await host.go("Friend");
  await host.sees(".rows", /Nine Men's Morris.*Six Men's Morris/);
});

test("a draw is agreed, its review has other tables stand in, and a rematch swaps colours", async (t) => {
  const { host, guest } = await meet(t, server.url, { "Turns without a capture": "30" });
  await host.play("d6");
  await host.press("Offer a draw");
  await guest.sees(".status", "<i>Host</i> offers a draw.");
  await guest.press("Decline");
  await host.sees(".status", "Black declined the draw.");
  await host.press("Offer a draw");
  await guest.press("Accept");
  await host.sees(".status", "DrawBoth players agreed to it.");

  await guest.press("Rematch");
  await host.sees(".status", "Black offers a rematch.");
  await host.press("Rematch");
  await host.sees(".tray.black", "<i>Host</i>you");
  await guest.play("a7");
  await host.sees(".moves", "a7");

  await guest.go("Play");
  await guest.press("Recent games");
  await guest.page.getByRole("button", { name: "<i>Host</i> against" }).click();
  await guest.sees(".status", "DrawBoth players agreed to it.");
  await guest.sees(".summary", "judged as if it had a draw limit of 50 plies");
  assert(await guest.page.getByRole("slider").count());
});
