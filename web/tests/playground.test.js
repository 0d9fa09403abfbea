// The playground, as web/build.sh has built it into the folder that `PLAYGROUND` names.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { gzippedSize, serve } from "./site.js";
import { DESKTOP, PHONE, folder, picturePath, visit } from "./support.js";

const built = process.env.PLAYGROUND;
const { address, close } = await serve(built);
after(close);

const editor = (page) => page.getByRole("textbox", { name: "Script" });
const button = (page, name) => page.getByRole("button", { name });
const idle = (page) => page.locator("body[data-state=idle]").waitFor();
const logged = (page, text) => page.locator("#log", { hasText: text }).waitFor();
const shown = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();
const verdict = (page, text) => shown(page, ".verdict", text);
const tool = (page, name) => page.locator(".palette").getByRole("button", { name, exact: true });
const picture = (page, name) => page.screenshot({ path: picturePath(`playground-${name}.png`) });

async function open(t, where = address, options = DESKTOP) {
  const page = await visit(t, where, options);
  await ready(page);
  return page;
}

/** The first board is drawn, or the reason why there is none. */
async function ready(page) {
  await page.locator(".stage > *").waitFor();
  await page.locator("#stop:disabled").waitFor();
}

async function pick(page, files) {
  const entry = ([name, it]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(it) });
  await page.setInputFiles("#picked", Object.entries(files).map(entry));
}

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

async function openScript(page, label) {
  await page.focus("#menu");
  await page.selectOption("#menu", { label });
}

/** Drags through places given as [row, column]. A half is the edge between two cells. */
async function stroke(page, ...places) {
  const points = await page.locator(".pz-board > svg").evaluate((board, places) => {
    const point = ([row, col]) => new DOMPoint((col - 0.5) * 60, (row - 0.5) * 60);
    return places.map((place) => point(place).matrixTransform(board.getScreenCTM()).toJSON());
  }, places);
  await page.mouse.move(points[0].x, points[0].y);
  await page.mouse.down();
  for (const { x, y } of points.slice(1)) await page.mouse.move(x, y);
  await page.mouse.up();
}

async function write(page, script) {
  await editor(page).press("Control+a");
  await page.keyboard.insertText(script);
}

async function run(page, script) {
  await write(page, script);
  await page.keyboard.press("Control+Enter");
}

async function enter(page, input, answer) {
  await page.getByRole("textbox", { name: "Prompt" }).focus();
  await page.keyboard.type(`${input}\n`);
  if (answer) await logged(page, answer).then(() => idle(page));
}

test("the download is under 1.6 MB gzipped", () => {
  assert.ok(gzippedSize(built) < 1_600_000, `${gzippedSize(built)} bytes`);
});

test("the licences name crates and packages", () => {
  const licences = readFileSync(join(built, "licences.txt"), "utf8");
  for (const name of [/^chumsky .*Rust crate/m, /^@codemirror\/view/m])
    assert.match(licences, name);
  assert.doesNotMatch(licences, /^rustyline/m);
});

test("it opens on a maze that help's advice works on", async (t) => {
  const page = await open(t);
  await shown(page, ".pz-score", "moves 1, par");
  await enter(page, "slide p1 down", "r6c5");
  await shown(page, ".pz-score", "moves 2");
  await picture(page, "first");
});

test("each example in the menu runs", async (t) => {
  const page = await open(t);
  const names = await page.locator("#menu optgroup[label=Examples] option").allTextContents();
  assert.deepEqual(names.slice(0, 2), ["welcome", "tour"]);
  for (const name of names) {
    await openScript(page, name);
    await button(page, /^▶ Run/).click();
    await page.locator("#stop:disabled").waitFor({ timeout: 300_000 });
    await logged(page, /Finished\.|Ended with/);
    assert.match(await page.locator("#log").textContent(), /Finished\./, name);
  }
});

