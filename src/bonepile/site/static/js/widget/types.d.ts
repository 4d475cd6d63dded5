/** What the table widget is handed. docs/protocol.md describes each field. */

export type Shape = "wide" | "tall";
export type Point = [x: number, y: number];
export type Place = [x: number, y: number, angle: number];
export type Box = [x: number, y: number, width: number, height: number];
export type LaidTile = [...Place, first: number, second: number, move: number | null];

export interface Spot {
  label: Point;
  tile: Place;
  double: Place;
  spare?: Place[];
}

export interface Row {
  name: string;
  owner: number | null;
  box: Box;
  caption: Box;
  marker: Point | null;
  open_double: Place | null;
  gap: { tiles: number; label: Point; path: Point[] } | null;
}

export interface Layout {
  shape: Shape;
  bounds: Box;
  tiles: LaidTile[];
  ends: Record<string, Spot>;
  lead: Spot | null;
  connectors: Point[][];
  rows?: Row[];
}

export interface End {
  name: string;
  number: number;
  needs: number | null;
  openings: number;
  is_available: boolean;
}

export interface HandResult {
  winners: number[];
  tiles_left: string[][];
  pips: number[];
  play_points: number[];
  points: number[];
}

export interface TableEvent {
  seat: number;
  move: string;
  drawn?: string;
  items?: { side: number[] }[];
}

export interface View {
  rules: { max_pip: number; players: number; hand_size: number; drawing?: string; teams?: boolean; rounds?: number };
  seat: number | null;
  hand_number: number;
  anticlockwise: boolean;
  engine: string | null;
  turn: number | null;
  hand: string[];
  legal_moves: string[];
  tile_counts: number[];
  boneyard_count: number;
  ends: End[];
  trains: { name: string; owner: number | null; has_marker: boolean }[];
  history: TableEvent[];
  scores: number[];
  hand_over: boolean;
  result: HandResult | null;
  results: HandResult[];
  is_over: boolean;
  winners: number[];
}

export interface ResultItem {
  label: string;
  points: number;
  side: number[];
}

export interface Words {
  stage: string;
  turn: string;
  duty: string | null;
  events: string[];
  ends: Record<string, { place: string; needs: string; text: string }>;
  moves: Record<string, { text: string; calls_for: string | null; label: string | null }>;
  choices: Record<string, string[]>;
  matadors: string[];
  count: string | null;
  flash: string | null;
  result: { headline: string; pips: string[]; scoring: string[]; items: ResultItem[] } | null;
  match_result: string | null;
  score_sheet: {
    columns: string[];
    sides: number[][];
    track: { kind: "pegs" | "run"; target: number } | null;
    rows: { label: string; points: number[]; totals: number[]; note: string }[];
    totals: number[];
  };
}

export interface Player {
  kind: "human" | "bot" | "open";
  name: string | null;
  person: number | null;
  connected: boolean;
  stand_in?: boolean;
}

/** The server's state is one of these. */
export interface Position {
  id: string;
  view: View;
  layout: Layout;
  words: Words;
  seats: Player[];
}

export interface Callbacks {
  /** A legal move was made. It is on show already: `set` the next position, or the same to undo. */
  move(move: string): void;
  /** Why a tile, or a tile on an end, cannot be played. */
  explain(attempt: string): Promise<string>;
}

/** What the player has picked up or pointed at so far. */
export interface Pick {
  tile: string | null;
  end: string | null;
  /** Moves on offer as pictures: a matador's ways round, or one move to confirm. */
  offers: string[];
  /** A tile under the pointer or the focus. */
  glance: string | null;
}
