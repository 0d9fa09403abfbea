// What the browser keeps. Each level has an entry of its own, which is read again for every input.

export class ProgressStore {
  /** @type {Map<string, string>} What the browser has refused to keep. */
  #unkept = new Map();

  get isFailing() {
    return this.#unkept.size > 0;
  }

  /** @param {string} key */
  read(key) {
    try {
      return this.#unkept.get(key) ?? localStorage.getItem(key);
    } catch {
      return null;
    }
  }

  /**
   * Tries again whatever was refused before, too.
   * @param {string} key
   * @param {string} text
   */
  write(key, text) {
    this.#unkept.set(key, text);
    for (const [key, text] of this.#unkept) {
      try {
        localStorage.setItem(key, text);
        this.#unkept.delete(key);
      } catch {
        // It stays in `unkept`, and the page says so.
      }
    }
  }
}
