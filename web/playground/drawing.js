// Drawing a puzzle by hand. A tool turns each stroke into an ordinary command, and knows no rule.

import { BoardView } from "../../src/page/player/board.js";
import { button, html, shapes, svg } from "../../src/page/player/dom.js";
import { prose } from "./language.js";
import { SIDE, smallValues, square, track } from "./marks.js";
import { cellsAlong, edgesAlong, nameOf } from "./strokes.js";
import { Verdict } from "./verdict.js";

/** @import { Cell, Scene } from "../../src/page/player/protocol" */
/** @import { GridTools, MazeTools, Puzzle } from "./protocol" */
/** @import { Point } from "./strokes.js" */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} help
 * @property {string} [icon]
 * @property {(cells: Cell[]) => string[]} [onCells] The commands for a stroke over these cells.
 * @property {(edges: Cell[][]) => string[]} [onEdges]
 */

/** @param {Cell[]} cells */
const listed = (cells) =>
  cells.length === 1 ? nameOf(cells[0]) : `[${cells.map(nameOf).join(", ")}]`;

const has = (/** @type {Cell[][]} */ pairs, /** @type {Cell[]} */ pair) =>
  pairs.some((other) => listed(other) === listed(pair));

export class Drawing {
  #run;
  #verdict;
  #view = new BoardView(() => {});
  #picture = /** @type {SVGSVGElement} */ (this.#view.element.firstElementChild);
  #marks = svg("g");
  #status = html("p", { class: "verdict", role: "status" });
  #palette = html("div", { class: "palette", role: "group", "aria-label": "Palette" });
  #help = html("div", { class: "advice" });
  #kind = html("select", { "aria-label": "Kind of clue" });
  #numbers = html("input", { "aria-label": "The clue's numbers", placeholder: "number", size: 6 });
  #clueForm = html("form", { class: "bar" }, this.#kind, this.#numbers, html("button", {}, "Add"));
  #clues = html("div", { class: "palette" });
  #reveal = button("", () => this.#toggleAnswer());
  element = html(
    "section",
    { class: "pz-level drawing" },
    this.#view.element,
    this.#status,
    this.#palette,
    this.#clueForm,
    this.#help,
    html(
      "div",
      { class: "bar" },
      button("Undo", () => this.#issue(["undo"])),
      button("Redo", () => this.#issue(["redo"])),
      this.#reveal,
      this.#view.zoom,
    ),
    this.#clues,
  );
  /** @type {{ scene: Scene, puzzle: Puzzle } | undefined} */
  #shown;
  /** @type {Tool[]} */
  #tools = [];
  #toolName = "";
  /** @type {Point[]} The stroke that is being made. */
  #points = [];
  /** @type {Cell[]} The cells of a clue or a portal that is not yet complete. */
  #chosen = [];
  #reveals = { path: false, values: true };
  #refusal = "";

  /**
   * @param {WebAssembly.Module} module
   * @param {(command: string) => Promise<string>} run Gives the reason if the command is refused.
   */
  constructor(module, run) {
    this.#run = run;
    this.#verdict = new Verdict(module, () => this.#drawMarks());
    this.#picture.append(this.#marks);
    this.#followPointer();
    this.#kind.onchange = () => this.#pick("clue");
    this.#clueForm.onsubmit = (event) => {
      event.preventDefault();
      void this.#issue(this.#finishClue());
    };
    this.#view.element.onkeydown = (event) => {
      const key = event.key.toLowerCase();
      if ((event.ctrlKey || event.metaKey) && /^[yz]$/.test(key))
        void this.#issue([key === "y" || event.shiftKey ? "redo" : "undo"]);
      else if (key === "escape") this.#pick(this.#toolName);
      else if (this.#tools.some(({ name }) => name === key)) this.#pick(key);
    };
  }

  /**
   * @param {Scene} scene
   * @param {Puzzle} puzzle
   */
  show(scene, puzzle) {
    const { maze, grid } = puzzle;
    this.#shown = { scene, puzzle };
    this.#view.show({ ...scene, overlay: "", tracks: [], focus: null });
    this.element.classList.toggle("pz-keeps-colours", scene.keepsColours);
    if (grid && this.#kind.length === 0) {
      this.#kind.append(...grid.kinds.map(({ name }) => html("option", {}, name)));
      this.#kind.value = "cage";
    }
    this.#tools = maze ? this.#mazeTools(maze) : grid ? this.#gridTools(grid, scene.rows) : [];
    const removers = (grid?.clues ?? []).map((name, index) =>
      button(`× ${name}`, () => this.#issue([`unclue clues[${index + 1}]`]), { title: "Remove" }),
    );
    this.#clues.replaceChildren(...removers);
    void this.#verdict.judge(puzzle);
    this.#drawPalette();
  }

  close() {
    this.#verdict.stop();
  }

  get #tool() {
    return this.#tools.find(({ name }) => name === this.#toolName) ?? this.#tools[0];
  }

  get #clueKind() {
    return this.#shown?.puzzle.grid?.kinds.find(({ name }) => name === this.#kind.value);
  }

