// A saved page: its list of levels, and the one that the address names.

import { booklet } from "./booklet.js";
import { button, count, html, picture } from "./dom.js";
import { WorkerSearcher, startEngine } from "./engine.js";
import { Player } from "./player.js";
import { ProgressStore } from "./storage.js";

/** @import { Ask, Level, Searcher } from "./protocol" */

const SIGNS = { untouched: "", begun: "… ", solved: "✓ ", atPar: "★ " };
const NOT_KEPT = "This browser refuses to store your progress. It lasts until the page is closed.";

/**
 * What `mod.rs` has compressed and written in base 64.
 * @param {string} id
 * @param {CompressionFormat} format
 */
function unpack(id, format) {
  const letters = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format)));
}

class Pack {
  #ask;
  #searcher;
  #levels;
  #store = new ProgressStore();
  #main = html("main");
  #warning = html("p", { class: "warning", role: "alert" });
  /** @type {Player | undefined} */
  #player;
  /** The level that was last played. */
  #index = 0;

  /**
   * @param {Ask} ask
   * @param {Searcher} searcher
   * @param {Level[]} levels
   */
  constructor(ask, searcher, levels) {
    this.#ask = ask;
    this.#searcher = searcher;
    this.#levels = levels;
    document.body.append(this.#main);
    addEventListener("hashchange", () => this.show());
    // Another tab has played on.
    addEventListener("storage", () => (this.#player ? this.#player.refresh() : this.#showList()));
    // A large pack's pictures are slow to make, and most visitors never print.
    const cards = () => levels.map((it, level) => ({ ...it, ...ask("print", { level }) }));
    addEventListener("beforeprint", () => document.body.append(booklet(document.title, cards())), {
      once: true,
    });
  }

  show() {
    const index = this.#levels.length === 1 ? 0 : Number(location.hash.slice(1)) - 1;
    this.#player?.close();
    this.#player = undefined;
    document.onkeydown = null;
    if (this.#levels[index]) return this.#showLevel(index);
    this.#showList();
    this.#main.querySelectorAll("a")[this.#index].focus();
  }

  /** @param {number} level */
  #stored(level) {
    return this.#levels[level].storageKeys.map((key) => this.#store.read(key));
  }

  /**
   * @param {string} title
   * @param {Node[]} ways
   */
  #header(title, ...ways) {
    return html(
      "header",
      {},
      html("h1", { title }, title),
      html("nav", {}, ...ways),
      this.#warning,
    );
  }

  #showList() {
    // A picture is drawn when it first comes near the screen.
    const pictures = new IntersectionObserver(
      (entries) => {
        for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
          const level = Number(target.getAttribute("data-level"));
          target.append(picture(this.#ask("thumbnail", { level })));
          pictures.unobserve(target);
        }
      },
      { rootMargin: "100%" },
    );
    let solved = 0;
    const items = this.#levels.map(({ title }, level) => {
      const { achievement, words } = this.#ask("summary", { level, stored: this.#stored(level) });
      const frame = html("div", { class: "thumbnail", "data-level": level, "aria-hidden": "true" });
      pictures.observe(frame);
      solved += Number(achievement === "solved" || achievement === "atPar");
      const name = html("span", {}, html("b", {}, String(level + 1)), " ", title);
      const link = { href: `#${level + 1}`, class: achievement };
      return html(
        "li",
        {},
        html("a", link, frame, name, html("small", {}, SIGNS[achievement], words)),
      );
    });
    const tally = `${solved} of ${count(items.length, "puzzle")} solved.`;
    this.#main.replaceChildren(
      this.#header(
        document.title,
        button("Print", () => print()),
      ),
      html("p", {}, tally, " Par is the fewest moves that win: match it without hints for a ★."),
      html("ol", { class: "levels" }, ...items),
    );
  }

  /** @param {number} level */
  #showLevel(level) {
    const { title, isTitled, storageKeys } = this.#levels[level];
    const [isAlone, isLast] = [this.#levels.length === 1, level + 1 === this.#levels.length];
    const next = html("a", { href: isLast ? "#" : `#${level + 2}` }, isLast ? "Finish" : "Next ›");
    const player = new Player({
      searcher: this.#searcher,
      send: (input) => {
        const { frame, store } = this.#ask("play", { level, stored: this.#stored(level), input });
        if (store) this.#store.write(storageKeys[0], store);
        this.#warning.textContent = this.#store.isFailing ? NOT_KEPT : "";
        next.classList.toggle("ready", frame.isWon);
        return frame;
      },
    });
    document.onkeydown = (event) => {
      const isOnControl = event.target instanceof Element && event.target.matches("a, button");
      player.press(event);
      if (event.defaultPrevented || isAlone) return;
      if (event.key === "Enter" && !isOnControl && player.frame?.isWon) next.click();
      if (event.key === "Escape") location.hash = "";
    };
    const header = isAlone
      ? this.#header(
          isTitled ? title : document.title,
          button("Print", () => print()),
        )
      : this.#header(`${level + 1}. ${title}`, html("a", { href: "#" }, "‹ All"), next);
    [this.#player, this.#index] = [player, level];
    this.#main.replaceChildren(header, player.element);
    scrollTo(0, 0);
    player.focus();
    player.refresh();
  }
}

export async function openPack() {
  try {
    const [module, puzzles, answers] = await Promise.all([
      unpack("pz-engine", "gzip").arrayBuffer(),
      unpack("pz-puzzles", "deflate").text(),
      unpack("pz-answers", "deflate").json(),
    ]);
    const ask = await startEngine(module);
    new Pack(ask, new WorkerSearcher(module), ask("open", { puzzles, answers })).show();
  } catch (fault) {
    const advice = "It needs WebAssembly, and a browser from 2023 or later. pz opens it too.";
    document.body.append(html("main", {}, `This page could not start (${fault}). ${advice}`));
  }
}
