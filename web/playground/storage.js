// What outlasts a reload: every script that has been written here, and the files.

/** @import { Files } from "./protocol" */
/** @typedef {{ name: string, text: string }} Script */
/** @typedef {Script & { key: string, time: number }} Draft */

const DRAFT = "pz-playground-1-draft-";
const FILE = "pz-playground-1-file-";
/** Each tab remembers which draft it has open. */
const OPEN = "pz-playground-1-open";
const ROOM_FOR_FILES = 1_500_000;

export class Storage {
  #warn;
  /** @type {Draft | undefined} */
  #open;

  /** @param {(text: string) => void} warn */
  constructor(warn) {
    this.#warn = warn;
  }

  /**
   * The latest first.
   * @returns {Draft[]}
   */
  drafts() {
    const drafts = entries(DRAFT).flatMap(([, json]) => attempt(() => JSON.parse(json)) ?? []);
    return drafts.filter(({ text }) => typeof text === "string").sort((a, b) => b.time - a.time);
  }

  /** The one that this tab had open, or else the latest. */
  lastOpen() {
    const [drafts, key] = [this.drafts(), attempt(() => sessionStorage.getItem(OPEN))];
    return drafts.find((draft) => draft.key === key) ?? drafts.at(0);
  }

  /**
   * Turns to a script. The one before it stays among the drafts.
   * @param {Script} script
   */
  open({ name, text }) {
    const known = this.drafts().find((draft) => draft.name === name && draft.text === text);
    this.#open = known ?? { key: newKey(), name, text, time: 0 };
    this.save(text);
  }

  /** @param {string} text */
  save(text) {
    if (!this.#open) return;
    const { key, name, text: earlier } = this.#open;
    // If another tab has changed this draft, each goes on with its own.
    const stored = attempt(() => JSON.parse(localStorage.getItem(DRAFT + key) ?? "").text);
    const own = (stored ?? earlier) === earlier ? key : newKey();
    const draft = { key: own, name, text, time: Date.now() };
    if (this.#store(DRAFT + own, JSON.stringify(draft), "this script")) this.#open = draft;
    attempt(() => sessionStorage.setItem(OPEN, own));
  }

  /** @returns {Files} */
  files() {
    return Object.fromEntries(entries(FILE));
  }

  /**
   * @param {string} name
   * @param {string} bytes
   */
  keepFile(name, bytes) {
    this.dropFile(name);
    // The files may not crowd the scripts out.
    const size = Object.values(this.files()).reduce((sum, it) => sum + it.length, bytes.length);
    if (size <= ROOM_FOR_FILES) this.#store(FILE + name, bytes, name);
    else this.#warn(`There is no room to keep ${name} past a reload. Download it to keep it.`);
  }

  /** @param {string} name */
  dropFile(name) {
    attempt(() => localStorage.removeItem(FILE + name));
  }

  /**
   * @param {string} key
   * @param {string} value
   * @param {string} what
   */
  #store(key, value, what) {
    const isKept = attempt(() => (localStorage.setItem(key, value), true));
    if (!isKept) this.#warn(`This browser won't keep ${what} past a reload. Copy it to keep it.`);
    return isKept;
  }
}

function newKey() {
  return Math.random().toString(36).slice(2);
}

/** @param {string} prefix */
function entries(prefix) {
  const all = attempt(() => Object.entries(localStorage)) ?? [];
  const own = all.filter(([key]) => key.startsWith(prefix));
  return own.map(([key, value]) => [key.slice(prefix.length), String(value)]);
}

/**
 * Storage may be full, turned off, or hold anything.
 * @template T
 * @param {() => T} work
 */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}
