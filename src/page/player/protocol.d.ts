// What the scripts and the engine say to each other. The Rust side is in ../engine/.

/** Counted from 1. */
export type Cell = { row: number; col: number };

/** A `session::Action`. Buttons come with theirs, and the board makes those of its gestures. */
export type Action =
  | string
  | { slide: { direction: string; from: Cell } }
  | { touch: { cell: Cell; extends: boolean } };

export type Input =
  | "show"
  | { act: Action }
  | { found: unknown }
  | {
      key: {
        key: string;
        code: string;
        shift: boolean;
        control: boolean;
        repeat: boolean;
        quick: boolean;
      };
    };

/** The board. Its markup is SVG that pz drew, with users' text escaped. */
export interface Scene {
  rows: number;
  cols: number;
  /** Of a cell, in the picture's units. The corner of r1c1 is at 0, 0. */
  side: number;
  /** A whole picture, or null if it is as in the frame before. */
  ground: string | null;
  /** Each is drawn as if in r1c1. */
  pieces: [Cell, string][];
  overlay: string;
  /** How pieces of the frame before have moved, in order: each cell, and whether by a jump. */
  tracks: [Cell, boolean][][];
  /** What to keep in view. */
  focus: Cell | null;
  keepsColours: boolean;
  /** Whether a drag is a swipe. If not, it selects cells. */
  swipes: boolean;
}

export interface About {
  story: string | null;
  rules: string[];
  /** An icon as if in r1c1, and what it means. */
  legend: [string, string][];
}

export interface Button {
  label: string;
  name: string | null;
  action: Action;
  isOn: boolean | null;
  isEnabled: boolean;
}

/** All that a player shows. */
export interface Frame {
  scene: Scene;
  score: string;
  mood: "good" | "bad" | "neutral" | null;
  verdict: string | null;
  news: string;
  about: About;
  buttons: Button[][];
  keys: [string, string][];
  takesTab: boolean;
  isThinking: boolean;
  isWon: boolean;
  /** A search to run, whose result goes back as `found`. One that is no longer here is dropped. */
  query: string | null;
}

/** What runs searches, one at a time. */
export interface Searcher {
  /** If it is stopped first, this never settles. */
  search(query: string): Promise<unknown>;
  stop(): void;
}

export interface Level {
  title: string;
  isTitled: boolean;
  /** Where its progress is stored, and where release 0.2 stored it. */
  storageKeys: string[];
}

/** A level in print. */
export interface Card {
  picture: string;
  isLarge: boolean;
  about: About;
  par: string | null;
  /** Pictures and their captions. */
  answer: [string | null, string][];
}

type StoredRecords = (string | null)[];

/** Each request of a page, and its reply. */
interface Requests {
  open: [{ puzzles: string; answers: unknown }, Level[]];
  summary: [
    { level: number; stored: StoredRecords },
    { achievement: "untouched" | "begun" | "solved" | "atPar"; words: string },
  ];
  thumbnail: [{ level: number }, string];
  /** `store` is the level's progress, if that has changed. */
  play: [
    { level: number; stored: StoredRecords; input: Input },
    { frame: Frame; store: string | null },
  ];
  print: [{ level: number }, Card];
  solve: [{ query: string }, unknown];
}

export type Ask = <K extends keyof Requests>(name: K, request: Requests[K][0]) => Requests[K][1];
