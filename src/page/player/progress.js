// What the browser keeps of each level. Each has an entry of its own, so two open pages lose nothing.

/** @import { Level, Saved } from "./level" */

/** For a browser that keeps nothing. @type {Map<string, Saved>} */
const unkept = new Map();

/** @param {Level} level */
const entryOf = (level) => `pz-progress-1:${level.id}`;

/**
 * @param {Level} level
 * @returns {Saved}
 */
export function recall(level) {
  try {
    const { best, moves, values, marks } = JSON.parse(localStorage.getItem(entryOf(level)) ?? "");
    const isNumbers = (/** @type {unknown} */ list) =>
      Array.isArray(list) && list.every(Number.isInteger);
    return {
      best: Number.isInteger(best) ? best : undefined,
      moves: Array.isArray(moves) && moves.every(isNumbers) ? moves : undefined,
      values: isNumbers(values) ? values : undefined,
      marks: isNumbers(marks) ? marks : undefined,
    };
  } catch {
    return unkept.get(level.id) ?? {};
  }
}

/**
 * @param {Level} level
 * @param {Saved} saved
 */
export function remember(level, saved) {
  const best = Math.min(saved.best ?? Infinity, recall(level).best ?? Infinity);
  const entry = { ...saved, best: best === Infinity ? undefined : best };
  try {
    localStorage.setItem(entryOf(level), JSON.stringify(entry));
  } catch {
    unkept.set(level.id, entry);
  }
}
