// A folder to run pz in, and a Chromium that fails a test on any error or any request for elsewhere.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PHONE = {
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 2,
};
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

export const folder = mkdtempSync(join(tmpdir(), "pz-web-"));
const installed = process.env.PATH.split(delimiter)
  .flatMap((bin) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(bin, name)),
  )
  .find(existsSync);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? installed });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** What pz prints. */
export function pz(...args) {
  return execFileSync(process.env.PZ, args, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 });
}

/** The address of the page that pz makes of some puzzles. */
export function pageOf(name, puzzles) {
  writeFileSync(join(folder, `${name}.txt`), puzzles);
  pz("convert", `${name}.txt`, `${name}.html`);
  return pathToFileURL(join(folder, `${name}.html`)).href;
}

/** Opens an address in a browser of its own, for as long as the test lasts. It may go on to `others`. */
export async function visit(test, address, options = DESKTOP, ...others) {
  const context = await browser.newContext(options);
  const faults = [];
  const home = address.startsWith("file:") ? address.split("#")[0] : `${new URL(address).origin}/`;
  await context.route("**", (route) => {
    const url = route.request().url();
    if ([home, "blob:", ...others].some((start) => url.startsWith(start))) return route.continue();
    faults.push(`a request for ${url}`);
    return route.abort();
  });
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

/** Where to keep a picture for a person to look at, if `PZ_PICTURES` names a folder. */
export function picturePath(name) {
  const pictures = process.env.PZ_PICTURES ?? folder;
  mkdirSync(pictures, { recursive: true });
  return join(pictures, name);
}
