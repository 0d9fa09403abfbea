// The prompt's line, with its earlier inputs.

import { closeCompletion } from "@codemirror/autocomplete";
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { EditorView, drawSelection, keymap, placeholder } from "@codemirror/view";
import { closeBlock } from "./editor.js";
import { pzLanguage } from "./language.js";

/** @import { Ask } from "./protocol" */

/**
 * @param {HTMLElement} parent
 * @param {{ ask: Ask, askIdle: Ask, onInput(text: string): void }} options `ask` knows the session,
 *   and `askIdle` answers even while a script runs.
 */
export function promptLine(parent, { ask, askIdle, onInput }) {
  /** The earlier inputs, and last the one being typed. */
  const inputs = [""];
  let shown = 0;
  /**
   * The lines that have been entered, and not yet seen to be whole.
   * @type {string[]}
   */
  const entered = [];

  /** @param {string} text */
  function show(text) {
    const changes = { from: 0, to: view.state.doc.length, insert: text };
    view.dispatch({ changes, selection: { anchor: text.length } });
  }

  // The line is emptied at once, so that keys typed ahead are not lost with it.
  function enter() {
    entered.push(String(view.state.doc));
    closeCompletion(view);
    show("");
    if (entered.length === 1) void accept();
    return true;
  }

  /** An unfinished input takes in the line after it, or else comes back to be typed on. */
  async function accept() {
    while (entered.length > 0) {
      const text = entered[0];
      const check = await askIdle("check", { code: { text } }).catch(() => null);
      entered.shift();
      if (check?.isUnfinished) {
        if (entered.length > 0) entered[0] = `${text}\n${entered[0]}`;
        else show(`${text}\n${check.indent}${view.state.doc}`);
      } else if (text.trim()) {
        inputs.splice(-1, 1, text, "");
        shown = inputs.length - 1;
        onInput(text);
      }
    }
  }

  /** @param {-1 | 1} step */
  function recall(step) {
    const { doc, selection } = view.state;
    const isAtEdge = doc.lineAt(selection.main.head).number === (step < 0 ? 1 : doc.lines);
    if (!isAtEdge || inputs[shown + step] === undefined) return false;
    if (shown === inputs.length - 1) inputs[shown] = String(doc);
    shown += step;
    show(inputs[shown]);
    return true;
  }

  function drop() {
    show("");
    return true;
  }

  const view = new EditorView({
    parent,
    extensions: [
      history(),
      drawSelection(),
      placeholder("try: slide p1 down, or help"),
      pzLanguage(ask, () => undefined),
      keymap.of([
        { key: "Enter", run: enter },
        { key: "Escape", run: drop },
        { key: "}", run: closeBlock },
        { key: "ArrowUp", run: () => recall(-1) },
        { key: "ArrowDown", run: () => recall(1) },
        ...standardKeymap,
        ...historyKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Prompt", enterkeyhint: "go" }),
    ],
  });
}
