/** Everything that the table page asks of the server. */

/** @import { State } from "./types.js" */

import { url } from "../site/addresses.js";
import { keepToken, myName, saveRecord, tokenFor } from "../site/api.js";
import { msg } from "../site/i18n.js";
import { confirmed, toast, toastError } from "../site/notices.js";
import { ensurePlayer } from "../site/player.js";
import { randomText } from "../site/sha256.js";
import { forget, recall, remember } from "../site/store.js";
import { request } from "../site/transport.js";
import { shapeQuery, wantedShape } from "../widget/table.js";
import { entropyFor } from "./fairness.js";
import { keepSocket } from "./socket.js";

/**
 * @param {string} id
 * @param {{
 *   state(state: State): void,
 *   trouble(text: string): void,
 *   shutOut(reason: string): void,
 * }} callbacks
 */
export function createClient(id, callbacks) {
  const path = `/api/tables/${id}`;
  let token = tokenFor(id);
  let version = -1;
  let isOnline = true;
  let isJoining = false;
  let isWatching = false;
  /** @type {Array<(isOnline: boolean) => void>} */
  const listeners = [];

  const wants = () => `layout=${wantedShape()}&words=true`;

  const socket = keepSocket(`${path}/live`, {
    greeting() {
      // The first state of a socket is the truth, even from a server restored from a backup.
      version = -1;
      return { token, layout: wantedShape(), words: true, changes: true };
    },
    state(state) {
      if (state.version >= version) accept(state);
      setOnline(true);
    },
    lost(reason, isMoving) {
      const outlook = isMoving
        ? msg("Your move will be sent when the connection is back.")
        : msg("Reconnecting…");
      callbacks.trouble(`${reason || msg("Offline.")} ${outlook}`);
      setOnline(false);
    },
    refused(code, message) {
      // Taking the last seat closes the table to those who only watch, as this socket still does.
      if (isJoining) return;
      if (code !== "bad-token") return callbacks.shutOut(message);
      // Another tab may hold the token that replaced this one.
      if (tokenFor(id) !== token) return use(tokenFor(id));
      if (!isWatching)
        toast(msg("Your place at this table has passed to another device or player."));
      use(null);
    },
  });

  /** @param {boolean} now */
  function setOnline(now) {
    if (now === isOnline) return;
    isOnline = now;
    for (const listener of listeners) listener(now);
  }

  /** @param {State} state */
  function accept(state) {
    [version, isWatching] = [state.version, state.seat === null];
    callbacks.state(state);
  }

  /** @param {string | null} newToken */
  function use(newToken) {
    token = newToken;
    keepToken(id, token);
    socket.connect();
  }

  /**
   * The socket tells of every change too, so an answer counts only if it gets here first.
   * @param {State} state
   */
  function answered(state) {
    if (state.version > version) accept(state);
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  async function command(route, body) {
    answered(await request(`${path}/${route}?${wants()}`, { body, token }));
  }

  /** @param {{ watch?: boolean, claim?: string }} how */
  async function join(how) {
    // A seat can do without a player, if the server will not make one now.
    await ensurePlayer().catch(() => {});
    // One key a browser and table: two tabs that join at once take one seat.
    const slot = `joining.${id}.${how.claim ?? ""}`;
    const key = recall(slot, randomText());
    remember(slot, key);
    const body = { name: myName() || undefined, ...how };
    const held = how.claim ? null : tokenFor(id);
    isJoining = true;
    try {
      use((await request(`${path}/join`, { body, key, token: held })).token);
      forget(slot);
    } catch (error) {
      socket.connect();
      throw error;
    } finally {
      isJoining = false;
    }
  }

  /** A browser keeps one token for a table, so a link to a seat would cost it any that it holds. */
  async function wantsOtherSeat() {
    const seat = await request(path, { token }).then(
      (state) => state.seat,
      (error) => (error.code === "offline" ? 0 : null),
    );
    const detail = msg("This browser already holds a seat here. It would give that one up.");
    return seat === null || confirmed(msg("Take the seat in this link?"), detail, msg("Take it"));
  }

  /** @param {string} nextId */
  function goTo(nextId) {
    if (!tokenFor(nextId)) keepToken(nextId, token);
    location.assign(url(`/t/${nextId}#rematch`));
  }

  shapeQuery.addEventListener("change", () => socket.ask({ layout: wantedShape() }));
  addEventListener("storage", () => {
    if (tokenFor(id) && tokenFor(id) !== token) use(tokenFor(id));
  });

  return {
    join,
    move: socket.move,

    /** @param {(isOnline: boolean) => void} listener */
    onConnection: (listener) => listeners.push(listener),

    /** @param {string | null} claim From a link that moves a seat to this device. */
    async start(claim) {
      if (!claim || !(await wantsOtherSeat())) return socket.connect();
      await join({ claim }).catch(toastError);
    },

    /** @param {State} state */
    async ready(state) {
      const [hand, entropy] = [state.next_hand, entropyFor(state)];
      await (isOnline ? socket.ready(hand, entropy) : command("ready", { hand, entropy }));
    },

    /**
     * A refusal is shown to the player, and gives false.
     * @param {string} action
     * @param {object} [fields]
     */
    act: (action, fields) =>
      command("actions", { action, ...fields }).then(
        () => true,
        (error) => {
          toastError(error);
          return false;
        },
      ),

    /**
     * @param {string} move
     * @returns {Promise<{ move: string | null, refusal: { message: string } | null }>}
     */
    check: (move) => request(`${path}/check?${new URLSearchParams({ move })}`, { token }),

    /**
     * @param {number} moves
     * @returns {Promise<State>}
     */
    stateAfter: (moves) => request(`${path}?${wants()}&at=${moves}`, { token }),

    /** @param {boolean} sameDeals */
    rematch(sameDeals) {
      const body = { same_deals: sameDeals };
      request(`${path}/rematch`, { body, token }).then((table) => goTo(table.id), toastError);
    },

    /** @returns {Promise<{ url: string, code: string, qr: string, advice: string | null }>} */
    invitation: () => request(`${path}/invitation`, { token }),

    /** @returns {Promise<{ url: string, qr: string }>} */
    transfer: () => request(`${path}/transfer`, { body: {}, token }),

    /** @param {"hint" | "tracker"} ask */
    coach: (ask) => request(`${path}/coach`, { body: { ask }, token }),

    /** @param {State} state */
    saveRecord: (state) => saveRecord(state).catch(toastError),
  };
}
