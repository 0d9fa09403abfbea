// pz for CodeMirror. Colours, errors, completion and help all come from the interpreter.

import { acceptCompletion, autocompletion, completionKeymap } from "@codemirror/autocomplete";
import { setDiagnostics } from "@codemirror/lint";
import { Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, hoverTooltip, keymap } from "@codemirror/view";
import { html } from "../../src/page/player/dom.js";

/** @import { CompletionContext } from "@codemirror/autocomplete" */
/** @import { Diagnostic } from "@codemirror/lint" */
/** @import { DecorationSet, ViewUpdate } from "@codemirror/view" */
/** @import { Ask, Candidate, Check } from "./protocol" */

/** Errors wait for a pause in the typing. Colours don't. */
const PAUSE_MS = 400;

const listKeys = completionKeymap.filter(({ key }) => key !== "Enter");

/** Has a text checked again, as when a file that it may import has changed. */
export const recheck = StateEffect.define();

/** @type {import("@codemirror/state").StateEffectType<DecorationSet>} */
const recolour = StateEffect.define();

const colours = StateField.define({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) =>
    effects.find((effect) => effect.is(recolour))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * @param {Ask} ask
 * @param {() => string | undefined} name The script's file; none for the prompt.
 */
export function pzLanguage(ask, name) {
  const codeOf = (/** @type {{ doc: object }} */ { doc }) => ({ text: String(doc), name: name() });
  // A request that is stopped only means that this help does not come.
  const nothing = () => null;

  const checker = ViewPlugin.define((view) => {
    let [isChecking, timer] = [false, 0];
    async function check() {
      if (isChecking) return;
      isChecking = true;
      const { doc } = view.state;
      const found = await ask("check", { code: codeOf({ doc }) }).catch(nothing);
      isChecking = false;
      if (view.state.doc !== doc) return check();
      if (!found) return;
      view.dispatch({ effects: recolour.of(marksOf(found)) });
      const show = () =>
        view.dispatch(setDiagnostics(view.state, found.problems.map(diagnosticOf)));
      clearTimeout(timer);
      if (name()) timer = setTimeout(show, found.problems.length > 0 ? PAUSE_MS : 0);
    }
    void check();
    return {
      update(/** @type {ViewUpdate} */ { docChanged, transactions }) {
        if (!docChanged && !transactions.some((it) => it.effects.some((e) => e.is(recheck))))
          return;
        clearTimeout(timer);
        void check();
      },
    };
  });

  /** @param {CompletionContext} context */
  async function complete(context) {
    const request = { code: codeOf(context.state), offset: context.pos };
    const found = await ask("complete", request).catch(nothing);
    if (!found) return null;
    const [from, to] = found.span;
    if (from === to && !context.explicit && !found.isInString) return null;
    return { from, options: [...found.fitting, ...found.others].map(optionOf), filter: false };
  }

  const hover = hoverTooltip(async (view, offset) => {
    const found = await ask("hover", { code: codeOf(view.state), offset }).catch(nothing);
    if (!found) return null;
    const parts = [
      html("pre", {}, found.heading),
      prose(found.help),
      html("pre", {}, found.example),
    ];
    const dom = html("div", { class: "help" }, ...parts);
    return { pos: found.span[0], end: found.span[1], above: true, create: () => ({ dom }) };
  });

  return [
    colours,
    checker,
    hover,
    // Enter always ends the line. Tab takes a completion, and with none on show it moves on.
    autocompletion({
      override: [complete],
      icons: false,
      defaultKeymap: false,
      interactionDelay: 0,
    }),
    Prec.highest(keymap.of([{ key: "Tab", run: acceptCompletion }, ...listKeys])),
  ];
}

/** @param {Check} check */
function marksOf({ classes }) {
  const marks = classes.map(([span, name]) => Decoration.mark({ class: name }).range(...span));
  return Decoration.set(marks);
}

/**
 * @param {Check["problems"][number]} problem
 * @returns {Diagnostic}
 */
function diagnosticOf({ span: [from, to], message, isWarning, fix }) {
  const actions = (fix ? [fix] : []).map(([[start, end], insert]) => ({
    name: `Change to ${insert}`,
    // The text may have moved since.
    apply: (/** @type {EditorView} */ view, /** @type {number} */ now) =>
      view.dispatch({ changes: { from: start + now - from, to: end + now - from, insert } }),
  }));
  return { from, to, message, severity: isWarning ? "warning" : "error", actions };
}

/** @param {Candidate} candidate */
function optionOf({ label, insert, form, help }) {
  const detail = form.startsWith(label) ? form.slice(label.length) : "";
  return { label, apply: insert, detail, info: help ? () => prose(help) : undefined };
}

/**
 * A paragraph, with what stands in backticks as code.
 * @param {string} text
 */
export function prose(text) {
  const parts = text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));
  return html("p", {}, ...parts);
}