test("a figure that is pasted at the prompt is loaded", async (t) => {
  const page = await open(t);
  await enter(page, "(“rd”, [ “xxxxxx”, “x1—x”, “x –xgx”, “xxxxxx” ] )", "a 4x6 maze");
  await enter(page, "apply moves", "and won");
});

test("the script, the prompt and the board share one game", async (t) => {
  const page = await open(t);
  await run(page, 'load maze("1--x\\nxx--\\nxxxg")\nlet answer = 6 * 7\nslide right');
  await logged(page, "Finished.").then(() => idle(page));
  await enter(page, "if true {\nprint answer + 1, letters(history)\n}", "43 r");
  await enter(page, "play");
  await page.locator(".pz-board:focus").waitFor();
  for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await enter(page, "slide down", "r3c4");
  await enter(page, "[letters(history), winner]", '["rdrd", p1]');
  await shown(page, ".pz-score", "moves 4");
  await button(page, "Undo").click();
  await enter(page, 'undo; print "left:", letters(history)', "left: rd\n");
});

test("pencil marks and values outlast the prompt's inputs", async (t) => {
  const page = await open(t);
  await enter(page, "load blank_sudoku(4)", "a 4x4 sudoku");
  await stroke(page, [1, 1]);
  await page.keyboard.press("Shift+Digit2");
  await stroke(page, [2, 2]);
  await page.keyboard.press("3");
  await enter(page, "place 4 at r4c4; [content(r2c2), len(history)]", "[3, 2]");
  await shown(page, "[data-cell=r1c1] .pz-mark", "2");
});

test("a script waits in `play`, with `until:` and `against:`", async (t) => {
  const page = await open(t);
  await run(
    page,
    `load maze("1--x\\nxx--\\nxxxg")
    play until: fn() { position(p1) == r2c4 }
    print "first:", letters(history)
    load sample_maze()
    play against: p2
    print "second:", len(history)`,
  );
  await page.locator(".pz-board:focus").waitFor();
  await page.keyboard.press("ArrowRight");
  await enter(page, "slide down");
  await shown(page, ".pz-score", "moves 2");
  await page.locator(".pz-board").press("ArrowRight");
  await logged(page, "first: rdr");
  await shown(page, ".pz-about", "The computer moves p2");
  await page.locator(".pz-board").press("ArrowRight");
  await shown(page, ".pz-score", "moves 2");
  await picture(page, "waiting");
  await button(page, "Continue").click();
  await logged(page, "second: 2");
  await run(page, 'load sample_maze(); play; print "too far"');
  await button(page, "Continue").waitFor();
  await page.click("#stop");
  await logged(page, "Stopped.");
  assert.doesNotMatch(await page.locator("#log").textContent(), /^too far/m);
});

test("a maze is drawn by hand, in commands", async (t) => {
  const page = await open(t);
  await page.getByLabel("New board").selectOption("blank_maze(7, 9)");
  await verdict(page, "Par 2, in 2 ways.");
  await stroke(page, [2, 5], [4, 5]);
  await logged(page, 'edit [r2c5, r3c5, r4c5] "x"');
  await verdict(page, "Par 2, in 1 way.");
  await tool(page, "wall").click();
  await stroke(page, [6, 3.5]);
  await logged(page, "wall r6c3 r6c4");
  await verdict(page, /Par [3-9]/);
  await button(page, "Show the path").click();
  await page.locator(".track").first().waitFor({ state: "attached" });
  await picture(page, "drawing-maze");
  await enter(page, "undo", "took back");
  await verdict(page, "Par 2, in 1 way. p1 down, p1 right");
  await tool(page, "barrier").click();
  await stroke(page, [2, 2]);
  await verdict(page, "Not done: this would cover p1");

  await enter(page, 'note "k is ice called key"');
  await tool(page, "key").click();
  await stroke(page, [3, 3]);
  await logged(page, 'edit r3c3 "key"').then(() => idle(page));
  await button(page, "To script").click();
  await shown(page, "#script", "k is ice called key");
  await page.keyboard.press("Control+Enter");
  await logged(page, "Finished.").then(() => idle(page));
  await enter(page, "[tile(r3c3), tile(r4c5)]", '["key", "barrier"]');
  const saved = await downloaded(page, "Download as a page");
  const engine = readFileSync(join(built, "page-engine.bin"), "base64");
  assert.ok(saved.includes(engine));
});

