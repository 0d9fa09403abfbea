// The script's editor.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, drawSelection, keymap, lineNumbers } from "@codemirror/view";
import { pzLanguage, recheck } from "./language.js";

/** @import { Ask } from "./protocol" */

/**
 * @param {HTMLElement} parent
 * @param {{ ask: Ask, onChange(text: string): void }} options
 */
export function scriptEditor(parent, { ask, onChange }) {
  let name = "script.pz";
  const extensions = [
    lineNumbers(),
    lintGutter(),
    history(),
    drawSelection(),
    pzLanguage(ask, () => name),
    keymap.of([
      // The page runs the script.
      { key: "Mod-Enter", run: () => true },
      { key: "Enter", run: newLine },
      { key: "}", run: closeBlock },
      ...defaultKeymap,
      ...historyKeymap,
      ...lintKeymap,
    ]),
    EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
    EditorView.contentAttributes.of({ "aria-label": "Script" }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) onChange(String(state.doc));
    }),
  ];
  const view = new EditorView({ parent });
  return {
    code: () => ({ name, text: String(view.state.doc) }),
    /** @param {{ name: string, text: string }} script */
    open(script) {
      name = script.name;
      view.setState(EditorState.create({ doc: script.text, extensions }));
    },
    /** @param {string} newName */
    rename: (newName) => void (name = newName),
    /** Adds lines at the end, as a change that can be undone. */
    append(/** @type {string} */ lines) {
      const { doc } = view.state;
      const gap = doc.length === 0 ? "" : doc.line(doc.lines).length === 0 ? "\n" : "\n\n";
      const changes = { from: doc.length, insert: `${gap}${lines}\n` };
      const anchor = doc.length + changes.insert.length;
      view.dispatch({ changes, selection: { anchor }, scrollIntoView: true });
    },
    recheck: () => view.dispatch({ effects: recheck.of(null) }),
  };
}

/**
 * The text of the cursor's line, up to the cursor.
 * @param {EditorView} view
 */
function lineSoFar({ state }) {
  const { from } = state.selection.main;
  return state.sliceDoc(state.doc.lineAt(from).from, from);
}

/** @param {EditorView} view */
function newLine(view) {
  const line = lineSoFar(view);
  const indent = line.slice(0, line.search(/\S|$/)) + (/[{[(]$/.test(line) ? "  " : "");
  view.dispatch(view.state.replaceSelection(`\n${indent}`), {
    scrollIntoView: true,
    userEvent: "input",
  });
  return true;
}

/**
 * A `}` that starts its line takes one step of the indent back.
 * @param {EditorView} view
 */
export function closeBlock(view) {
  const { from, to } = view.state.selection.main;
  if (!/^ {2,}$/.test(lineSoFar(view))) return false;
  view.dispatch({
    changes: { from: from - 2, to, insert: "}" },
    selection: { anchor: from - 1 },
    userEvent: "input",
  });
  return true;
}
