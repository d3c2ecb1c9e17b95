// The limit on a document's elements.

export const MOST_ELEMENTS = 400_000;
/** How much is read of a page that is plainly past that limit. Its answer should come soon, as it cannot be whole. */
export const FIRST_ELEMENTS = 100_000;
export const LEFT_OUT = new Set(['style', 'noscript', 'template']);
export const CHILDLESS = new Set(['iframe', 'frame', 'textarea', 'video', 'audio']);

let hasTrimmed = false;
export const isTrimmed = () => hasTrimmed;

/**
 * Counts only elements that a snapshot is sure to hold. The browser does this far faster than a walk.
 * @param {Document} source
 */
export function isPastLimit(source) {
  const count = (/** @type {string} */ selector) => source.querySelectorAll(selector).length;
  const all = count('*');
  const leftOut = `${[...LEFT_OUT, 'script'].join()}, :is(svg, noscript, ${[...CHILDLESS].join()}) *`;
  return all > MOST_ELEMENTS && all - count(leftOut) > MOST_ELEMENTS;
}

/**
 * Cuts a document that is past the limit down to what would be read of it, since laying it all out takes half a minute.
 * Only for a tab that nobody else will use.
 */
export function trim() {
  if (hasTrimmed || !isPastLimit(document)) return;
  hasTrimmed = true;
  let last = /** @type {Element | null} */ (document.getElementsByTagName('*')[FIRST_ELEMENTS]);
  for (; last; last = last.parentElement) while (last.nextSibling) last.nextSibling.remove();
  stop();
}
