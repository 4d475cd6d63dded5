/** A button that opens a table and goes to it. */

import { url } from "./addresses.js";
import { openTable } from "./api.js";
import { toastError } from "./notices.js";

/**
 * @param {HTMLButtonElement} button
 * @param {object} order As `POST /api/tables` takes it.
 */
export function startsTable(button, order) {
  button.addEventListener("click", async () => {
    button.disabled = true;
    try {
      location.assign(url(`/t/${await openTable(order)}`));
    } catch (error) {
      button.disabled = false;
      toastError(error);
    }
  });
  // The back button brings a page back as it was left.
  addEventListener("pageshow", () => {
    button.disabled = false;
  });
}
