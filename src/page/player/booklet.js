// The levels as they are printed: a cover, the puzzles, and the answers at the back.

import { count, html, picture, rulesOf } from "./dom.js";
import { wayInWords } from "./maze-game.js";

/** @import { Level } from "./level" */

/** A board with more cells a side than this gets the page's whole width. */
const WIDEST_BESIDE_ITS_RULES = 18;

/** @param {Level} level */
export function titleOf(level) {
  return level.title ?? `${level.rows}×${level.cols} ${level.kind}`;
}

/**
 * @param {string} title
 * @param {Level[]} levels
 */
export function booklet(title, levels) {
  const contents = levels.map((level) => html("li", {}, titleOf(level)));
  const cover = html(
    "section",
    { class: "cover" },
    html("h1", {}, title),
    html(
      "p",
      {},
      count(levels.length, "puzzle"),
      levels.length > 1 ? ", with the answers at the back" : ", with its answer at the back",
    ),
    picture(levels[0].print?.puzzle ?? levels[0].ground),
    html("ol", {}, ...(levels.length > 1 && levels.length <= 45 ? contents : [])),
    html(
      "p",
      { class: "note" },
      "Rows and columns count from the top left: r2c3 is row 2, column 3.",
    ),
  );
  const answers = html(
    "section",
    { class: "answers" },
    html("h1", {}, "Answers"),
    ...levels.map(answerCard),
  );
  return html("div", { class: "booklet" }, cover, ...levels.map(puzzleCard), answers);
}

/**
 * @param {Level} level
 * @param {number} index
 * @param {(Node | string)[]} parts
 */
function card(level, index, ...parts) {
  const isLarge =
    Math.max(level.rows, level.cols) > WIDEST_BESIDE_ITS_RULES ||
    (level.game === "grid" && level.rows > 12);
  const heading = html("h2", {}, html("span", {}, String(index + 1)), titleOf(level));
  return html("article", { class: isLarge ? "card large" : "card" }, heading, ...parts);
}

/**
 * @param {Level} level
 * @param {number} index
 */
function puzzleCard(level, index) {
  const par = level.game === "maze" && level.way ? `Par: ${count(level.way.length, "move")}.` : "";
  const words = html(
    "div",
    {},
    html("p", { class: "pz-story" }, level.story ?? ""),
    rulesOf(level, true),
    html("p", { class: "par" }, par),
  );
  return card(
    level,
    index,
    html("div", { class: "puzzle" }, picture(level.print?.puzzle ?? level.ground), words),
  );
}

/**
 * @param {Level} level
 * @param {number} index
 */
function answerCard(level, index) {
  const answer = level.print?.answer;
  if (!answer) return card(level, index, html("p", {}, level.unanswered ?? ""));
  const words =
    level.game === "maze"
      ? wayInWords(level, level.way ?? [])
      : level.isUnique
        ? ""
        : "One of several solutions.";
  return card(level, index, picture(answer), html("p", {}, words));
}
