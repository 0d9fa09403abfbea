// An answer to the JavaScript homework's second part.
//   node slides.js NAME.maze.scm
const { readFileSync } = require("node:fs");

/** @type {(path: string) => string[][]} */
const table = (path) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
/** @type {Record<string, number[]>} */
const STEPS = { u: [-1, 0], d: [1, 0], l: [0, -1], r: [0, 1] };

const maze = table(process.argv[2]);
const [moves] = table(process.argv[2].replace(/maze\.scm$/, "moves.scm"));
let row = maze.findIndex((cells) => cells.includes("1"));
let col = maze[row].indexOf("1");
maze[row][col] = "-";
for (const [down, right] of moves.map((move) => STEPS[move])) {
  while (maze[row][col] !== "g" && maze[row + down][col + right] !== "x") {
    row += down;
    col += right;
  }
}
maze[row][col] = "1";
for (const cells of maze) console.log(cells.join(""));
