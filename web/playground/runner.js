// Runs the script and the prompt's inputs one after another, and shows what came of each.

import { Stopped } from "./interpreter.js";
import { Session } from "./session.js";

/** @import { Board } from "./board.js" */
/** @import { Log } from "./log.js" */
/** @import { Code, Ending, Files } from "./protocol" */

export class Runner {
  #page;
  #queue = Promise.resolve();
  #jobs = 0;
  /** A Stop also drops the jobs that were waiting. */
  #stops = 0;
  #isBoardStale = false;

  /**
   * @param {WebAssembly.Module} module
   * @param {{ log: Log, board: Board, onBusy(isBusy: boolean): void, onSave(files: Files): void }} page
   */
  constructor(module, page) {
    this.#page = page;
    this.session = new Session(module, (channel, text) => page.log.add(channel, text));
  }

  /**
   * Starts afresh, with a script or without.
   * @param {Files} files
   * @param {Code} [script]
   */
  start(files, script) {
    if (this.#jobs > 0) this.stop();
    this.#enqueue(async () => {
      this.#page.board.tell(null);
      await this.session.start(files);
      if (!script) return;
      this.#page.log.clear();
      this.#page.log.add("news", `${summary(await this.#run(script))}\n`);
    });
  }

  /** @param {string} text */
  input(text) {
    this.#enqueue(() => this.#input(text));
  }

  /**
   * @param {string} name
   * @param {string} bytes
   * @param {boolean} isPuzzle
   */
  addFile(name, bytes, isPuzzle) {
    this.#enqueue(async () => {
      const command = await this.session.ask("addFile", { name, bytes });
      if (isPuzzle) await this.#input(command);
    });
  }

  stop() {
    this.#stops += 1;
    this.session.stop();
  }

  /** @param {string} text */
  async #input(text) {
    this.#page.log.add("input", text);
    await this.#run({ text });
  }

  /** @param {Code} code */
  async #run(code) {
    const seed = crypto.getRandomValues(new Uint32Array(1))[0];
    const ending = await this.session.ask("run", { code, seed });
    this.#isBoardStale ||= ending.changedGame;
    if (Object.keys(ending.saved).length > 0) this.#page.onSave(ending.saved);
    return ending;
  }

  /** @param {() => Promise<void>} job */
  #enqueue(job) {
    const stops = this.#stops;
    if (this.#jobs++ === 0) this.#page.onBusy(true);
    this.#queue = this.#queue.then(async () => {
      try {
        if (stops === this.#stops) await job();
        if (stops === this.#stops && this.#isBoardStale) await this.#redraw();
      } catch (error) {
        this.#tell(error);
      }
      if (--this.#jobs === 0) this.#page.onBusy(false);
    });
  }

  async #redraw() {
    await this.#page.board.refresh();
    this.#isBoardStale = false;
  }

  /** @param {unknown} error */
  #tell(error) {
    if (error instanceof Stopped) this.#page.log.add("news", "Stopped.\n");
    else this.#page.log.add("report", `${faultInWords(error)}\n`);
    if (this.#isBoardStale) this.#page.board.tell("The board is drawn after the next input.");
  }
}

/**
 * A browser gives a worker far less stack than the command has.
 * @param {unknown} fault
 */
function faultInWords(fault) {
  return /call stack|recursion/.test(String(fault))
    ? "[limit] Error: this is nested too deeply for a browser"
    : `The browser ended this run: ${fault}`;
}

/** @param {Ending} ending */
function summary({ status, passedTests, failedTests }) {
  const tests = passedTests + failedTests;
  const tally = tests > 0 ? ` Tests passed: ${passedTests} of ${tests}.` : "";
  return (status === 0 ? "Finished." : `Ended with status ${status}.`) + tally;
}
