// Mocks of free hosts, each at the worst that its own documentation allows. docs/hosting.md lists that.

import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { Host } from "./host.js";

/** A `limitEvery` of N answers one request in N with 429. */
export const FREE_HOSTS = {
  "GitHub Pages": { siteBytes: 1e9, limitEvery: 40, compresses: true },
  "Cloudflare Pages": {
    fileBytes: 25 * 2 ** 20,
    files: 20_000,
    ignoresRange: true,
    absent: "page",
  },
  "itch.io": { siteBytes: 500e6, fileBytes: 200e6, files: 1000, absent: 403, ignoresRange: true },
  S3: { absent: 403 },
  R2: { limitEvery: 25 },
  "Hugging Face": { limitEvery: 25, redirects: true },
};

/**
 * Puts the folder `root` on a mock, which refuses it as the host would.
 * @param {keyof FREE_HOSTS} name
 * @param {string} root
 */
export async function upload(name, root) {
  const {
    siteBytes = Infinity,
    fileBytes = Infinity,
    files = Infinity,
    ...manners
  } = FREE_HOSTS[name];
  const found = readdirSync(root, { recursive: true }).map((path) => statSync(join(root, path)));
  const sizes = found.filter((it) => it.isFile()).map(({ size }) => size);
  assert(sizes.length <= files, `${name} takes ${files} files, not ${sizes.length}`);
  assert(Math.max(...sizes) <= fileBytes, `a file is too large for ${name}`);
  assert(sizes.reduce((sum, size) => sum + size) <= siteBytes, `the site is too large for ${name}`);
  return Host.open({ root, manners: { ...manners, lacksCors: true } });
}
