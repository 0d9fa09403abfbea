// Brings in files that are dropped, pasted or picked.

import { packed } from "./bytes.js";
import { isScript } from "./folder.js";
import { mainFiles } from "./needs.js";
import { notify, part } from "./parts.js";

/** @import { Folder } from "./folder.js" */
/** @import { Interpreter } from "./interpreter.js" */
/** @import { Log } from "./log.js" */
/** @import { Runner } from "./runner.js" */
/** @import { OpenScript } from "./script.js" */

const LARGEST_FILE = 16 << 20;

/**
 * All the files are in the folder before one is loaded, since a puzzle may be several.
 * @param {{ folder: Folder, script: OpenScript, runner: Runner, log: Log, reader: Interpreter }} page
 */
export function offerAdding({ folder, script, runner, log, reader }) {
  listen(async (files, isPasted) => {
    const names = [];
    for (const file of files) {
      if (file.size > LARGEST_FILE) {
        notify(`${file.name} is too large for the playground.`);
        continue;
      }
      const bytes = packed(new Uint8Array(await file.arrayBuffer()));
      const name = isPasted ? folder.freeName(file.name) : file.name;
      const old = folder.replace(name, bytes) ? " The one it replaces is under Removed files." : "";
      log.add("news", `Added ${name}.${old}\n`);
      names.push(name);
    }
    const firstScript = names.find(isScript);
    if (firstScript) return script.open(folder.place, firstScript);
    for (const text of await mainFiles(reader, names))
      await runner.input(`load ${await reader.ask("quote", { text })}`);
  });
}

/**
 * Takes puzzles that are dropped, pasted or picked.
 * @param {(files: File[], isPasted?: boolean) => void} add
 */
function listen(add) {
  const dialog = part("adding", HTMLDialogElement);
  const [pasted, picked] = [part("pasted", HTMLTextAreaElement), part("picked", HTMLInputElement)];
  const addText = (/** @type {string} */ text) =>
    text.trim() && add([new File([text], "pasted.txt")], true);
  part("add", HTMLElement).onclick = () => dialog.showModal();
  dialog.onclose = () => {
    if (dialog.returnValue === "load") addText(pasted.value);
    dialog.returnValue = "";
  };
  picked.onchange = () => {
    add([...(picked.files ?? [])]);
    picked.value = "";
    dialog.close();
  };

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function take(event, data) {
    const isTyping =
      event.target instanceof Element && event.target.closest(".cm-editor, dialog, input");
    if (!data || (isTyping && data.files.length === 0)) return;
    event.preventDefault();
    event.stopPropagation();
    dialog.close();
    if (data.files.length > 0) add([...data.files]);
    else addText(data.getData("text/plain"));
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => take(event, event.dataTransfer), { capture: true });
  addEventListener("paste", (event) => take(event, event.clipboardData), { capture: true });
}
