// A tour of every screen, for the accessibility test and for screenshots.

/** @import { Visitor } from "./browser.js" */
/** @import { Server } from "./server.js" */
import { FLYING, PLACING, SLIDING } from "./games.js";

/**
 * @param {Visitor} you
 * @param {Server} server It has nine men.
 * @param {[string, number]} game One that the server's tables can review, and a ply after placing.
 * @param {(name: string) => Promise<unknown>} look
 */
export async function tour(you, server, [record, slidingAt], look) {
  const { page } = you;
  /** @param {string} moves */
  const resume = async (moves) => {
    const { rules } = await server.call("status");
    const match = JSON.stringify({ game: { rules, moves: moves.split(" ") } });
    await page.evaluate((text) => localStorage.setItem("merels.match", text), match);
    await page.reload();
    await you.sees(".status", /turn|win/);
  };
  await page.goto(server.url);
  await you.sees(".status", "Your turn");
  await look("start");
  await you.press("New game");
  await page.getByLabel("Perfect").check();
  await page.getByText("Draw settings").click();
  await look("new-game");
  await resume(PLACING.split(" ").slice(0, 8).join(" "));
  await you.click("f2");
  await look("mill");
  await resume(`${PLACING} d2-d1 e5-e4`);
  await you.click("f2");
  await look("moving");
  await resume(`${PLACING} ${SLIDING} ${FLYING}`);
  await look("won");

  await page.getByRole("link", { name: "Analyse" }).click();
  await you.sees(".status", "White to play");
  await you.press("Import");
  await look("import");
  await you.press("Cancel");
  await you.review(record);
  await you.change(() => you.press("Step back"));
  await look("review");
  await you.change(() => page.getByRole("slider").fill(String(slidingAt)));
  await look("slides");
  await you.press("Set up");
  await look("set-up");

  await page.getByRole("link", { name: "Friend" }).click();
  await you.answer({ "You play": "White", "Your name": "White player" });
  await look("lobby");
  await you.press("Create a link");
  await you.sees(".status", "Waiting");
  await look("invitation");
  const id = page.url().split("/").at(-1);
  const { token } = await server.call(`rooms/${id}/join`, { name: "Black player" });
  await you.play("d6");
  await server.call(`rooms/${id}/move`, { ply: 2, move: "f4" }, token);
  await you.sees(".status", "Your turn");
  await look("online");

  await page.getByRole("link", { name: "Rules" }).click();
  await you.sees("h2", "How to play");
  await look("rules");
}
