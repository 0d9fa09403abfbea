// Which files go together: those that a puzzle is read from, and those that a script names.

import { isScript } from "./folder.js";

/** @import { Interpreter } from "./interpreter.js" */

/**
 * The files that pz reads to load one, such as the moves beside a comma-separated maze.
 * @param {Interpreter} interpreter
 * @param {string} name
 */
async function companions(interpreter, name) {
  const quoted = await interpreter.ask("quote", { text: name });
  const { read } = await interpreter.run({ text: `boards(${quoted})` });
  return read.filter((other) => other !== name);
}

/**
 * Those of some files that are puzzles in their own right, and not part of another.
 * @param {Interpreter} interpreter
 * @param {string[]} names
 */
export async function mainFiles(interpreter, names) {
  const main = new Set(names);
  if (main.size > 1)
    for (const name of main) (await companions(interpreter, name)).forEach((it) => main.delete(it));
  return [...main];
}

/**
 * The files that a script's strings name, and those that they need in turn. The script is not run,
 * so a `{…}` in a string stands for any text, as a `*` does.
 * @param {Interpreter} interpreter
 * @param {string} script
 * @param {string[]} names All the files that there are.
 */
export async function filesNamedIn(interpreter, script, names) {
  const needed = new Set(namedIn(script, names));
  for (const name of needed) {
    const found = isScript(name) ? await interpreter.ask("decode", { name }) : undefined;
    const more = found ? namedIn("text" in found ? found.text : "", names) : undefined;
    for (const other of more ?? (await companions(interpreter, name))) needed.add(other);
  }
  return needed;
}

/**
 * @param {string} script
 * @param {string[]} names
 */
function namedIn(script, names) {
  const tokens = script.matchAll(/#.*|"""[^]*?"""|"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'/g);
  return [...tokens].flatMap(([, double, single]) => {
    const path = (double ?? single ?? "").replace(/^\.?\//, "");
    const parts = path.split(/(?<!\\)\{[^}]*\}|\*+\/?/).map((it) => it.replace(/\\(.)/g, "$1"));
    // A string with no fixed letter, such as "{n}", is seldom a file's name.
    if (!/[\p{L}\p{N}]/u.test(parts.join(""))) return [];
    const pattern = parts.map((part) => part.replace(/[^\w\s]/g, "\\$&")).join(".*");
    return names.filter((name) => new RegExp(`^${pattern}(\\.pz)?$`).test(name));
  });
}
