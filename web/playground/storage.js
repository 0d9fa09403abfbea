// The browser's storage, which may be full, turned off, or hold anything. A file is kept under its
// folder and its name, as bytes.

/** The user's own folder. Each link that is opened gets another, so that it can't touch this one. */
export const HOME = "";

const HOME_FILE = "pz-playground-1-file-";
const SHARED_FILE = "pz-playground-2-shared-";
/** Release 0.2 kept scripts apart from files. */
const DRAFT = "pz-playground-1-draft-";
const OPEN_DRAFT = "pz-playground-1-open";

/** @typedef {{ place: string, name: string, bytes: string }} StoredFile */

const keyOf = (/** @type {string} */ place, /** @type {string} */ name) =>
  place === HOME ? HOME_FILE + name : `${SHARED_FILE}${place}/${name}`;

/**
 * The folder and the name of the file that a key holds, if it holds one.
 * @param {string} key
 */
export function fileAt(key) {
  if (key.startsWith(HOME_FILE)) return { place: HOME, name: key.slice(HOME_FILE.length) };
  if (!key.startsWith(SHARED_FILE)) return undefined;
  const slash = key.indexOf("/");
  return { place: key.slice(SHARED_FILE.length, slash), name: key.slice(slash + 1) };
}

/** @returns {[string, string][]} */
const entries = () => attempt(() => Object.entries(localStorage)) ?? [];

/** @returns {StoredFile[]} */
export function storedFiles() {
  return entries().flatMap(([key, bytes]) => {
    const file = fileAt(key);
    return file ? [{ ...file, bytes }] : [];
  });
}

/**
 * Tells whether it was stored. If not, what was there before stays.
 * @param {StoredFile} file
 */
export function store({ place, name, bytes }) {
  return attempt(() => (localStorage.setItem(keyOf(place, name), bytes), true)) ?? false;
}

/**
 * @param {string} place
 * @param {string} name
 */
export function unstore(place, name) {
  attempt(() => localStorage.removeItem(keyOf(place, name)));
}

/** The scripts of release 0.2: first the one that this tab had open, and then the latest. */
export function oldDrafts() {
  const open = DRAFT + attempt(() => sessionStorage.getItem(OPEN_DRAFT));
  const drafts = entries().flatMap(([key, json]) => {
    const { name, text, time } = (key.startsWith(DRAFT) && attempt(() => JSON.parse(json))) || {};
    if (typeof text !== "string") return [];
    const forget = () => localStorage.removeItem(key);
    return [{ name: String(name), text, time: key === open ? Infinity : time, forget }];
  });
  return drafts.sort((a, b) => b.time - a.time);
}

/**
 * @param {"tab" | "browser"} scope
 * @param {string} key
 * @param {unknown} value
 */
export function remember(scope, key, value) {
  attempt(() => area(scope).setItem(`pz-playground-2-${key}`, JSON.stringify(value)));
}

/**
 * @param {"tab" | "browser"} scope
 * @param {string} key
 */
export function recall(scope, key) {
  return attempt(() => JSON.parse(area(scope).getItem(`pz-playground-2-${key}`) ?? ""));
}

/** @param {"tab" | "browser"} scope */
function area(scope) {
  return scope === "tab" ? sessionStorage : localStorage;
}

/**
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
