// Prints the playground's table for docs/figures.md.
//   node web/figures.js target/playground /usr/bin/chromium

import { chromium } from "playwright-core";
import { gzippedSize, serve } from "./tests/site.js";

const [folder, executablePath] = process.argv.slice(2);
const { address, close } = await serve(folder);
const browser = await chromium.launch({ executablePath });
/** @type {number[]} */
const times = [];
while (times.length < 9) {
  // Each page has a context of its own, and so nothing in a cache.
  const page = await browser.newPage();
  await page.goto(address);
  const isReady = () =>
    document.querySelector("body:has(#prompt .cm-content) #stop:disabled") && performance.now();
  times.push(await (await page.waitForFunction(isReady)).jsonValue());
  await page.close();
}
await browser.close();
close();

const median = times.sort((a, b) => a - b)[4];
console.log("| Download, gzipped | From the request to the first prompt |\n|---|---|");
console.log(`| ${(gzippedSize(folder) / 1e6).toFixed(2)} MB | ${median.toFixed(0)} ms |`);
