// Builds elements. Strings among the children become text, never markup.

/** @import { About } from "./protocol" */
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
  // A browser drops the click of a tap that comes soon after a swipe, but not its pointer events.
  let isTouched = false;
  element.addEventListener("pointerdown", (event) => (isTouched = event.pointerType === "touch"));
  element.addEventListener("pointerup", ({ clientX, clientY }) => {
    if (isTouched && document.elementFromPoint(clientX, clientY) === element) action();
  });
  element.addEventListener("click", (event) => (isTouched && event.detail > 0) || action());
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
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * A level's story, its rules, and what its tiles do.
 * @param {About} about
 */
export function aboutLevel({ story, rules, legend }) {
  const entries = legend.map(([icon, meaning]) => {
    const frame = { class: "pz-picture", viewBox: "0 0 60 60", "aria-hidden": "true" };
    return html("li", {}, svg("svg", frame, shapes(icon)), meaning);
  });
  return html(
    "div",
    { class: "pz-rules" },
    html("p", { class: "pz-story" }, story ?? ""),
    ...rules.map((sentence) => html("p", {}, sentence)),
    html("ul", { class: "pz-legend" }, ...entries),
  );
}
