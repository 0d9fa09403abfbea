// The playground, as web/build.sh has built it into the folder that `PLAYGROUND` names.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzippedSize, serve } from "./site.js";
import { DESKTOP, PHONE, folder, picturePath, visit } from "./support.js";

const built = process.env.PLAYGROUND;
const { address, close } = await serve(built);
after(close);

const editor = (page) => page.getByRole("textbox", { name: "Script" });
const button = (page, name) => page.getByRole("button", { name });
const idle = (page) => page.locator("#stop:disabled").waitFor();
const logged = (page, text) => page.locator("#log", { hasText: text }).waitFor();

async function open(t, where = address, options = DESKTOP) {
  const page = await visit(t, where, options);
  await editor(page).waitFor();
  await idle(page);
  return page;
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

test("the download is under 1.5 MB gzipped", () => {
  assert.ok(gzippedSize(built) < 1_500_000, `${gzippedSize(built)} bytes`);
});

test("each example in the menu runs", async (t) => {
  const page = await open(t);
  const names = await page.locator("#menu optgroup[label=Examples] option").allTextContents();
  assert.equal(names[0], "tour");
  // This one stands in for a student's program, and reads standard input.
  for (const name of names.filter((name) => name !== "buggy-slide")) {
    await page.selectOption("#menu", { label: name });
    await button(page, "Run").click();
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
  await button(page, "Stop").click();
  await logged(page, "Stopped.");
  await enter(page, "[kept * 2, position(p1)]", "[22, r2c2]");
  assert.equal(await editor(page).textContent(), "let kept = 11; load sample_maze()");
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

test("a shared link brings its script back, runs nothing, and displaces no work", async (t) => {
  const script = 'print "é </script><img src=x onerror=alert(1)>"';
  const author = await open(t);
  await write(author, script);
  await button(author, "Share").click();
  await author.locator("#sharing[open]").waitFor();
  const link = await author.inputValue("#link");

  const friend = await open(t);
  await write(friend, "# my own work");
  await friend.goto("about:blank");
  await friend.goto(link);
  await friend.locator("#script", { hasText: script }).waitFor();
  await idle(friend);
  assert.equal(await friend.locator("#log").textContent(), "");
  await button(friend, "Run").click();
  await logged(friend, "<img src=x onerror=alert(1)>");
  await friend.focus("#menu");
  await friend.selectOption("#menu", { label: "my own work" });
  assert.equal(await editor(friend).textContent(), "# my own work");

  await friend.goto(link.slice(0, -5));
  await friend.getByRole("alert").getByText("damaged").waitFor();
  assert.equal(await editor(friend).textContent(), "# my own work");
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
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download out/é.txt").click(),
  ]);
  assert.equal(readFileSync(await download.path(), "utf8"), "é1.....2..3.....4\n");
  await enter(page, 'load "pasted.txt"', "a 4x4 sudoku");
});

test("two tabs don't overwrite each other's work", async (t) => {
  const first = await open(t);
  const second = await first.context().newPage();
  await second.goto(address);
  await write(first, "# first");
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
        worker.postMessage(JSON.stringify(request));
      });
    return async (code) => {
      const printed = { output: "", report: "" };
      await ask({ ask: "start", files });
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
      await enter(page, "slied up", "did you mean");
      const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      assert.equal(overflow, 0);
      await page.screenshot({
        path: picturePath(`playground-${name}-${colorScheme}.png`),
        fullPage: true,
      });
    }
  }
});
