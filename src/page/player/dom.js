// Builds elements. Strings among the children become text, never markup.

/** @import { Level } from "./level" */
/** @typedef {Record<string, string | number>} Attributes */

const SVG = "http://www.w3.org/2000/svg";

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS(SVG, tag), attributes, children);
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * A group of shapes that pz drew.
 * @param {string} markup
 */
export function shapes(markup) {
  const group = svg("g");
  group.innerHTML = markup;
  return group;
}

/**
 * A picture that pz drew, sized by the styles and not by itself.
 * @param {string} markup
 */
export function picture(markup) {
  const drawn = /** @type {SVGSVGElement} */ (shapes(markup).firstElementChild);
  for (const name of ["width", "height"]) drawn.removeAttribute(name);
  drawn.querySelector("title")?.remove();
  return drawn;
}

/**
 * A cell's top left corner in a level's picture.
 * @param {Level} level
 * @param {number} cell
 */
export function corner(level, cell) {
  return { x: (cell % level.cols) * level.cell, y: Math.floor(cell / level.cols) * level.cell };
}

/**
 * The row and column under the pointer, from 0, which may lie off the board.
 * @param {Level} level
 * @param {SVGSVGElement} board
 * @param {MouseEvent} event
 */
export function pointedAt(level, board, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    board.getScreenCTM()?.inverse(),
  );
  return { row: Math.floor(y / level.cell), col: Math.floor(x / level.cell) };
}

/**
 * @param {Level} level
 * @param {number} cell
 */
export function cellName(level, cell) {
  return `r${Math.floor(cell / level.cols) + 1}c${(cell % level.cols) + 1}`;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * The key to a level's tiles, and its rules.
 * @param {Level} level
 */
export function rulesOf(level, isForPaper = false) {
  const key = (level.game === "maze" ? level.key : []).map(([meaning, coloured, grey]) => {
    const markup = isForPaper ? grey : coloured;
    const frame = { viewBox: `0 0 ${level.cell} ${level.cell}`, "aria-hidden": "true" };
    return html("li", {}, svg("svg", { class: "pz-picture", ...frame }, shapes(markup)), meaning);
  });
  const sentences = level.rules.map((sentence) => html("p", {}, sentence));
  return html("div", { class: "pz-rules" }, ...sentences, html("ul", { class: "pz-key" }, ...key));
}
