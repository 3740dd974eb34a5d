// What each file of browser tests starts from: a browser, small tables, and servers to visit.

/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { after } from "node:test";
import { IS_SITE, launch, Visitor } from "./browser.js";
import { Host, siteFor } from "./host.js";
import { Network } from "./network.js";
import { startServer } from "./server.js";

export { smallTables, solved } from "./tables.js";

/** The options of a test that is about the server, or about the way to it. */
export const SERVER_ONLY = { skip: IS_SITE && "it needs a server" };

const browser = await launch();
/** @type {import("./server.js").Server[]} */
const servers = [];
after(() => Promise.all([browser.close(), ...servers.map((server) => server.kill())]));

/**
 * A server that lasts until all tests are done. With `WAY=site`, its `url` is that of a static site
 * with the same rules and tables, and only `call` and `serverUrl` reach the server.
 * @param {Record<string, string | number>} [flags]
 */
export async function serve(flags) {
  const server = await startServer(flags);
  servers.push(server);
  const { url } = IS_SITE ? await Host.open(siteFor(flags)) : server;
  return { ...server, url, serverUrl: server.url };
}

/**
 * A way to a server that can be made to fail, until the test ends.
 * @param {TestContext} test
 * @param {Parameters<typeof Network.open>} to
 */
export async function networkTo(test, ...to) {
  const network = await Network.open(...to);
  test.after(() => network.close());
  return network;
}

/**
 * Somebody who opens `url`. The test fails if the page throws or breaks its security policy.
 * @param {TestContext} test
 * @param {string} url
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function visit(test, url, options) {
  const visitor = await Visitor.arrive(browser, options);
  test.after(async () => {
    await visitor.page.context().close();
    assert.deepEqual(visitor.faults, []);
  });
  await visitor.page.goto(url);
  return visitor;
}
