// The WebAssembly engine: one on the page for play, and one in a worker for searches.

/** @import { Ask, Searcher } from "./protocol" */

/**
 * A worker is made of this function's text, so it uses nothing from outside itself.
 * @param {BufferSource} module
 * @returns {Promise<Ask>}
 */
export async function startEngine(module) {
  /** @type {any} */
  const pz = (await WebAssembly.instantiate(module)).instance.exports;
  return (name, request) => {
    const bytes = new TextEncoder().encode(JSON.stringify({ [name]: request }));
    const address = pz.pz_reserve(bytes.length) >>> 0;
    new Uint8Array(pz.memory.buffer).set(bytes, address);
    const length = pz.pz_answer();
    const reply = new Uint8Array(pz.memory.buffer, pz.pz_reply() >>> 0, length);
    const { value, fault } = JSON.parse(new TextDecoder().decode(reply));
    if (fault) throw new Error(fault);
    return value;
  };
}

/**
 * The worker's program. Its first message is the module, and the rest are queries.
 * @param {typeof startEngine} start
 */
function serveSearches(start) {
  /** @type {Promise<Ask>} */
  let engine;
  onmessage = async ({ data }) => {
    if (typeof data !== "string") return void (engine = start(data));
    try {
      postMessage({ value: (await engine)("solve", { query: data }) });
    } catch (fault) {
      postMessage({ fault: String(fault) });
    }
  };
}

/**
 * A worker that is busy hears nothing, so a search is stopped by ending its worker.
 * @implements {Searcher}
 */
export class WorkerSearcher {
  #module;
  #program = URL.createObjectURL(
    new Blob([`(${serveSearches})(${startEngine})`], { type: "text/javascript" }),
  );
  /** @type {Worker | undefined} */
  #worker;
  #isBusy = false;

  /** @param {BufferSource} module */
  constructor(module) {
    this.#module = module;
  }

  /** @param {string} query */
  search(query) {
    this.stop();
    return new Promise((resolve, reject) => {
      if (!this.#worker) (this.#worker = new Worker(this.#program)).postMessage(this.#module);
      const fail = (/** @type {string} */ fault) => (this.stop(), reject(new Error(fault)));
      this.#worker.onerror = () => fail("its worker could not run");
      this.#worker.onmessage = ({ data }) => {
        if ("fault" in data) return fail(data.fault);
        this.#isBusy = false;
        resolve(data.value);
      };
      this.#isBusy = true;
      this.#worker.postMessage(query);
    });
  }

  stop() {
    if (!this.#isBusy) return;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#isBusy = false;
  }
}
