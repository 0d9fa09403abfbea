// What has been printed. Only its end is kept, so that a script that never stops can be stopped.

import { html } from "../../src/page/player/dom.js";

const MOST_CHARACTERS = 200_000;

export class Log {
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
   * @param {"output" | "report" | "news" | "input"} kind
   * @param {string} text
   */
  add(kind, text) {
    // A timer, since a tab that is out of sight gets no frames.
    if (this.#waiting.length === 0) setTimeout(() => this.#draw(), 15);
    const last = this.#waiting.at(-1);
    if (last?.[0] === kind && kind !== "input") last[1] += text;
    else this.#waiting.push([kind, text]);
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
