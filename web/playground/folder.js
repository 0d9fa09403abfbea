// The user's files, scripts among them. One folder is current: their own, or that of a shared script.
// A file that is removed or replaced can be restored for as long as the tab is open.

import { HOME, fileAt, recall, remember, store, storedFiles, unstore } from "./storage.js";

/** @import { Files } from "./protocol" */
/** @import { StoredFile } from "./storage.js" */

/** In the browser's storage, where other files may not crowd the scripts out. */
const ROOM_FOR_FILES = 3_000_000;

export const isScript = (/** @type {string} */ name) => /\.pz$/i.test(name);

/** It sends a `change` event after each change, by this tab or another. */
export class Folder extends EventTarget {
  #examples;
  #warn;
  /** @type {Map<string, Map<string, string>>} */
  #places = new Map();
  place = HOME;
  /** @type {StoredFile[]} The latest first. */
  removed = recall("tab", "removed") ?? [];
  #isChanged = false;

  /**
   * @param {Files} examples Scripts see these too, unless a file has the same name.
   * @param {(text: string) => void} warn
   */
  constructor(examples, warn) {
    super();
    this.#examples = examples;
    this.#warn = warn;
    for (const { place, name, bytes } of storedFiles()) this.files(place).set(name, bytes);
    addEventListener("storage", ({ key, newValue }) => {
      const file = fileAt(key ?? "");
      if (!file) return;
      if (newValue === null) this.files(file.place).delete(file.name);
      else this.files(file.place).set(file.name, newValue);
      this.#changed();
    });
  }

  files(place = this.place) {
    const files = this.#places.get(place) ?? new Map();
    this.#places.set(place, files);
    return /** @type {Map<string, string>} */ (files);
  }

  /**
   * What a script can read.
   * @returns {Files}
   */
  visible(place = this.place) {
    return { ...this.#examples, ...Object.fromEntries(this.files(place)) };
  }

  /** Those of every folder. */
  scripts() {
    return [...this.#places].flatMap(([place, files]) =>
      [...files].flatMap(([name, bytes]) => (isScript(name) ? [{ place, name, bytes }] : [])),
    );
  }

  /** @param {string} place */
  turnTo(place) {
    this.place = place;
    this.#changed();
  }

  /**
   * Gives a link's files a folder of their own, and returns it.
   * @param {Files} files
   */
  receive(files) {
    const entries = Object.entries(files);
    const isSame = (/** @type {string} */ place) =>
      place !== HOME && entries.every(([name, bytes]) => this.files(place).get(name) === bytes);
    const place = [...this.#places.keys()].find(isSame) ?? Math.random().toString(36).slice(2);
    for (const [name, bytes] of entries) this.write(name, bytes, place);
    return place;
  }

  /**
   * The name, or if that is taken, one such as `maze-2.txt`.
   * @param {string} name
   */
  freeName(name) {
    const [, stem, extension] = name.match(/^(.*?)(?:-\d+)?(\.[^./]*|)$/s) ?? [];
    const taken = this.visible();
    for (let number = 2; Object.hasOwn(taken, name); number++)
      name = `${stem}-${number}${extension}`;
    return name;
  }

  /**
   * Tells whether the file will outlast a reload.
   * @param {string} name
   * @param {string} bytes
   */
  write(name, bytes, place = this.place) {
    const fits = () => {
      const others = storedFiles().filter((it) => it.place !== place || it.name !== name);
      const sizes = others.map((it) => (isScript(it.name) ? 0 : it.bytes.length));
      return sizes.reduce((sum, size) => sum + size, bytes.length) <= ROOM_FOR_FILES;
    };
    this.files(place).set(name, bytes);
    this.#changed();
    const isKept = (isScript(name) || fits()) && store({ place, name, bytes });
    if (!isKept)
      this.#warn(`There is no room to keep this ${name} past a reload. Download it to keep it.`);
    return isKept;
  }

  /**
   * Writes a file, and tells whether a different one had to make way.
   * @param {string} name
   * @param {string} bytes
   */
  replace(name, bytes, place = this.place) {
    const displaces = (this.files(place).get(name) ?? bytes) !== bytes;
    if (displaces) this.#putAside(name, place);
    this.write(name, bytes, place);
    return displaces;
  }

  /** @param {string} name */
  remove(name) {
    this.#putAside(name);
    this.#drop(name);
  }

  /**
   * @param {string} name
   * @param {string} newName
   */
  rename(name, newName) {
    if (this.write(newName, this.files().get(name) ?? "")) this.#drop(name);
  }

  /**
   * Brings a file back to its folder. One that has taken its name changes places with it.
   * @param {StoredFile} file
   */
  restore(file) {
    this.removed = this.removed.filter((other) => other !== file);
    remember("tab", "removed", this.removed);
    this.replace(file.name, file.bytes, file.place);
  }

  /** @param {string} name */
  #drop(name) {
    this.files().delete(name);
    unstore(this.place, name);
    this.#changed();
  }

  /** @param {string} name */
  #putAside(name, place = this.place) {
    const bytes = this.files(place).get(name);
    if (bytes === undefined) return;
    const differs = (/** @type {StoredFile} */ it) =>
      it.place !== place || it.name !== name || it.bytes !== bytes;
    this.removed = [{ place, name, bytes }, ...this.removed.filter(differs)];
    remember("tab", "removed", this.removed);
  }

  /** Many changes at once make one event. */
  #changed() {
    if (this.#isChanged) return;
    this.#isChanged = true;
    queueMicrotask(() => {
      this.#isChanged = false;
      this.dispatchEvent(new Event("change"));
    });
  }
}
