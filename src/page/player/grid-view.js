// A grid's picture: values, pencil marks and the cursor over its lines and clues.

import { corner, picture, svg } from "./dom.js";

/** @import { GridLevel } from "./level" */
/**
 * @typedef {object} Scene
 * @property {number[]} values
 * @property {number[]} marks A bit for each pencilled value.
 * @property {number} cursor
 * @property {Set<number>} clashes
 * @property {Set<number>} wrong
 */

/** The share of a cell that pencil marks take. The rest is for signs and cages. */
const MARKS_AREA = 0.68;

export class GridView {
  #writing = svg("g");

  /** @param {GridLevel} level */
  constructor(level) {
    this.level = level;
    this.board = picture(level.ground);
    this.board.append(this.#writing);
  }

  /** @param {Scene} scene */
  draw({ values, marks, cursor, clashes, wrong }) {
    const side = this.level.cell;
    const cells = values.map((value, cell) => {
      const { x, y } = corner(this.level, cell);
      const group = svg("g", { transform: `translate(${x} ${y})`, "data-cell": cell });
      const square = (/** @type {string} */ kind) =>
        svg("rect", { class: kind, x: 2, y: 2, width: side - 4, height: side - 4 });
      // Each state has a shape of its own, so that none rests on colour.
      if (value && value === values[cursor]) group.append(square("pz-alike"));
      if (cell === cursor) group.append(square("pz-cursor"));
      if (clashes.has(cell))
        group.append(
          svg("circle", { class: "pz-clash", cx: side / 2, cy: side / 2, r: side * 0.35 }),
        );
      const kind = this.level.givens[cell] ? "pz-given" : "pz-value";
      if (value)
        group.append(
          digits(value, kind, side / 2, side / 2, side * (this.level.rows > 9 ? 0.46 : 0.56)),
        );
      else group.append(...this.#marks(marks[cell]));
      if (wrong.has(cell))
        group.append(
          svg("path", {
            class: "pz-wrong",
            d: `M${side * 0.2} ${side * 0.8}L${side * 0.8} ${side * 0.2}`,
          }),
        );
      return group;
    });
    this.#writing.replaceChildren(...cells);
  }

  /**
   * Each value has its own place in the cell.
   * @param {number} bits
   */
  #marks(bits) {
    const { rows: size, cell: side } = this.level;
    const across = Math.ceil(Math.sqrt(size));
    const [tall, step] = [Math.ceil(size / across), (side * MARKS_AREA) / across];
    const values = Array.from({ length: size }, (_, at) => at + 1).filter(
      (value) => (bits >> value) & 1,
    );
    return values.map((value) => {
      const x = side / 2 + step * (((value - 1) % across) - (across - 1) / 2);
      const y = side / 2 + step * (Math.floor((value - 1) / across) - (tall - 1) / 2);
      return digits(value, "pz-mark", x, y, Math.min(step * (size > 9 ? 0.85 : 1.1), side * 0.27));
    });
  }
}

/**
 * @param {number} value
 * @param {string} kind
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function digits(value, kind, x, y, size) {
  return svg("text", { class: kind, x, y: y + size * 0.36, "font-size": size }, String(value));
}
