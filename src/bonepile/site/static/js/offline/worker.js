/** The worker: it starts Python, and passes the page's messages to offline/worker.py. */

/** @import { Order, Runtime } from "./client.js" */

import { list, onOthersChange, read, write } from "./database.js";
import { loadPython } from "./python.js";

/** @type {Promise<any>} */
let starting;

/** @param {"download" | "storage" | "browser"} failed */
const fail = (failed) => postMessage({ failed });

/** @param {unknown} error */
function crash(error) {
  console.error(error);
  fail("browser");
}

/**
 * Pyodide tells nothing of its downloads, so they are counted on their way in.
 * @param {number} total
 */
function reportDownloads(total) {
  const plainFetch = fetch;
  let loaded = 0;
  /** @param {Response} response */
  async function count(response) {
    const reader = response.body?.getReader();
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      loaded += part.value.length;
      postMessage({ loaded: loaded / total });
    }
  }
  self.fetch = async (...request) => {
    const response = await plainFetch(...request).catch(() => Response.error());
    if (!response.ok) fail("download");
    count(response.clone()).catch(() => fail("download"));
    return response;
  };
}

/** Pyodide would wait for ever for WebAssembly that does not compile. */
function reportCompiling() {
  const plainInstantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    // It must come under its own type, which not every host knows.
    const [response, type] = [await source, "application/wasm"];
    const isTyped = response.headers.get("Content-Type") === type;
    const headers = { "Content-Type": type };
    const typed = isTyped ? response : new Response(response.body, { headers });
    const compiling = plainInstantiate(typed, imports);
    compiling.catch(explainFailedStart);
    return compiling;
  };
}

/** A fetch or an import that fails throws a TypeError. @param {unknown} error */
const explainFailedStart = (error) =>
  error instanceof TypeError ? fail("download") : crash(error);

/**
 * @param {Runtime} runtime
 * @param {string} root
 */
async function start(runtime, root) {
  reportDownloads(runtime.bytes);
  reportCompiling();
  const python = await loadPython(runtime, root);
  /** @type {(number: number, status: number, text: string) => void} */
  const send = (number, status, text) => postMessage({ number, status, text });
  const { Worker } = python.pyimport("bonepile.offline.worker");
  const worker = Worker({ read, list, write }, send, runtime.pace);
  onOthersChange(() => worker.refresh().catch(crash));
  postMessage({ isReady: true });
  return { worker, bytes: python.toPy };
}

/** @param {Exclude<Order, { kind: "start" }>} order */
async function carryOut(order) {
  const { worker, bytes } = await starting;
  if (order.kind === "close") worker.close(order.number);
  else if (order.kind === "socket") await worker.hear(order.number, order.address, order.text);
  else await worker.request(order.number, order.method, order.address, bytes(order.body));
}

addEventListener("message", (/** @type {MessageEvent<Order>} */ { data }) => {
  // Python answers its own errors. One that gets this far has ended it, as a lack of memory does.
  if (data.kind !== "start") carryOut(data).catch(crash);
  else {
    read("").catch(() => fail("storage"));
    starting = start(data.runtime, data.root);
    starting.catch(explainFailedStart);
  }
});
