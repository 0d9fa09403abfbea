// An interpreter in a worker, whose files follow the page's. If the worker has to be ended, the next
// request gets a new one, which knows nothing.

import { packed } from "./bytes.js";

/** @import { Ask, Channel, Code, Files, Message, Order } from "./protocol" */

/**
 * @typedef {object} Listener
 * @property {(channel: Channel, text: string) => void} [print]
 * @property {(name: string, bytes: string) => void} [save]
 * @property {(waits: boolean) => void} [wait] A run waits in `play`, or has gone on.
 */

/** Why a request has no answer. */
export class Stopped extends Error {}

export class Interpreter {
  #module;
  #files;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Files} As the worker has them. */
  #sent = {};
  /** @type {Map<number, { resolve(value: any): void, reject(reason: Error): void }>} */
  #waiting = new Map();
  #lastId = 0;
  /** @type {Set<string>} Those of the runs that have not ended. */
  #signals = new Set();

  /**
   * @param {WebAssembly.Module} module
   * @param {() => Files} files
   * @param {Listener} listener
   */
  constructor(module, files = () => ({}), listener = {}) {
    this.#module = module;
    this.#files = files;
    this.listener = listener;
  }

  /** @type {Ask} */
  ask = async (ask, request) => {
    const files = this.#files();
    const whole = Object.keys(this.#sent).some((name) => !Object.hasOwn(files, name));
    const news = Object.entries(files).filter(([name, it]) => whole || this.#sent[name] !== it);
    this.#sent = files;
    if (whole || news.length > 0)
      this.#request({ ask: "files", files: Object.fromEntries(news), whole }).catch(() => {});
    if (ask !== "run") return this.#request({ ask, ...request });
    const signal = URL.createObjectURL(new Blob());
    this.#signals.add(signal);
    return this.#request({ ask, ...request }, signal).finally(() => {
      this.#signals.delete(signal);
      URL.revokeObjectURL(signal);
    });
  };

  /** @param {Code} code */
  run(code) {
    return this.ask("run", { code, seed: 0 });
  }

  /** Lets a run that waits in `play` go on. */
  leavePlay() {
    this.#post({ leavesPlay: true, stops: false });
  }

  /** Ends the run as Ctrl-C would. The interpreter keeps all that it knows. */
  interrupt() {
    this.#signals.forEach((signal) => URL.revokeObjectURL(signal));
    this.#post({ leavesPlay: true, stops: true });
  }

  /**
   * Ends the worker if it is busy.
   * @param {Error} reason
   */
  kill(reason = new Stopped()) {
    if (!this.#worker || this.#waiting.size === 0) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    [this.#worker, this.#sent] = [undefined, {}];
    this.#waiting.forEach(({ reject }) => reject(reason));
    this.#waiting.clear();
  }

  /**
   * @param {object} request
   * @param {string} [signal]
   * @returns {Promise<any>}
   */
  #request(request, signal) {
    // Half a surrogate pair is no text for Rust.
    const mended = (/** @type {string} */ _, /** @type {unknown} */ value) =>
      typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
    const id = ++this.#lastId;
    this.#post({ id, request: JSON.stringify(request, mended), signal });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  /** @param {Order} order */
  #post(order) {
    if (!this.#worker) {
      this.#worker = new Worker("worker.js");
      this.#worker.onmessage = ({ data }) => this.#hear(data);
      this.#worker.onerror = () => this.kill(new Error("its worker could not run"));
      this.#worker.postMessage(this.#module);
    }
    this.#worker.postMessage(order);
  }

  /** @param {Message} message */
  #hear(message) {
    if ("printed" in message) {
      for (const [channel, text] of message.printed) this.listener.print?.(channel, text);
      for (const [name, bytes] of message.saved) this.listener.save?.(name, packed(bytes));
    } else if ("waits" in message) this.listener.wait?.(message.waits);
    else if ("fault" in message) this.kill(new Error(message.fault));
    else {
      this.#waiting.get(message.id)?.resolve(message.value);
      this.#waiting.delete(message.id);
    }
  }
}

/**
 * For a request whose answer nobody wants once it has been stopped.
 * @param {unknown} error
 */
export function unlessStopped(error) {
  if (error instanceof Stopped) return null;
  throw error;
}
