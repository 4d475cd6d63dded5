/** The player's own page: their name, devices, recovery key and blocks, and being forgotten. */

import { url } from "../site/addresses.js";
import { button, fill, find, html } from "../site/dom.js";
import { onSubmit } from "../site/fields.js";
import { saveJson } from "../site/files.js";
import { msg } from "../site/i18n.js";
import { linkRow, qrCode, withWholeCommand } from "../site/link-row.js";
import { confirmed, messageOf, toast, toastError } from "../site/notices.js";
import { clearTraces, currentPlayer, ensurePlayer, reread } from "../site/player.js";
import { forget, remember } from "../site/store.js";
import { request } from "../site/transport.js";
import { when } from "./game-cards.js";

/** @typedef {{ id: string, label: string | null, last_used: number, is_this: boolean }} Device */

const name = find("#name input", HTMLInputElement);
const code = find("#code input", HTMLInputElement);
let hasRecoveryKey = false;

/** @param {() => Promise<unknown>} work */
const attempt = (work) => () => work().catch(toastError);

onSubmit(
  find("#name", HTMLFormElement),
  attempt(async () => {
    remember("name", name.value.trim());
    await ensurePlayer();
    await show();
    toast(msg("Your new tables will use this name."));
  }),
);
onSubmit(find("#code", HTMLFormElement), () => useCode(code.value));
find("#link").addEventListener("click", attempt(showLink));
find("#recovery").addEventListener("click", attempt(showRecoveryKey));
find("#forget").addEventListener("click", attempt(beForgotten));
addEventListener("pageshow", attempt(show));
addEventListener("focus", attempt(show));
addEventListener("hashchange", followLink);
followLink();

async function show() {
  const player = await reread();
  for (const part of document.querySelectorAll("[data-needs-player]")) {
    part.toggleAttribute("hidden", !player);
  }
  if (!player) return;
  if (document.activeElement !== name) name.value = player.name ?? "";
  /** @type {[{ devices: Device[], has_recovery_key: boolean }, any]} */
  const [held, met] = await Promise.all([request("/api/me/devices"), request("/api/me/friends")]);
  hasRecoveryKey = held.has_recovery_key;
  const isLastWayIn = held.devices.length === 1 && !hasRecoveryKey;
  fill(find("#devices"), ...held.devices.map((device) => deviceRow(device, isLastWayIn)));
  find("#blocked").hidden = !met.blocked.length;
  fill(
    find("#blocked ul"),
    ...met.blocked.map((/** @type {string} */ id) => blockedRow(id, met.friends)),
  );
}

/**
 * @param {Device} device
 * @param {boolean} isLastWayIn
 */
function deviceRow({ id, label, last_used, is_this }, isLastWayIn) {
  const used = is_this ? msg("This device") : msg("Last used: {when}", { when: when(last_used) });
  const signOut = async () => {
    const detail = isLastWayIn
      ? msg(
          "It is your only device and you have no recovery key, so your games would be lost to you.",
        )
      : msg("It will no longer open your games.");
    if (!(await confirmed(msg("Sign this device out?"), detail, msg("Sign out")))) return;
    await request(`/api/me/devices/${id}`, { method: "DELETE" });
    if (is_this) clearTraces();
    await show();
  };
  const about = [
    html("strong", { translate: label && "no" }, label ?? msg("A program")),
    html("span", { class: "muted small" }, used),
  ];
  return html(
    "li",
    { class: "row" },
    html("span", { class: "grow" }, ...about),
    button(msg("Sign out"), attempt(signOut)),
  );
}

/**
 * @param {string} id
 * @param {{ player: string, name: string | null }[]} friends
 */
function blockedRow(id, friends) {
  const called = friends.find(({ player }) => player === id)?.name ?? msg("A player with no name");
  const unblock = () => request(`/api/me/blocked/${id}`, { method: "DELETE" }).then(show);
  return html(
    "li",
    { class: "row" },
    html("bdi", { class: "grow" }, called),
    button(msg("Unblock"), attempt(unblock)),
  );
}

async function showLink() {
  await ensurePlayer();
  const link = await request("/api/me/link", { body: {} });
  fill(
    find("#secret"),
    qrCode(link.qr),
    linkRow(msg("Link"), link.url),
    html("code", {}, link.code),
    link.advice && html("p", {}, ...withWholeCommand(link.advice)),
    html(
      "p",
      { class: "explained" },
      msg(
        "Open the link on the other device, or type the code there. It works once, for 15 minutes.",
      ),
    ),
  );
  await show();
  find("#secret").scrollIntoView({ block: "center" });
}

async function showRecoveryKey() {
  const detail = msg("The recovery key that you have now will stop working.");
  if (
    hasRecoveryKey &&
    !(await confirmed(msg("Make a new recovery key?"), detail, msg("Make a new one")))
  )
    return;
  await ensurePlayer();
  const key = await request("/api/me/recovery-key", { body: {} });
  fill(
    find("#secret"),
    html("code", {}, key.code),
    button(msg("Save as a file"), () =>
      saveJson("bonepile-recovery-key.json", { site: url("/me"), ...key }),
    ),
    html(
      "p",
      { class: "explained" },
      msg("Keep it somewhere safe: it is shown only now, and whoever has it can play as you."),
    ),
  );
  await show();
  find("#secret").scrollIntoView({ block: "center" });
}

async function followLink() {
  const linked = new URLSearchParams(location.hash.slice(1)).get("code");
  if (!linked) return;
  history.replaceState(null, "", location.pathname + location.search);
  const detail = msg(
    "Do this only if you made the link yourself. The games on this device go to that player too.",
  );
  if (await confirmed(msg("Add this device to that player?"), detail, msg("Add this device")))
    await useCode(linked);
}

/** @param {string} typed A code, or the link that holds it. */
async function useCode(typed) {
  try {
    await currentPlayer();
    await request("/api/devices", { body: { code: typed.split("#code=").at(-1) } });
    for (const key of ["name", "shared-name"]) forget(key);
    location.assign(url("/games"));
  } catch (error) {
    fill(find("#code .error"), messageOf(error));
    find("#code").scrollIntoView({ block: "nearest" });
  }
}

async function beForgotten() {
  const detail = msg(
    "Your name, chat, ratings and progress are removed from this server, and you leave your unfinished games. This cannot be undone.",
  );
  if (!(await confirmed(msg("Forget you for good?"), detail, msg("Forget me")))) return;
  await request("/api/me", { method: "DELETE" });
  clearTraces();
  location.assign(url("/"));
}
