// What has been printed. Only its end is kept, so that a script that never stops can be stopped.

import { button, html } from "../../src/page/player/dom.js";

const MOST_CHARACTERS = 200_000;

/** @import { Channel } from "./protocol" */

export class Log {
  /** The first line of the latest report. */
  lastError = "";
  #element;
  /** @type {[string, string][]} */
  #waiting = [];

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  clear() {
    this.#waiting = [];
    this.#element.replaceChildren();
    this.#element.classList.remove("cut");
  }

  /**
   * @param {Channel | "input"} kind
   * @param {string} text
   */
  add(kind, text) {
    if (kind === "clear") return this.clear();
    if (kind === "report") this.lastError = text.split("\n", 1)[0].replace(/^.*?Error: /, "");
    // A timer, since a tab that is out of sight gets no frames.
    if (this.#waiting.length === 0) setTimeout(() => this.#draw(), 15);
    const last = this.#waiting.at(-1);
    if (last?.[0] === kind && kind !== "input") last[1] += text;
    else this.#waiting.push([kind, text]);
  }

  /**
   * Adds a button that can be pressed once.
   * @param {string} label
   * @param {() => void} action
   */
  offer(label, action) {
    this.#draw();
    const offer = button(label, () => (offer.remove(), action()));
    this.#element.append(offer);
    this.#draw();
  }

  #draw() {
    const log = this.#element;
    for (const [kind, text] of this.#waiting.splice(0))
      log.append(html("pre", { class: kind }, text));
    let room = MOST_CHARACTERS;
    for (const block of [...log.children].reverse()) {
      const text = block.textContent ?? "";
      if (room <= 0) block.remove();
      else if (text.length > room) block.textContent = text.slice(-room);
      room -= text.length;
    }
    if (room < 0) log.classList.add("cut");
    log.scrollTop = log.scrollHeight;
  }
}
