// A maze's picture: its pieces over its ground, and their slides seen to travel.

import { corner, picture, shapes, svg } from "./dom.js";

/** @import { MazeLevel, Position } from "./level" */
/** @import { Glide } from "./maze-rules.js" */

/** A maze with more cells a side than this is seen through a window that follows the mover. */
const WIDEST_VIEW = 40;
const MILLISECONDS_A_CELL = 55;
const LONGEST_GLIDE = 900;

export class MazeView {
  #pieces = svg("g");
  /** @type {Map<number, SVGGElement>} The topmost piece in each cell. */
  #standing = new Map();

  /** @param {MazeLevel} level */
  constructor(level) {
    this.level = level;
    this.board = picture(level.ground);
    this.board.append(this.#pieces);
  }

  /**
   * @param {Position} position
   * @param {number} mover
   */
  draw({ players, crates, gems, ending }, mover) {
    this.#pieces.replaceChildren();
    this.#standing.clear();
    for (const cell of gems) this.#stand("gem", cell);
    for (const cell of crates) this.#stand("crate", cell);
    for (const [number, cell] of players) {
      const piece = this.#stand(String(number), cell);
      if (number !== mover) continue;
      const middle = this.level.cell / 2;
      const ring = svg("circle", { class: "pz-mover", cx: middle, cy: middle, r: middle * 0.87 });
      if (players.length > 1 && !ending) piece.append(ring);
      this.#follow(cell);
    }
  }

  /**
   * Shows how the pieces came to where they are drawn, and returns how long that takes.
   * @param {Glide} glide
   * @param {Glide | null} pushed
   */
  travel(glide, pushed) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;
    const time = this.#move(this.#standing.get(glide.to), glide, 0);
    for (const cell of glide.gems) {
      const share =
        (glide.path.findIndex((stride) => stride.cell === cell) + 1) / glide.path.length;
      this.#fade(this.#add("gem", cell), time * share);
    }
    if (!pushed) return time;
    const isGone = pushed.halt === "hole";
    const crate = isGone ? this.#add("crate", pushed.to) : this.#standing.get(pushed.to);
    const whole = time + this.#move(crate, pushed, time);
    if (isGone && crate) this.#fade(crate, whole);
    return whole;
  }

  /**
   * @param {string} sprite
   * @param {number} cell
   */
  #add(sprite, cell) {
    const piece = shapes(this.level.sprites[sprite]);
    piece.style.transform = this.#shift(cell);
    return this.#pieces.appendChild(piece);
  }

  /**
   * @param {string} sprite
   * @param {number} cell
   */
  #stand(sprite, cell) {
    const piece = this.#add(sprite, cell);
    Object.assign(piece.dataset, { piece: sprite, cell });
    this.#standing.set(cell, piece);
    return piece;
  }

  /** @param {number} cell */
  #shift(cell) {
    const { x, y } = corner(this.level, cell);
    return `translate(${x}px, ${y}px)`;
  }

  /**
   * @param {SVGGElement | undefined} piece
   * @param {Glide} glide
   * @param {number} delay
   */
  #move(piece, { from, path }, delay) {
    const frames = [{ cell: from }, ...path].map(({ cell }, at) => ({
      transform: this.#shift(cell),
      easing: path[at]?.isJump ? "step-end" : "linear",
    }));
    const duration = Math.min(path.length * MILLISECONDS_A_CELL, LONGEST_GLIDE);
    piece?.animate(frames, { duration, delay, fill: "backwards" });
    return duration;
  }

  /**
   * @param {SVGGElement} piece
   * @param {number} delay
   */
  #fade(piece, delay) {
    piece.style.opacity = "0";
    piece.animate({ opacity: [1, 0] }, { duration: 120, delay, fill: "backwards" });
  }

  /** @param {number} cell */
  #follow(cell) {
    const { rows, cols, cell: side } = this.level;
    if (Math.max(rows, cols) <= WIDEST_VIEW) return;
    const { x, y } = corner(this.level, cell);
    const [width, height] = [cols, rows].map((cells) => Math.min(cells, WIDEST_VIEW * 0.6) * side);
    const left = Math.max(0, Math.min(x - width / 2, cols * side - width));
    const top = Math.max(0, Math.min(y - height / 2, rows * side - height));
    this.board.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  }
}
