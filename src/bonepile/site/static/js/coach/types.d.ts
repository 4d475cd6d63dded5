/** What the coach's routes answer. docs/coach.md describes each field. */

import type { Value } from "../site/game-setup.js";
import type { Position } from "../widget/types.js";

export interface Game {
  game: string;
  rules: Record<string, Value>;
  names?: string[];
}

/** A hand as one seat saw it. */
export interface Report extends Game {
  hand: string;
  moves: string[];
  seat?: number;
  leader?: number;
  hand_number?: number;
  scores?: number[];
}

export interface Seen extends Position {
  /** In full, as the seat would report them. */
  moves: string[];
  idle_move: string | null;
}

export interface Candidate {
  move: string;
  text: string;
  chance: number;
  reasons: string[];
  chance_margin?: number | null;
  points?: number;
  points_margin?: number | null;
  is_close?: boolean;
}

export interface Hint {
  candidates: Candidate[];
  deals: number;
  is_exact: boolean;
}

export interface Count {
  down: number;
  held: number;
  unseen: number;
}

export interface Holding {
  seat: number;
  tiles: number;
  lacks: number[];
  lacks_matador: boolean;
  chances: Record<string, number>;
}

export interface Tracker {
  down: string[];
  held: string[];
  unseen: string[];
  numbers: Count[];
  matadors: Count | null;
  others: Holding[];
}

export interface TrainPlan {
  train: string[];
  spare: string[];
  is_exact: boolean;
}

export interface Prospect {
  chance: number;
  points: number;
}

export interface Choice {
  grade: "best" | "good" | "inaccuracy" | "mistake" | "blunder";
  loss: Prospect;
  played: Candidate;
  best: Candidate;
}

export interface Step {
  seat: number;
  move: string;
  chance: number;
  choice: Choice | null;
  hindsight: number[];
}

export interface HandReview {
  is_finished: boolean;
  dealt: number[];
  steps: Step[];
  splits: Record<string, Prospect>[];
  seen: { hand: string; moves: string[] }[];
}

export interface RecordedHand {
  hand_number: number;
  leader: number;
  scores: number[];
  deal: object;
  moves: string[];
}

export interface Recorded {
  title: string;
  game: Game & { names: string[] };
  hands: RecordedHand[];
}
