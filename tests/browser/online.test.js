// Two browsers in one room.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { test } from "node:test";
import { serve, visit } from "./suite.js";

/** Opens a room as White, and has a second person take the other seat by its link. */
async function meet(t, url) {
  const host = await visit(t, `${url}#/online`);
  await host.answer({ "You play": "White", "Your name": "<i>Host</i>" });
  await host.press("Create a link");
  await host.sees(".status", "Waiting for your friend");
  const link = await host.page.getByLabel("Link", { exact: true }).inputValue();
  const guest = await visit(t, link);
  await guest.sees(".status", "<i>Host</i> is waiting");
  await guest.press("Take the seat");
  await guest.sees(".tray.black", "you");
  await host.sees(".status", "Your turn");
  return { host, guest, link };
}

test("the assistant plays on a time-out and for the absent, who get their seat back", async (t) => {
  const server = await serve({ clock: 9 });
  const { host, guest, link } = await meet(t, server.url);
  await host.sees(".urgent .notice", "--public-url");
  await host.play("d6");
  await guest.sees(".tray.black .clock", /^0:0\d$/);
  assert.deepEqual(await host.points(".target"), [], "it is not the host's turn");

  await guest.sees(".toast", "The assistant played");
  await host.sees(".moves", "assistant");
  const playAnywhere = async (who) => {
    await who.sees(".status", "Your turn");
    const state = await server.call(`rooms/${link.split("/").at(-1)}`);
    await who.play(state.game.now.legal.at(-1).move);
  };
  await guest.page.goto("about:blank");
  await host.sees(".tray.black", "away");
  await playAnywhere(host);
  await host.sees(".tray.black", "7 in hand");

  await guest.page.goto(link);
  await guest.sees(".tray.black", "you");
  await playAnywhere(host);
  await playAnywhere(guest);
  assert.deepEqual((await server.call(`rooms/${link.split("/").at(-1)}`)).assisted, [2, 4]);
});

test("a game survives the server's death, and an onlooker cannot move", async (t) => {
  const server = await serve();
  const { host, guest, link } = await meet(t, server.url);
  await host.play("d6");
  await server.kill();
  await guest.sees(".notice", "The connection is lost");
  await serve(server.flags);
  await guest.page.getByText("The connection is lost").waitFor({ state: "detached" });
  await guest.play("f4");
  await host.play("b4");

  const onlooker = await visit(t, link);
  await onlooker.sees(".status", "You are watching");
  assert.deepEqual(await onlooker.points(".man"), ["b4", "d6", "f4"]);
  assert.deepEqual(await onlooker.points(".target"), []);

  await guest.press("Resign");
  await guest.press("Resign");
  await host.sees(".status", "You winBlack resigned.");
  await host.press("Review game");
  await host.sees(".summary .notice", "merels solve");
  await host.sees(".tray.white", "<i>Host</i>");
});

test("a game works under a path behind a reverse proxy that rewrites Host", async (t) => {
  const proxy = createServer().listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const url = `http://localhost:${proxy.address().port}/morris/`;
  const { host: upstream, port } = new URL((await serve({ "public-url": url })).url);
  const forward = ({ url, method, headers }) => ({
    ...{ host: "127.0.0.1", port, method, path: url.replace("/morris", "") },
    headers: { ...headers, host: upstream, "x-forwarded-for": "192.0.2.7" },
  });
  proxy.on("request", (asked, answer) => {
    const relay = (got) => got.pipe(answer.writeHead(got.statusCode, got.headers));
    asked.pipe(request(forward(asked), relay).on("error", () => answer.destroy()));
  });
  proxy.on("upgrade", (asked, near) => {
    const { path, headers } = forward(asked);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const far = connect(Number(port), "127.0.0.1");
    far.write(`GET ${path} HTTP/1.1\r\n${lines.join("")}\r\n`);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ])
      from.on("error", () => to.destroy()).pipe(to);
  });
  t.after(() => proxy.close().closeAllConnections());

  const { host, guest, link } = await meet(t, url);
  assert(link.startsWith(`${url}#/room/`));
  assert.equal(await host.page.locator(".urgent .notice").count(), 0);
  await host.play("d6");
  await guest.play("f4");
  await host.sees(".facts", "f4");
});

test("a room that expires says so to whoever is waiting in it", async (t) => {
  const server = await serve({ expiry: 2 });
  const host = await visit(t, `${server.url}#/online`);
  await host.press("Create a link");
  await host.sees("h2", "This game is not here");
});