test("a grid is drawn by hand, with its possible values and its clashes", async (t) => {
  const page = await open(t);
  await page.getByLabel("New board").selectOption("blank_sudoku(4)");
  await verdict(page, "288 solutions.");
  await tool(page, "clue").click();
  await stroke(page, [1, 1], [1, 2]);
  await page.keyboard.type("3\n");
  await logged(page, 'clue "cage", 3, [r1c1, r1c2]');
  await verdict(page, "48 solutions.");
  assert.equal(await page.locator(".drawing .pz-mark").first().textContent(), "1 2");
  await page.getByLabel("Kind of clue").selectOption("thermo");
  await stroke(page, [4, 1], [3, 2], [3, 3]);
  await logged(page, 'clue "thermo", [r4c1, r3c2, r3c3]').then(() => idle(page));
  await verdict(page, /^\d+ solutions\.$/);
  await picture(page, "drawing-grid");
  await tool(page, "sign").click();
  await stroke(page, [1, 1.5]);
  await logged(page, "sign r1c1 < r1c2");
  await tool(page, "2").click();
  await stroke(page, [1, 1]);
  await verdict(page, /No solution\. These clash: cage 3 r1c1 r1c2; .*given 2 r1c1/);
  await button(page, /× .*cage/).click();
  await verdict(page, /^\d+ solutions?\.$/);
});

test("the editor has colours, errors in place and completion", async (t) => {
  const page = await open(t);
  await write(page, 'print "😀", oops\nslide');
  assert.equal(await page.locator("#script .cm-lintRange-error").first().textContent(), "oops");
  assert.equal(
    await page
      .locator("#script .string")
      .allTextContents()
      .then((it) => it.join("")),
    '"😀"',
  );
  await write(page, "");
  await page.keyboard.type('generate_sudoku(difficulty: "me');
  await page.getByRole("option", { name: "medium" }).waitFor();
  await page
    .locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) li:only-child")
    .waitFor();
  await page.keyboard.press("Tab");
  assert.equal(await editor(page).textContent(), 'generate_sudoku(difficulty: "medium"');
  await page.keyboard.press("Tab");
  assert.equal(
    await page.evaluate(() => document.activeElement.closest("#script .cm-content")),
    null,
  );
});

test("Stop ends a loop, and keeps the text, the variables and the game", async (t) => {
  const page = await open(t);
  await run(page, "let kept = 11; load sample_maze()");
  await logged(page, "Finished.");
  await enter(page, 'while true { print "again" }');
  await logged(page, "again\nagain");
  await page.click("#stop");
  await logged(page, "Stopped.");
  await enter(page, "[kept * 2, position(p1)]", "[22, r2c2]");
  assert.equal(await editor(page).textContent(), "let kept = 11; load sample_maze()");
});

test("Stop keeps a run's files and output, and the session from before it", async (t) => {
  const page = await open(t);
  await enter(page, "let kept = 11; kept", "11");
  await run(page, 'write("a.txt", "safe"); for n in 1..2000 { print "line", n }; while true {}');
  await logged(page, "line 2000");
  await logged(page, "Saved a.txt.");
  await page.click("#stop");
  await logged(page, "Stopped.");
  await enter(page, '[kept, read("a.txt"), position(p1)]', '[11, "safe", r2c5]');
});

