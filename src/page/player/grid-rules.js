// The rules of a grid. A test holds them against pz's own, in `rules/sudoku/constraint.rs`.

/** @import { Constraint, GridLevel } from "./level" */

/**
 * The filled cells that break a rule, whatever the empty ones take.
 * @param {GridLevel} level
 * @param {number[]} values With 0 for an empty cell.
 */
export function clashes(level, values) {
  return new Set(level.constraints.flatMap((rule) => breakers(level, rule, values)));
}

/**
 * For each cell a bit for each value that would break no rule there. A filled cell has none.
 * @param {GridLevel} level
 * @param {number[]} values
 */
export function candidates(level, values) {
  return values.map((filled, cell) => {
    const rules = level.constraints.filter((rule) => rule.cells.includes(cell));
    const trial = [...values];
    let bits = 0;
    for (let value = 1; value <= level.rows && !filled; value += 1) {
      trial[cell] = value;
      if (!rules.some((rule) => breakers(level, rule, trial).includes(cell))) bits |= 1 << value;
    }
    return bits;
  });
}

/**
 * @param {GridLevel} level
 * @param {Constraint} rule
 * @param {number[]} values
 */
function breakers(level, rule, values) {
  const filled = rule.cells.filter((cell) => values[cell]);
  if (rule.kind !== "differ") return canHold(level, rule, values) ? [] : filled;
  return filled.filter((cell) =>
    filled.some((twin) => twin !== cell && values[twin] === values[cell]),
  );
}

/**
 * @param {GridLevel} level
 * @param {Constraint} rule
 * @param {number[]} values
 */
function canHold(level, rule, values) {
  const least = rule.cells.map((cell) => values[cell] || 1);
  const most = rule.cells.map((cell) => values[cell] || level.rows);
  if (rule.kind === "sum") {
    const bound = (/** @type {typeof Math.min} */ pick) =>
      rule.weights.reduce(
        (sum, weight, at) => sum + pick(weight * least[at], weight * most[at]),
        0,
      );
    return bound(Math.min) <= rule.total && rule.total <= bound(Math.max);
  }
  if (rule.kind === "table") {
    const { root, layers } = level.tables[rule.table];
    const ends = layers.reduce(
      (reached, edges, at) => {
        const value = values[rule.cells[at]];
        const open = edges.filter(
          ([from, , bits]) => reached.has(from) && (!value || (bits >> value) & 1),
        );
        return new Set(open.map(([, to]) => to));
      },
      new Set([root]),
    );
    return ends.size > 0;
  }
  return least[0] < most[1];
}
