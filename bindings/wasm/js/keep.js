// Keeps a whole pocket in the browser. Each file is kept as it comes, so a second try carries on.

/** @import { Pack } from "./pack.js" */
/** @import { Progress } from "./service.js" */
import { Fault } from "./fault.js";
import { bytesOf, isOfPocket } from "./pack.js";

/** @typedef {{ bytes: number, size: number }} Kept How many of a pocket's bytes are kept. */

/** @param {Pack} pack */
async function survey(pack) {
  if (!pack.files) await pack.list();
  const files = [...(pack.files ?? [])].filter(([file]) => isOfPocket(file));
  if (files.length === 0) throw new Fault("not_found", "it holds no pocket");
  const all = files.map(([file, { size }]) => ({ file, start: 0, end: size }));
  const [lacking, size] = [await pack.uncached(all), bytesOf(all)];
  return { lacking, kept: { bytes: size - bytesOf(lacking), size } };
}

/** @param {Pack} pack */
export const keptOf = async (pack) => (await survey(pack)).kept;

/**
 * It gives fewer bytes than the size if the browser will not store them.
 * @param {Pack} pack
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} [onProgress] Its `done` and `total` are in bytes.
 * @returns {Promise<Kept>}
 */
export async function keep(pack, signal, onProgress) {
  const { lacking, kept } = await survey(pack);
  const progress = { done: kept.bytes, total: kept.size, bytes: 0 };
  /** @param {number} bytes */
  const count = (bytes) => {
    progress.bytes += bytes;
    progress.done = Math.min(kept.bytes + progress.bytes, kept.size);
    if (!signal.aborted) onProgress?.({ ...progress });
  };
  await pack.fetch(lacking, () => {}, signal, count);
  signal.throwIfAborted();
  return keptOf(pack);
}
