// The thread in which a site's engine runs. `page/js/site/engine.js` is the other end.

/** @import { Order, Report } from "../page/js/site/engine.js" */
import { Service } from "merels/service.js";

/** The page hears of fetching no more often than this. */
const REPORT_MILLISECONDS = 100;

/** @type {Promise<{ bare: Service, full: Service }>} One without tables waits for no host. */
let services;
/** @type {Map<number, AbortController>} */
const running = new Map();

/** @param {Report} report */
const tell = (report) => postMessage(report);

/** @param {Order & { kind: "open" }} order */
async function open({ rules, tables }) {
  return { bare: await Service.open({ rules }), full: await Service.open({ rules, tables }) };
}

/** @param {Order & { kind: "call" }} order */
async function answer({ id, call }) {
  const stop = new AbortController();
  running.set(id, stop);
  let [isOpen, told] = [false, 0];
  /** @param {Report["fetched"]} fetched */
  const onProgress = (fetched) => {
    if (performance.now() - told < REPORT_MILLISECONDS) return;
    told = performance.now();
    tell({ id, fetched });
  };
  try {
    const service = (await services)[call.withoutTables ? "bare" : "full"];
    isOpen = true;
    // A search holds this thread, so first hear whether the page has moved on meanwhile.
    if (call.path.startsWith("reply")) await new Promise((resolve) => setTimeout(resolve));
    tell({ id, answer: await service.send(call, { signal: stop.signal, onProgress }) });
  } catch (error) {
    if (error === stop.signal.reason) return;
    tell({ id, failure: { code: isOpen ? "internal" : "no_engine", error: String(error) } });
  } finally {
    running.delete(id);
  }
}

/** @param {MessageEvent<Order>} event */
self.onmessage = ({ data: order }) => {
  if (order.kind === "open") services = open(order);
  else if (order.kind === "call") void answer(order);
  else running.get(order.id)?.abort();
};
