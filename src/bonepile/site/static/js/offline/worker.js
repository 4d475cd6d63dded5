/** The worker: it starts Python, and passes the page's messages to offline/worker.py. */

/** @import { Order, Runtime } from "./client.js" */

import { list, onOthersChange, read, write } from "./database.js";
import { loadPython } from "./python.js";

/** @type {Promise<any>} */
let starting;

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
  const fail = () => postMessage({ failed: "download" });
  self.fetch = async (...request) => {
    const response = await plainFetch(...request).catch(() => Response.error());
    if (!response.ok) fail();
    count(response.clone()).catch(fail);
    // WebAssembly must come under its own type, which not every host knows.
    const headers = { "Content-Type": "application/wasm" };
    const isMistyped = response.headers.get("Content-Type") !== headers["Content-Type"];
    const isWasm = response.url.endsWith(".wasm");
    return isWasm && isMistyped ? new Response(response.body, { headers }) : response;
  };
}

/**
 * @param {Runtime} runtime
 * @param {string} root
 */
async function start(runtime, root) {
  reportDownloads(runtime.bytes);
  const python = await loadPython(runtime, root);
  /** @type {(number: number, status: number, text: string) => void} */
  const send = (number, status, text) => postMessage({ number, status, text });
  const { Worker } = python.pyimport("bonepile.offline.worker");
  const worker = Worker({ read, list, write }, send, runtime.pace);
  onOthersChange(() => worker.refresh().catch(reportError));
  postMessage({ isReady: true });
  return { worker, bytes: python.toPy };
}

addEventListener("message", async (/** @type {MessageEvent<Order>} */ { data }) => {
  if (data.kind === "start") {
    read("").catch(() => postMessage({ failed: "storage" }));
    starting = start(data.runtime, data.root);
    starting.catch((error) => {
      console.error(error);
      postMessage({ failed: error instanceof TypeError ? "download" : "browser" });
    });
    return;
  }
  const { worker, bytes } = await starting;
  if (data.kind === "close") worker.close(data.number);
  else if (data.kind === "socket") await worker.hear(data.number, data.address, data.text);
  else await worker.request(data.number, data.method, data.address, bytes(data.body));
});
