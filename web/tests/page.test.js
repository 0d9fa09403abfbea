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

const RACE = "1-xx\n2--g\nwhere\n  title Race\n  within 11\n";
const PIT = "o-1--\nxxxxg\nwhere\n  o is hole\n  mode alone\n";

const news = (page) => page.getByRole("status").textContent();
const says = (page, text) => page.getByRole("status").getByText(text).waitFor();
const score = (page) => page.locator(".pz-score span").textContent();
const marks = (page, cell) => page.locator(`[data-cell="${cell}"] .pz-mark`).allTextContents();
const tap = (page, name) => page.getByRole("button", { name, exact: true }).tap();
/** The values that the player has placed, in reading order. */
const placed = (page) => page.locator(".pz-board text[font-style=italic]").allTextContents();

async function press(page, keys) {
  await page.locator(".pz-controls button").first().waitFor();
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** Drags a finger through some points. */
async function drag(page, ...points) {
  const session = await page.context().newCDPSession(page);
  for (const [index, point] of [...points, null].entries()) {
    const type = point ? (index ? "touchMove" : "touchStart") : "touchEnd";
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: point ? [point] : [] });
  }
}

/** Where the middle of a cell is on the screen. */
async function middle(page, row, col) {
  await page.locator(".pz-controls button").first().waitFor();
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
  await page.locator(".thumbnail > svg").nth(2).waitFor();
  await page.keyboard.press("Enter");
  await press(page, "ArrowRight u ArrowUp ArrowDown");
  await page.reload();
  await press(page, "ArrowRight");
  await says(page, "Solved, 1 move over par.");
  await press(page, "R s d");
  await says(page, "Solved at par");
  await press(page, "Enter");
  await page.getByRole("heading", { name: "2. Together" }).waitFor();
  await press(page, "Escape");
  await page.reload();
  await page.getByRole("link", { name: /First.*solved at par/ }).waitFor();
});

