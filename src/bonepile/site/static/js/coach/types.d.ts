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
  lead_by?: string;
  /** For a hand that is taken up in the middle. */
  setup?: { table: string[] | string; counts: number[]; markers?: number[] };
  /** False names the seat, in place of calling it "you". */
  is_mine?: boolean;
}

export interface Seen extends Position {
  /** In full, as the seat would report them. */
  moves: string[];
  idle_move: string | null;
  /** How the hand ended, and who won it. */
  ending: string | null;
}

export interface Candidate {
  move: string;
  text: string;
  chance: number;
  reasons: string[];
  chance_margin: number | null;
  points: number | null;
  points_margin: number | null;
  is_close: boolean;
  match_chance: number | null;
  line: string[];
  line_text: string;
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
  cost_text: string;
}

export interface Step {
  seat: number;
  move: string;
  chance: number;
  choice: Choice | null;
  hindsight: number[];
  made_by?: string | null;
}

export interface HandReview {
  is_finished: boolean;
  dealt: number[];
  steps: Step[];
  splits: Record<string, Prospect>[];
  seen: { hand: string; moves: string[] }[];
  summaries: Summary[];
  drills: Drill[][];
}

export interface RecordedHand {
  hand_number: number;
  leader: number;
  scores: number[];
  deal: object;
  made_by: Record<string, string>;
  moves: string[];
}

export interface Recorded {
  title: string;
  game: Game & { names: string[] };
  hands: RecordedHand[];
}

/** A record to review, and where it came from. */
export interface Source {
  record: Recorded;
  you: number | null;
  table?: string;
  file?: object;
  isOver?: boolean;
}

export interface Summary {
  hands: number;
  won: number;
  luck: number;
  choices: number;
  cost: number;
  faults: Record<string, [number, number]>;
}

export interface Drill {
  id: string;
  report: Report;
  cost: number;
  theme: string | null;
  due: string;
  is_learned: boolean;
}

export interface Habit {
  theme: string;
  title: string;
  advice: string;
  count: number;
  cost: number;
}

export interface Progress {
  trend: { cost: number; low: number; high: number }[];
  sentences: string[];
  habits: Habit[];
}

/** Entries by key, each with the time of its last change. */
type Book<Kept> = Record<string, Kept & { at: number }>;

export interface Notebooks {
  reviews: Book<{
    game: string;
    table?: string;
    seat: number;
    played: number;
    reviewed: number;
    is_final?: boolean;
    summary: Summary;
  }>;
  drills: Book<Drill>;
  puzzles: Book<{ is_solved: boolean; misses: number }>;
}

export interface Entry {
  left: string[];
  out: number | null;
  fives: number[];
  blocker?: number | null;
  leader?: number | null;
  ending_bonus?: string | null;
  bonuses?: [number, string][];
}

export interface Pad extends Game {
  names: string[];
  entries: Entry[];
  version?: number;
}

export interface Sheet {
  title: string;
  names: string[];
  columns: string[];
  rows: { label: string; points: number[]; totals: number[]; note: string }[];
  track: Position["words"]["score_sheet"]["track"];
  next_label: string | null;
  verdict: string | null;
  form: {
    play_points: string | null;
    asks_pips: boolean;
    asks_block_pips: boolean;
    blocker: string | null;
    leader: string | null;
    endings: Record<string, string>;
    bonuses: Record<string, string>;
    note: string | null;
  };
}
