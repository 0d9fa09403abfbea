// Plays a sudoku by keys, or by taps on the board and on a row of values.

import { button, cellName, count, html, pointedAt } from "./dom.js";
import { candidates, clashes } from "./grid-rules.js";
import { GridView } from "./grid-view.js";

/** @import { Frame, Game, GridLevel, Saved } from "./level" */
/** @typedef {{ values: number[], marks: number[] }} Sheet */

/** @type {Record<string, [number, number]>} */
const CURSOR_KEYS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** Two digits typed within so many milliseconds are one value, in a grid that has such values. */
const BETWEEN_DIGITS = 900;

/** @implements {Game} */
export class GridGame {
  /** @type {Sheet[]} The latest last. */
  #sheets;
  #cursor;
  #best;
  #isPencil = false;
  /** @type {Set<number>} What the last check found. */
  #wrong = new Set();
  /** How many times the next step has been asked for since the last change. */
  #hints = 0;
  #lastDigit = { digit: 0, until: 0, sheets: 0 };
  #tally = html("p", { class: "pz-tally" });
  #pencil = button("Pencil marks", () => this.#switchPencil());

  /**
   * @param {GridLevel} level
   * @param {Saved} saved
   * @param {Frame} frame
   */
  constructor(level, saved, frame) {
    this.level = level;
    this.frame = frame;
    this.view = new GridView(level);
    this.board = this.view.board;
    this.#best = saved.best;
    const values = level.givens.map(
      (given, cell) => given || (saved.values?.[cell] ?? level.placed[cell]),
    );
    this.#sheets = [{ values, marks: values.map((_, cell) => saved.marks?.[cell] ?? 0) }];
    this.#cursor = Math.max(0, values.indexOf(0));

    const pad = Array.from({ length: level.rows }, (_, at) =>
      button(String(at + 1), () => this.#enter(at + 1)),
    );
    this.controls = html(
      "div",
      { class: "pz-controls" },
      this.#tally,
      html(
        "div",
        { class: "pz-values" },
        ...pad,
        button("⌫", () => this.#enter(0), { "aria-label": "Clear" }),
      ),
      html(
        "div",
        { class: "pz-buttons" },
        this.#pencil,
        button("Fill marks", () => this.#fillMarks()),
        button("Undo", () => this.#undo()),
        button("Check", () => this.#check()),
        button("Next step", () => this.#hint()),
        button("Start again", () => this.#restart()),
      ),
    );
    /** @type {[string, string][]} */
    this.keys = [
      ["Arrows", "move"],
      ["Digits", "write"],
      ["Delete", "clear"],
      ["Space", "pencil marks"],
      ["*", "fill marks"],
      ["U", "undo"],
      ["!", "check"],
      ["?", "next step"],
      ["R", "start again"],
    ];
    this.board.addEventListener("click", (event) => {
      const { row, col } = pointedAt(level, this.board, event);
      if (Math.min(row, col) >= 0 && Math.max(row, col) < level.rows)
        this.#goTo(row * level.cols + col);
    });
    this.#draw();
    frame.say(this.isWon() ? "Solved!" : "Pick a cell, and then a value.");
  }

  get #sheet() {
    return this.#sheets[this.#sheets.length - 1];
  }

  /** @param {string} key */
  press(key) {
    if (key in CURSOR_KEYS) this.#step(...CURSOR_KEYS[key]);
    else if (/^\d$/.test(key)) this.#type(Number(key));
    else if (key === "Delete" || key === "Backspace") this.#enter(0);
    else if (key === " ") this.#switchPencil();
    else if (key === "*") this.#fillMarks();
    else if (key === "u" || key === "z") this.#undo();
    else if (key === "!") this.#check();
    else if (key === "?") this.#hint();
    else if (key === "r") this.#restart();
    else return false;
    return true;
  }

  isWon() {
    return !this.#sheet.values.includes(0) && !clashes(this.level, this.#sheet.values).size;
  }

  saved() {
    return { best: this.#best, ...this.#sheet };
  }

  commands() {
    const { givens, placed } = this.level;
    const { values } = this.#sheet;
    const changed = [...values.keys()].filter(
      (cell) => !givens[cell] && values[cell] !== placed[cell],
    );
    const name = (/** @type {number} */ cell) => cellName(this.level, cell);
    return [
      ...changed.filter((cell) => placed[cell]).map((cell) => `erase ${name(cell)}`),
      ...changed
        .filter((cell) => values[cell])
        .map((cell) => `place ${values[cell]} at ${name(cell)}`),
    ];
  }

  /**
   * @param {number} down
   * @param {number} right
   */
  #step(down, right) {
    const size = this.level.rows;
    const row = (Math.floor(this.#cursor / size) + down + size) % size;
    this.#goTo(row * size + ((this.#cursor + right + size) % size));
  }

  /** @param {number} cell */
  #goTo(cell) {
    this.#cursor = cell;
    this.#lastDigit.until = 0;
    this.#draw();
  }

  /** @param {number} digit */
  #type(digit) {
    const { digit: first, until, sheets } = this.#lastDigit;
    const isSecond =
      first > 0 && performance.now() < until && first * 10 + digit <= this.level.rows;
    if (isSecond) this.#sheets.length = Math.min(sheets, this.#sheets.length);
    this.#lastDigit = {
      digit: isSecond ? 0 : digit,
      until: performance.now() + BETWEEN_DIGITS,
      sheets: this.#sheets.length,
    };
    if (digit <= this.level.rows) this.#enter(isSecond ? first * 10 + digit : digit);
  }

  /** @param {number} value 0 clears the cell's value, or else its marks. */
  #enter(value, isPencil = this.#isPencil) {
    const cell = this.#cursor;
    if (this.level.givens[cell]) return this.frame.say(`${cellName(this.level, cell)} is a given.`);
    const { values, marks } = structuredClone(this.#sheet);
    if (value && isPencil) {
      values[cell] = 0;
      marks[cell] ^= 1 << value;
    } else {
      if (!value && !values[cell]) marks[cell] = 0;
      values[cell] = value;
      const units = this.level.constraints.filter(
        (rule) => rule.kind === "differ" && rule.cells.includes(cell),
      );
      for (const peer of units.flatMap((unit) => unit.cells))
        if (peer !== cell) marks[peer] &= ~(1 << value);
    }
    this.#write({ values, marks });
  }

  #switchPencil() {
    this.#isPencil = !this.#isPencil;
    this.#draw();
  }

  #fillMarks() {
    const { values } = this.#sheet;
    this.#write({ values, marks: candidates(this.level, values) });
  }

  #restart() {
    this.#write({ values: [...this.level.givens], marks: this.level.givens.map(() => 0) });
  }

  #undo() {
    if (this.#sheets.length > 1) this.#sheets.pop();
    this.#changed();
  }

  /** @param {Sheet} sheet */
  #write(sheet) {
    if (JSON.stringify(sheet) !== JSON.stringify(this.#sheet)) this.#sheets.push(sheet);
    this.#changed();
  }

  #changed() {
    this.#wrong.clear();
    this.#hints = 0;
    const isClash = clashes(this.level, this.#sheet.values).has(this.#cursor);
    const isWon = this.isWon();
    if (isWon) this.#best = 0;
    this.#draw();
    this.frame.say(isWon ? "Solved!" : isClash ? "The ringed values break a rule." : "");
    this.frame.changed();
  }

  /** Strikes out the wrong values, and returns whether there are none. */
  #check() {
    const { solution, isUnique, givens, unanswered } = this.level;
    const { values } = this.#sheet;
    const differing = [...values.keys()].filter(
      (cell) => values[cell] && values[cell] !== solution?.[cell],
    );
    const wrong = isUnique
      ? differing
      : [...clashes(this.level, values)].filter((cell) => !givens[cell]);
    this.#wrong = new Set(wrong);
    this.#draw();
    const names = wrong
      .slice(0, 6)
      .map((cell) => cellName(this.level, cell))
      .join(", ");
    const isFine = isUnique
      ? "All is right so far."
      : `No rule is broken so far. ${unanswered ?? "This grid has several solutions."}`;
    this.frame.say(
      wrong.length
        ? `${count(wrong.length, "value")} can't be right: ${names}${wrong.length > 6 ? "…" : "."}`
        : isFine,
    );
    return !wrong.length;
  }

  /** Says more each time, and at last writes the value. */
  #hint() {
    const { steps, solution } = this.level;
    const { values } = this.#sheet;
    if (!this.#check() || !solution || !values.includes(0)) return;
    if (values.some((value, cell) => value && value !== solution[cell])) {
      return this.frame.say(
        "This grid has several solutions, and yours is not the one that the page knows.",
      );
    }
    const empty = values.indexOf(0);
    const plain = `${cellName(this.level, empty)} ${this.level.isUnique ? "is" : "can be"} ${solution[empty]}.`;
    const [cell, stages] = steps.find(([cell]) => !values[cell]) ?? [empty, [plain]];
    const stage = this.#hints;
    this.#hints += 1;
    if (stage >= stages.length - 1) this.#goTo(cell);
    if (stage < stages.length) this.frame.say(stages[stage]);
    else this.#enter(solution[cell], false);
  }

  #draw() {
    const { values, marks } = this.#sheet;
    const cursor = this.#cursor;
    this.view.draw({
      values,
      marks,
      cursor,
      clashes: clashes(this.level, values),
      wrong: this.#wrong,
    });
    this.#pencil.ariaPressed = String(this.#isPencil);
    const left = count(values.filter((value) => !value).length, "cell");
    const here = `${cellName(this.level, cursor)} is ${values[cursor] || "empty"}`;
    this.#tally.textContent = `${left} left · ${here}${this.#isPencil ? " · pencil" : ""}`;
  }
}
