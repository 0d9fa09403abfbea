// The rules of a maze. A test holds them against pz's own, in `rules/maze/`.

/** @import { Ending, MazeLevel, Position } from "./level" */
/** @typedef {{ cell: number, isJump: boolean }} Stride */
/** @typedef {{ from: number, to: number, path: Stride[], gems: number[], halt: string }} Glide */

export const DIRECTIONS = ["up", "down", "left", "right"];
const CRATE = 0;

export class Maze {
  /** @param {MazeLevel} level */
  constructor(level) {
    this.level = level;
    this.goals = new Set(level.goals);
    this.walls = new Set(level.walls.map(String));
    this.twins = new Map(level.portals);
  }

  /**
   * @param {Position} position
   * @param {number} player
   */
  mayMove(position, player) {
    const isPresent = position.players.some(([number]) => number === player);
    return isPresent && (this.level.mode === "team" || player === position.turn);
  }

  /**
   * The position after a slide, with the glides of the player and of a crate that it pushed.
   * @param {Position} before A game that is not over.
   * @param {number} mover
   * @param {number} direction
   */
  slide(before, mover, direction) {
    const after = structuredClone(before);
    const seat = after.players.findIndex(([number]) => number === mover);
    const { glide, heading } = this.#glide(after, mover, after.players[seat][1], direction);
    after.players[seat][1] = glide.to;
    after.gems = after.gems.filter((cell) => !glide.gems.includes(cell));
    let pushed = null;
    if (glide.halt === "crate") {
      const from = this.#beside(glide.to, heading);
      pushed = this.#glide(after, CRATE, from, heading).glide;
      after.crates = after.crates.filter((cell) => cell !== from);
      if (pushed.halt !== "hole") after.crates.push(pushed.to);
    }
    const next = after.players[(seat + 1) % after.players.length][0];
    after.turn = this.level.mode === "turns" ? next : mover;
    if (after.within !== null) after.within -= 1;
    after.ending = glide.halt === "hole" ? { lost: `p${mover} fell` } : this.#judge(after, mover);
    return { after, glide, pushed };
  }

  /**
   * @param {Position} position
   * @param {number} piece A player's number, or `CRATE`.
   * @param {number} from
   * @param {number} direction
   * @returns {{ glide: Glide, heading: number }}
   */
  #glide(position, piece, from, direction) {
    const taken = new Set([...position.crates, ...position.players.map(([, cell]) => cell)]);
    taken.delete(from);
    const [gemsLeft, seen] = [new Set(position.gems), new Set()];
    /** @type {Glide} */
    const glide = { from, to: from, path: [], gems: [], halt: "" };
    let heading = direction;
    while (!glide.halt) {
      const cell = this.#beside(glide.to, heading);
      const answer = cell < 0 ? "barrier" : this.#answers(cell)[heading];
      if (answer === "barrier" || taken.has(cell)) {
        glide.halt = answer !== "barrier" && position.crates.includes(cell) ? "crate" : "barrier";
        break;
      }
      glide.to = cell;
      glide.path.push({ cell, isJump: false });
      if (piece !== CRATE && gemsLeft.delete(cell)) glide.gems.push(cell);
      const twin = this.twins.get(cell);
      if (answer === "stop" || answer === "hole") glide.halt = answer;
      else if (this.goals.has(cell) && !gemsLeft.size && this.#goalIsFor(piece))
        glide.halt = "goal";
      else if (typeof answer === "number") heading = answer;
      else if (twin !== undefined && !taken.has(twin)) {
        glide.to = twin;
        glide.path.push({ cell: twin, isJump: true });
      }
      const place = `${glide.to} ${heading} ${gemsLeft.size}`;
      if (seen.has(place)) Object.assign(glide, { to: from, path: [], gems: [], halt: "endless" });
      seen.add(place);
    }
    return { glide, heading };
  }

  /**
   * The next cell that way, or -1 if the edge or a thin wall is in between.
   * @param {number} cell
   * @param {number} direction
   */
  #beside(cell, direction) {
    const { rows, cols } = this.level;
    const row = Math.floor(cell / cols) + [-1, 1, 0, 0][direction];
    const col = (cell % cols) + [0, 0, -1, 1][direction];
    const next = row * cols + col;
    const isOff = row < 0 || row >= rows || col < 0 || col >= cols;
    return isOff || this.walls.has(`${Math.min(cell, next)},${Math.max(cell, next)}`) ? -1 : next;
  }

  /** @param {number} cell */
  #answers(cell) {
    return this.level.answers[this.level.tiles.charCodeAt(cell) - "0".charCodeAt(0)];
  }

  /** @param {number} piece */
  #goalIsFor(piece) {
    const { win } = this.level;
    if (win === "any" || win === "all") return piece !== CRATE;
    return win === "crates" ? piece === CRATE : piece === win;
  }

  /**
   * @param {Position} position
   * @param {number} mover
   * @returns {Ending}
   */
  #judge({ players, crates, gems, within }, mover) {
    const { win, goals } = this.level;
    const home = players.filter(([, cell]) => this.goals.has(cell)).map(([number]) => number);
    let winner;
    if (win === "any") winner = home.includes(mover) ? mover : home[0];
    else if (win === "all") winner = home.length === goals.length && mover;
    else if (win === "crates") winner = goals.every((goal) => crates.includes(goal)) && mover;
    else winner = win === "gems" ? mover : home.includes(win) && win;
    if (winner && !gems.length) return { won: winner };
    return within === 0 ? { lost: "no move is left" } : null;
  }
}
