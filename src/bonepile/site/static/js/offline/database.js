/** Texts by key, in IndexedDB. Each change names the text that it replaces, so tabs cannot clash. */

const ROWS = "rows";
const otherTabs = new BroadcastChannel("bonepile");

/** @type {Promise<IDBDatabase> | null} */
let opening = null;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open("bonepile", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(ROWS);
  return answerTo(request);
}

/** @param {IDBTransactionMode} mode */
async function rows(mode) {
  const begin = async () => {
    opening ??= open();
    return (await opening).transaction(ROWS, mode, { durability: "strict" }).objectStore(ROWS);
  };
  // Safari closes the connection of a page that has been in the background.
  return begin().catch(() => {
    opening = null;
    return begin();
  });
}

/**
 * @param {string} key
 * @returns {Promise<string | undefined>}
 */
export const read = async (key) => answerTo((await rows("readonly")).get(key));

/**
 * A JSON object of the texts whose keys begin so.
 * @param {string} prefix
 */
export async function list(prefix) {
  const [store, range] = [await rows("readonly"), IDBKeyRange.bound(prefix, `${prefix}\uffff`)];
  const [keys, texts] = await Promise.all([
    answerTo(store.getAllKeys(range)),
    answerTo(store.getAll(range)),
  ]);
  return JSON.stringify(Object.fromEntries(keys.map((key, at) => [key, texts[at]])));
}

/**
 * Makes all of the changes or none, and answers once they are on disk.
 * @param {string} changes JSON. Each has a key, the text that it must have now, and its new text.
 * @returns {Promise<"done" | "conflict" | "failed">}
 */
export async function write(changes) {
  const store = await rows("readwrite").catch(() => null);
  if (!store) return "failed";
  let isConflict = false;
  for (const [key, expected, text] of JSON.parse(changes)) {
    const now = store.get(key);
    now.onsuccess = () => {
      isConflict = (now.result ?? null) !== expected;
      if (isConflict) store.transaction.abort();
      else store.put(text, key);
    };
  }
  return new Promise((resolve) => {
    store.transaction.onabort = () => resolve(isConflict ? "conflict" : "failed");
    store.transaction.oncomplete = () => {
      otherTabs.postMessage(null);
      resolve("done");
    };
  });
}

/** @param {() => void} listener */
export const onOthersChange = (listener) => otherTabs.addEventListener("message", listener);
