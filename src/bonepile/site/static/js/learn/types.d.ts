/** The lesson as the server plays it out in advance. */

import type { Layout, Position, Shape } from "../widget/types.js";

interface Shown {
  position: Omit<Position, "id" | "layout"> & { layouts: Record<Shape, Layout> };
  /** About the learner's last move. */
  praise: string;
  text: string;
}

export interface Turn extends Shown {
  kind: "turn";
  /** Whether the learner must find the tile that fits, with no mark on it. */
  is_quiz: boolean;
  /** What follows each legal move. */
  moves: Record<string, Moment>;
  /** By tile, and by `tile@end`. */
  corrections: Record<string, string>;
}

/** The other player is about to move. */
interface Wait extends Shown {
  kind: "wait";
  next: Moment;
}

/** The end of a step, or a legal move that misses its point. */
interface Stop extends Shown {
  kind: "done" | "detour";
}

export type Moment = Turn | Wait | Stop;

export interface Step {
  id: string;
  title: string;
  start: Moment;
}
