/** Links to hand on: the invitation to a table, and the one that moves a seat. */

/** @import { Client } from "./types.js" */

import { fill, find, html } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { linkRow, qrCode, withWholeCommand } from "../site/link-row.js";
import { messageOf, toastError } from "../site/notices.js";

/**
 * It fills itself in when the server has answered.
 * @param {Client} client
 */
export function invitationCard(client) {
  const card = html("section", { class: "invitation felt" });
  const load = () =>
    client.invitation().then(
      ({ url, code, qr, advice }) =>
        fill(
          card,
          html(
            "div",
            {},
            html("h2", {}, msg("Invite friends")),
            html(
              "p",
              { class: "small" },
              msg("Send the link, show the QR code, or read out the code:"),
            ),
            html("p", { class: "code" }, code),
          ),
          qrCode(qr),
          linkRow(msg("Invitation link"), url),
          advice && html("p", { class: "advice wide" }, ...withWholeCommand(advice)),
        ),
      (error) => fill(card, html("p", {}, messageOf(error))),
    );
  client.onConnection(
    (isOnline) => isOnline && card.isConnected && !card.querySelector(".qr") && load(),
  );
  load();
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
  showDialog(msg("Share this table"), invitationCard(client));
}

/** @param {Client} client */
export function showTransfer(client) {
  const about = msg(
    "Open this on the other device within 15 minutes. Whoever opens it takes your seat.",
  );
  client.transfer().then(({ url, qr }) => {
    const parts = [html("p", {}, about), qrCode(qr), linkRow(msg("Link to your seat"), url)];
    showDialog(msg("Move to another device"), html("div", { class: "invitation felt" }, ...parts));
  }, toastError);
}