test("a maze is won by touch, with a tap straight after a swipe", async (t) => {
  const page = await visit(t, `${PACK}#2`, PHONE);
  await drag(page, await middle(page, 2, 5), await middle(page, 3, 5));
  assert.match(await news(page), /^p2 can't move down/);
  await drag(page, await middle(page, 2, 2), await middle(page, 2, 3), await middle(page, 2, 5));
  await tap(page, "Undo");
  await tap(page, "Redo");
  assert.match(await score(page), /^moves 2/);
  const below = await middle(page, 4, 4);
  await page.touchscreen.tap(below.x, below.y);
  await says(page, "Solved");
});

test("a hint starts where the player stands, and the result is marked as helped", async (t) => {
  const page = await visit(t, `${PACK}#1`);
  await press(page, "ArrowDown ?");
  await says(page, "Slide p1 right: that wins.");
  await press(page, "ArrowRight Escape");
  await page.getByRole("link", { name: /First.*solved in 2 moves, par 2, helped/ }).waitFor();
});

test("a loss shows, and neither it nor a restart is final after a reload", async (t) => {
  const page = await visit(t, pageOf("pit", PIT));
  await press(page, "ArrowRight ArrowLeft");
  await page.reload();
  await page.locator('[data-mood="bad"]').waitFor();
  await press(page, "?");
  await says(page, "Undo 1 move");
  await press(page, "R");
  await page.reload();
  await press(page, "u u ArrowDown");
  await says(page, "Solved");
});

test("a race counts down, keeps to its turns, and has an opponent", async (t) => {
  const page = await visit(t, pageOf("race", RACE), PHONE);
  await drag(page, await middle(page, 2, 1), await middle(page, 2, 3));
  assert.match(await score(page), /^moves 0/);
  await page.keyboard.down("ArrowRight");
  await page.keyboard.down("ArrowRight");
  await page.keyboard.up("ArrowRight");
  await page.locator(".pz-about").getByText("10 moves are left").waitFor();
  await press(page, "ArrowRight");
  await says(page, "p2 wins.");
  await tap(page, "Restart");
  await tap(page, "Play the computer");
  await tap(page, "right");
  await says(page, "The computer wins.");
});

test("a maker's own tiles and clues play, with hints", async (t) => {
  const door = `1k-D-g
where
  - is stop
  k is ice called key
  D is barrier called door
  key looks 🔑
  on enter key by player: it becomes ground, gain key
  on bump door if have key: it becomes ground, spend key
`;
  const grid = pz("-e", "load blank_sudoku(4); clue 'product', 12, [r1c1, r1c2]; show");
  const page = await visit(t, `${pageOf("own", `${door}\n${grid}`)}#1`, PHONE);
  const key = page.locator(".pz-board").getByText("🔑").first();
  await key.waitFor();
  await page.screenshot({ path: picturePath("reactions.png") });
  await press(page, "ArrowRight");
  await key.waitFor({ state: "detached" });
  assert.match(await score(page), /key × 1/);
  await press(page, "?");
  await says(page, "Slide p1 right: the win is 4 moves away, this one included.");
  await press(page, "d d d d Enter");
  await page.getByRole("heading", { name: /^2\./ }).waitFor();
  await press(page, "Shift+Digit3 Shift+Digit4 *");
  assert.deepEqual(await marks(page, "r1c1"), ["34", "3", "4"]);
  await press(page, "1");
  await says(page, /refused: .*product/);
});

test("two tabs play one game", async (t) => {
  const first = await visit(t, `${PACK}#3`);
  const second = await first.context().newPage();
  await second.goto(`${PACK}#3`);
  await press(first, "ArrowRight 2");
  await second.getByText("moves 1").waitFor();
  await press(second, "ArrowRight ArrowDown 1");
  await first.getByText("moves 2").waitFor();
  await first.reload();
  await press(first, "Space");
  assert.deepEqual(await placed(first), ["2", "1"]);
});

test("a result is kept when the notes change places", async (t) => {
  const notes = ["  s is stop\n", "  o is hole\n"];
  const edition = (order) => pageOf("edition", `o1s-g\nwhere\n${order.join("")}`);
  const page = await visit(t, edition(notes));
  await press(page, "ArrowRight ArrowRight");
  edition(notes.reverse());
  await page.reload();
  await page.getByText("best 2").waitFor();
  // The session's own tests pin the same name, so it does not depend on the platform.
  const names = await page.evaluate(() => Object.keys(localStorage));
  assert.deepEqual(names, ["pz-progress-2:70f2431c735c4cb2440e1b234ed043cd"]);
});

test("progress from a page of release 0.2 carries over", async (t) => {
  const old = new URL("../../tests/fixtures/release-0.2/pack.html", import.meta.url);
  const address = pageOf("upgraded", readFileSync(old));
  const page = await visit(t, old.href, DESKTOP, address);
  await page.goto(`${old.href}#1`);
  await page.locator(".pz-board").press("ArrowRight");
  await page.goto(`${old.href}#2`);
  await page.getByText("cells left").waitFor();
  await press(page, "* Space");
  const before = await page.locator(".pz-mark").allTextContents();
  await page.goto(address);
  await page.getByRole("link", { name: /First steps.*solved at par/ }).waitFor();
  await page.getByRole("link", { name: /1234.*begun/ }).click();
  await page.locator(".pz-mark").first().waitFor();
  assert.equal((await page.locator(".pz-mark").allTextContents()).join(""), before.join(""));
});

test("progress from a page of release 0.3 carries over", async (t) => {
  const saved = (name) =>
    readFileSync(new URL(`../../tests/fixtures/release-0.3/${name}`, import.meta.url), "utf8");
  const page = await visit(t, pageOf("played", saved("played.txt")));
  // A page stores each record of the terminal's file under a key of its own.
  await page.evaluate(
    (records) => {
      for (const [name, record] of Object.entries(records))
        localStorage.setItem(`pz-progress-2:${name}`, JSON.stringify(record));
    },
    JSON.parse(saved("pz-progress.json")).puzzles,
  );
  await page.reload();
  await page.getByRole("link", { name: /First steps.*solved at par/ }).waitFor();
  await page.getByRole("link", { name: /Key.*helped/ }).waitFor();
  await page.getByRole("link", { name: /Small grid.*begun/ }).click();
  await page.locator(".pz-mark").first().waitFor();
  assert.equal((await page.locator(".pz-mark").allTextContents()).join(""), "34");
});

// The picture is the README's docs/page.png.
test("the README's maze plays, and its key opens the door", async (t) => {
  const readme = readFileSync(new URL("../../README.md", import.meta.url), "utf8");
  const maze = readme.match(/```text door\.txt\n([^`]*)/)[1];
  const page = await visit(t, pageOf("door", maze), { viewport: { width: 900, height: 540 } });
  await press(page, "?");
  await says(page, "up");
  await page.screenshot({ path: picturePath("page.png") });
  await press(page, "ArrowUp ArrowRight");
  await says(page, "door");
  await press(page, "ArrowDown ArrowRight");
  await says(page, "Solved");
});

