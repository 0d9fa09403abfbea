// The session's own game, in the player that saved pages have.

import { Player } from "../../src/page/player/player.js";
import { Interpreter, Stopped } from "./interpreter.js";
import { prose } from "./language.js";

/** @import { Input } from "../../src/page/player/protocol" */
/** @import { Ask } from "./protocol" */

const NO_GAME = "No game is loaded. Run a script, add a puzzle, or type `load sample_maze()`.";

export class Board {
  #element;
  #player;
  /** @type {Interpreter | undefined} The one that is searching. */
  #busy;
  /** @type {Interpreter | undefined} */
  #idle;

  /**
   * @param {HTMLElement} element
   * @param {WebAssembly.Module} module
   * @param {Ask} ask
   */
  constructor(element, module, ask) {
    this.#element = element;
    const send = async (/** @type {Input} */ input) => {
      const frame = await ask("play", { input }).catch((error) => {
        if (error instanceof Stopped) return "The board is drawn after the next input.";
        throw error;
      });
      if (frame === null || typeof frame === "string") return (this.tell(frame), null);
      if (!this.#player.element.isConnected) element.replaceChildren(this.#player.element);
      return frame;
    };
    const search = async (/** @type {string} */ query) => {
      const interpreter = (this.#busy = this.#idle ?? new Interpreter(module));
      this.#idle = undefined;
      const found = await interpreter.ask("solve", { query }).catch((error) => {
        if (error instanceof Stopped) return new Promise(() => {});
        throw error;
      });
      [this.#idle, this.#busy] = [interpreter, undefined];
      return found;
    };
    this.#player = new Player({ send, searcher: { search, stop: () => this.#busy?.stop() } });
    this.tell(null);
  }

  /** @param {string | null} reason Why there is no board. */
  tell(reason) {
    this.#player.close();
    this.#element.replaceChildren(prose(reason ?? NO_GAME));
  }

  refresh() {
    return this.#player.refresh();
  }

  focus() {
    this.#player.focus();
  }

  /** While the session works, the board is out of date. */
  set isLocked(/** @type {boolean} */ isLocked) {
    this.#element.inert = isLocked;
  }
}
