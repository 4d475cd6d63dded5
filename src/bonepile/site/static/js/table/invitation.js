/** Links to hand on: the invitation to a table, and the one that moves a seat. */

/** @import { Client } from "./types.js" */

import { button, fill, find, html } from "../site/dom.js";
import { messageOf, toast, toastError } from "../site/notices.js";

/**
 * @param {string} label
 * @param {string} url
 */
function linkRow(label, url) {
  const field = html("input", { readonly: true, value: url, "aria-label": label });
  field.addEventListener("focus", () => field.select());
  const copy = button("Copy", async () => {
    if (!(await copyField(field))) return toast("Copy the selected link by hand.");
    fill(copy, "Copied");
    copy.focus();
    setTimeout(() => fill(copy, "Copy"), 2000);
  });
  // Closing the share sheet without choosing is reported as a failure.
  const share = () => navigator.share({ url }).catch(() => {});
  return html(
    "div",
    { class: "row wide" },
    field,
    copy,
    "share" in navigator && button("Share", share),
  );
}

/**
 * Copy a field's text. Over plain HTTP there is no `navigator.clipboard`.
 * @param {HTMLInputElement} field
 */
async function copyField(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/**
 * A command's flag would otherwise break across lines at its dashes.
 * @param {string} text
 */
function withWholeFlags(text) {
  return text
    .split(/(--\S+)/)
    .map((part, index) => (index % 2 ? html("span", { class: "whole" }, part) : part));
}

/** @param {string} source */
const qrCode = (source) => html("img", { class: "qr", src: source, alt: "The link as a QR code" });

/**
 * It fills itself in when the server has answered.
 * @param {Client} client
 */
export function invitationCard(client) {
  const card = html("section", { class: "invitation felt" });
  client.invitation().then(
    ({ url, code, qr, advice }) =>
      fill(
        card,
        html(
          "div",
          {},
          html("h2", {}, "Invite friends"),
          html("p", { class: "small" }, "Send the link, show the QR code, or read out the code:"),
          html("p", { class: "code" }, code),
        ),
        qrCode(qr),
        linkRow("Invitation link", url),
        advice && html("p", { class: "advice wide" }, ...withWholeFlags(advice)),
      ),
    (error) => fill(card, html("p", {}, messageOf(error))),
  );
  return card;
}

/**
 * @param {string} title
 * @param {...HTMLElement} content
 */
function showDialog(title, ...content) {
  fill(find("#link-title"), title);
  fill(find("#link-body"), ...content);
  find("#link", HTMLDialogElement).showModal();
}

/** @param {Client} client */
export function showInvitation(client) {
  showDialog("Share this table", invitationCard(client));
}

/** @param {Client} client */
export function showTransfer(client) {
  const about =
    "Open this on the other device within 15 minutes. Whoever opens it takes your seat.";
  client.transfer().then(({ url, qr }) => {
    const parts = [html("p", {}, about), qrCode(qr), linkRow("Link to your seat", url)];
    showDialog("Move to another device", html("div", { class: "invitation felt" }, ...parts));
  }, toastError);
}
