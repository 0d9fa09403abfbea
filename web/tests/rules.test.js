// The page's copy of the rules, held against pz on random boards and moves.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { folder, pageOf, pz, visit } from "./support.js";

/** Runs in the page: presses each move's keys, and tells what is on the screen after it. */
function playAndLook(moves) {
  const all = (selector) => [...document.querySelectorAll(selector)];
  return moves.map(([keys]) => {
    for (const key of keys) document.dispatchEvent(new KeyboardEvent("keydown", { key }));
    const news = document.querySelector("[role=status]").textContent;
    const facts = [
      ...all("[data-piece]").map(({ dataset }) => `${dataset.piece} ${dataset.cell}`),
      ...(document.querySelector(".pz-tally").textContent.match(/p\d to move/) ?? []),
      ...(news.match(/^(Won|Lost|Solved)/g) ?? []),
      ...all(".pz-clash")
        .slice(0, 1)
        .map(() => "clash"),
    ];
    return [keys, facts.sort()];
  });
}

/** The script writes its boards, and prints for each the keys of its moves and what pz made of them. */
async function replay(t, script, wanted) {
  const printed = pz(fileURLToPath(new URL(script, import.meta.url)));
  for (const fact of wanted) assert.ok(printed.split(fact).length > 10, `too few of ${fact}`);
  const page = await visit(t, pageOf("random", readFileSync(join(folder, "boards.txt"))));
  await page.locator(".levels").waitFor();
  for (const [index, moves] of JSON.parse(printed).entries()) {
    await page.evaluate((number) => (location.hash = number), index + 1);
    await page.getByRole("heading", { name: new RegExp(`^${index + 1}\\. `) }).waitFor();
    assert.deepEqual(await page.evaluate(playAndLook, moves), moves, `board ${index + 1}`);
  }
}

test("pieces slide as they do in pz", (t) =>
  replay(t, "random-mazes.pz", ["Won", "Lost", "crate", "gem"]));

test("values clash as they do in pz", (t) => replay(t, "random-grids.pz", ["clash", "Solved"]));
