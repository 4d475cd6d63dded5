/** Everything that the table page asks of the server. */

/** @import { State } from "./types.js" */

import { url } from "../site/addresses.js";
import { keepToken, myName, tokenFor } from "../site/api.js";
import { toast, toastError } from "../site/notices.js";
import { randomText } from "../site/sha256.js";
import { forget, recall, remember } from "../site/store.js";
import { request } from "../site/transport.js";
import { shapeQuery, wantedShape } from "../widget/table.js";
import { entropyFor } from "./fairness.js";
import { keepSocket } from "./socket.js";

/** How long the socket has to tell of this player's own move, once that is stored. */
const SOCKET_GRACE = 500;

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

  const wants = () => `layout=${wantedShape()}&words=true`;

  const socket = keepSocket(`${path}/live`, {
    greeting() {
      // The first state of a socket is the truth, even from a server restored from a backup.
      version = -1;
      return { token, layout: wantedShape(), words: true };
    },
    state(state) {
      if (state.version >= version) accept(state);
    },
    lost: (reason) => callbacks.trouble(`${reason || "Offline."} Reconnecting…`),
    refused(code, message) {
      if (code !== "bad-token") return callbacks.shutOut(message);
      // Another tab may hold the token that replaced this one.
      if (tokenFor(id) !== token) return use(tokenFor(id));
      toast("Your place at this table has passed to another device or player.");
      use(null);
    },
  });

  /** @param {State} state */
  function accept(state) {
    version = state.version;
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

  /**
   * An open socket brings the new state, so the answer need not.
   * @param {string} text
   * @param {number} seenAt The version that the player was looking at.
   */
  async function move(text, seenAt) {
    const order = { body: { version: seenAt, move: text }, token, minimal: socket.isOpen() };
    const state = await request(`${path}/moves?${wants()}`, order);
    if (state) return answered(state);
    // A socket can die without closing. If this fails too, its heartbeat finds that out.
    setTimeout(() => {
      if (version <= seenAt) request(`${path}?${wants()}`, { token }).then(answered, () => {});
    }, SOCKET_GRACE);
  }

  /** @param {{ watch?: boolean, claim?: string }} how */
  async function join(how) {
    // One key a browser and table: two tabs that join at once take one seat.
    const slot = `joining.${id}.${how.claim ?? ""}`;
    const key = recall(slot, randomText());
    remember(slot, key);
    const body = { name: myName() || undefined, ...how };
    const held = how.claim ? null : tokenFor(id);
    use((await request(`${path}/join`, { body, key, token: held })).token);
    forget(slot);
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
    path,
    join,
    move,

    /** @param {string | null} claim From a link that moves a seat to this device. */
    async start(claim) {
      if (!claim) return socket.connect();
      await join({ claim }).catch((error) => {
        toastError(error);
        socket.connect();
      });
    },

    /**
     * @param {State} state
     */
    ready(state) {
      return command("ready", { hand: state.next_hand, entropy: entropyFor(state) });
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

    record: () => request(`${path}/record`, { token }),
  };
}
