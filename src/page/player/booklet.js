// The levels as they are printed: a cover, the puzzles, and the answers at the back.

import { aboutLevel, count, html, picture } from "./dom.js";

/** @import { Card, Level } from "./protocol" */

/** The cover has room for so many titles. */
const MOST_LISTED = 45;

/**
 * @param {string} title
 * @param {(Level & Card)[]} levels
 */
export function booklet(title, levels) {
  const isListed = levels.length > 1 && levels.length <= MOST_LISTED;
  const answersAre = levels.length > 1 ? "the answers" : "its answer";
  const cover = html(
    "section",
    { class: "cover" },
    html("h1", {}, title),
    html("p", {}, `${count(levels.length, "puzzle")}, with ${answersAre} at the back`),
    drawing(levels[0].picture),
    html("ol", {}, ...(isListed ? levels.map((level) => html("li", {}, level.title)) : [])),
    html("small", {}, "Rows and columns count from the top left: r2c3 is row 2, column 3."),
  );
  const puzzles = levels.map((level, index) => {
    const words = html(
      "div",
      {},
      aboutLevel(level.about),
      html("p", { class: "par" }, level.par ?? ""),
    );
    return card(level, index, html("div", { class: "puzzle" }, drawing(level.picture), words));
  });
  const answers = levels.map((level, index) => {
    const figures = level.answer.map(([markup, caption]) =>
      html("figure", {}, markup ? drawing(markup) : "", html("figcaption", {}, caption)),
    );
    return card(level, index, html("div", { class: "figures" }, ...figures));
  });
  const back = html("section", { class: "answers" }, html("h1", {}, "Answers"), ...answers);
  return html("div", { class: "booklet" }, cover, ...puzzles, back);
}

/**
 * A picture that takes the room that is left for it.
 * @param {string} markup
 */
function drawing(markup) {
  const drawn = picture(markup);
  drawn.setAttribute("preserveAspectRatio", "xMidYMin");
  return html("div", { class: "drawing" }, drawn);
}

/**
 * @param {Level & Card} level
 * @param {number} index
 * @param {Node} content
 */
function card(level, index, content) {
  const heading = html("h2", {}, html("span", {}, String(index + 1)), level.title);
  return html("article", { class: level.isLarge ? "card large" : "card" }, heading, content);
}
