// Bytes as a string with a character for each, which JSON and the browser's storage both take.

/** @param {Uint8Array} bytes */
export function packed(bytes) {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}

/** @param {string} bytes */
export function unpacked(bytes) {
  return Uint8Array.from(bytes, (character) => character.charCodeAt(0));
}

/** @param {string} bytes */
export function asText(bytes) {
  return new TextDecoder().decode(unpacked(bytes));
}
