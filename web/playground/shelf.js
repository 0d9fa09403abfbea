// The list of the current folder's files, and of those that can be restored.

import { button, html } from "../../src/page/player/dom.js";
import { unpacked } from "./bytes.js";
import { HOME } from "./storage.js";

/** @import { Folder } from "./folder.js" */

/**
 * @param {HTMLElement} section
 * @param {Folder} folder
 * @param {(name: string) => void} remove
 */
export function showFiles(section, folder, remove) {
  const summary = html("summary");
  const [files, removed] = [html("ul"), html("ul")];
  const heading = html("h2");
  const bin = html("details", {}, summary, removed);
  section.append(heading, files, bin);

  /** @param {string} name */
  function fileRow(name) {
    const get = () => download(name, folder.files().get(name) ?? "");
    return html(
      "li",
      {},
      button(`↓ ${name}`, get, { class: "file", "aria-label": `Download ${name}` }),
      button("×", () => remove(name), { "aria-label": `Remove ${name}`, title: "Remove" }),
    );
  }

  function draw() {
    heading.textContent = folder.place === HOME ? "Files" : "Files of this shared script";
    files.replaceChildren(...[...folder.files().keys()].sort().map(fileRow));
    const offers = folder.removed.map((file) =>
      button(`Restore ${file.name}`, () => folder.restore(file), { class: "file" }),
    );
    bin.open ||= offers.length > removed.children.length;
    removed.replaceChildren(...offers.map((offer) => html("li", {}, offer)));
    summary.textContent = `Removed files (${offers.length})`;
    bin.hidden = offers.length === 0;
    section.hidden = bin.hidden && files.children.length === 0;
  }

  draw();
  folder.addEventListener("change", draw);
}

/**
 * It has no type that a browser would show, so a saved page can't run as part of this one.
 * @param {string} name
 * @param {string} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(
    new Blob([unpacked(bytes)], { type: "application/octet-stream" }),
  );
  html("a", { href, download: name.slice(name.lastIndexOf("/") + 1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
