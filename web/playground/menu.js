// The menu of examples, and of the scripts that are kept in this browser.

import { html } from "../../src/page/player/dom.js";
import { unpacked } from "./bytes.js";
import { HOME } from "./storage.js";

/** @import { Folder } from "./folder.js" */
/** @import { OpenScript } from "./script.js" */
/** @import { StoredFile } from "./storage.js" */
/** @typedef {[label: string, open: () => unknown]} Entry */

/**
 * @param {HTMLSelectElement} select
 * @param {{ examples: { name: string, text: string }[], folder: Folder, script: OpenScript }} page
 */
export function scriptMenu(select, { examples, folder, script }) {
  /** @type {Entry[1][]} */
  let actions = [];

  const option = (/** @type {Entry} */ [label, open]) =>
    html("option", { value: actions.push(open) - 1 }, label);
  const group = (/** @type {string} */ label, /** @type {Entry[]} */ entries) =>
    entries.length > 0 ? [html("optgroup", { label }, ...entries.map(option))] : [];
  /** @type {(file: StoredFile) => Entry} */
  const entry = ({ place, name, bytes }) => [
    [name, firstComment(bytes)].filter(Boolean).join(": "),
    () => script.open(place, name),
  ];

  function fill() {
    const scripts = folder.scripts().sort((a, b) => a.name.localeCompare(b.name));
    actions = [];
    select.replaceChildren(
      html("option", { value: "", hidden: "" }, "Open…"),
      option(["A new script", () => script.showNew()]),
      ...group("Your scripts", scripts.filter((it) => it.place === HOME).map(entry)),
      ...group("Shared with you", scripts.filter((it) => it.place !== HOME).map(entry)),
      ...group(
        "Examples",
        examples.map((it) => [it.name.replace(/\.pz$/, ""), () => script.show(it)]),
      ),
    );
  }

  fill();
  select.addEventListener("focus", fill);
  select.addEventListener("change", () => actions[Number(select.value)]());
  select.addEventListener("blur", fill);
}

/** @param {string} bytes */
function firstComment(bytes) {
  const start = new TextDecoder().decode(unpacked(bytes.slice(0, 200)));
  return start.match(/^\s*#[ \t]*(.{0,40})/u)?.[1];
}
