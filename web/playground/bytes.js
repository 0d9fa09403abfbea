// Bytes as a string with a character for each, which JSON and the browser's storage both take.

/** @param {Uint8Array} bytes */
export function packed(bytes) {
  const STEP = 8192;
  let text = "";
  for (let at = 0; at < bytes.length; at += STEP)
    text += String.fromCharCode(...bytes.subarray(at, at + STEP));
  return text;
}

/** @param {string} bytes */
export function unpacked(bytes) {
  return Uint8Array.from(bytes, (character) => character.charCodeAt(0));
}

/** @param {string} text */
export function utf8(text) {
  return packed(new TextEncoder().encode(text));
}
