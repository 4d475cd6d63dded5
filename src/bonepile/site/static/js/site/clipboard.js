/** Copying, also over plain HTTP on a home network, where there is no `navigator.clipboard`. */

/**
 * Gives whether it worked. If not, the text is left selected.
 * @param {HTMLInputElement} field
 */
export async function copyFrom(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}
