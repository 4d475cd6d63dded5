/**
 * Hand data to the browser as a file to download.
 * @param {string} name
 * @param {unknown} data
 */
export function saveJson(name, data) {
  const file = new Blob([JSON.stringify(data, null, 1)], { type: "application/json" });
  const link = document.createElement("a");
  [link.href, link.download] = [URL.createObjectURL(file), name];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
