// The session that the script, the prompt and the board share. It runs inputs one after another, and
// shows what came of each.

import { Interpreter, Stopped } from "./interpreter.js";

/** @import { Folder } from "./folder.js" */
/** @import { Log } from "./log.js" */
/** @import { Ask, Code, Ending } from "./protocol" */

/**
 * @typedef {"idle" | "input" | "script" | "playing" | "stopping"} State
 * @typedef {object} Page
 * @property {Log} log
 * @property {Folder} folder
 * @property {(state: State) => void} onState
 * @property {(startsPlay: boolean) => Promise<void>} redraw
 */

export class Runner {
  #page;
  #interpreter;
  /** @type {Promise<Ending | undefined>} */
  #queue = Promise.resolve(undefined);
  #jobs = 0;
  /** A Stop also drops the jobs that were waiting. */
  #stops = 0;
  /** @type {State} */
  state = "idle";
  /**
   * The steps that have made the session what it is, in case the browser ends its worker.
   * @type {(() => unknown)[]}
   */
  #past = [];
  /** @type {Set<string>} The files that the current run has saved. */
  #saved = new Set();
  /** @type {string | undefined} A run keeps its folder, even if another script is opened. */
  #place;

  /**
   * @param {WebAssembly.Module} module
   * @param {Page} page
   */
  constructor(module, page) {
    this.#page = page;
    this.#interpreter = new Interpreter(module, () => page.folder.visible(this.#place), {
      print: (channel, text) => page.log.add(channel, text),
      save: (name, bytes) => this.#save(name, bytes),
      wait: (waits) => {
        const startsPlay = this.state !== "playing";
        if (this.state !== "stopping") this.#become(waits ? "playing" : "script");
        if (waits) void page.redraw(startsPlay);
      },
    });
  }

  /** @type {Ask} */
  ask = (ask, request) => {
    const step = () => this.#interpreter.ask(ask, request);
    if (ask === "run" || ask === "play") this.#past.push(step);
    return step();
  };

  /** @param {Code} script */
  runScript(script) {
    if (this.#jobs > 0 && this.state !== "stopping") this.stop();
    return this.#enqueue("script", async () => {
      const before = this.#past.length;
      this.#page.log.clear();
      const ending = await this.#run(script);
      if (!ending.isStopped) this.#past.splice(0, before);
      this.#page.log.add("news", `${summary(ending)}\n`);
      return ending;
    });
  }

  /**
   * Runs a command as if it had been typed at the prompt. While a script waits in `play`, it goes
   * ahead of the rest of that script.
   * @param {string} text
   */
  input(text) {
    const job = async () => {
      this.#page.log.add("input", text);
      const ending = await this.#run({ text });
      if (ending.isStopped) this.#page.log.add("news", "Stopped.\n");
      return ending;
    };
    if (this.state !== "playing") return this.#enqueue("input", job);
    // If the worker is lost, the script's own job tells of that.
    return job()
      .catch(() => undefined)
      .finally(() => this.#page.redraw(false));
  }

  leavePlay() {
    const step = () => this.#interpreter.leavePlay();
    this.#past.push(step);
    this.#become("script");
    step();
  }

  /** A second Stop ends a run that does not answer the first. */
  stop() {
    this.#stops += 1;
    if (this.state === "stopping") return this.#interpreter.kill();
    this.#become("stopping");
    this.#interpreter.interrupt();
  }

  /** @param {Code} code */
  async #run(code) {
    const before = this.#past.length;
    const seed = crypto.getRandomValues(new Uint32Array(1))[0];
    this.#saved.clear();
    let isComplete = false;
    try {
      const ending = await this.ask("run", { code, seed });
      isComplete = !ending.isStopped;
      return ending;
    } finally {
      if (!isComplete) this.#past.splice(before);
    }
  }

  /**
   * @param {string} name
   * @param {string} bytes
   */
  #save(name, bytes) {
    const { folder, log } = this.#page;
    if (this.#saved.has(name)) return folder.write(name, bytes, this.#place);
    this.#saved.add(name);
    const old = folder.replace(name, bytes, this.#place)
      ? " The one it replaces is under Removed files."
      : "";
    log.add("news", `Saved ${name}.${old}\n`);
  }

  /** @param {State} state */
  #become(state) {
    this.#page.onState((this.state = state));
  }

  /**
   * @param {State} state
   * @param {() => Promise<Ending | undefined>} job
   * @returns {Promise<Ending | undefined>}
   */
  #enqueue(state, job) {
    const stops = this.#stops;
    if (this.#jobs++ === 0) this.#become(state);
    return (this.#queue = this.#queue.then(async () => {
      let ending;
      if (stops === this.#stops) {
        this.#become(state);
        this.#place = this.#page.folder.place;
        ending = await job().catch((error) => void this.#tellOfLoss(error));
        this.#place = undefined;
        await this.#page.redraw(ending?.startsPlay ?? false);
      }
      if (--this.#jobs === 0) this.#become("idle");
      return ending;
    }));
  }

  /** @param {unknown} error */
  #tellOfLoss(error) {
    const { log } = this.#page;
    if (error instanceof Stopped) log.add("news", "Stopped by force.\n");
    else log.add("report", `${faultInWords(error)}\n`);
    const past = this.#past.splice(0);
    log.add("news", "The variables and the game went with it. Your files are safe.\n");
    log.offer("Get them back by running the earlier inputs again", () =>
      this.#enqueue("script", () => this.#repeat(past)),
    );
  }

  /**
   * Takes steps again, without their output and without writing their files a second time.
   * @param {(() => unknown)[]} steps
   */
  async #repeat(steps) {
    const { listener } = this.#interpreter;
    this.#interpreter.listener = {};
    try {
      await Promise.all(steps.map((step) => step()));
      this.#past = steps;
      return undefined;
    } finally {
      this.#interpreter.listener = listener;
    }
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
function summary({ status, isStopped, passedTests, failedTests }) {
  if (isStopped) return "Stopped. The variables and the game are as they were before the run.";
  const tests = passedTests + failedTests;
  const tally = tests > 0 ? ` Tests passed: ${passedTests} of ${tests}.` : "";
  return (status === 0 ? "Finished." : `Ended with status ${status}.`) + tally;
}