test("after a forced stop, earlier work is run again only on request", async (t) => {
  const page = await open(t);
  await enter(page, "let kept = 11; slide down", "r6c5");
  await enter(page, 'print "looping" + "!"; while true {}');
  await logged(page, "looping!");
  await page.locator("#stop").evaluate((stop) => (stop.click(), stop.click()));
  await logged(page, "Stopped by force.");
  await enter(page, "[kept]", "unknown-name");
  await button(page, "Get them back").click();
  await enter(page, "[kept, position(p1)]", "[11, r6c5]");
});

test("a script that recurses or eats memory ends in pz's own error", async (t) => {
  const page = await open(t);
  for (const [script, code] of [
    ["fn f(n) { f(n + 1) + 1 }\nf(1)", "limit"],
    ['let all = []\nwhile true { all += ["x" * 1_000_000] }', "out-of-memory"],
    ["fn f(n) { sorted([1], by: f) }\nf(1)", "limit"],
    [
      'let n = 0\nwhile true { n += 1; write("{n}", "x" * 1_000_000); if n == 3 { fail("enough") } }',
      "failed",
    ],
    [`${"if true { ".repeat(199)}print(1 / 0)${" }".repeat(199)}`, "(limit|division-by-zero)"],
    ["let deep = []\nwhile true { deep = [deep]; print len(str(deep)) }", "limit"],
  ]) {
    await run(page, script);
    await logged(page, /Error|The browser ended/).then(() => idle(page));
    assert.match(await page.locator("#log").textContent(), new RegExp(`\\[${code}\\]`), script);
    await run(page, "print 1");
    await logged(page, "Finished.");
  }
});

test("a link brings its script and files, runs nothing, and displaces no work", async (t) => {
  const script = 'import "lib.pz"\nload "maze.txt"; print hello(), rows; save "maze.txt"';
  const author = await open(t);
  await pick(author, {
    "maze.txt": "1-g\n---",
    "private.txt": "1g",
    "lib.pz": 'fn hello() { "é <img src=x onerror=alert(1)>" }',
  });
  await shown(author, "#script", "hello");
  await openScript(author, "A new script");
  await write(author, script);
  await button(author, "Share").click();
  await author.locator("#sharing[open]").waitFor();
  const link = await author.inputValue("#link");

  const friend = await open(t);
  await pick(friend, { "maze.txt": "1--g" });
  await logged(friend, "a 1x4 maze");
  await write(friend, "# my own work");
  await friend.goto("about:blank");
  await friend.goto(link);
  await ready(friend);
  assert.equal(await friend.locator("#log").textContent(), "");
  const files = await friend.locator("#files .file").allTextContents();
  assert.deepEqual(files, ["↓ lib.pz", "↓ maze.txt", "↓ script.pz"]);
  await button(friend, /^▶ Run/).click();
  await logged(friend, "é <img src=x onerror=alert(1)> 2");
  await logged(friend, "Finished.");
  await openScript(friend, "welcome-2.pz: my own work");
  await shown(friend, "#script", "# my own work");
  assert.equal(await downloaded(friend, "Download maze.txt"), "1--g");

  await friend.goto(link.slice(0, -5));
  await friend.getByRole("alert").getByText("damaged").waitFor();
  assert.equal(await editor(friend).textContent(), "# my own work");
});

test("the links and the storage of release 0.2 open", async (t) => {
  const page = await open(t, `${address}#script=${deflateSync('print "é"').toString("base64url")}`);
  assert.equal(await editor(page).textContent(), 'print "é"');
  await page.evaluate(() => {
    localStorage.clear();
    sessionStorage.clear();
    for (const [time, text] of ["# older é", 'load "old.txt"'].entries()) {
      const draft = { key: `k${time}`, name: "script.pz", text, time };
      localStorage.setItem(`pz-playground-1-draft-k${time}`, JSON.stringify(draft));
    }
    localStorage.setItem("pz-playground-1-file-old.txt", "1---g");
  });
  await page.reload();
  await ready(page);
  await button(page, /^▶ Run/).click();
  await logged(page, "Finished.").then(() => idle(page));
  await enter(page, "[cols]", "[5]");
  await openScript(page, "script-2.pz: older é");
  await shown(page, "#script", "# older é");
});

