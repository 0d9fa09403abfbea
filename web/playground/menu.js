// The menu of examples, and of the scripts that have been written in this browser.

import { html } from "../../src/page/player/dom.js";

/** @import { Script, Storage } from "./storage.js" */

/**
 * @param {HTMLSelectElement} select
 * @param {{ examples: Script[], storage: Storage, onPick(script: Script): void }} options
 */
export function scriptMenu(select, { examples, storage, onPick }) {
  /** @type {Script[]} */
  let scripts = [];

  /**
   * @param {string} label
   * @param {Script[]} members
   * @param {(script: Script) => string} title
   */
  function group(label, members, title) {
    const option = (/** @type {Script} */ script) =>
      html("option", { value: scripts.push(script) - 1 }, title(script));
    return members.length > 0 ? [html("optgroup", { label }, ...members.map(option))] : [];
  }

  function fill() {
    const isOwn = (/** @type {Script} */ { text }) =>
      text.trim() && !examples.some((example) => example.text === text);
    scripts = [{ name: "script.pz", text: "" }];
    select.replaceChildren(
      html("option", { value: "", hidden: "" }, "Open…"),
      html("option", { value: 0 }, "A new script"),
      ...group("Examples", examples, ({ name }) => name.replace(/\.pz$/, "")),
      ...group("Your scripts", storage.drafts().filter(isOwn), firstWords),
    );
  }

  fill();
  select.addEventListener("focus", fill);
  select.addEventListener("change", () => onPick(scripts[Number(select.value)]));
  select.addEventListener("blur", fill);
}

/** @param {Script} script */
function firstWords({ text }) {
  return text.trim().split("\n")[0].replace(/^#\s*/, "").slice(0, 40);
}
