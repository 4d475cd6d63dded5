import { copyFrom } from "./clipboard.js";
import { button, fill, html } from "./dom.js";
import { msg } from "./i18n.js";
import { toast } from "./notices.js";

/**
 * A link to hand on, with buttons that copy and share it.
 * @param {string} label
 * @param {string} url
 */
export function linkRow(label, url) {
  const field = html("input", { readonly: true, value: url, "aria-label": label });
  field.addEventListener("focus", () => field.select());
  const copy = button(msg("Copy"), async () => {
    if (!(await copyFrom(field))) return toast(msg("Copy the selected link by hand."));
    fill(copy, msg("Copied"));
    copy.focus();
    setTimeout(() => fill(copy, msg("Copy")), 2000);
  });
  // Closing the share sheet without choosing is reported as a failure.
  const share = () => navigator.share({ url }).catch(() => {});
  return html(
    "div",
    { class: "row wide link-row" },
    field,
    copy,
    "share" in navigator && button(msg("Share"), share),
  );
}

/**
 * A command is the same in every language, and would otherwise break across lines at its dashes.
 * @param {string} text
 */
export function withWholeCommand(text) {
  return text
    .split(/(bonepile serve --\S+ [\d.]+\d)/)
    .map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/** @param {string} source */
export const qrCode = (source) =>
  html("img", { class: "qr", src: source, alt: msg("The link as a QR code") });
