// Puts the playground's parts together.

import { offerAdding } from "./adding.js";
import { Board } from "./board.js";
import { unpacked } from "./bytes.js";
import { Folder } from "./folder.js";
import { Interpreter } from "./interpreter.js";
import { Log } from "./log.js";
import { scriptMenu } from "./menu.js";
import { notify, part } from "./parts.js";
import { promptLine } from "./prompt.js";
import { Runner } from "./runner.js";
import { OpenScript } from "./script.js";
import { offerSharing, openLink } from "./sharing.js";
import { showFiles } from "./shelf.js";

/** @import { Files } from "./protocol" */
/** @import { State } from "./runner.js" */

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

/** @param {State} state */
function showState(state) {
  const stop = part("stop", HTMLButtonElement);
  if (state === "idle" && document.activeElement === stop) part("run", HTMLElement).focus();
  stop.disabled = state === "idle";
  stop.textContent = state === "stopping" ? "■ Force stop" : "■ Stop";
  part("waiting", HTMLElement).hidden = state !== "playing";
  document.body.dataset.state = state;
}

async function main() {
  /** @type {[WebAssembly.Module, { menu: string[], files: Files }]} */
  const [module, bundled] = await Promise.all([
    // Compiling from bytes works whatever type the server gives the file.
    fetched("pz.wasm").then(async (it) => WebAssembly.compile(await it.arrayBuffer())),
    fetched("examples.json").then((it) => it.json()),
  ]);
  const examples = bundled.menu.map((name) => ({
    name,
    text: new TextDecoder().decode(unpacked(bundled.files[name])),
  }));

  const folder = new Folder(bundled.files, notify);
  const log = new Log(part("log", HTMLElement));
  // These have interpreters of their own, so that they answer while a script runs.
  const [assistant, reader] = [0, 1].map(() => new Interpreter(module, () => folder.visible()));
  const script = new OpenScript(
    { parent: part("script", HTMLElement), nameField: part("name", HTMLInputElement) },
    { folder, ask: assistant.ask, notify },
  );
  /** @type {Runner} */
  const runner = new Runner(module, {
    log,
    folder,
    onState: showState,
    redraw: (startsPlay) => board.refresh(startsPlay),
  });
  const board = new Board(part("game", HTMLElement), module, {
    runner,
    log,
    addToScript: script.editor.append,
  });

  /** The last script that ran, and the files that it read. */
  let lastRun = { name: "", read: /** @type {string[]} */ ([]) };
  async function run() {
    const code = script.editor.code();
    lastRun = { name: code.name, read: (await runner.runScript(code))?.read ?? [] };
  }
  part("run", HTMLElement).onclick = run;
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void run();
  });
  part("stop", HTMLElement).onclick = () => runner.stop();
  part("go-on", HTMLElement).onclick = () => runner.leavePlay();
  part("delete", HTMLElement).onclick = () => script.delete();
  part("notice", HTMLElement).onclick = () => notify("");

  showFiles(part("files", HTMLElement), folder, (name) =>
    name === script.name && script.isFile ? script.delete() : folder.remove(name),
  );
  offerAdding({ folder, script, runner, log, reader });
  const lastRead = () => (lastRun.name === script.name ? lastRun.read : []);
  offerSharing({ folder, script, reader, lastRead });
  addEventListener("hashchange", () => openLink({ folder, script }));

  const hasOwn = await script.reopen(bundled.files);
  const isShared = await openLink({ folder, script });
  if (!hasOwn && !isShared) script.show(examples[0]);
  scriptMenu(part("menu", HTMLSelectElement), { examples, folder, script });
  part("loading", HTMLElement).hidden = true;
  document.querySelector("main")?.removeAttribute("hidden");
  promptLine(part("prompt", HTMLElement), {
    ask: runner.ask,
    askIdle: assistant.ask,
    onInput: (text) => runner.input(text),
  });
  // Only the playground's own script runs unasked.
  if (isShared) await board.refresh();
  else if (hasOwn) await runner.input("load sample_maze()");
  else await run();
}

main().catch((error) => {
  part("loading", HTMLElement).hidden = true;
  notify(`The playground could not start. It needs a web server. (${error})`);
});
