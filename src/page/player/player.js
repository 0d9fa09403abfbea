// One level, ready to play. Both a saved page and the playground show a board through this.

import { html, rulesOf } from "./dom.js";
import { GridGame } from "./grid-game.js";
import { MazeGame } from "./maze-game.js";

/** @import { Level, Saved } from "./level" */

/**
 * @param {Level} level
 * @param {{ saved?: Saved, onChange?: () => void }} options
 */
export function playLevel(level, { saved = {}, onChange = () => {} } = {}) {
  const news = html("p", { class: "pz-news", role: "status" });
  const frame = {
    say: (/** @type {string} */ text) => void (news.textContent = text),
    changed: onChange,
  };
  const game =
    level.game === "maze" ? new MazeGame(level, saved, frame) : new GridGame(level, saved, frame);
  game.board.classList.add("pz-picture");
  // Rules that speak of white and black dots would lie if the dark turned the picture over.
  game.board.classList.toggle("pz-shaded", /white|black/.test(level.rules.join()));
  const label = `The board, ${level.rows} by ${level.cols}`;
  const table = html(
    "div",
    { class: "pz-board", tabindex: 0, role: "application", "aria-label": label },
    game.board,
  );
  const keys = game.keys.map(([key, action]) => html("li", {}, html("kbd", {}, key), ` ${action}`));
  const element = html(
    "section",
    { class: `pz-level pz-${level.game}` },
    html("p", { class: "pz-story" }, level.story ?? ""),
    html(
      "div",
      { class: "pz-table" },
      table,
      html(
        "div",
        { class: "pz-side" },
        news,
        game.controls,
        rulesOf(level),
        html("ul", { class: "pz-keys" }, ...keys),
      ),
    ),
  );
  const focus = () => table.focus({ preventScroll: true });

  /** @param {KeyboardEvent} event */
  function press(event) {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    if (event.defaultPrevented || (isShortcut && !isUndo) || pressesButton) return;
    if (game.press(event.key.length === 1 ? event.key.toLowerCase() : event.key))
      event.preventDefault();
  }
  element.addEventListener("keydown", press);
  // After a click on a button the keys are for the board again. One pressed by key keeps the focus.
  game.controls.addEventListener("click", (event) => event.detail > 0 && focus());

  return {
    element,
    focus,
    press,
    isWon: () => game.isWon(),
    saved: () => game.saved(),
    commands: () => game.commands(),
  };
}