test("the links and the storage of release 0.3 open", async (t) => {
  const code =
    "eJyrVspLzE1VslLKSM3JydcrqFLSUUrLzEktVrKqRohZKeXkJ6YoxCjlpJal5uiVVJTEKAEVwnlABYa6uulKtbUAL1EaEw";
  const page = await open(t, `${address}#work=${code}`);
  assert.equal(await editor(page).textContent(), 'load "level.txt"');
  assert.equal(await downloaded(page, "Download level.txt"), "1--g");
  await page.evaluate(() => {
    localStorage.clear();
    sessionStorage.clear();
    localStorage.setItem("pz-playground-1-file-mine.pz", "# my own");
    localStorage.setItem("pz-playground-2-shared-abc/gift.pz", "# a gift");
  });
  await page.goto(address);
  await ready(page);
  for (const [name, text] of [
    ["gift.pz", "a gift"],
    ["mine.pz", "my own"],
  ]) {
    await openScript(page, `${name}: ${text}`);
    await shown(page, "#script", `# ${text}`);
  }
});

test("no paste, removal or oversized write loses a file", async (t) => {
  const page = await open(t);
  for (const [text, answer] of [
    ["1-g", "a 1x3 maze"],
    ["1--g", "a 1x4 maze"],
  ]) {
    await button(page, "Add a puzzle").click();
    await page.fill("#pasted", text);
    await button(page, /^Load/).click();
    await logged(page, answer);
  }
  await button(page, "Remove pasted.txt").click();
  await enter(page, 'read("pasted.txt")', "no such file");
  await button(page, "Restore pasted.txt").click();
  await enter(page, 'write("pasted-2.txt", "x" * 4_000_000)', "Saved pasted-2.txt");
  await shown(page, "#notice", "no room");
  await page.reload();
  await ready(page);
  assert.equal(await downloaded(page, "Download pasted.txt"), "1-g");
  assert.equal(await downloaded(page, "Download pasted-2.txt"), "1--g");
});

test("the course's files, picked together, are one puzzle", async (t) => {
  const page = await open(t);
  await pick(page, { "a.moves.scm": "r,d\n", "a.maze.scm": "1,-,x\nx,g,x\n" });
  await logged(page, "a 2x3 maze with 2 moves").then(() => idle(page));
  assert.equal(await page.locator("#log .report").count(), 0);
});

test("a script is a file that can be edited, imported, renamed and deleted", async (t) => {
  const page = await open(t);
  await pick(page, { "lib.pz": Buffer.from('\ufefffn f() { "é" }', "utf16le") });
  await shown(page, "#script", 'fn f() { "é" }');
  await write(page, "fn f() { 6 * 7 }");
  await enter(page, 'import "lib.pz"; [f()]', "[42]");
  await page.fill("#name", "tools");
  await page.keyboard.press("Enter");
  assert.equal(await downloaded(page, "Download tools.pz"), "fn f() { 6 * 7 }");
  await button(page, "Delete").click();
  await button(page, "Restore tools.pz").waitFor();
  assert.equal(await button(page, /^Download .*\.pz/).count(), 0);
  await pick(page, { "bad.pz": Buffer.from([0xe9, 10]) });
  await shown(page, "#notice", "line 1 is not UTF-8 text");
});

