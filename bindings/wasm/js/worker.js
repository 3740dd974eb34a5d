// The service in a thread of its own. `thread.js` is the other end, and so is a site's page.

/** @import { Answer, Call, Progress, Settings } from "./service.js" */
import { builtin } from "./node.js";
import { Service } from "./service.js";

/**
 * What the worker is told. It answers an `open` that has an `id` too.
 * @typedef {{ kind: "open", id?: number, settings: Settings }
 *   | { kind: "call", id: number, call: Call }
 *   | { kind: "abort", id: number }} Order
 */
/**
 * What it tells. After a `failure` it is of no more use.
 * @typedef {{ id: number, answer?: Answer, fetched?: Progress, failure?: Failure }} Report
 * @typedef {{ code: "no_engine" | "internal", error: string }} Failure
 */

/** Its owner hears of fetching no more often than this. */
const REPORT_MILLISECONDS = 100;

/** @type {Pick<MessagePort, "postMessage" | "onmessage">} */
const port = builtin("worker_threads")?.parentPort ?? globalThis;
/** @type {Promise<Service>} */
let opened;
/** @type {Map<number, AbortController>} */
const running = new Map();

/** @param {Report} report */
const tell = (report) => port.postMessage(report);

/**
 * @param {number} id
 * @param {Call} [call] Without one, it just waits until the service is open.
 */
async function answer(id, call) {
  const stop = new AbortController();
  running.set(id, stop);
  let [isOpen, told] = [false, 0];
  /** @param {Progress} fetched */
  const onProgress = (fetched) => {
    if (performance.now() - told < REPORT_MILLISECONDS) return;
    told = performance.now();
    tell({ id, fetched });
  };
  try {
    const service = await opened;
    isOpen = true;
    if (!call) return tell({ id, answer: { status: 200, body: null } });
    // A search holds this thread, so first hear whether its owner has moved on meanwhile.
    if (call.path.startsWith("reply")) await new Promise((resolve) => setTimeout(resolve));
    tell({ id, answer: await service.send(call, { signal: stop.signal, onProgress }) });
  } catch (error) {
    if (error === stop.signal.reason) return;
    const cause = error instanceof Error ? error.message : String(error);
    tell({ id, failure: { code: isOpen ? "internal" : "no_engine", error: cause } });
  } finally {
    running.delete(id);
  }
}

/** @param {MessageEvent<Order>} event */
port.onmessage = ({ data: order }) => {
  if (order.kind === "abort") return running.get(order.id)?.abort();
  if (order.kind === "open") opened = Service.open(order.settings);
  if (order.id !== undefined) void answer(order.id, "call" in order ? order.call : undefined);
};
