/** The server's state of a table. docs/protocol.md describes each field. */

import type { Layout, Player, View, Words } from "../widget/types.js";

export interface Seat extends Player {
  bot: string | null;
  ready: boolean;
  away: boolean;
  player: string | null;
  left: boolean;
  resigned: boolean;
  offers: ("bot" | "human" | "spectator")[];
}

export type Right =
  | "resign"
  | "leave"
  | "return"
  | "take-back"
  | "fill"
  | "arrange"
  | "end"
  | "settings"
  | "rematch";

export interface ChatLine {
  number: number;
  person: number | null;
  name: string | null;
  text: string;
  spectator: boolean;
}

/** A value to set, or how many of a list's items to keep and those to add. */
export type Change = [path: string, value: any, added?: unknown[]];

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
    may: Right[];
    hint_makes_practice: boolean;
    rating: { rating: number; change: number } | null;
  } | null;
  seats: Seat[];
  host: number | null;
  spectators: { id: number; name: string | null; connected: boolean }[];
  allows_spectators: boolean;
  allows_hints: boolean;
  chat: ChatLine[];
  clock: { seconds: number; remaining: number | null; paused: boolean } | null;
  practice: boolean;
  open: boolean;
  rated: boolean;
  coached: number[];
  made_by: Record<string, string>;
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
