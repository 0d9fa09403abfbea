// The board on the screen: its picture, pieces seen to travel, panning, and gestures.

import { button, html, picture, shapes, svg } from "./dom.js";

/** @import { Action, Cell, Scene } from "./protocol" */

/** In pixels. A board whose cells would be smaller than the first gets the second, and is panned. */
const SMALLEST_CELL = 15;
const PANNED_CELL = 28;
/** A shorter drag is a tap. */
const LEAST_DRAG = 16;
/** In milliseconds. */
const TIME_A_CELL = 45;
const LONGEST_MOVE = 650;

const nameOf = (/** @type {Cell} */ { row, col }) => `r${row}c${col}`;

export class BoardView {
  #ground = svg("g");
  #pieces = svg("g");
  #overlay = svg("g");
  #picture = svg("svg", { class: "pz-picture" }, this.#ground, this.#pieces, this.#overlay);
  element = html("div", { class: "pz-board", tabindex: 0, role: "application" }, this.#picture);
  /** Shows the whole of a board that is panned. */
  zoom = button("Whole board", () => this.#fit(!this.#showsWhole), {
    class: "pz-zoom",
    hidden: "",
  });
  /** Settles when the pieces have come to rest. */
  travel = Promise.resolve();
  /** @type {Scene | undefined} */
  #scene;
  #showsWhole = false;
  #isPanned = false;
  /** Ends the travel at once. */
  #arrive = () => {};

  /** @param {(action: Action) => void} act */
  constructor(act) {
    this.#followPointer(act);
    new ResizeObserver(() => this.#fit()).observe(this.element, { box: "border-box" });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#arrive();
    const isStill = !scene.tracks.length || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (isStill || !this.#scene) return this.#draw(scene);
    this.#overlay.replaceChildren();
    this.travel = new Promise((resolve) => {
      const timer = setTimeout(() => this.#arrive(), this.#animate(scene));
      this.#arrive = () => {
        clearTimeout(timer);
        this.#arrive = () => {};
        this.#draw(scene);
        resolve();
      };
    });
  }

  /**
   * Scrolls a maze that is panned, and tells whether it is one.
   * @param {string} key
   */
  pan(key) {
    if (!this.#isPanned || !this.#scene?.swipes) return false;
    const way = (/** @type {string} */ less, /** @type {string} */ more) =>
      (Number(key === more) - Number(key === less)) / 2;
    const { clientWidth, clientHeight } = this.element;
    this.element.scrollBy(
      clientWidth * way("ArrowLeft", "ArrowRight"),
      clientHeight * way("ArrowUp", "ArrowDown"),
    );
    return true;
  }

  /** @param {Scene} scene */
  #draw(scene) {
    const before = this.#scene;
    this.#scene = scene;
    if (scene.ground !== null) {
      const ground = picture(scene.ground);
      const frame = ground.getAttribute("viewBox") ?? "";
      this.#ground.replaceChildren(...ground.children);
      if (frame !== this.#picture.getAttribute("viewBox")) {
        this.#picture.setAttribute("viewBox", frame);
        const { width, height } = this.#picture.viewBox.baseVal;
        this.element.style.aspectRatio = `${width} / ${height}`;
        this.element.ariaLabel = `The board, ${scene.rows} by ${scene.cols}`;
        this.#fit();
      }
    }
    const pieces = scene.pieces.map(([cell, sprite]) => {
      const piece = shapes(sprite);
      piece.dataset.piece = nameOf(cell);
      piece.style.transform = this.#shift(cell);
      return piece;
    });
    this.#pieces.replaceChildren(...pieces);
    this.#overlay.innerHTML = scene.overlay;
    if (JSON.stringify(scene.focus) !== JSON.stringify(before?.focus)) this.#follow();
  }

  /** @param {Cell} cell */
  #shift({ row, col }) {
    const side = this.#scene?.side ?? 0;
    return `translate(${(col - 1) * side}px, ${(row - 1) * side}px)`;
  }

  /**
   * Moves the pieces that are drawn along the tracks, one after another, and returns the time.
   * @param {Scene} scene
   */
  #animate({ tracks }) {
    const pace = Math.min(TIME_A_CELL, LONGEST_MOVE / tracks.flat().length);
    let delay = 0;
    for (const track of tracks) {
      const piece = this.#pieces.querySelector(`[data-piece="${nameOf(track[0][0])}"]`);
      const frames = track.map(([cell], at) => ({
        transform: this.#shift(cell),
        easing: track[at + 1]?.[1] ? "step-end" : "linear",
      }));
      const duration = pace * (track.length - 1);
      piece?.animate(frames, { duration, delay, fill: "forwards" });
      piece?.setAttribute("data-piece", nameOf(track[track.length - 1][0]));
      delay += duration;
    }
    return delay;
  }

