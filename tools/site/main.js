// @ts-check
// The command line of `tools/build-site`.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { assemble, FIXED_NAMES, ROOT } from "./build.js";
import { Folder } from "./folder.js";

const USAGE = `Usage: tools/build-site OUT [OPTIONS]

Writes the whole app to the folder OUT, for any path of a static host.

  --pocket       Adds the pocket in OUT/pocket, so that the opponent is unbeatable, offline too
  --tables URL   The pack that Perfect and the analysis read; may be relative to the page
  --server URL   A \`merels serve\` that Friend links to
  --engine DIR   What \`bindings/wasm/build DIR\` wrote, in place of building it
  --variant, --men, --draw-limit and the other flags of a rule set
                 The game that the page starts with, as for merels

--pocket runs the program that $MERELS names, or else builds it.`;
const OWN = ["pocket", "tables", "server", "engine"];

/**
 * @param {string} flag
 * @param {string | undefined} text
 * @param {string} [base] With one, the address may be relative.
 */
function checkAddress(flag, text, base) {
  if (text === undefined) return;
  const url = text.trim() && URL.canParse(text, base) && new URL(text, base);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.hash) {
    throw new Error(`--${flag} takes an http or https address with no user name or #: "${text}"`);
  }
}

function buildEngine() {
  const engine = mkdtempSync(join(tmpdir(), "merels-engine-"));
  process.on("exit", () => rmSync(engine, { recursive: true, force: true }));
  const { status } = spawnSync(join(ROOT, "bindings/wasm/build"), [engine], { stdio: "inherit" });
  if (status !== 0) throw new Error("the WebAssembly module could not be built");
  return engine;
}

/**
 * A pocket that is whole is left as it is.
 * @param {string} out
 * @param {string[]} flags Those of its rules.
 */
function writePocket(out, flags) {
  const manifest = ["--manifest-path", join(ROOT, "Cargo.toml")];
  const built = ["cargo", "run", "--release", "--locked", ...manifest, "--bin", "merels", "--"];
  const [program, ...args] = process.env.MERELS ? [process.env.MERELS] : built;
  const run = spawnSync(program, [...args, "pack", "--pocket", ...flags, "--", out], {
    stdio: "inherit",
  });
  if (run.status !== 0)
    throw new Error(`the pocket could not be written${run.error ? `: ${run.error.message}` : ""}`);
}

async function main() {
  // Any other flag is taken for a rule, which the engine must know.
  const names = process.argv.flatMap((argument) => /^--([^=]+)/.exec(argument)?.[1] ?? []);
  const options = Object.fromEntries(names.map((name) => [name, { type: "string" }]));
  /** @type {{ values: Record<string, string | undefined>, positionals: string[] }} */
  const { values, positionals } = /** @type {any} */ (
    parseArgs({
      options: { ...options, pocket: { type: "boolean" }, help: { type: "boolean", short: "h" } },
      allowPositionals: true,
    })
  );
  if (values.help) return console.log(USAGE);
  if (positionals.length !== 1) throw new Error(`name one folder to write\n\n${USAGE}`);
  const [out, { tables, server }] = [positionals[0], values];
  checkAddress("tables", tables, "https://example.org/");
  checkAddress("server", server);
  // The engine takes minutes to build, so what can be refused already is.
  new Folder(out).check(FIXED_NAMES);

  const engine = resolve(values.engine ?? buildEngine());
  if (!existsSync(join(engine, "merels_bg.wasm"))) {
    throw new Error(`${engine} is not a folder that bindings/wasm/build wrote`);
  }
  const given = names.filter((name) => !OWN.includes(name));
  const rules = String(
    new URLSearchParams(given.map((name) => [name.replaceAll("-", "_"), String(values[name])])),
  );
  // The engine refuses rules that make no game.
  const { Service } = await import(pathToFileURL(join(engine, "service.js")).href);
  await Service.open({ rules });

  const pocket = values.pocket ? "pocket/" : undefined;
  if (pocket)
    writePocket(
      join(out, pocket),
      given.map((name) => `--${name}=${values[name]}`),
    );
  new Folder(out).write(await assemble(engine, { rules, tables, pocket, server }));
  const sources = [pocket && "the pocket", tables && `the tables at ${tables}`].filter(Boolean);
  console.log(`Wrote the site to ${out}, with ${sources.join(" and ") || "no tables"}.`);
}

main().catch((error) => {
  console.error(`build-site: ${error.message ?? error}`);
  process.exitCode = 2;
});
