// A saved page: its list of levels, and the one that the address names.

import { booklet, titleOf } from "./booklet.js";
import { button, count, html } from "./dom.js";
import { playLevel } from "./player.js";
import { recall, remember } from "./progress.js";

/** @import { Level } from "./level" */

/**
 * The levels, which `mod.rs` has split into groups of keys, deflated and written in base 64.
 * @returns {Promise<Level[]>}
 */
async function unpackLevels() {
  const packed = atob(document.getElementById("pz-levels")?.textContent ?? "");
  const bytes = new Blob([Uint8Array.from(packed, (byte) => byte.charCodeAt(0))]);
  const text = bytes.stream().pipeThrough(new DecompressionStream("deflate"));
  /** @type {object[][]} */
  const groups = await new Response(text).json();
  return groups[0].map((_, index) => Object.assign({}, ...groups.map((group) => group[index])));
}

/** @param {Level} level */
function standing(level) {
  const { best, moves, values } = recall(level);
  const par = level.game === "maze" ? level.way?.length : undefined;
  if (best !== undefined) {
    return best === par
      ? "★ solved at par"
      : `✓ solved${par === undefined ? "" : ` in ${best}, par ${par}`}`;
  }
  const isBegun =
    moves?.length ||
    (level.game === "grid" && values?.some((value, cell) => value !== level.givens[cell]));
  return [par !== undefined && `par ${par}`, isBegun && "begun"].filter(Boolean).join(" · ");
}

/**
 * @param {string} title
 * @param {Level[]} levels
 */
function levelList(title, levels) {
  const solved = levels.map((level) => recall(level).best !== undefined);
  const items = levels.map((level, index) => {
    const link = html(
      "a",
      { href: `#${index + 1}`, class: solved[index] ? "solved" : "" },
      html("b", {}, String(index + 1)),
      html("span", {}, titleOf(level)),
      html("small", {}, standing(level)),
    );
    return html("li", {}, link);
  });
  const tally = `${solved.filter(Boolean).length} of ${count(levels.length, "puzzle")} solved`;
  return [
    html(
      "header",
      {},
      html("h1", {}, title),
      html(
        "nav",
        {},
        button("Print", () => print()),
      ),
    ),
    html("p", {}, tally),
    html("ol", { class: "levels" }, ...items),
  ];
}

/**
 * @param {Level[]} levels
 * @param {number} index
 */
function levelScreen(levels, index) {
  const level = levels[index];
  const isLast = index + 1 === levels.length;
  const next = html(
    "a",
    { href: isLast ? "#" : `#${index + 2}`, class: "next" },
    isLast ? "Finish →" : "Next →",
  );
  const markNext = () => next.classList.toggle("ready", game.isWon());
  const game = playLevel(level, {
    saved: recall(level),
    onChange: () => {
      remember(level, game.saved());
      markNext();
    },
  });
  markNext();
  const isAlone = levels.length === 1;
  const ways = isAlone
    ? [button("Print", () => print())]
    : [html("a", { href: "#" }, "All puzzles"), next];
  const title = isAlone ? (level.title ?? document.title) : `${index + 1}. ${titleOf(level)}`;
  document.onkeydown = (event) => {
    const isOnControl = event.target instanceof Element && event.target.matches("a, button");
    if (event.key === "Enter" && !isOnControl && !isAlone && game.isWon()) next.click();
    else if (event.key === "Escape") location.hash = "";
    else game.press(event);
  };
  return {
    parts: [html("header", {}, html("h1", {}, title), html("nav", {}, ...ways)), game.element],
    game,
  };
}

export async function openPack() {
  const [title, levels, main] = [document.title, await unpackLevels(), html("main")];
  let last = 0;
  const show = () => {
    const index = levels.length === 1 ? 0 : Number(location.hash.slice(1)) - 1;
    if (levels[index]) {
      const { parts, game } = levelScreen(levels, index);
      main.replaceChildren(...parts);
      scrollTo(0, 0);
      game.focus();
      last = index;
    } else {
      document.onkeydown = null;
      main.replaceChildren(...levelList(title, levels));
      main.querySelectorAll("a")[last].focus();
    }
  };
  document.body.append(main);
  addEventListener("hashchange", show);
  show();
  // A large pack's pictures are slow to make, and most visitors never print.
  addEventListener("beforeprint", () => document.body.append(booklet(title, levels)), {
    once: true,
  });
}
