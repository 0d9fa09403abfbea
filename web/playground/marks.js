// What is drawn over a board that is being edited: the stroke, and what the solvers have found.

import { svg } from "../../src/page/player/dom.js";
import { middleOf } from "./strokes.js";

/** @import { Cell } from "../../src/page/player/protocol" */

/** Of a cell, in the units of the marks. */
export const SIDE = 60;

/** @param {Cell[]} cells */
function centre(...cells) {
  const { x, y } = middleOf(...cells);
  return { x: x * SIDE, y: y * SIDE };
}

/**
 * Over a cell, or smaller, between two.
 * @param {string} kind
 * @param {Cell[]} cells
 */
export function square(kind, cells) {
  const [{ x, y }, side] = [centre(...cells), (SIDE - 6) / cells.length];
  return svg("rect", { class: kind, x: x - side / 2, y: y - side / 2, width: side, height: side });
}

/** @param {{ cell: Cell, values: string[] }} possible */
export function smallValues({ cell, values }) {
  const { x, y } = centre(cell);
  const perLine = Math.max(3, Math.ceil(Math.sqrt(values.length)));
  const lines = Math.ceil(values.length / perLine);
  const size = values.length === 1 ? 22 : perLine > 3 ? 30 / perLine : 13;
  return Array.from({ length: lines }, (_, line) => {
    const place = { x, y: y + (line - lines / 2 + 0.86) * size };
    const words = values.slice(line * perLine, (line + 1) * perLine).join(" ");
    return svg("text", { class: "pz-mark", ...place, "font-size": size }, words);
  });
}

/**
 * A move's line, with its number near its start.
 * @param {{ cells: Cell[] }} move
 * @param {number} index
 */
export function track({ cells }, index) {
  const points = cells.map((cell) => centre(cell)).map(({ x, y }) => `${x},${y}`);
  const { x, y } = centre(...cells.slice(0, 2));
  return [
    svg("polyline", { class: "track", points: points.join(" ") }),
    svg("text", { class: "step", x, y: y + 8 }, String(index + 1)),
  ];
}
