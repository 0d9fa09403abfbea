// Runs the interpreter away from the page. Its first message is the compiled module.

/** @import { Channel, Message } from "./protocol" */

/** @type {Channel[]} */
const CHANNELS = ["output", "report", "news"];
/** Past this many pieces of output at once, they are sent in batches. */
const BURST = 500;
const BATCH_MS = 100;
/** A batch keeps more of its end than the page does. */
const BATCH_CHARACTERS = 1_000_000;

/** @type {{ memory: WebAssembly.Memory, pz_reserve(length: number): number, pz_answer(): void }} */
let pz;
/** @type {[Channel, string][]} */
let batch = [];
let sentAt = 0;
let burst = 0;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @param {Message} message */
const post = (message) => postMessage(message);

function flush() {
  if (batch.length > 0) post({ printed: batch });
  batch = [];
}

/**
 * @param {Channel} channel
 * @param {string} text
 */
function print(channel, text) {
  if (batch.at(-1)?.[0] !== channel) batch.push([channel, ""]);
  const last = batch[batch.length - 1];
  last[1] += text;
  if (last[1].length > 2 * BATCH_CHARACTERS) last[1] = last[1].slice(-BATCH_CHARACTERS);
  const now = performance.now();
  if (burst++ < BURST || now - sentAt > BATCH_MS) {
    sentAt = now;
    flush();
  }
}

/**
 * Addresses come as signed numbers.
 * @param {number} channel
 * @param {number} address
 * @param {number} length
 */
function receive(channel, address, length) {
  const text = decoder.decode(new Uint8Array(pz.memory.buffer, address >>> 0, length));
  if (channel > 0) return print(CHANNELS[channel - 1], text);
  flush();
  post(JSON.parse(text));
}

/** @param {string} request */
function answer(request) {
  const bytes = new TextEncoder().encode(request);
  const address = pz.pz_reserve(bytes.length) >>> 0;
  new Uint8Array(pz.memory.buffer).set(bytes, address);
  burst = 0;
  pz.pz_answer();
}

onmessage = ({ data }) => {
  try {
    if (typeof data === "string") return answer(data);
    const worker = { receive, seconds: () => performance.now() / 1000 };
    pz = /** @type {typeof pz} */ (new WebAssembly.Instance(data, { worker }).exports);
  } catch (error) {
    flush();
    post({ fault: String(error) });
  }
};