test("a refused write is told, and the game goes on", async (t) => {
  const page = await visit(t, `${PACK}#1`);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await press(page, "ArrowDown ArrowRight");
  await page.getByRole("alert").getByText("refuses to store").waitFor();
  await says(page, "Solved at par");
});

test("a grid is filled backwards, with hints that fit the board and move no button", async (t) => {
  const address = pageOf("killer", pz("-e", "show generate_sudoku(size: 6, cages: true)"));
  const solution = [...pz("solve", "killer.txt").trim().split("\n").at(-1)];
  const page = await visit(t, address, PHONE);
  const hint = page.getByRole("button", { name: "Hint" });
  const place = await hint.boundingBox();
  for (const [index, value] of [...solution.entries()].reverse()) {
    const [row, col] = [Math.floor(index / 6) + 1, (index % 6) + 1];
    if (index % 12 === 11) {
      await hint.tap();
      await says(page, /^Look at|Solved/);
      await hint.tap();
      await hint.tap();
      const cursor = await page.locator("g:has(> .pz-selected)").getAttribute("data-cell");
      assert.ok(cursor <= `r${row}c${col}`, `${cursor} is filled already`);
      assert.deepEqual(await hint.boundingBox(), place);
    }
    const { x, y } = await middle(page, row, col);
    await page.touchscreen.tap(x, y);
    await tap(page, value);
  }
  await page.reload();
  await says(page, "Solved, helped by hints.");
});

test("on a desktop, a long hint is shown whole and moves no button", async (t) => {
  const page = await visit(t, `${PACK}#3`);
  const hint = page.getByRole("button", { name: "Hint" });
  const place = await hint.boundingBox();
  await page.locator(".pz-news span").evaluate((news) => news.append("A long reason. ".repeat(25)));
  assert.ok(await page.locator(".pz-news").evaluate((it) => it.scrollHeight <= it.clientHeight));
  assert.deepEqual(await hint.boundingBox(), place);
});

test("a grid takes the habits of SudokuPad", async (t) => {
  const page = await visit(t, pageOf("nine", pz("-e", "show blank_sudoku(9)")));
  const [from, to] = [await middle(page, 1, 1), await middle(page, 1, 3)];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 8 });
  await page.mouse.up();
  await press(page, "Shift+ArrowDown Shift+Digit8 Control+Digit1 Control+Digit2");
  assert.deepEqual(await marks(page, "r2c3"), ["12", "8"]);
  assert.equal(await page.locator(".pz-mark").count(), 8);
  await press(page, "ArrowDown 8 7 Control+z");
  assert.deepEqual(await marks(page, "r1c2"), ["12"]);
  await press(page, "Control+y");
  assert.deepEqual(await marks(page, "r1c2"), ["12", "8"]);
  await press(page, "ArrowRight 7");
  await says(page, "refused: its row");
});

test("a large grid takes values of two digits, and only when they are meant", async (t) => {
  const page = await visit(t, pageOf("twelve", pz("-e", "show blank_sudoku(12)")));
  await press(page, "1 2 ArrowRight a ArrowRight 1 Backspace 2 ArrowDown ArrowRight Space 1 3");
  assert.deepEqual(await placed(page), ["12", "10", "2"]);
  assert.deepEqual(await marks(page, "r2c4"), ["1 3"]);
});

test("a search runs off the page's thread, and a move abandons it", async (t) => {
  const page = await visit(t, `${PACK}#1`);
  // A worker that never answers stands in for a search that takes hours.
  await page.evaluate(() => {
    const { terminate } = Worker.prototype;
    window.ended = 0;
    Worker.prototype.postMessage = () => {};
    Worker.prototype.terminate = function () {
      window.ended += 1;
      terminate.call(this);
    };
  });
  await press(page, "?");
  await page.getByRole("button", { name: "Stop" }).click();
  await says(page, "Stopped thinking.");
  await press(page, "v ArrowDown");
  assert.equal(await page.evaluate(() => window.ended), 2);
});

