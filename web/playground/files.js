// The files that were added here or that a script has saved, each with a way to download it.

import { html } from "../../src/page/player/dom.js";
import { unpacked } from "./bytes.js";

/** @import { Files } from "./protocol" */
/** @import { Storage } from "./storage.js" */

export class Shelf {
  #section;
  #storage;
  #files;

  /**
   * @param {HTMLElement} section
   * @param {Storage} storage
   */
  constructor(section, storage) {
    this.#section = section;
    this.#storage = storage;
    this.#files = new Map(Object.entries(storage.files()));
    this.#draw();
  }

  /** @returns {Files} */
  all() {
    return Object.fromEntries(this.#files);
  }

  /** @param {Files} files */
  add(files) {
    for (const [name, bytes] of Object.entries(files)) {
      this.#files.set(name, bytes);
      this.#storage.keepFile(name, bytes);
    }
    this.#draw();
  }

  #draw() {
    const items = [...this.#files.keys()].sort().map((name) => {
      const get = html("button", { class: "file", "aria-label": `Download ${name}` }, `↓ ${name}`);
      get.onclick = () => download(name, this.#files.get(name) ?? "");
      const remove = html("button", { "aria-label": `Remove ${name}`, title: "Remove" }, "×");
      remove.onclick = () => {
        this.#files.delete(name);
        this.#storage.dropFile(name);
        this.#draw();
      };
      return html("li", {}, get, remove);
    });
    this.#section.querySelector("ul")?.replaceChildren(...items);
    this.#section.hidden = items.length === 0;
  }
}

/**
 * It has no type that a browser would show, so a saved page can't run as part of this one.
 * @param {string} name
 * @param {string} bytes
 */
function download(name, bytes) {
  const href = URL.createObjectURL(
    new Blob([unpacked(bytes)], { type: "application/octet-stream" }),
  );
  html("a", { href, download: name.slice(name.lastIndexOf("/") + 1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
