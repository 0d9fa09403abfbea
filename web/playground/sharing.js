// Makes links, and opens them.

import { html } from "../../src/page/player/dom.js";
import { utf8 } from "./bytes.js";
import { linkTo, workIn } from "./link.js";
import { filesNamedIn } from "./needs.js";
import { notify, part } from "./parts.js";

/** @import { Folder } from "./folder.js" */
/** @import { Interpreter } from "./interpreter.js" */
/** @import { OpenScript } from "./script.js" */

/**
 * The dialog lists the files, with those ticked that the script names or has read.
 * @param {{ folder: Folder, script: OpenScript, reader: Interpreter, lastRead(): string[] }} page
 */
export function offerSharing({ folder, script, reader, lastRead }) {
  const [link, list] = [part("link", HTMLInputElement), part("carried", HTMLElement)];
  const copy = part("copy", HTMLButtonElement);

  async function makeLink() {
    const [{ name, text }, all] = [script.editor.code(), folder.visible()];
    const ticked = [...list.querySelectorAll("input")].filter((box) => box.checked);
    const files = Object.fromEntries(ticked.map(({ value }) => [value, all[value]]));
    const address = await linkTo({ name, files: { ...files, [name]: utf8(text) } });
    link.value = address ?? "This is too large for a link. Leave some files out.";
    copy.disabled = !address;
  }

  part("share", HTMLElement).onclick = async () => {
    const names = Object.keys(folder.visible()).filter((name) => name !== script.name);
    const needed = await filesNamedIn(reader, script.editor.code().text, names);
    lastRead().forEach((name) => needed.add(name));
    const offered = names.filter((name) => needed.has(name) || folder.files().has(name));
    const choices = offered.sort().map((value) => {
      const box = html("input", { type: "checkbox", value });
      box.checked = needed.has(value);
      return html("label", {}, box, value);
    });
    list.replaceChildren(html("legend", {}, "Files in the link"), ...choices);
    list.hidden = choices.length === 0;
    await makeLink();
    part("sharing", HTMLDialogElement).showModal();
    link.select();
  };
  list.onchange = makeLink;
  // A page that is not served securely has no clipboard, and the link is selected anyway.
  copy.hidden = !navigator.clipboard;
  copy.onclick = () =>
    navigator.clipboard.writeText(link.value).catch(() => notify("The link could not be copied."));
}

/**
 * Opens the script in the page's address, if there is one, and does not run it. It leaves the
 * address, so that a reload keeps later changes.
 * @param {{ folder: Folder, script: OpenScript }} page
 */
export async function openLink({ folder, script }) {
  const work = await workIn(location.hash).catch(() =>
    notify("This link is damaged or cut short, so its script can't be read."),
  );
  if (!work) return false;
  history.replaceState(null, "", location.pathname + location.search);
  return script.open(folder.receive(work.files), work.name);
}
