// A saved page, played as people play it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { DESKTOP, PHONE, pageOf, picturePath, pz, visit } from "./support.js";

const MAZE = "xxxxxx\nx1--xx\nx-x--x\nx--g-x\nxxxxxx\nwhere\n  title First\n  story A short way.\n";
const TEAM = "xxxxxx\nx1--2x\nxxgxxx\nxxxxxx\nwhere\n  title Together\n  mode team\n  win p1\n";
const GRID = pz("-e", "show sample_sudoku()");
const PACK = pageOf("pack", [MAZE, TEAM.replace("1--2x\nxxgx", "1--2x\nxxxg"), GRID].join("\n"));
const CAMPAIGN = pageOf(
  "campaign",
  readFileSync(new URL("../../src/campaign.txt", import.meta.url)),
);

const news = (page) => page.getByRole("status").textContent();
const cell = (page, index) => page.locator(`[data-cell="${index}"]`);

async function press(page, keys) {
  await page.locator(".pz-board").waitFor();
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** Where the middle of a cell is on the screen. */
function middle(page, row, col) {
  return page.locator(".pz-board > svg").evaluate(
    (board, at) => {
      const { x, y } = new DOMPoint(...at).matrixTransform(board.getScreenCTM());
      return { x, y };
    },
    [col * 60 - 30, row * 60 - 30],
  );
}

test("a maze is won by keys alone, and a reload finds the progress", async (t) => {
  const page = await visit(t, PACK);
  await page.getByText("0 of 3 puzzles solved").waitFor();
  await page.keyboard.press("Enter");
  await press(page, "ArrowRight u ArrowUp ArrowDown");
  await page.reload();
  await page.getByText("2 moves · par 2").waitFor();
  await press(page, "ArrowRight");
  assert.equal(await news(page), "Won in 3 moves. It can be done in 2.");
  await press(page, "r s d");
  assert.equal(await news(page), "Won in 2 moves: that is par!");
  await press(page, "Enter");
  await page.getByRole("heading", { name: "2. Together" }).waitFor();
  await press(page, "Escape");
  await page.reload();
  await page.getByRole("link", { name: /First.*solved at par/ }).waitFor();
});

test("a maze is won by touch", async (t) => {
  const page = await visit(t, `${PACK}#2`, PHONE);
  const touch = await page.context().newCDPSession(page);
  const swipe = async (from, to) => {
    for (const [type, touchPoints] of [
      ["touchStart", [from]],
      ["touchMove", [to]],
      ["touchEnd", []],
    ]) {
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  };
  await swipe(await middle(page, 2, 5), await middle(page, 3, 5));
  assert.equal(await news(page), "p2 is blocked.");
  await swipe(await middle(page, 2, 2), await middle(page, 2, 4));
  const below = await middle(page, 4, 4);
  await page.touchscreen.tap(below.x, below.y);
  assert.match(await news(page), /^Won in 3 moves/);
});

test("the shortest way is shown on request, and earns nothing", async (t) => {
  const page = await visit(t, `${PACK}#1`);
  await page.getByRole("button", { name: "Shortest way" }).click();
  assert.match(await news(page), /^The shortest way: (down, right|right, down)\.$/);
  await page.getByText("2 moves").waitFor();
  await press(page, "Escape");
  await page.getByText("0 of 3 puzzles solved").waitFor();
});

test("a sudoku is filled with pencil marks, a check and the next step", async (t) => {
  const page = await visit(t, `${PACK}#3`);
  await press(page, "Space 1 2 3 3");
  await page.reload();
  await press(page, "ArrowRight 4");
  assert.deepEqual(await cell(page, 1).locator(".pz-mark").allTextContents(), ["1", "2"]);
  assert.equal(await cell(page, 0).locator(".pz-clash").count(), 1);
  await press(page, "!");
  assert.equal(await news(page), "1 value can't be right: r1c3.");
  await press(page, "Backspace *");
  assert.deepEqual(await cell(page, 3).locator(".pz-mark").allTextContents(), ["2", "3"]);

  const hints = new Set();
  while (await page.getByText("10 cells left").count()) {
    hints.add(await news(page));
    await press(page, "?");
  }
  assert.equal(hints.size, 4);
  const solution = pz("solve", "pack.txt").trim().split("\n").at(-1);
  for (const [index, value] of [...solution].entries()) {
    const { x, y } = await middle(page, Math.floor(index / 4) + 1, (index % 4) + 1);
    await page.mouse.click(x, y);
    await page.getByRole("button", { name: value, exact: true }).click();
  }
  await page.reload();
  assert.equal(await news(page), "Solved!");
});

test("a large grid takes values of two digits", async (t) => {
  const page = await visit(t, pageOf("twelve", pz("-e", "show blank_sudoku(12)")));
  await press(page, "1 2 ArrowRight 1 0 ArrowRight 1 3");
  assert.deepEqual(await page.locator(".pz-value").allTextContents(), ["12", "10", "3"]);
});

test("a title and a story stay text", async (t) => {
  const title = `</script><img src=x onerror=alert(1)><!-- &amp; "'`;
  const puzzle = `1<g\nwhere\n  title ${title}\n  story ${title}\n  < is stop\n`;
  for (const puzzles of [puzzle, `${puzzle}\n${MAZE}`]) {
    const page = await visit(t, `${pageOf("text", puzzles)}#1`);
    assert.equal(await page.locator(".pz-story").textContent(), title);
    await page.pdf();
    assert.ok((await page.locator("main h1").textContent()).endsWith(title));
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(pz("-e", "print with boards('text.html')[1] { title }"), `${title}\n`);
  }
});

test("a pack of twenty stays under 150 KB", () => {
  for (const puzzle of [
    "generate_sudoku()",
    "generate_sudoku(cages: true)",
    "generate_maze(players: 2)",
  ]) {
    const address = pageOf("twenty", pz("-e", `for n in 1..20 { show ${puzzle}; print }`));
    assert.ok(statSync(fileURLToPath(address)).size < 150_000, puzzle);
  }
});

test("every screen fits a phone and a desktop, in light and dark", async (t) => {
  const grids = pageOf(
    "grids",
    pz("-e", "show generate_sudoku(cages: true); print; show generate_sudoku()"),
  );
  const screens = {
    list: CAMPAIGN,
    maze: `${CAMPAIGN}#14`,
    killer: `${grids}#1`,
    signs: `${grids}#2`,
  };
  for (const [device, options] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    for (const colorScheme of ["light", "dark"]) {
      const page = await visit(t, CAMPAIGN, { ...options, colorScheme });
      await page.context().unrouteAll();
      for (const [name, address] of Object.entries(screens)) {
        await page.goto(address);
        await page.locator(name === "list" ? ".levels" : ".pz-board").waitFor();
        if (address.startsWith(grids)) await press(page, "* 5 ArrowDown 5 ArrowRight");
        assert.ok(
          (await page.evaluate(() => document.documentElement.scrollWidth)) <=
            options.viewport.width,
        );
        await page.screenshot({ path: picturePath(`${name}-${device}-${colorScheme}.png`) });
      }
    }
  }
});

test("the booklet has a cover, uncut puzzles and the answers at the back", async (t) => {
  const page = await visit(t, CAMPAIGN);
  await page.locator(".levels").waitFor();
  const titles = await page.locator(".levels span").allTextContents();
  for (const format of ["A4", "Letter"]) {
    const path = picturePath(`booklet-${format}.pdf`);
    await page.pdf({ path, format });
    const [cover, ...sheets] = execFileSync("pdftotext", ["-raw", path, "-"], {
      encoding: "utf8",
    }).split("\f");
    assert.match(cover, new RegExp(`${titles.length} puzzles`));
    const front = sheets.slice(
      0,
      sheets.findIndex((sheet) => sheet.includes("Answers")),
    );
    assert.ok(front.length > 0 && front.length < titles.length * 0.7);
    // A puzzle's title comes first, and its last words last.
    const words = await page.locator(".booklet > .card .puzzle > div").allTextContents();
    const bare = (text) => text.replace(/\s/g, "");
    for (const [index, title] of titles.entries()) {
      const sheet = front.map(bare).find((text) => text.includes(bare(`${index + 1}${title}`)));
      assert.ok(sheet?.includes(bare(words[index])), `${title} on ${format}`);
    }
  }
});