  #fit(showsWhole = this.#showsWhole) {
    const { offsetWidth, offsetHeight } = this.element;
    if (!this.#scene || !offsetWidth) return;
    const { width, height } = this.#picture.viewBox.baseVal;
    const { side } = this.#scene;
    const isLarge = side * Math.min(offsetWidth / width, offsetHeight / height) < SMALLEST_CELL;
    this.#showsWhole = showsWhole;
    this.#isPanned = isLarge && !showsWhole;
    this.zoom.hidden = !isLarge;
    this.zoom.ariaPressed = String(showsWhole);
    this.element.classList.toggle("pz-panned", this.#isPanned);
    const length = (/** @type {number} */ units) =>
      this.#isPanned ? `${(units * PANNED_CELL) / side}px` : "";
    Object.assign(this.#picture.style, { width: length(width), height: length(height) });
    this.#follow();
  }

  /** Brings the focus to the middle, if it is near an edge or beyond. */
  #follow() {
    if (!this.#isPanned || !this.#scene?.focus) return;
    const { focus, side } = this.#scene;
    const { x, y } = new DOMPoint(
      (focus.col - 0.5) * side,
      (focus.row - 0.5) * side,
    ).matrixTransform(this.#picture.getScreenCTM() ?? undefined);
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const beyond = (/** @type {number} */ along, /** @type {number} */ length) =>
      Math.abs(along - length / 2) > length / 2 - 2 * PANNED_CELL ? along - length / 2 : 0;
    this.element.scrollBy(beyond(x - left, width), beyond(y - top, height));
  }

  /** @param {PointerEvent} event */
  #cellAt({ clientX, clientY }) {
    const toPicture = this.#picture.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
    const line = (/** @type {number} */ along) => Math.floor(along / (this.#scene?.side ?? 1)) + 1;
    return { row: line(y), col: line(x) };
  }

  /**
   * A drag pans a board that is panned. On any other it is a swipe, or it selects.
   * @param {(action: Action) => void} act
   */
  #followPointer(act) {
    /** @type {{ down: PointerEvent, latest: PointerEvent, from: Cell, selects: boolean } | undefined} */
    let drag;
    const touch = (/** @type {PointerEvent} */ event, /** @type {boolean} */ isFurther) => {
      const isAdding = isFurther || event.shiftKey || event.ctrlKey || event.metaKey;
      act({ touch: { cell: this.#cellAt(event), extends: isAdding } });
    };
    const board = this.#picture;
    board.addEventListener("pointerdown", (down) => {
      if (down.button !== 0 || !down.isPrimary) return void (drag = undefined);
      const selects = !this.#scene?.swipes && !(this.#isPanned && down.pointerType === "touch");
      drag = { down, latest: down, from: this.#cellAt(down), selects };
      board.setPointerCapture(down.pointerId);
      if (selects) touch(down, false);
    });
    board.addEventListener("pointermove", (event) => {
      if (!drag) return;
      const { down, latest, selects } = drag;
      if (selects) {
        // A finger that only wobbles over a line has not chosen a second cell.
        if (Math.hypot(event.x - down.x, event.y - down.y) < LEAST_DRAG) return;
        if (nameOf(this.#cellAt(event)) !== nameOf(this.#cellAt(latest))) touch(event, true);
      } else if (this.#isPanned && event.pointerType !== "touch") {
        this.element.scrollBy(latest.x - event.x, latest.y - event.y);
      }
      drag.latest = event;
    });
    board.addEventListener("pointercancel", () => (drag = undefined));
    board.addEventListener("pointerup", (event) => {
      if (!drag || drag.selects) return void (drag = undefined);
      const [right, down] = [event.x - drag.down.x, event.y - drag.down.y];
      const ways = Math.abs(down) > Math.abs(right) ? ["up", "down"] : ["left", "right"];
      const direction = ways[Number(down + right > 0)];
      if (Math.hypot(right, down) < LEAST_DRAG) touch(event, false);
      else if (!this.#isPanned) act({ slide: { direction, from: drag.from } });
      drag = undefined;
    });
  }
}
