// A game on the screen. It sends each input to a play session and shows the frame that comes back,
// so it knows no rule. A saved page and the playground both show their boards through it.

import { BoardView } from "./board.js";
import { aboutLevel, button, html } from "./dom.js";

/** @import { Action, Button, Frame, Input, Searcher } from "./protocol" */

/** Two digits typed within so many milliseconds may be one value. */
const BETWEEN_DIGITS = 900;

export class Player {
  #send;
  #searcher;
  #board = new BoardView((action) => this.#act(action));
  #score = html("span");
  #verdict = html("strong");
  #news = html("span");
  #stop = button("Stop", () => this.#act("abandon"), { hidden: "" });
  /** The story and the rules, where the news goes, for a screen with no room for both. */
  #reminder = html("div", { class: "pz-reminder", "aria-hidden": "true" });
  #controls = html("div", { class: "pz-controls" });
  #about = html("div", { class: "pz-about" });
  element = html(
    "section",
    { class: "pz-level" },
    html(
      "div",
      { class: "pz-table" },
      html(
        "div",
        { class: "pz-play" },
        html("p", { class: "pz-score" }, this.#score, this.#board.zoom),
        this.#board.element,
        html(
          "div",
          { class: "pz-news" },
          html("p", { role: "status" }, this.#verdict, this.#news),
          this.#stop,
          this.#reminder,
        ),
        this.#controls,
      ),
      this.#about,
    ),
  );
  /** @type {Frame | undefined} The one on show. */
  frame;
  #lastKeyTime = -Infinity;

  /**
   * @param {object} session
   * @param {(input: Input) => Frame | null | Promise<Frame | null>} session.send
   *   Gives its frames in the order of the inputs, or null if there is nothing to show.
   * @param {Searcher} session.searcher
   */
  constructor({ send, searcher }) {
    this.#send = send;
    this.#searcher = searcher;
    this.element.addEventListener("keydown", (event) => this.press(event));
    // After a click on a button the keys are for the board again. One pressed by key keeps the focus.
    this.element.addEventListener("click", ({ detail, target }) => {
      if (detail > 0 && target instanceof HTMLButtonElement) this.focus();
    });
  }

  /** Shows the game as it now is: at first, and when something else has changed it. */
  refresh() {
    return this.#take("show");
  }

  focus() {
    this.#board.element.focus({ preventScroll: true });
  }

  /** Stops its search, and drops the result. */
  close() {
    this.frame = undefined;
    this.#searcher.stop();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, code, shiftKey: shift, repeat, timeStamp } = event;
    const isAltGraph = event.getModifierState("AltGraph");
    const control = (event.ctrlKey || event.metaKey) && !isAltGraph;
    if (event.defaultPrevented || (event.altKey && !isAltGraph) || !this.frame) return;
    const isOnButton = event.target instanceof Element && event.target.matches("a, button");
    if (key === "Escape" && this.frame.isThinking) this.#act("abandon");
    else if (key === "Tab" && (shift || isOnButton || !this.frame.takesTab)) return;
    else if (key === " " && isOnButton) return;
    else if (control && !/^(Arrow.*|[ayz])$/i.test(key) && !/^(Digit|Numpad)[1-9]/.test(code))
      return;
    else if (!/^(Arrow.*|Tab|Delete|Backspace|[ -~])$/.test(key) && !code.startsWith("Digit"))
      return;
    else if (!(shift && key.startsWith("Arrow") && this.#board.pan(key))) {
      const quick = timeStamp - this.#lastKeyTime < BETWEEN_DIGITS;
      this.#lastKeyTime = timeStamp;
      this.#take({ key: { key, code, shift, control, repeat, quick } });
    }
    event.preventDefault();
  }

  /** @param {Action} act */
  #act(act) {
    this.#lastKeyTime = -Infinity;
    this.#take({ act });
  }

  /** @param {Input} input */
  async #take(input) {
    const frame = await this.#send(input);
    if (frame) this.#show(frame);
  }

  /** @param {Frame} frame */
  #show(frame) {
    const before = this.frame;
    this.frame = frame;
    this.#board.show(frame.scene);
    this.element.dataset.mood = frame.mood ?? "";
    this.element.classList.toggle("pz-keeps-colours", frame.scene.keepsColours);
    this.#score.textContent = frame.score;
    this.#verdict.textContent = frame.verdict ? `${frame.verdict} ` : "";
    this.#news.textContent = frame.news;
    this.#stop.hidden = !frame.isThinking;
    this.#reminder.hidden = Boolean(frame.verdict || frame.news);
    this.#showButtons(frame.buttons);
    const words = (/** @type {Frame | undefined} */ it) => JSON.stringify([it?.about, it?.keys]);
    if (words(frame) !== words(before)) {
      const keys = frame.keys.map(([key, use]) => html("li", {}, html("kbd", {}, key), ` ${use}`));
      this.#about.replaceChildren(
        aboutLevel(frame.about),
        html("ul", { class: "pz-keys" }, ...keys),
      );
      this.#reminder.replaceChildren(aboutLevel(frame.about));
    }
    if (frame.query !== (before?.query ?? null)) this.#search(frame.query);
  }

  /**
   * Buttons are made again only if their labels change, so the focus and a finger stay on them.
   * @param {Button[][]} rows
   */
  #showButtons(rows) {
    const labels = JSON.stringify(rows.map((row) => row.map(({ label }) => label)));
    if (labels !== this.#controls.dataset.labels) {
      this.#controls.dataset.labels = labels;
      const made = (/** @type {Button} */ { label, name, action }) =>
        button(label, () => this.#act(action), name ? { "aria-label": name } : {});
      this.#controls.replaceChildren(...rows.map((row) => html("div", {}, ...row.map(made))));
    }
    const elements = this.#controls.querySelectorAll("button");
    for (const [index, { isOn, isEnabled }] of rows.flat().entries()) {
      elements[index].ariaPressed = isOn === null ? null : String(isOn);
      elements[index].classList.toggle("pz-idle", !isEnabled);
    }
  }

  /** @param {string | null} query */
  async #search(query) {
    this.#searcher.stop();
    if (query === null) return;
    try {
      const found = await this.#searcher.search(query);
      // The computer lets the player's own slide finish.
      await this.#board.travel;
      if (this.frame?.query === query) await this.#take({ found });
    } catch (fault) {
      await this.#take({ act: "abandon" });
      this.#news.textContent = `The search failed: ${fault instanceof Error ? fault.message : fault}`;
    }
  }
}
