// The script in the editor. It is a file like any other, written at each change. An example or a new
// script becomes one when it is first changed.

import { utf8 } from "./bytes.js";
import { scriptEditor } from "./editor.js";
import { isScript } from "./folder.js";
import { HOME, oldDrafts, recall, remember } from "./storage.js";

/** @import { Folder } from "./folder.js" */
/** @import { Ask, Files } from "./protocol" */

export class OpenScript {
  #folder;
  #ask;
  #notify;
  #nameField;
  editor;
  /** @type {string | undefined} Its file as this tab last saw it, if it has one. */
  #bytes;

  /**
   * @param {{ parent: HTMLElement, nameField: HTMLInputElement }} elements
   * @param {{ folder: Folder, ask: Ask, notify(text: string): void }} page
   */
  constructor({ parent, nameField }, { folder, ask, notify }) {
    this.#folder = folder;
    this.#ask = ask;
    this.#notify = notify;
    this.#nameField = nameField;
    this.editor = scriptEditor(parent, { ask, onChange: (text) => this.#write(utf8(text)) });
    nameField.onchange = () => this.#rename(nameField.value.trim());
    folder.addEventListener("change", () => {
      this.#keepOwnVersion();
      this.editor.recheck();
    });
  }

  get name() {
    return this.editor.code().name;
  }

  get isFile() {
    return this.#bytes !== undefined;
  }

  /**
   * Shows a text that is not one of the user's files.
   * @param {{ name: string, text: string }} script
   */
  show(script) {
    this.#folder.turnTo(HOME);
    this.#present(script, undefined);
  }

  /**
   * Opens a file, and tells whether it could.
   * @param {string} place
   * @param {string} name
   */
  async open(place, name) {
    this.#keepOwnVersion();
    const [formerPlace, formerBytes] = [this.#folder.place, this.#bytes];
    this.#bytes = undefined;
    this.#folder.turnTo(place);
    const bytes = this.#folder.files().get(name);
    const found = await this.#ask("decode", { name });
    if ("text" in found) return (this.#present({ name, text: found.text }, bytes), true);
    this.#notify([found.error, found.help].filter(Boolean).join("; "));
    this.#folder.turnTo(formerPlace);
    this.#bytes = formerBytes;
    return false;
  }

  /**
   * Opens the script that this tab had open, or else the latest, and tells whether there is one.
   * @param {Files} examples
   */
  async reopen(examples) {
    const [migrated] = this.#migrate(examples);
    const own = recall("tab", "open");
    const { place, name } = migrated ?? own ?? recall("browser", "open") ?? {};
    if (typeof place !== "string" || typeof name !== "string") return false;
    if (!migrated && own?.bytes !== undefined) {
      this.#folder.turnTo(place);
      this.#become(name, own.bytes);
      this.#keepOwnVersion();
      return this.open(place, this.name);
    }
    return this.#folder.files(place).has(name) && this.open(place, name);
  }

  /** A shared script's files go with it. */
  delete() {
    const folder = this.#folder;
    if (this.isFile) folder.remove(this.name);
    const names = [...folder.files().keys()];
    if (folder.place !== HOME && !names.some(isScript)) names.forEach((it) => folder.remove(it));
    this.showNew();
  }

  showNew() {
    this.#folder.turnTo(HOME);
    this.show({ name: this.#folder.freeName("script.pz"), text: "" });
  }

  /**
   * @param {{ name: string, text: string }} script
   * @param {string | undefined} bytes
   */
  #present(script, bytes) {
    this.editor.open(script);
    this.#become(script.name, bytes);
  }

  /**
   * @param {string} name
   * @param {string | undefined} bytes
   */
  #become(name, bytes) {
    this.#bytes = bytes;
    this.editor.rename((this.#nameField.value = name));
    if (bytes === undefined) return remember("tab", "open", null);
    remember("tab", "open", { place: this.#folder.place, name, bytes });
    remember("browser", "open", { place: this.#folder.place, name });
  }

  /** @param {string} bytes */
  #write(bytes) {
    const name = this.#bytes === undefined ? this.#folder.freeName(this.name) : this.name;
    this.#folder.write(name, bytes);
    this.#become(name, bytes);
  }

  /** If another tab or a run has changed the file, what this tab shows goes on under a new name. */
  #keepOwnVersion() {
    const [name, bytes] = [this.name, this.#bytes];
    if (bytes === undefined || this.#folder.files().get(name) === bytes) return;
    this.#bytes = undefined;
    this.#write(bytes);
    if (this.name !== name)
      this.#notify(`${name} was changed elsewhere. The script here is now called ${this.name}.`);
  }

  /** @param {string} typed */
  #rename(typed) {
    const name = isScript(typed) ? typed : `${typed}.pz`;
    this.#nameField.value = this.name;
    if (name === this.name || typed === "") return;
    if (/[/\\]/.test(name)) return this.#notify("A script's name can't have a slash in it.");
    if (this.#folder.files().has(name)) return this.#notify(`There is already a ${name}.`);
    const bytes = this.#bytes ?? utf8(this.editor.code().text);
    if (this.#bytes === undefined) this.#folder.write(name, bytes);
    else this.#folder.rename(this.name, name);
    this.#become(name, bytes);
  }

  /**
   * Turns the drafts of release 0.2 into files. A draft stays until its file is safely stored.
   * @param {Files} examples
   */
  #migrate(examples) {
    return oldDrafts().flatMap(({ name, text, forget }) => {
      const bytes = utf8(text);
      if (text.trim() === "" || examples[name] === bytes) return (forget(), []);
      if (this.#folder.files().get(name) !== bytes) name = this.#folder.freeName(name);
      if (this.#folder.write(name, bytes)) forget();
      return [{ place: HOME, name }];
    });
  }
}