test("a large maze can be panned, and seen whole", async (t) => {
  const page = await visit(t, pageOf("wide", pz("-e", "show blank_maze(60, 60)")), PHONE);
  const board = await page.locator(".pz-board").boundingBox();
  const isSeen = async (row, col) => {
    const { x, y } = await middle(page, row, col);
    return x > board.x && x < board.x + board.width && y > board.y && y < board.y + board.height;
  };
  assert.deepEqual([await isSeen(2, 2), await isSeen(59, 59)], [true, false]);
  await drag(page, ...[300, 250, 150, 50].map((x) => ({ x, y: board.y + x })));
  await page.waitForFunction(() => document.querySelector(".pz-board").scrollLeft > 100);
  assert.match(await score(page), /^moves 0/);
  await tap(page, "Whole board");
  assert.deepEqual([await isSeen(2, 2), await isSeen(59, 59)], [true, true]);
});

test("a title and a story stay text", async (t) => {
  const title = `</script><img src=x onerror=alert(1)><!-- &amp; "'`;
  const puzzle = `1<g\nwhere\n  title ${title}\n  story ${title}\n  < is stop\n`;
  for (const puzzles of [puzzle, `${puzzle}\n${MAZE}`]) {
    const page = await visit(t, `${pageOf("text", puzzles)}#1`);
    assert.equal(await page.locator(".pz-about .pz-story").textContent(), title);
    await page.pdf();
    assert.ok((await page.locator("main h1").textContent()).endsWith(title));
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(pz("-e", "print with boards('text.html')[1] { title }"), `${title}\n`);
  }
});

test("a pack of twenty stays under 1 MB", () => {
  for (const puzzle of ["generate_sudoku(cages: true)", "generate_maze(players: 2)"]) {
    const address = pageOf("twenty", pz("-e", `for n in 1..20 { show ${puzzle}; print }`));
    assert.ok(statSync(fileURLToPath(address)).size < 1_000_000, puzzle);
  }
});

test("every screen fits a phone and a desktop, in light and dark", async (t) => {
  const grids = pageOf(
    "grids",
    pz("-e", "show generate_sudoku(cages: true); print; show generate_sudoku()") +
      `where\n  story ${"It was a long story. ".repeat(40)}\n`,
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
        await page
          .locator(name === "list" ? ".thumbnail > svg" : ".pz-controls button")
          .first()
          .waitFor();
        if (address.startsWith(grids))
          await press(page, "Shift+Digit1 Shift+Digit2 Shift+Digit3 * ArrowDown 5 ArrowRight 5");
        for (const button of await page.locator(".pz-controls button").all()) {
          const { y, height } = await button.boundingBox();
          assert.ok(y + height <= options.viewport.height, `a button of ${name} is off the screen`);
        }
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
  const long = "$& and a title so long that it takes two whole lines of the page, and more";
  const campaign = readFileSync(new URL("../../src/campaign.txt", import.meta.url), "utf8");
  const page = await visit(t, pageOf("long", campaign.replace(/^ +title .*/gm, long)));
  await page.locator(".levels").waitFor();
  const titles = (await page.locator(".levels span").allTextContents()).map((it) =>
    it.replace(/^\d+ /, ""),
  );
  for (const format of ["A4", "Letter"]) {
    const path = picturePath(`booklet-${format}.pdf`);
    await page.pdf({ path, format });
    const sheets = execFileSync("pdftotext", ["-raw", path, "-"], {
      encoding: "utf8",
    }).split("\f");
    assert.match(sheets[0], new RegExp(`${titles.length} puzzles`));
    assert.ok(sheets[0].replace(/\s+/g, " ").includes(titles[0]));
    const front = sheets.slice(
      0,
      sheets.findIndex((sheet) => sheet.includes("Answers")),
    );
    assert.ok(front.length > 0 && front.length < titles.length * 0.7);
    // A puzzle's title comes first, and its last words last.
    const words = await page.locator(".booklet > .card .puzzle > div:last-child").allTextContents();
    const bare = (text) => text.replace(/\s/g, "");
    for (const [index, title] of titles.entries()) {
      const sheet = front.map(bare).findLast((text) => text.includes(bare(`${index + 1}${title}`)));
      assert.ok(sheet?.includes(bare(words[index])), `${title} on ${format}`);
    }
  }
});
