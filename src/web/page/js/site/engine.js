// The service in a worker, which answers a page that has no server. The package's `thread.js` cannot
// do this job, since the server sends the page unbundled and without the package.

/** @import { Answer } from "merels/service.js" */
/** @import { Failure, Order, Report } from "merels/worker.js" */
/** @import { ApiCall } from "../transport.js" */
import { script, site } from "./settings.js";

/** @type {Map<number, { resolve: (answer: Answer) => void, signal: AbortSignal }>} */
const waiting = new Map();
let lastId = 0;
/** @type {Worker | undefined} */
let worker;
/** @type {File[] | undefined} The files of the folder that stands in for the site's own tables. */
export let folder;

/** @param {Order} order */
function tell(order) {
  worker?.postMessage(order);
}

function open() {
  const [own, pocket] = [site?.tables, site?.pocket].map(
    (it) => it && new URL(it, location.href).href,
  );
  /** @type {[string, File][] | undefined} Not every browser sends a file's path along with it. */
  const picked = folder?.map((file) => [file.webkitRelativePath, file]);
  tell({ kind: "open", settings: { rules: site?.rules, tables: picked ?? own, pocket } });
}

/**
 * Fails all that wait. The next call starts another worker.
 * @param {Failure} body
 */
function giveUp(body) {
  worker?.terminate();
  worker = undefined;
  for (const { resolve } of waiting.values()) resolve({ status: 500, body });
}

function start() {
  worker = new Worker(script(new URL("worker.js", import.meta.url)), { type: "module" });
  worker.onerror = (event) => {
    event.preventDefault();
    giveUp({ code: "no_engine", error: "" });
  };
  /** @param {MessageEvent<Report>} event */
  worker.onmessage = ({ data: { id, answer, fetched, failure } }) => {
    if (failure) giveUp(failure);
    if (answer) waiting.get(id)?.resolve(answer);
    if (fetched)
      waiting.get(id)?.signal.dispatchEvent(new CustomEvent("fetched", { detail: fetched }));
  };
  open();
}

/**
 * @param {ApiCall} call
 * @param {AbortSignal} signal It gets a `fetched` event as pieces of the tables come.
 * @returns {Promise<Answer>}
 */
export async function askEngine(call, signal) {
  signal.throwIfAborted();
  if (!worker) start();
  const [id, listening] = [++lastId, new AbortController()];
  try {
    return await new Promise((resolve, reject) => {
      const abort = () => {
        tell({ kind: "abort", id });
        reject(signal.reason);
      };
      signal.addEventListener("abort", abort, { signal: listening.signal });
      waiting.set(id, { resolve, signal });
      tell({ kind: "call", id, call });
    });
  } finally {
    waiting.delete(id);
    listening.abort();
  }
}

/** @param {File[]} [files] Without any, the site's own tables are used again. */
export function useFolder(files) {
  folder = files;
  open();
}