test("puzzles come in, saved files go out, and both outlast a reload", async (t) => {
  const page = await open(t);
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["<img src=x onerror=alert(1)>\n\n1-g\nxxx"], 'a "{b}".txt'));
    return data;
  });
  await page.dispatchEvent("#script", "drop", { dataTransfer });
  await logged(page, "a 2x3 maze");
  await button(page, "Add a puzzle").click();
  await page.fill("#pasted", "1...\n..2.\n.3..\n...4");
  await button(page, /^Load/).click();
  await logged(page, "a 4x4 sudoku");

  await run(page, 'load "pasted.txt"; write("out/é.txt", "é" + render("line"))');
  await logged(page, "Finished.");
  await page.reload();
  assert.match(await editor(page).textContent(), /^load "pasted.txt"/);
  assert.equal(await downloaded(page, "Download out/é.txt"), "é1.....2..3.....4\n");
  await enter(page, 'load "pasted.txt"', "a 4x4 sudoku");
});

test("two tabs don't overwrite each other's work", async (t) => {
  const first = await open(t);
  await write(first, "# first");
  const second = await first.context().newPage();
  await second.goto(address);
  await shown(second, "#script", "# first");
  await write(second, "# second");
  for (const [page, text] of [
    [first, "# first"],
    [second, "# second"],
  ]) {
    await page.reload();
    assert.equal(await editor(page).textContent(), text);
  }
});

test("every script under scripts/ prints what the native binary prints", async (t) => {
  for (const name of ["scripts", "examples"]) {
    cpSync(fileURLToPath(new URL(`../../${name}`, import.meta.url)), join(folder, name), {
      recursive: true,
    });
  }
  const names = readdirSync(folder, { recursive: true }).filter((name) => /\.\w+$/.test(name));
  const files = Object.fromEntries(
    names.map((name) => [name, readFileSync(join(folder, name), "latin1")]),
  );
  const page = await open(t);
  const runInWorker = await page.evaluateHandle(async (files) => {
    const worker = new Worker("worker.js");
    worker.postMessage(await WebAssembly.compile(await (await fetch("pz.wasm")).arrayBuffer()));
    const ask = (request, printed) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => {
          if (data.printed) data.printed.forEach(([channel, text]) => (printed[channel] += text));
          else if (data.fault) reject(new Error(data.fault));
          else resolve(data.value);
        };
        worker.postMessage({ id: 1, request: JSON.stringify(request) });
      });
    return async (code) => {
      const printed = { output: "", report: "" };
      await ask({ ask: "files", files, whole: true });
      const { status } = await ask({ ask: "run", code, seed: 1 }, printed);
      return { status, ...printed };
    };
  }, files);
  const scripts = names.filter((name) => /^scripts.*\.pz$/.test(name));
  assert.ok(scripts.length > 10);
  for (const name of scripts) {
    await t.test(name, async () => {
      const code = { name, text: readFileSync(join(folder, name), "utf8") };
      const { status, stdout, stderr } = spawnSync(process.env.PZ, [name], {
        cwd: folder,
        encoding: "utf8",
      });
      const found = await runInWorker.evaluate((run, code) => run(code), code);
      assert.deepEqual(found, { status, output: stdout, report: stderr });
    });
  }
});

test("it fits a phone and a desktop, light and dark", async (t) => {
  for (const [name, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    for (const colorScheme of ["light", "dark"]) {
      const page = await open(t, address, { ...device, colorScheme });
      await enter(
        page,
        `load sample_${colorScheme === "dark" ? "sudoku" : "maze"}(); hint`,
        /a \dx\d/,
      );
      if (colorScheme === "dark") await button(page, "Draw").click();
      await enter(page, "slied up", "did you mean");
      const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      assert.equal(overflow, 0);
      assert.ok(await page.locator("#log").evaluate((log) => log.scrollWidth <= log.clientWidth));
      await page.evaluate(() => scrollTo(0, 0));
      const board = await page.locator(".pz-board").boundingBox();
      assert.ok(board.y + board.height < device.viewport.height);
      await page.screenshot({
        path: picturePath(`playground-${name}-${colorScheme}.png`),
        fullPage: true,
      });
    }
  }
});
