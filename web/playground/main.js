// Puts the playground's parts together.

import { Board } from "./board.js";
import { asText, packed } from "./bytes.js";
import { scriptEditor } from "./editor.js";
import { Shelf } from "./files.js";
import { linkTo, scriptIn } from "./link.js";
import { Log } from "./log.js";
import { scriptMenu } from "./menu.js";
import { promptLine } from "./prompt.js";
import { Runner } from "./runner.js";
import { Session } from "./session.js";
import { Storage } from "./storage.js";

/** @import { Files } from "./protocol" */
/** @import { Script } from "./storage.js" */

const FIRST_EXAMPLE = "tour.pz";
const LARGEST_FILE = 16 << 20;

/**
 * @template {HTMLElement} E
 * @param {string} id
 * @param {new () => E} type
 */
function part(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no #${id}`);
}

/** @param {string} text */
function notify(text) {
  part("notice", HTMLElement).textContent = text;
}

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

async function main() {
  // Compiling from bytes works whatever type the server gives the file.
  const compiling = fetched("pz.wasm").then(async (it) =>
    WebAssembly.compile(await it.arrayBuffer()),
  );
  /** @type {[WebAssembly.Module, Files]} */
  const [module, bundled] = await Promise.all([
    compiling,
    fetched("examples.json").then((it) => it.json()),
  ]);

  const storage = new Storage(notify);
  const shelf = new Shelf(part("files", HTMLElement), storage);
  const allFiles = () => ({ ...bundled, ...shelf.all() });
  // The editor has an interpreter of its own, so that it gets help while a script runs.
  const assistant = new Session(module);
  void assistant.start(allFiles());
  const editor = scriptEditor(part("script", HTMLElement), {
    ask: assistant.ask,
    onChange: (text) => storage.save(text),
  });

  /** @param {Files} files */
  function keep(files) {
    shelf.add(files);
    void assistant.start(allFiles()).then(editor.recheck);
  }

  /** @param {Script} script */
  function open(script) {
    notify("");
    editor.open(script);
    storage.open(editor.code());
  }

  const board = new Board(part("game", HTMLElement), module, (ask, request) =>
    runner.session.ask(ask, request),
  );
  const stop = part("stop", HTMLButtonElement);
  /** @type {Runner} */
  const runner = new Runner(module, {
    log: new Log(part("log", HTMLElement)),
    board,
    onSave: keep,
    onBusy(isBusy) {
      if (!isBusy && document.activeElement === stop) part("run", HTMLElement).focus();
      stop.disabled = !isBusy;
      board.isLocked = isBusy;
    },
  });
  runner.start(allFiles());
  promptLine(part("prompt", HTMLElement), {
    ask: runner.session.ask,
    askIdle: assistant.ask,
    // The board is always there to be played, so `play` has only to hand it the keys.
    onInput: (text) => (text.trim() === "play" ? board.focus() : runner.input(text)),
  });

  const run = () => runner.start(allFiles(), editor.code());
  part("run", HTMLElement).onclick = run;
  stop.onclick = () => runner.stop();
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
  });

  const examples = Object.entries(bundled)
    .filter(([name]) => name.endsWith(".pz") && !name.includes("/"))
    .map(([name, bytes]) => ({ name, text: asText(bytes) }))
    .sort((a, b) => Number(b.name === FIRST_EXAMPLE) - Number(a.name === FIRST_EXAMPLE));
  scriptMenu(part("menu", HTMLSelectElement), { examples, storage, onPick: open });
  open(storage.lastOpen() ?? examples[0]);

  offerAdding(async (file) => {
    if (file.size > LARGEST_FILE) return notify(`${file.name} is too large for the playground.`);
    const bytes = packed(new Uint8Array(await file.arrayBuffer()));
    const isScript = file.name.endsWith(".pz");
    if (isScript) open({ name: file.name, text: asText(bytes) });
    keep({ [file.name]: bytes });
    runner.addFile(file.name, bytes, !isScript);
  });
  offerSharing(() => editor.code().text);
  addEventListener("hashchange", () => openLink(open));
  await openLink(open);
}

/**
 * Takes puzzles that are dropped, pasted or picked.
 * @param {(file: File) => void} add
 */
function offerAdding(add) {
  const dialog = part("adding", HTMLDialogElement);
  const [pasted, picked] = [part("pasted", HTMLTextAreaElement), part("picked", HTMLInputElement)];
  const addText = (/** @type {string} */ text) =>
    text.trim() && add(new File([text], "pasted.txt"));
  part("add", HTMLElement).onclick = () => dialog.showModal();
  dialog.onclose = () => {
    if (dialog.returnValue === "load") addText(pasted.value);
    dialog.returnValue = "";
  };
  picked.onchange = () => {
    [...(picked.files ?? [])].forEach(add);
    picked.value = "";
    dialog.close();
  };

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function take(event, data) {
    const isTyping = event.target instanceof Element && event.target.closest(".cm-editor, dialog");
    if (!data || (isTyping && data.files.length === 0)) return;
    event.preventDefault();
    event.stopPropagation();
    dialog.close();
    if (data.files.length > 0) [...data.files].forEach(add);
    else addText(data.getData("text/plain"));
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => take(event, event.dataTransfer), { capture: true });
  addEventListener("paste", (event) => take(event, event.clipboardData), { capture: true });
}

/** @param {() => string} script */
function offerSharing(script) {
  const link = part("link", HTMLInputElement);
  part("share", HTMLElement).onclick = async () => {
    link.value = await linkTo(script());
    part("sharing", HTMLDialogElement).showModal();
    link.select();
  };
  // A page that is not served securely has no clipboard, and the link is selected anyway.
  part("copy", HTMLElement).hidden = !navigator.clipboard;
  part("copy", HTMLElement).onclick = () =>
    navigator.clipboard.writeText(link.value).catch(() => notify("The link could not be copied."));
}

/**
 * A shared script is only opened. It leaves the address, so that a reload keeps later changes.
 * @param {(script: Script) => void} open
 */
async function openLink(open) {
  try {
    const text = await scriptIn(location.hash);
    if (text === undefined) return;
    open({ name: "script.pz", text });
    history.replaceState(null, "", location.pathname + location.search);
  } catch {
    notify("This link is damaged or cut short, so its script can't be read.");
  }
}

main().catch((error) =>
  notify(`The playground could not start. It needs a web server. (${error})`),
);
