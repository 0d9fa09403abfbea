// The elements of index.html.

/**
 * @template {HTMLElement} E
 * @param {string} id
 * @param {new () => E} type
 */
export function part(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no #${id}`);
}

/** @param {string} text */
export function notify(text) {
  part("notice", HTMLElement).textContent = text;
}
