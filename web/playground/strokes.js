// Turns a drag over a board into the cells, or the edges between cells, that it passes.

/** @import { Cell } from "../../src/page/player/protocol" */
/** @typedef {{ x: number, y: number }} Point In cells, from the corner of r1c1. */
/** @typedef {{ rows: number, cols: number }} Size */

/** A drag enters a cell this near its middle, so a diagonal line misses the cells beside it. */
const REACH = 0.45;
/** A drag takes an edge this near its middle, so it misses those that meet it at a corner. */
const EDGE_REACH = 0.3;

export const nameOf = (/** @type {Cell} */ { row, col }) => `r${row}c${col}`;

const cellAt = (/** @type {Point} */ { x, y }) => ({
  row: Math.floor(y) + 1,
  col: Math.floor(x) + 1,
});

const isOn = (/** @type {Size} */ { rows, cols }, /** @type {Cell} */ { row, col }) =>
  row >= 1 && col >= 1 && row <= rows && col <= cols;

/** @param {Cell[]} cells */
export function middleOf(...cells) {
  const mean = (/** @type {"row" | "col"} */ line) =>
    cells.reduce((sum, cell) => sum + cell[line], 0) / cells.length - 0.5;
  return { x: mean("col"), y: mean("row") };
}

const distance = (/** @type {Point} */ a, /** @type {Point} */ b) =>
  Math.hypot(a.x - b.x, a.y - b.y);

/**
 * A quick drag has few points, so more are put between them.
 * @param {Point[]} points
 */
function filledIn(points) {
  return points.flatMap((to, index) => {
    const from = points[index - 1] ?? to;
    const steps = Math.max(1, Math.ceil(distance(from, to) * 8));
    return Array.from({ length: steps }, (_, step) => ({
      x: from.x + ((to.x - from.x) * (step + 1)) / steps,
      y: from.y + ((to.y - from.y) * (step + 1)) / steps,
    }));
  });
}

/**
 * Each once, in order.
 * @param {Point[]} points
 * @param {Size} size
 */
export function cellsAlong(points, size) {
  const cells = filledIn(points)
    .filter((point, index) => index === 0 || distance(point, middleOf(cellAt(point))) < REACH)
    .map(cellAt)
    .filter((cell) => isOn(size, cell));
  return [...new Map(cells.map((cell) => [nameOf(cell), cell])).values()];
}

/**
 * Each is the two cells beside it, the upper or left one first. A tap takes the nearest.
 * @param {Point[]} points
 * @param {Size} size
 */
export function edgesAlong(points, size) {
  /** @type {(point: Point) => Cell[]} */
  const nearest = (point) => {
    const [{ row, col }, x, y] = [cellAt(point), Math.round(point.x), Math.round(point.y)];
    const isUpright = Math.abs(point.x - x) < Math.abs(point.y - y);
    return [0, 1].map((step) => (isUpright ? { row, col: x + step } : { row: y + step, col }));
  };
  const near = filledIn(points).filter((it) => distance(it, middleOf(...nearest(it))) < EDGE_REACH);
  const edges = (near.length > 0 ? near : points.slice(0, 1))
    .map(nearest)
    .filter((edge) => edge.every((cell) => isOn(size, cell)));
  return [...new Map(edges.map((edge) => [edge.map(nameOf).join(), edge])).values()];
}