  /**
   * @param {MazeTools} maze
   * @returns {Tool[]}
   */
  #mazeTools({ tiles, walls }) {
    const goal = tiles.find(({ thing }) => thing === '"g"');
    const all = [...tiles, { name: "another goal", thing: '"goal"', icon: goal?.icon }];
    // A tile that the maze has is also among those that any maze may have.
    const distinct = all.filter((it, at) => all.findIndex(({ name }) => name === it.name) === at);
    const painters = distinct.map(({ name, thing, icon }) => {
      const tool = (/** @type {string} */ help, /** @type {Tool["onCells"]} */ onCells) => ({
        name,
        icon,
        help: `${name}: ${help}`,
        onCells,
      });
      if (thing === '"portal"')
        return tool("click its two cells.", (cells) => {
          const ends = [...this.#chosen, ...cells];
          this.#chosen = ends.length < 2 ? ends : [];
          return ends.length < 2 ? [] : [`edit ${listed([ends[0], ...ends.slice(-1)])} ${thing}`];
        });
      if (/^(p\d|"g")$/.test(thing))
        return tool("click where it goes.", (cells) => [
          `edit ${listed(cells.slice(-1))} ${thing}`,
        ]);
      return tool("click a cell, or drag over several.", (cells) => [
        `edit ${listed(cells)} ${thing}`,
      ]);
    });
    /** @type {Tool} */
    const wall = {
      name: "wall",
      icon: '<path d="M30 4V56" stroke="#000" stroke-width="8"/>',
      help: "wall: click between two cells, or drag along a line. Do it again to remove the wall.",
      onEdges(edges) {
        const removes = has(walls, edges[0]);
        const changed = edges.filter((edge) => has(walls, edge) === removes);
        return changed.map((edge) => `${removes ? "un" : ""}wall ${edge.map(nameOf).join(" ")}`);
      },
    };
    return [...painters, wall];
  }

  /**
   * @param {GridTools} grid
   * @param {number} size
   * @returns {Tool[]}
   */
  #gridTools({ signs }, size) {
    /** @type {(name: string, value: string, help: string) => Tool} */
    const given = (name, value, help) => ({
      name,
      help,
      onCells: (cells) => cells.map((cell) => `edit ${nameOf(cell)} ${value}`),
    });
    const values = Array.from({ length: size }, (_, index) => String(index + 1));
    return [
      ...values.map((value) => given(value, value, `Click a cell to make ${value} its given.`)),
      given("erase", "none", "Click a cell to remove its given."),
      {
        name: "sign",
        help: "Click between two cells for a sign. Click again to turn it, and again to remove it.",
        onEdges: (edges) =>
          edges.map(([a, b]) =>
            has(signs, [b, a])
              ? `unsign ${nameOf(a)} ${nameOf(b)}`
              : `sign ${nameOf(a)} ${has(signs, [a, b]) ? ">" : "<"} ${nameOf(b)}`,
          ),
      },
      { name: "clue", help: "", onCells: (cells) => this.#extendClue(cells) },
    ];
  }

  /**
   * One drag makes a whole clue. Clicks choose its cells one by one, or take them back.
   * @param {Cell[]} cells
   */
  #extendClue(cells) {
    const isWhole = this.#chosen.length === 0 && cells.length > 1;
    const others = this.#chosen.filter((cell) => !cells.map(nameOf).includes(nameOf(cell)));
    const takesBack = cells.length === 1 && others.length < this.#chosen.length;
    this.#chosen = takesBack ? others : [...others, ...cells];
    if (!isWhole) return [];
    if (!this.#clueKind?.needsNumbers || this.#numbers.value.trim()) return this.#finishClue();
    this.#numbers.focus();
    return [];
  }

