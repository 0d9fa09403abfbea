// Runs the interpreter away from the page. Its first message is the compiled module.

/** @import { Channel, Message, Order } from "./protocol" */

/** @type {Channel[]} */
const CHANNELS = ["output", "report", "news", "clear"];
/** How often a busy run sends what it has printed and saved, and looks for a Stop. */
const BATCH_MS = 50;
/** A batch keeps more of its end than the page does. */
const BATCH_CHARACTERS = 1_000_000;
/** JavaScript Promise Integration, by which a run can wait for the page. */
const { Suspending, promising } = /** @type {any} */ (WebAssembly);

/** @type {{ memory: WebAssembly.Memory, pz_reserve(length: number): number, pz_answer(): void }} */
let pz;
/** @type {any[]} */
const orders = [];
let wake = () => {};
/**
 * The requests being answered. There are several while a run waits in `play`.
 * @type {number[]}
 */
const ids = [];
/** @type {[Channel, string][]} */
let printed = [];
/** @type {Map<string, Uint8Array>} */
const saved = new Map();
/** @type {string | undefined} */
let signal;
let isStopped = false;
/** Whether the page has been told that the run waits in `play`. */
let isPlaying = false;
let batchStart = 0;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const neverRevoked = URL.createObjectURL(new Blob());

/** @param {Message} [message] What to send after the batch. */
function flush(message) {
  if (printed.length > 0 || saved.size > 0) postMessage({ printed, saved: [...saved] });
  if (message) postMessage(message);
  printed = [];
  saved.clear();
  batchStart = performance.now();
}

/** @param {string} address */
function fetchNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
    return request.status === 200 ? new Uint8Array(request.response) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * A busy worker hears no message, and shared memory needs headers that a plain host does not send.
 * But it can see that the page has revoked a blob's address.
 */
function poll() {
  if (performance.now() - batchStart < BATCH_MS) return isStopped;
  if (signal && !isStopped) isStopped = !fetchNow(signal) && Boolean(fetchNow(neverRevoked));
  const hasResumed = isPlaying && ids.length === 1;
  isPlaying &&= !hasResumed;
  flush(hasResumed ? { waits: false } : undefined);
  return isStopped;
}

/** Addresses come as signed numbers. */
const bytesAt = (/** @type {number} */ address, /** @type {number} */ length) =>
  new Uint8Array(pz.memory.buffer, address >>> 0, length);

/** @param {Uint8Array} bytes */
function deliver(bytes) {
  bytesAt(pz.pz_reserve(bytes.length), bytes.length).set(bytes);
}

/** @returns {Promise<any>} */
async function nextOrder() {
  while (orders.length === 0) await new Promise((resolve) => (wake = () => resolve(null)));
  return orders.shift();
}

/**
 * Hands a request to the module, and tells whether the order was one.
 * @param {Order} order
 */
function take(order) {
  if (!("request" in order)) return false;
  if (ids.push(order.id) === 1) [signal, isStopped, isPlaying] = [order.signal, false, false];
  batchStart = performance.now();
  deliver(new TextEncoder().encode(order.request));
  return true;
}

/** @param {number} redraws */
async function wait(redraws) {
  flush(redraws || !isPlaying ? { waits: true } : undefined);
  isPlaying = true;
  const order = await nextOrder();
  isStopped ||= order.stops;
  isPlaying = !order.leavesPlay;
  return take(order);
}

/** `src/browser/worker.rs` describes these. */
const worker = {
  /** @param {[channel: number, address: number, length: number]} message */
  receive(...[channel, address, length]) {
    const text = decoder.decode(bytesAt(address, length));
    if (channel === 0) return flush({ id: ids.pop(), ...JSON.parse(text) });
    if (printed.at(-1)?.[0] !== CHANNELS[channel - 1]) printed.push([CHANNELS[channel - 1], ""]);
    const last = printed[printed.length - 1];
    last[1] += text;
    if (last[1].length > 2 * BATCH_CHARACTERS) last[1] = last[1].slice(-BATCH_CHARACTERS);
    poll();
  },
  /** @param {[name: number, nameLength: number, address: number, length: number]} file */
  keep(...[name, nameLength, address, length]) {
    saved.set(decoder.decode(bytesAt(name, nameLength)), bytesAt(address, length).slice());
    poll();
  },
  fetch_engine: () => deliver(fetchNow("page-engine.bin") ?? new Uint8Array()),
  seconds: () => performance.now() / 1000,
  is_stopped: poll,
  can_wait: () => Boolean(Suspending),
  wait: Suspending ? new Suspending(wait) : () => false,
};

async function serve() {
  pz = /** @type {typeof pz} */ (new WebAssembly.Instance(await nextOrder(), { worker }).exports);
  const answer = promising?.(pz.pz_answer) ?? pz.pz_answer;
  for (;;) if (take(await nextOrder())) await answer();
}

onmessage = ({ data }) => (orders.push(data), wake());
serve().catch((error) => flush({ fault: String(error) }));
