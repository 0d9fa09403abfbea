// The interpreter that a script and the prompt share. After a Stop, a new one is brought to where
// the old one was by giving it the same requests again, unheard.

import { Interpreter } from "./interpreter.js";

/** @import { Ask, Channel, Files, Requests } from "./protocol" */

export class Session {
  #module;
  #print;
  /** @type {Interpreter | undefined} */
  #interpreter;
  /**
   * The requests that have made the session what it is.
   * @type {[keyof Requests, any][]}
   */
  #past = [];
  /** @type {Promise<unknown> | undefined} */
  #catchingUp;

  /**
   * @param {WebAssembly.Module} module
   * @param {(channel: Channel, text: string) => void} print
   */
  constructor(module, print = () => {}) {
    this.#module = module;
    this.#print = print;
  }

  /** @param {Files} files */
  start(files) {
    this.#past = [];
    return this.ask("start", { files });
  }

  /** @type {Ask} */
  ask = async (ask, request) => {
    const interpreter = this.#interpreter?.isAlive ? this.#interpreter : this.#revived();
    await this.#catchingUp;
    const answer = await interpreter.ask(ask, request);
    if (["start", "addFile", "run", "play"].includes(ask)) this.#past.push([ask, request]);
    return answer;
  };

  stop() {
    this.#interpreter?.stop();
  }

  #revived() {
    let isHeard = false;
    const interpreter = new Interpreter(this.#module, (...piece) => {
      if (isHeard) this.#print(...piece);
    });
    this.#interpreter = interpreter;
    const past = this.#past.map(([ask, request]) => interpreter.ask(ask, request));
    this.#catchingUp = Promise.all(past).then(() => (isHeard = true));
    return interpreter;
  }
}