  #finishClue() {
    const kind = this.#clueKind;
    const numbers = (kind?.takesNumbers && this.#numbers.value.match(/[^\s,]+/g)) || [];
    const cells = kind?.takesCells && this.#chosen.length > 0 ? [listed(this.#chosen)] : [];
    if (numbers.some((number) => !/^-?\d+$/.test(number))) {
      this.#refusal = "a clue takes whole numbers, such as 12";
      return [];
    }
    [this.#chosen, this.#numbers.value] = [[], ""];
    return [`clue ${[`"${kind?.name}"`, ...numbers, ...cells].join(", ")}`];
  }

  /** @param {string[]} commands */
  async #issue(commands) {
    for (const command of commands) if ((this.#refusal = await this.#run(command))) break;
    this.#drawMarks();
  }

  /** @param {string} name */
  #pick(name) {
    [this.#toolName, this.#chosen, this.#refusal] = [name, [], ""];
    this.#drawPalette();
  }

  #toggleAnswer() {
    const what = this.#shown?.puzzle.maze ? "path" : "values";
    this.#reveals[what] = !this.#reveals[what];
    this.#drawMarks();
  }

  /** Buttons are made again only if the tools change, so the focus stays on them. */
  #drawPalette() {
    const looks = JSON.stringify(this.#tools.map(({ name, icon }) => [name, icon]));
    if (looks !== this.#palette.dataset.looks) {
      this.#palette.dataset.looks = looks;
      const buttons = this.#tools.map(({ name, icon }) => {
        const made = button(name, () => this.#pick(name));
        const frame = { class: "pz-picture", viewBox: "0 0 60 60", "aria-hidden": "true" };
        if (icon !== undefined) made.prepend(svg("svg", frame, shapes(icon)));
        return made;
      });
      this.#palette.replaceChildren(...buttons);
    }
    for (const [index, tool] of this.#tools.entries())
      this.#palette.children[index].ariaPressed = String(tool === this.#tool);
    const kind = this.#tool.name === "clue" ? this.#clueKind : undefined;
    this.#clueForm.hidden = !kind;
    this.#numbers.hidden = !kind?.takesNumbers;
    const how = kind?.takesCells ? "Drag over its cells, or click them and press Add. " : "";
    this.#help.replaceChildren(prose(kind ? how + kind.help : this.#tool.help));
    this.#drawMarks();
  }

  /** The verdict, and over the board its findings and the stroke. */
  #drawMarks() {
    if (!this.#shown) return;
    const { scene, puzzle } = this.#shown;
    const { findings } = this.#verdict;
    const what = puzzle.maze ? "path" : "values";
    const reveals = this.#reveals[what];
    this.#reveal.textContent = puzzle.maze ? "Show the path" : "Possible values";
    this.#reveal.ariaPressed = String(reveals);
    const way = reveals ? findings.moves.map(({ words }) => words).join(", ") : "";
    const refusal = this.#refusal && `Not done: ${this.#refusal}.`;
    this.#status.textContent = [refusal, findings.inWords(), way].filter(Boolean).join(" ");

    const stroke = this.#tool.onEdges
      ? edgesAlong(this.#points, scene)
      : cellsAlong(this.#points, scene).map((cell) => [cell]);
    const spots = [...this.#chosen.map((cell) => [cell]), ...stroke];
    const marks = [
      ...findings.clash.flatMap(({ cells }) => cells.map((cell) => square("clash", [cell]))),
      ...(reveals ? findings.possible.flatMap(smallValues) : []),
      ...(reveals && !puzzle.isPlayed ? findings.moves.flatMap(track) : []),
      ...spots.map((cells) => square("stroke", cells)),
    ];
    this.#marks.setAttribute("transform", `scale(${scene.side / SIDE})`);
    this.#marks.replaceChildren(...marks);
  }

  /** It takes the events before the board's view, which would make moves of them. */
  #followPointer() {
    const board = this.#view.element;
    const add = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const toPicture = this.#picture.getScreenCTM()?.inverse();
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
      const side = this.#shown?.scene.side ?? 1;
      this.#points.push({ x: x / side, y: y / side });
      this.#drawMarks();
    };
    const start = (/** @type {PointerEvent} */ event) => {
      event.stopPropagation();
      this.#points = [];
      if (event.button !== 0 || !event.isPrimary || event.target === board) return;
      board.setPointerCapture(event.pointerId);
      add(event);
    };
    board.addEventListener("pointerdown", start, { capture: true });
    board.onpointermove = (event) => this.#points.length > 0 && add(event);
    board.onpointercancel = () => ((this.#points = []), this.#drawMarks());
    board.onpointerup = () => {
      const points = this.#points.splice(0);
      if (!this.#shown) return;
      const { scene } = this.#shown;
      const [cells, edges] = [cellsAlong(points, scene), edgesAlong(points, scene)];
      const { onCells, onEdges } = this.#tool;
      void this.#issue((onEdges ? edges[0] && onEdges(edges) : cells[0] && onCells?.(cells)) ?? []);
    };
  }
}
