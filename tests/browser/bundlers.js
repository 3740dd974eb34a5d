// The npm package in real projects of Vite and webpack, in Chromium. `tools/web-check --all` runs it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { stripVTControlCharacters } from "node:util";
import { until } from "./browser.js";
import { ENGINE, Host, PROJECT } from "./host.js";
import { folder } from "./server.js";
import { visit } from "./suite.js";
import { merels } from "./tables.js";

const packed = execFileSync(join(PROJECT, "tools/build-package"), [folder(), "--engine", ENGINE]);
const pocket = folder();
merels(["pack", pocket, "--pocket", "--variant", "six", "--men", "4"]);

/** A project that asks for a reply in each way to open the package. `wasm` gives the module's address, and `script` the tag's attributes. */
function project(packages, wasm, script) {
  const app = folder();
  const run = (...words) => execFileSync(words[0], words.slice(1), { cwd: app, stdio: "pipe" });
  writeFileSync(join(app, "package.json"), '{ "type": "module" }');
  run("npm", "install", "--no-audit", "--no-fund", String(packed).trim(), ...packages);
  writeFileSync(join(app, "index.html"), `<!doctype html><script ${script}></script>`);
  const code = `import { Merels } from "merels";
    ${wasm}
    const game = { rules: { variant: "six", men: 4 } };
    const ask = async (options) =>
      (await (await Merels.open({ pocket: "pocket", ...options })).reply(game, "perfect", { depth: 2 })).level;
    Promise.all([{}, { worker: true }, { worker: true, wasm }].map(ask))
      .catch(String).then((levels) => (document.body.textContent = "got " + levels));`;
  writeFileSync(join(app, "main.js"), code);
  return { app, run };
}

async function assertPlays(t, url) {
  const you = await visit(t, url);
  await you.sees("body", "got ");
  assert.equal(await you.page.textContent("body"), "got unbeatable,unbeatable,unbeatable");
}

for (const version of [5, 7, "latest"]) {
  test(`Vite ${version}, in development and built`, async (t) => {
    const { app, run } = project(
      [`vite@${version}`],
      'import wasm from "merels/merels_bg.wasm?url";',
      'type="module" src="./main.js"',
    );
    cpSync(pocket, join(app, "public/pocket"), { recursive: true });
    const vite = join(app, "node_modules/vite/bin/vite.js");
    const server = spawn("node", [vite, "--host", "127.0.0.1"], { cwd: app });
    t.after(() => server.kill());
    let said = "";
    server.stdout.on("data", (text) => (said += stripVTControlCharacters(String(text))));
    await until(async () => /http:\S+\/\s/.test(said));
    await assertPlays(t, /http:\S+/.exec(said)[0]);
    run("node", vite, "build", "--base", "./");
    await assertPlays(t, (await Host.open({ root: join(app, "dist") })).url);
  });
}

test("webpack 5", async (t) => {
  const wasm = 'const wasm = new URL("merels/merels_bg.wasm", import.meta.url);';
  const { app, run } = project(["webpack@5", "webpack-cli@6"], wasm, 'defer src="dist/main.js"');
  cpSync(pocket, join(app, "pocket"), { recursive: true });
  run("npx", "webpack", "--mode", "production", "--entry", "./main.js");
  await assertPlays(t, (await Host.open({ root: app })).url);
});
