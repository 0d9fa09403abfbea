// Plays a maze by keys, by buttons, and by swipes or taps on the board.

import { button, cellName, count, html, pointedAt } from "./dom.js";
import { DIRECTIONS, Maze } from "./maze-rules.js";
import { MazeView } from "./maze-view.js";

/** @import { Frame, Game, MazeLevel, Position, Saved } from "./level" */

const ARROWS = ["↑", "↓", "←", "→"];
const SLIDING_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "w", "s", "a", "d"];
/** A shorter drag, in pixels, is a tap. */
const LEAST_SWIPE = 18;
const BETWEEN_SHOWN_MOVES = 350;

/** @implements {Game} */
export class MazeGame {
  /** @type {{ move: [number, number], after: Position }[]} */
  #played = [];
  #mover;
  #best;
  /** The timer of the shortest way's next move, while that is shown. */
  #showing = 0;
  /** Whether the moves so far began with the shortest way's, so that a win is not the player's. */
  #wasShown = false;
  #tally = html("p", { class: "pz-tally" });

  /**
   * @param {MazeLevel} level
   * @param {Saved} saved
   * @param {Frame} frame
   */
  constructor(level, saved, frame) {
    this.level = level;
    this.frame = frame;
    this.maze = new Maze(level);
    this.view = new MazeView(level);
    this.board = this.view.board;
    this.#best = saved.best;
    for (const [player, direction] of saved.moves ?? []) this.#play(player, direction);
    this.#mover = this.#position.turn;

    const choices =
      level.mode === "team" && level.start.players.length > 1 ? level.start.players : [];
    this.pickers = new Map(
      choices.map(([player]) => [player, button(`p${player}`, () => this.#pick(player))]),
    );
    const arrows = DIRECTIONS.map((name, direction) =>
      button(ARROWS[direction], () => this.#slide(direction), {
        "aria-label": name,
        class: `pz-${name}`,
      }),
    );
    this.controls = html(
      "div",
      { class: "pz-controls" },
      this.#tally,
      html(
        "div",
        { class: "pz-buttons", role: "group", "aria-label": "Who moves" },
        ...this.pickers.values(),
      ),
      html("div", { class: "pz-arrows" }, ...arrows),
      html(
        "div",
        { class: "pz-buttons" },
        button("Undo", () => this.#goBack(1)),
        button("Start again", () => this.#goBack(Infinity)),
        button("Shortest way", () => this.#showWay()),
      ),
    );
    /** @type {[string, string][]} */
    this.keys = [
      ["Arrows", "slide"],
      ["U", "undo"],
      ["R", "start again"],
      ["?", "shortest way"],
    ];
    if (choices.length) this.keys.push(["Digits", "pick who moves"]);
    this.#followPointer();
    this.#draw();
    frame.say(this.#verdict() || "Slide with the arrows, or swipe across the board.");
  }

  get #position() {
    return this.#played.at(-1)?.after ?? this.level.start;
  }

  /** @param {string} key */
  press(key) {
    if (SLIDING_KEYS.includes(key)) this.#slide(SLIDING_KEYS.indexOf(key) % 4);
    else if (["u", "z", "Backspace"].includes(key)) this.#goBack(1);
    else if (key === "r") this.#goBack(Infinity);
    else if (key === "?") this.#showWay();
    else if (/^[1-9]$/.test(key)) this.#pick(Number(key));
    else return false;
    return true;
  }

  isWon() {
    return "won" in (this.#position.ending ?? {});
  }

  saved() {
    const isUnderWay = !this.#position.ending && !this.#wasShown;
    return { best: this.#best, moves: isUnderWay ? this.#played.map(({ move }) => move) : [] };
  }

  commands() {
    return this.#played.map(
      ({ move: [player, direction] }) => `slide p${player} ${DIRECTIONS[direction]}`,
    );
  }

  /**
   * @param {number} player
   * @param {number} direction
   */
  #play(player, direction) {
    const before = this.#position;
    if (before.ending || !this.maze.mayMove(before, player) || !DIRECTIONS[direction]) return null;
    const slid = this.maze.slide(before, player, direction);
    this.#played.push({ move: [player, direction], after: slid.after });
    return slid;
  }

  /**
   * Returns how long the slide takes to travel.
   * @param {number} direction
   */
  #slide(direction, player = this.#mover) {
    clearTimeout(this.#showing);
    const slid = this.#play(player, direction);
    if (!slid) return 0;
    this.#mover = slid.after.turn;
    if (this.isWon() && !this.#wasShown)
      this.#best = Math.min(this.#best ?? Infinity, this.#played.length);
    this.#draw();
    const { glide, pushed } = slid;
    let story = `p${player} slid ${DIRECTIONS[direction]} to ${cellName(this.level, glide.to)}.`;
    if (glide.halt === "endless") story = `p${player} would slide for ever that way, so it stays.`;
    else if (!glide.path.length)
      story = `p${player} ${pushed?.path.length ? "pushed the crate" : "is blocked"}.`;
    this.frame.say(this.#verdict() || story);
    this.frame.changed();
    return this.view.travel(glide, pushed);
  }

  /** @param {number} moves */
  #goBack(moves) {
    clearTimeout(this.#showing);
    const [first] = this.#played.splice(Math.max(0, this.#played.length - moves));
    this.#mover = moves === 1 && first ? first.move[0] : this.#position.turn;
    this.#wasShown &&= this.#played.length > 0;
    this.#draw();
    this.frame.say(this.#verdict());
    this.frame.changed();
  }

  /** @param {number} player */
  #pick(player) {
    if (!this.maze.mayMove(this.#position, player)) return;
    this.#mover = player;
    this.#draw();
  }

  #showWay() {
    const { way, unanswered } = this.level;
    if (!way) return this.frame.say(unanswered ?? "");
    this.#goBack(Infinity);
    this.#wasShown = true;
    const words = `The shortest way: ${wayInWords(this.level, way)}.`;
    const show = (/** @type {number} */ at) => {
      const time = at < 0 ? 0 : this.#slide(way[at][1], way[at][0]);
      this.frame.say(words);
      if (at + 1 < way.length)
        this.#showing = setTimeout(() => show(at + 1), time + BETWEEN_SHOWN_MOVES);
    };
    show(-1);
  }

  #verdict() {
    const { ending } = this.#position;
    if (!ending) return "";
    if ("over" in ending) return `The game is over: ${ending.over}.`;
    if ("lost" in ending) return `Lost: ${ending.lost}. Undo, or start again.`;
    const [moves, par] = [this.#played.length, this.level.way?.length];
    if (!moves) return `p${ending.won} has won.`;
    const won = `Won in ${count(moves, "move")}`;
    if (par === undefined) return `${won}.`;
    return moves === par ? `${won}: that is par!` : `${won}. It can be done in ${par}.`;
  }

  #draw() {
    const { within, players, ending } = this.#position;
    this.view.draw(this.#position, this.#mover);
    for (const [player, picker] of this.pickers)
      picker.ariaPressed = String(player === this.#mover);
    const facts = [
      count(this.#played.length, "move"),
      this.level.way && `par ${this.level.way.length}`,
      within !== null && `${within} left`,
      this.#best !== undefined && `best ${this.#best}`,
      players.length > 1 && !ending && `p${this.#mover} to move`,
    ];
    this.#tally.textContent = facts.filter(Boolean).join(" · ");
  }

  /** A drag slides the way that it goes, and a tap slides toward it. Either picks a player that it starts on. */
  #followPointer() {
    const toward = (/** @type {number} */ down, /** @type {number} */ right) =>
      this.#slide(Math.abs(down) > Math.abs(right) ? Number(down > 0) : 2 + Number(right > 0));
    const offsets = (/** @type {PointerEvent} */ event) => {
      const { row, col } = pointedAt(this.level, this.board, event);
      const { cols } = this.level;
      return this.#position.players.map(([player, cell]) => [
        player,
        row - Math.floor(cell / cols),
        col - (cell % cols),
      ]);
    };
    /** @type {PointerEvent | null} */
    let start = null;
    this.board.addEventListener("pointerdown", (event) => {
      start = event.button === 0 ? event : null;
      this.board.setPointerCapture(event.pointerId);
    });
    this.board.addEventListener("pointerup", (end) => {
      if (!start) return;
      const [touched] = offsets(start).find(([, down, right]) => !down && !right) ?? [];
      if (touched) this.#pick(touched);
      const [down, right] = [end.clientY - start.clientY, end.clientX - start.clientX];
      const [, rows = 0, cols = 0] = offsets(end).find(([player]) => player === this.#mover) ?? [];
      if (Math.hypot(down, right) >= LEAST_SWIPE) toward(down, right);
      else if (rows || cols) toward(rows, cols);
      start = null;
    });
  }
}

/**
 * Such as "p1 up, left; p2 down".
 * @param {MazeLevel} level
 * @param {[number, number][]} way
 */
export function wayInWords(level, way) {
  const words = way.map(([player, direction], at) => {
    const isNamed = level.start.players.length > 1 && player !== way[at - 1]?.[0];
    const comma = isNamed ? "; " : ", ";
    return `${at ? comma : ""}${isNamed ? `p${player} ` : ""}${DIRECTIONS[direction]}`;
  });
  return words.join("") || "no move is needed";
}
