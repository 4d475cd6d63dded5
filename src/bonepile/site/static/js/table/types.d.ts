/** The server's state of a table. docs/protocol.md describes each field. */

import type { Layout, Player, View, Words } from "../widget/types.js";

export interface Seat extends Player {
  bot: string | null;
  ready: boolean;
  away: boolean;
}

export interface Proof {
  commitment: string;
  secret: string;
  entropy: string[];
  deal: { hands: string[][]; boneyard: string[]; starter: number };
}

export interface State {
  id: string;
  version: number;
  game: string;
  rules: View["rules"];
  phase: "waiting" | "playing" | "between" | "over";
  next_hand: number;
  commitment: string;
  fairness: Proof | null;
  seat: number | null;
  you: {
    id: number;
    name: string;
    seats: number[];
    is_host: boolean;
    can_take_back: boolean;
  } | null;
  seats: Seat[];
  host: number | null;
  spectators: { id: number; name: string | null; connected: boolean }[];
  allows_spectators: boolean;
  allows_hints: boolean;
  chat: { number: number; person: number | null; name: string | null; text: string }[];
  clock: { seconds: number; remaining: number | null } | null;
  practice: boolean;
  ended_early: boolean;
  rematch: string | null;
  view: View | null;
  layout: Layout | null;
  words: Words | null;
}

/** A state after the first deal. */
export interface Dealt extends State {
  view: View;
  layout: Layout;
  words: Words;
}

export type Client = ReturnType<typeof import("./client.js").createClient>;
