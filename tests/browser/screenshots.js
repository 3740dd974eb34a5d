// Photographs every screen at phone and desktop size, light and dark.
//
//     node screenshots.js DB FOLDER [phone-dark ...]

import { join } from "node:path";
import { DESKTOP, launch, PHONE, Visitor } from "./browser.js";
import { TO_TWO_MEN } from "./games.js";
import { tour } from "./screens.js";
import { startServer } from "./server.js";

const [db, folder, ...only] = process.argv.slice(2);
const [server, browser] = await Promise.all([startServer({ db }), launch()]);
for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  for (const colorScheme of ["light", "dark"]) {
    const look = `${size}-${colorScheme}`;
    if (only.length > 0 && !only.includes(look)) continue;
    const you = await Visitor.arrive(browser, { ...device, colorScheme });
    await tour(you, server, [TO_TWO_MEN, 24], (name) =>
      you.page.screenshot({ path: join(folder, `${look}-${name}.png`), fullPage: true }),
    );
    for (const fault of you.faults) console.error(fault);
  }
}
await Promise.all([browser.close(), server.kill()]);
