// What the page asks of the interpreter, and what `src/browser/` answers. Offsets count UTF-16 units.

import type { Frame, Input } from "../../src/page/player/protocol";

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
  saved: Files;
  changedGame: boolean;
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
  /** Forgets all, and starts with these files. */
  start: [{ files: Files }, null];
  /** Gets the command that loads the file. */
  addFile: [{ name: string; bytes: string }, string];
  run: [{ code: Code; seed: number }, Ending];
  /** Plays the current game. Gets its frame, or the reason why it can't be drawn. */
  play: [{ input: Input }, Frame | string | null];
  /** Runs a frame's query. */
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

export type Channel = "output" | "report" | "news";

/** From a worker: some output, or the answer to the oldest open request. */
export type Message = { printed: [Channel, string][] } | { value: unknown } | { fault: string };
