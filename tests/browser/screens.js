// A tour of every screen, for the tests of layout and accessibility, and for screenshots. It finds
// things by their place, so that it works in any language.

/** @import { Visitor } from "./browser.js" */
/** @import { Server } from "./server.js" */
import { IS_SITE } from "./browser.js";
import { FLYING, PLACING, SLIDING } from "./games.js";
import { Network } from "./network.js";

/**
 * @param {Visitor} you
 * @param {Server} server It has nine men.
 * @param {[string, number]} game One that the server's tables can review, and a ply after placing.
 * @param {(name: string) => Promise<unknown>} look
 */
export async function tour(you, server, [record, slidingAt], look) {
  const { page } = you;
  const network = await Network.open(server.url);
  const { rules } = await server.call("status");
  const press = (selector, nth = 0) => page.locator(`${selector}:visible`).nth(nth).click();
  const appears = (selector) => page.locator(selector).first().waitFor();
  const action = (nth) => press(".actions .button", nth);
  /** On a wide screen all panes are on show, and the tabs are not. */
  const pane = (nth) => page.locator("[aria-pressed]").nth(nth).dispatchEvent("click");
  const visit = async (tab, selector) => {
    await press(`nav [href="#/${tab}"]`);
    await appears(selector);
  };
  const meetFriend = async () => {
    await visit("online", "form.card");
    await press("form .primary");
    await appears(".invitation");
    await look("invitation");
    const { room, token } = await server.call("rooms", {
      side: "black",
      name: "Annemarie Mühlenberg",
    });
    await page.goto(`${network.url}#/room/${room}`);
    await appears(".invitation form");
    await look("invited");
    await press("form .primary");
    await you.play("d6");
    await you.change(() => server.call(`rooms/${room}/move`, { ply: 2, move: "f4" }, token));
    await server.call(`rooms/${room}/draw`, { agree: true }, token);
    await appears(".actions .button:nth-child(3):visible");
    await look("online");
    await visit("online", ".rows li");
    await look("lobby");
    await server.call(`rooms/${room}/resign`, {}, token);
    await page.goto(`${network.url}#/room/${room}`);
    await appears(".status.over");
    await look("online-won");
  };
  try {
    await page.goto(IS_SITE ? server.url : network.url);
    await appears(".target");
    await look("start");
    await press(".offers .button", 3);
    await appears(".lesson .target");
    await look("lesson");
    await visit("play", ".offers");
    await press(".offers .button", 4);
    await page.locator("[value=perfect]").check();
    await press("summary", 1);
    await look("new-game");
    await page.keyboard.press("Escape");
    await you.store({ match: { game: { rules, moves: [] } } });
    await you.skipTo(PLACING.split(" ").slice(0, 8).join(" "));
    await you.click("f2");
    await look("mill");
    await you.skipTo(`${PLACING} d2-d1 e5-e4`);
    await you.click("f2");
    await look("moving");
    await you.change(() => press(".move-list .back"));
    await look("looking-back");
    if (!IS_SITE) {
      network.spoil("drop");
      await press(".move-list .back");
      await appears(".status.retrying");
      await look("offline");
      network.mend();
    }
    await you.skipTo(`${PLACING} ${SLIDING} ${FLYING}`);
    await look("won");

    await visit("analyse", ".target");
    await you.play("d6");
    await you.settle();
    await look("analyse");
    await pane(3);
    await look("tools");
    await action(1);
    await page.locator("textarea").fill(record);
    await look("import");
    await you.change(() => press("dialog .primary"));
    await you.change(() => press(".move-list .back"));
    await you.settle();
    await look("review");
    await you.change(() => page.getByRole("slider").fill(String(slidingAt)));
    await pane(1);
    await you.settle();
    await look("slides");
    await pane(2);
    await press(".tree-tools .button", 5);
    await appears("#toasts .toast");
    await look("moves");
    await press(".tree-tools .button", 0);
    await pane(1);
    await you.change(() => page.getByRole("slider").fill("2"));
    await press(".explorer summary");
    await appears(".openings li");
    await look("explorer");
    await press(".explorer summary");
    await press(".buttons .button", 3);
    await look("recent");
    await page.keyboard.press("Escape");
    await action(2);
    await look("set-up");

    await visit("drills", ".drills[data-stage=asking]");
    await look("drill");

    if (IS_SITE) {
      await visit("online", ".sheet .card");
      await look("no-server");
    } else await meetFriend();

    await visit("rules", ".steps");
    await look("rules");
  } finally {
    network.close();
  }
}
