// What only Node.js has.

/**
 * One of Node's modules, or `undefined` elsewhere. Bundlers leave this way of importing alone.
 * @param {string} name
 * @returns {any}
 */
export const builtin = (name) => Reflect.get(globalThis, "process")?.getBuiltinModule?.(name);

/**
 * The files in a folder and below it.
 * @param {string | URL} folder
 * @returns {Promise<[string, Blob][]>}
 */
export async function filesIn(folder) {
  const [fs, { join }] = [builtin("fs"), builtin("path")];
  const root = `${folder}`.startsWith("file:") ? builtin("url").fileURLToPath(folder) : folder;
  if (!fs.statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new TypeError(`the tables must be a folder, or an http or https address: ${folder}`);
  }
  /** @type {string[]} */
  const paths = fs
    .readdirSync(root, { recursive: true })
    .map((/** @type {string} */ it) => join(root, it));
  const files = paths.filter((path) => fs.statSync(path).isFile());
  return Promise.all(files.map(async (path) => [path, await fs.openAsBlob(path)]));
}
