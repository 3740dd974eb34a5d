// @ts-check
// Makes a site of the page and the WebAssembly module.
//
// All code goes in a folder that is named by its digest, so that no cache can mix two versions.

/** @import { Site } from "../../src/web/page/js/site/settings.js" */
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { basename, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

/** @typedef {Record<string, string | Uint8Array>} Files By path, in the order to write them. */

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const [PAGE, SITE] = ["page", "site"].map((name) => join(ROOT, "src/web", name));
const STYLESHEET = /<link rel="stylesheet" href="(.+?)">\s*/g;
const CODE = '<link rel="modulepreload" href="js/main.js">';
const START = '<script src="js/start.js"></script>';
/** The files whose names are the same in every version. */
export const FIXED_NAMES = [
  ...["index.html", "service-worker.js", "manifest.webmanifest"],
  ...["icon.svg", "icon-192.png", "icon-512.png"],
];

/**
 * It binds the page alone. The worker, which fetches the tables, has what its host sends.
 * @param {string} start The one script that stands in the page.
 */
const policyFor = (start) =>
  `default-src 'none'; script-src 'self' 'sha256-${sha256(start).toString("base64")}'; ` +
  "style-src 'self'; img-src 'self'; manifest-src 'self'; connect-src 'self'; " +
  "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; trusted-types merels";

/** @param {string | Uint8Array} contents */
const sha256 = (contents) => createHash("sha256").update(contents).digest();
/** @param {string} text */
const attribute = (text) => text.replace(/[&"<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/**
 * @param {esbuild.BuildOptions} options
 * @returns {Promise<Files>}
 */
async function bundle(options) {
  const usual = /** @type {const} */ ({ bundle: true, minify: true, format: "esm", outdir: "." });
  const { outputFiles } = await esbuild.build({ ...usual, ...options, write: false });
  return Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text]));
}

/**
 * @param {string} engine The folder of the module.
 * @param {Omit<Site, "version">} settings
 * @returns {Promise<Files>}
 */
export async function assemble(engine, settings) {
  const html = fs.readFileSync(join(PAGE, "index.html"), "utf8");
  const sheets = [...html.matchAll(STYLESHEET)].map(([, path]) => `@import "./${path}";`);
  const code = {
    ...(await bundle({
      stdin: { contents: sheets.join(""), resolveDir: PAGE, loader: "css" },
      entryNames: "page",
    })),
    ...(await bundle({ entryPoints: [join(PAGE, "js/main.js")], splitting: true })),
    ...(await bundle({ entryPoints: [join(engine, "worker.js")] })),
    "merels_bg.wasm": fs.readFileSync(join(engine, "merels_bg.wasm")),
  };
  // Few visits need these, so the service worker keeps each when it is first asked for.
  const data = Object.fromEntries(
    fs
      .readdirSync(PAGE, { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith(".json"))
      .sort()
      .map((path) => [path.replaceAll(sep, "/"), fs.readFileSync(join(PAGE, path))]),
  );
  const small = {
    "manifest.webmanifest": fs.readFileSync(join(SITE, "manifest.webmanifest")),
    "icon.svg": fs.readFileSync(join(PAGE, "icon.svg")),
    "icon-192.png": fs.readFileSync(join(SITE, "icon-192.png")),
  };
  const { "start.js": start } = await bundle({
    entryPoints: [join(PAGE, "js/start.js")],
    target: "es2017",
    supported: { "dynamic-import": true },
  });
  const page = pageOf(html, String(start), { ...settings, version: "" });
  const all = [...Object.values({ ...code, ...data, ...small }), page];
  const version = `app-${sha256(Buffer.concat(all.map(sha256))).toString("hex", 0, 6)}`;
  /** @param {Files} files */
  const versioned = (files) =>
    Object.entries(files).map(([name, it]) => /** @type {const} */ ([`${version}/${name}`, it]));
  const files = Object.fromEntries([
    ...versioned(code).map(([path, it]) => [path, `sha256-${sha256(it).toString("base64")}`]),
    ...["index.html", ...Object.keys(small)].map((path) => [path, null]),
  ]);
  return {
    ...Object.fromEntries(versioned({ ...code, ...data })),
    ...small,
    "icon-512.png": fs.readFileSync(join(SITE, "icon-512.png")),
    "index.html": pageOf(html, String(start), { ...settings, version }),
    ...(await bundle({
      entryPoints: [join(SITE, "service-worker.js")],
      format: "iife",
      define: { BUILD: JSON.stringify({ version, files, data: Object.keys(data) }) },
    })),
  };
}

/**
 * @param {string} html The server's page.
 * @param {string} start It stands in the page, so that it is there to tell of any file that is not.
 * @param {Site} site
 */
function pageOf(html, start, site) {
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${policyFor(start)}">`,
    `<meta name="merels-site" content="${attribute(JSON.stringify(site))}">`,
    '<meta name="theme-color" content="#15181d" media="(prefers-color-scheme: dark)">',
    '<link rel="manifest" href="manifest.webmanifest">',
    '<link rel="apple-touch-icon" href="icon-192.png">',
    `<link rel="stylesheet" href="${site.version}/page.css">`,
    `<link rel="modulepreload" href="${site.version}/main.js">`,
  ];
  const lost = [CODE, START].find((tag) => !html.includes(tag));
  if (lost) throw new Error(`index.html no longer has ${lost}`);
  return html
    .replaceAll(STYLESHEET, "")
    .replace(CODE, () => head.join("\n    "))
    .replace(START, () => `<script>${start}</script>`);
}
