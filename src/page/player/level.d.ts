// What `level.rs` says of a board. Cells go by their index, row by row, and directions by their
// place in "udlr".

export type Level = MazeLevel | GridLevel;

interface Common {
  /** The same for the same puzzle, whatever its title: progress is kept under it. */
  id: string;
  kind: "maze" | "sudoku" | "futoshiki";
  title: string | null;
  story: string | null;
  rows: number;
  cols: number;
  /** The rules, a sentence or two each. */
  rules: string[];
  /** An SVG of all that play does not change. */
  ground: string;
  /** The side of a cell in it. */
  cell: number;
  /** Why there is no answer, if there is none. */
  unanswered: string | null;
  /** Pictures for the booklet. */
  print?: { puzzle: string; answer: string | null };
}

/** What a tile does to a piece: a word, or the direction that it slides on in. */
export type Answer = "ice" | "stop" | "barrier" | "hole" | number;

export type Ending = { won: number } | { lost: string } | { over: string } | null;

export interface Position {
  /** Each player's number and cell, in rising order. */
  players: [number, number][];
  crates: number[];
  gems: number[];
  turn: number;
  within: number | null;
  ending: Ending;
}

export interface MazeLevel extends Common {
  game: "maze";
  /** A character for each cell: `0` stands for the first of `answers`, and so on up. */
  tiles: string;
  answers: Answer[][];
  goals: number[];
  portals: [number, number][];
  /** The two cells beside each thin wall, the earlier first. */
  walls: [number, number][];
  mode: "turns" | "team" | "alone";
  /** A word, or the player who must win. */
  win: "any" | "all" | "crates" | "gems" | number;
  start: Position;
  /** Markup for `gem`, `crate`, and each player by its number, drawn in the first cell. */
  sprites: Record<string, string>;
  /** Each kind of tile: what it does, and its markup in colour and for paper. */
  key: [string, string, string][];
  /** A shortest solution, as players and directions. */
  way: [number, number][] | null;
}

/** A layer for each cell, of edges: from, to, and a bit for each value. Paths end at node 0. */
export interface Table {
  root: number;
  layers: [number, number, number][][];
}

export type Constraint =
  | { kind: "differ" | "less"; cells: number[] }
  | { kind: "sum"; cells: number[]; weights: number[]; total: number }
  | { kind: "table"; cells: number[]; table: number };

export interface GridLevel extends Common {
  game: "grid";
  /** A value for each cell, or 0. */
  givens: number[];
  placed: number[];
  constraints: Constraint[];
  tables: Table[];
  solution: number[] | null;
  isUnique: boolean;
  /** The cells in the order that reasoning fills them, each with ever plainer hints. */
  steps: [number, string[]][];
}

/** What is kept of a level between visits. */
export interface Saved {
  /** The fewest moves that a maze was won in, or 0 for a solved grid. */
  best?: number;
  moves?: [number, number][];
  values?: number[];
  marks?: number[];
}

/** One level in play. */
export interface Game {
  board: SVGSVGElement;
  /** What stands beside the board. */
  controls: HTMLElement;
  /** The keys, and what each does. */
  keys: [string, string][];
  /** Whether the key meant something. */
  press(key: string): boolean;
  isWon(): boolean;
  saved(): Saved;
  /** The pz commands that play the same from the level's position. */
  commands(): string[];
}

/** What a game tells its frame. */
export interface Frame {
  say(text: string): void;
  changed(): void;
}
