// One worker with an interpreter in it. A worker that is busy hears nothing, so the only way to
// stop a script is to end the worker, and all that it knew.

/** @import { Ask, Channel, Message } from "./protocol" */

/** Why a request has no answer. */
export class Stopped extends Error {}

export class Interpreter {
  /** @type {{ resolve(value: any): void, reject(reason: Error): void }[]} */
  #waiting = [];
  #worker = new Worker("worker.js");
  isAlive = true;

  /**
   * @param {WebAssembly.Module} module
   * @param {(channel: Channel, text: string) => void} print
   */
  constructor(module, print = () => {}) {
    this.#worker.onmessage = (/** @type {MessageEvent<Message>} */ { data }) => {
      if ("printed" in data) data.printed.forEach(([channel, text]) => print(channel, text));
      else if ("fault" in data) this.stop(new Error(data.fault));
      else this.#waiting.shift()?.resolve(data.value);
    };
    this.#worker.onerror = () => this.stop(new Error("its worker could not run"));
    this.#worker.postMessage(module);
  }

  /** @type {Ask} */
  ask = (ask, request) => {
    if (!this.isAlive) return Promise.reject(new Stopped());
    // Half a surrogate pair is no text for Rust.
    const mended = (/** @type {string} */ _, /** @type {unknown} */ value) =>
      typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
    this.#worker.postMessage(JSON.stringify({ ask, ...request }, mended));
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  };

  /** @param {Error} reason */
  stop(reason = new Stopped()) {
    this.isAlive = false;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#waiting.splice(0).forEach(({ reject }) => reject(reason));
  }
}
