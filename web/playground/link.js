// A script in an address: `#script=` and its UTF-8, deflated, in base64url. Links are kept for
// good, so another spelling would need another word before the `=`.

import { packed, unpacked } from "./bytes.js";

const MARK = "#script=";
const MOST_BYTES = 4 << 20;

/** @param {string} text */
export async function linkTo(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const base64 = btoa(packed(new Uint8Array(await new Response(stream).arrayBuffer())));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(MARK + code, location.href).href;
}

/**
 * The script in an address's `#` part, if it has one. A damaged one throws.
 * @param {string} hash
 */
export async function scriptIn(hash) {
  if (!hash.startsWith(MARK)) return undefined;
  const base64 = hash.slice(MARK.length).replaceAll("-", "+").replaceAll("_", "/");
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      if ((size += chunk.length) > MOST_BYTES) throw new RangeError("the script is too long");
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([unpacked(atob(base64))]).stream();
  return new Response(
    stream.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).text();
}
