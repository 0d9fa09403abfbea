// The session's game, in the player that saved pages have.

import { html } from "../../src/page/player/dom.js";
import { playLevel } from "../../src/page/player/player.js";
import { prose } from "./language.js";

/** @import { Level, Saved } from "../../src/page/player/level" */

const NO_GAME = "No game is loaded. Run a script, add a puzzle, or type `load sample_maze()`.";

export class Board {
  #element;
  /** @type {{ id: string, game: ReturnType<typeof playLevel> } | undefined} */
  #shown;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    this.show(null);
  }

  /** @param {Level | string | null} level A board, or why there is none. */
  show(level) {
    const earlier = this.#shown;
    this.#shown = undefined;
    if (level === null || typeof level === "string") {
      return this.#element.replaceChildren(prose(level ?? NO_GAME));
    }
    // The session has every move, but knows no pencil marks.
    /** @type {Saved} */
    const { marks } = earlier?.id === level.id ? earlier.game.saved() : {};
    const game = playLevel(level, { saved: { marks } });
    this.#shown = { id: level.id, game };
    this.#element.replaceChildren(html("h2", {}, level.title ?? ""), game.element);
  }

  /** The commands for what has been played here since the board was shown. */
  commands() {
    return this.#shown?.game.commands() ?? [];
  }

  focus() {
    this.#shown?.game.focus();
  }

  /** While the session works, the board is out of date. */
  set isLocked(/** @type {boolean} */ isLocked) {
    this.#element.inert = isLocked;
  }
}
