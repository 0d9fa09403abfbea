// What the solvers make of the puzzle that is being drawn. The questions are ordinary pz, and each
// line that they print adds to the verdict, so the quick answers don't wait for the slow ones.

import { count } from "../../src/page/player/dom.js";
import { Background } from "./background.js";

/** @import { Cell } from "../../src/page/player/protocol" */
/** @import { Puzzle } from "./protocol" */

const MOST_COUNTED = 1000;
const LONGEST_SEARCH_MS = 60_000;

const ABOUT_A_MAZE = `
let way = solution()
if way == none { print "count 0" } else {
  print "par", len(way)
  for step in way {
    let from = position(step[1])
    apply [step]
    print "move", step[1], step[2], from, path
  }
  load "puzzle.json"
  print "count", count_solutions(limit: ${MOST_COUNTED})
}`;

const ABOUT_A_GRID = `
let found = count_solutions(limit: 2)
if found < 2 { print "count", found } else { print "several" }
if found == 0 { for part in clash() { print "clash", part } } else {
  let options = possible()
  for c in cells { if content(c) == none { print "possible", c, join(options[c], " ") } }
  if found == 2 { print "count", count_solutions(limit: ${MOST_COUNTED}) }
}`;

/** @param {string} text */
function cellsIn(text) {
  return [...text.matchAll(/r(\d+)c(\d+)/g)].map(([, row, col]) => ({ row: +row, col: +col }));
}

class Findings {
  /** @type {number | undefined} */
  par;
  /** @type {number | undefined} */
  count;
  hasSeveral = false;
  /** @type {{ words: string, cells: Cell[] }[]} */
  moves = [];
  /** @type {{ words: string, cells: Cell[] }[]} */
  clash = [];
  /** @type {{ cell: Cell, values: string[] }[]} */
  possible = [];
  /** Why the search did not finish. */
  trouble = "";
  isDone = false;

  /** @param {string} line */
  add(line) {
    const [word, ...rest] = line.split(" ");
    const cells = cellsIn(line);
    if (word === "par" || word === "count") this[word] = Number(rest[0]);
    else if (word === "several") this.hasSeveral = true;
    else if (word === "move") this.moves.push({ words: rest.slice(0, 2).join(" "), cells });
    else if (word === "possible") this.possible.push({ cell: cells[0], values: rest.slice(1) });
    else if (word === "clash") {
      const words = rest.join(" ").replace(/[[\]",]/g, "");
      this.clash.push({ words: words.length > 80 ? `${words.slice(0, 80)}…` : words, cells });
    }
  }

  inWords() {
    const many = (/** @type {number} */ found, /** @type {string} */ noun) =>
      found < MOST_COUNTED ? count(found, noun) : `${found} or more ${noun}s`;
    let known = this.hasSeveral ? "Several solutions." : "";
    if (this.par !== undefined)
      known = `Par ${this.par}${this.count ? `, in ${many(this.count, "way")}` : ""}.`;
    else if (this.count !== undefined)
      known = this.count === 0 ? "No solution." : `${many(this.count, "solution")}.`;
    const clash = this.clash.map(({ words }) => words).join("; ");
    const parts = [known, clash && `These clash: ${clash}.`, this.trouble];
    return [...parts, this.isDone ? "" : "Thinking…"].filter(Boolean).join(" ");
  }
}

export class Verdict {
  #background;
  #onNews;
  #timer = 0;
  /** @type {string | undefined} */
  #json;
  findings = new Findings();

  /**
   * @param {WebAssembly.Module} module
   * @param {() => void} onNews
   */
  constructor(module, onNews) {
    this.#background = new Background(module);
    this.#onNews = onNews;
  }

  /** @param {Puzzle} puzzle */
  async judge(puzzle) {
    if (puzzle.json === this.#json) return;
    this.stop();
    this.#json = puzzle.json;
    const findings = (this.findings = new Findings());
    const finish = (trouble = findings.trouble) => {
      Object.assign(findings, { isDone: true, trouble });
      this.#onNews();
    };
    const timer = (this.#timer = setTimeout(() => {
      this.#background.stop();
      finish("The search gave up after a minute.");
    }, LONGEST_SEARCH_MS));
    const hasEnded = await this.#background.start(
      puzzle.maze ? ABOUT_A_MAZE : ABOUT_A_GRID,
      puzzle,
      {
        print: (channel, text) => {
          if (channel === "output") text.split("\n").forEach((line) => findings.add(line));
          else findings.trouble = text.match(/(?:Error: |^(?=The browser))(.*)/)?.[1] ?? "";
          this.#onNews();
        },
      },
    );
    clearTimeout(timer);
    if (hasEnded) finish();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#background.stop();
    this.#json = undefined;
  }
}
