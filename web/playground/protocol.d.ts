// What the page asks of the interpreter, and what `src/browser/` answers. Offsets count UTF-16 units.

import type { Cell, Frame, Input } from "../../src/page/player/protocol";

/** Files by their names. Each character of a file's content stands for one byte. */
export type Files = Record<string, string>;

export type Span = [from: number, to: number];

/** A script with its file's name, or else an input of the prompt. */
export interface Code {
  text: string;
  name?: string;
}

export interface Ending {
  /** The exit status that the command would have. */
  status: number;
  passedTests: number;
  failedTests: number;
  isStopped: boolean;
  /** Whether it was a `play` at the prompt. */
  startsPlay: boolean;
  /** The files that have been read since the run before. */
  read: string[];
}

/** The current puzzle as it was set, and what can be drawn on it. */
export interface Puzzle {
  /** An expression that gives it. */
  literal: string;
  json: string;
  /** Whether moves have changed the board since. */
  isPlayed: boolean;
  maze: MazeTools | null;
  grid: GridTools | null;
}

export interface MazeTools {
  /** `thing` is what `edit` takes. */
  tiles: { name: string; thing: string; icon: string }[];
  walls: [Cell, Cell][];
}

export interface GridTools {
  kinds: {
    name: string;
    help: string;
    takesNumbers: boolean;
    needsNumbers: boolean;
    takesCells: boolean;
  }[];
  signs: [lesser: Cell, greater: Cell][];
  clues: string[];
}

export interface Check {
  classes: [Span, string][];
  problems: { span: Span; message: string; isWarning: boolean; fix: [Span, string] | null }[];
  isUnfinished: boolean;
  /** Of a line that goes on from the text. */
  indent: string;
}

export interface Candidate {
  label: string;
  insert: string;
  form: string;
  help: string;
}

/** For each request, what it holds and what it gets. */
export interface Requests {
  /** Adds files. If they are the `whole` folder, the others go. */
  files: [{ files: Files; whole: boolean }, null];
  /** Reads a file as the command would. */
  decode: [{ name: string }, { text: string } | { error: string; help: string | null }];
  /** Gets the string literal for a text. */
  quote: [{ text: string }, string];
  run: [{ code: Code; seed: number }, Ending];
  /** Plays the current game. Gets its frame, or the reason why it can't be drawn. */
  play: [{ input: Input }, Frame | string | null];
  puzzle: [object, Puzzle | null];
  /** Runs a frame's query. Gets a string if that fails. */
  solve: [{ query: string }, unknown];
  check: [{ code: Code }, Check];
  complete: [
    { code: Code; offset: number },
    { span: Span; isInString: boolean; fitting: Candidate[]; others: Candidate[] },
  ];
  hover: [
    { code: Code; offset: number },
    { span: Span; heading: string; help: string; example: string } | null,
  ];
}

export type Ask = <K extends keyof Requests>(
  ask: K,
  request: Requests[K][0],
) => Promise<Requests[K][1]>;

export type Channel = "output" | "report" | "news" | "clear";

/** To a worker. `signal` is a blob's address, which is revoked to stop the run. */
export type Order =
  { id: number; request: string; signal?: string } | { leavesPlay: true; stops: boolean };

/** From a worker. `waits` tells that a run waits in `play` with a game to draw, or has gone on. */
export type Message =
  | { printed: [Channel, string][]; saved: [name: string, bytes: Uint8Array][] }
  | { waits: boolean }
  | { id: number; value: unknown }
  | { fault: string };
