// Runs code on a copy of the puzzle, in an interpreter of its own, so that nothing waits for it.

import { utf8 } from "./bytes.js";
import { Interpreter, Stopped } from "./interpreter.js";

/** @import { Listener } from "./interpreter.js" */
/** @import { Files, Puzzle } from "./protocol" */

export class Background {
  #interpreter;
  /** @type {Files} */
  #files = {};

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#interpreter = new Interpreter(module, () => this.#files);
  }

  /**
   * Drops the work before it. Tells whether this work came to an end before it was dropped in turn.
   * @param {string} code
   * @param {Puzzle} puzzle
   * @param {Listener} listener
   */
  async start(code, { json }, listener) {
    this.stop();
    this.#files = { "puzzle.json": utf8(json) };
    this.#interpreter.listener = listener;
    try {
      await this.#interpreter.run({ name: "work.pz", text: `load "puzzle.json"\n${code}` });
    } catch (error) {
      if (error instanceof Stopped) return false;
      listener.print?.("report", `The browser ended this search: ${error}\n`);
    }
    return true;
  }

  stop() {
    this.#interpreter.kill();
  }
}
