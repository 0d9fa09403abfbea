// A script in an address, deflated and in base64url. `#work=` has JSON with the script's name and all
// the files, and `#script=`, which release 0.2 made, has the script's text alone. Links are kept for
// good, so another spelling would need another word before the `=`.

import { packed, unpacked } from "./bytes.js";

/** @import { Files } from "./protocol" */
/** @typedef {{ name: string, files: Files }} Work */

const MOST_BYTES = 4 << 20;
/** Browsers open no longer address. */
const LONGEST_LINK = 1_000_000;

/**
 * Gives nothing if the work is too large for a link.
 * @param {Work} work
 */
export async function linkTo(work) {
  const json = new Blob([JSON.stringify(work)]);
  const stream = json.stream().pipeThrough(new CompressionStream("deflate"));
  const base64 = btoa(packed(new Uint8Array(await new Response(stream).arrayBuffer())));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (json.size > MOST_BYTES || code.length > LONGEST_LINK) return undefined;
  return new URL(`#work=${code}`, location.href).href;
}

/**
 * The work in an address's `#` part, if it has any. A damaged link throws.
 * @param {string} hash
 * @returns {Promise<Work | undefined>}
 */
export async function workIn(hash) {
  const [, word, code] = hash.match(/^#(work|script)=(.*)$/) ?? [];
  if (!word) return undefined;
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      if ((size += chunk.length) > MOST_BYTES) throw new RangeError("the link holds too much");
      output.enqueue(chunk);
    },
  });
  const deflated = new Blob([unpacked(atob(code.replaceAll("-", "+").replaceAll("_", "/")))]);
  const content = new Response(
    deflated.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  );
  if (word === "script") {
    const bytes = packed(new Uint8Array(await content.arrayBuffer()));
    return { name: "script.pz", files: { "script.pz": bytes } };
  }
  const { name, files } = await content.json();
  const isWhole = Object.values(files).every((bytes) => typeof bytes === "string");
  if (isWhole && typeof name === "string" && Object.hasOwn(files, name)) return { name, files };
  throw new TypeError("the link holds no script");
}
