// The session's own game: to play, in the player that saved pages have, or to draw on.

import { button, html } from "../../src/page/player/dom.js";
import { Player } from "../../src/page/player/player.js";
import { Background } from "./background.js";
import { Drawing } from "./drawing.js";
import { Interpreter, unlessStopped } from "./interpreter.js";
import { prose } from "./language.js";
import { download } from "./shelf.js";

/** @import { Input } from "../../src/page/player/protocol" */
/** @import { Log } from "./log.js" */
/** @import { Runner } from "./runner.js" */

const NO_GAME = "No game is loaded. Run the script, add a puzzle, or choose one under New.";
const BLANK_BOARDS = [
  ["Maze, 7×9", "blank_maze(7, 9)"],
  ["Maze, 12×14", "blank_maze(12, 14)"],
  ["Sudoku, 4×4", "blank_sudoku(4)"],
  ["Sudoku, 6×6", "blank_sudoku(6)"],
  ["Sudoku, 9×9", "blank_sudoku(9)"],
  ["Futoshiki, 5×5", "blank_futoshiki(5)"],
];

export class Board {
  #pageMaker;
  #page;
  #player;
  #drawing;
  #stage = html("div", { class: "stage" });
  #isDrawing = false;
  #modes = ["Play", "Draw"].map((label) => button(label, () => this.#turnTo(label === "Draw")));

  /**
   * @param {HTMLElement} element
   * @param {WebAssembly.Module} module
   * @param {{ runner: Runner, log: Log, addToScript(lines: string): void }} page
   */
  constructor(element, module, page) {
    this.#pageMaker = new Background(module);
    this.#page = page;
    const solver = new Interpreter(module);
    const search = async (/** @type {string} */ query) => {
      const found = await solver.ask("solve", { query }).catch(unlessStopped);
      if (typeof found === "string") throw new Error(found);
      return found ?? new Promise(() => {});
    };
    this.#player = new Player({
      send: (input) => this.#send(input),
      searcher: { search, stop: () => solver.kill() },
    });
    this.#drawing = new Drawing(module, (command) => this.#edit(command));

    const options = BLANK_BOARDS.map(([label, value]) => html("option", { value }, label));
    const heading = html("option", { value: "", hidden: "" }, "New…");
    const blanks = html("select", { "aria-label": "New board" }, heading, ...options);
    blanks.onchange = () => {
      this.#isDrawing = true;
      void page.runner.input(`load ${blanks.value}`);
      blanks.value = "";
    };
    const bar = html(
      "div",
      { class: "bar" },
      html("span", { class: "modes" }, ...this.#modes),
      blanks,
      button("To script", () => this.#putInScript(), { title: "Add this puzzle to the script" }),
      button("↓ Page", () => this.#downloadPage(), { "aria-label": "Download as a page" }),
    );
    element.replaceChildren(bar, this.#stage);
  }

  /** Shows the game as it now is. */
  async refresh(startsPlay = false) {
    this.#isDrawing &&= !startsPlay;
    this.#modes.forEach((it, at) => (it.ariaPressed = String(at === Number(this.#isDrawing))));
    if (!this.#isDrawing) {
      this.#drawing.close();
      await this.#player.refresh();
      if (startsPlay) this.#player.focus();
      return;
    }
    this.#player.close();
    const frame = await this.#send("show");
    const puzzle = frame && (await this.#puzzle());
    if (puzzle) this.#drawing.show(frame.scene, puzzle);
  }

  /** @param {Input} input */
  async #send(input) {
    const { runner } = this.#page;
    // While a script runs, the board on show is not the one that a move would reach.
    if (input !== "show" && runner.state === "script") return null;
    const frame = await runner.ask("play", { input }).catch(() => null);
    if (frame === null || typeof frame === "string") {
      this.#player.close();
      this.#drawing.close();
      this.#stage.replaceChildren(prose(frame ?? NO_GAME));
      return null;
    }
    const { element } = this.#isDrawing ? this.#drawing : this.#player;
    if (!element.isConnected) this.#stage.replaceChildren(element);
    return frame;
  }

  #puzzle() {
    return this.#page.runner.ask("puzzle", {}).catch(() => null);
  }

  /** @param {boolean} isDrawing */
  async #turnTo(isDrawing) {
    this.#isDrawing = isDrawing;
    if (isDrawing) await this.#rewind();
    await this.refresh(!isDrawing);
  }

  /** It is the puzzle that is drawn on, so moves are taken back first, as a step of their own. */
  async #rewind() {
    if ((await this.#puzzle())?.isPlayed) await this.#send({ act: "restart" });
  }

  /**
   * Runs a command of the drawing tools, and gives the reason if it is refused.
   * @param {string} command
   */
  async #edit(command) {
    const { runner, log } = this.#page;
    if (runner.state === "script") return "Wait for the script to end, or stop it.";
    if (command !== "undo" && command !== "redo") await this.#rewind();
    return (await runner.input(command))?.status ? log.lastError : "";
  }

  async #putInScript() {
    const puzzle = await this.#puzzle();
    if (!puzzle) return;
    this.#page.addToScript(`load ${puzzle.literal}`);
    this.#page.log.add("news", "The puzzle is now at the end of the script.\n");
  }

  /** A page holds the answer, so making it may take a while. */
  async #downloadPage() {
    const puzzle = await this.#puzzle();
    if (!puzzle) return;
    const { log } = this.#page;
    log.add("news", 'Making a page, as `save "puzzle.html"` does.\n');
    this.#pageMaker.start('save "puzzle.html"', puzzle, {
      print: (channel, text) => channel === "report" && log.add(channel, text),
      save: download,
    });
  }
}
