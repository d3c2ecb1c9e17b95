/**
 * @param {'back' | 'forward'} way
 * @returns {boolean} False where the page cannot tell that there is such an entry.
 */
export function travel(way) {
  const { canGoBack, canGoForward } = /** @type {any} */ (globalThis).navigation ?? {};
  // The page sees only the entries of its own origin.
  const exists = way === 'back' ? canGoBack || (history.length > 1 && !canGoForward) : canGoForward;
  if (exists) setTimeout(() => history[way]());
  return Boolean(exists);
}
