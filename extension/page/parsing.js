// Waits for the parser. Asking again and again, or studying half a page, would only slow it.
import { isTrimmed, trim } from './size-limit.js';

/**
 * Resolves once the document is parsed and its deferred scripts have run.
 * @param {{ mayTrim: boolean }} input
 */
export function parsed({ mayTrim }) {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  if (document.readyState === 'complete' || navigation?.domContentLoadedEventStart) return undefined;
  return new Promise((resolve) => {
    addEventListener('DOMContentLoaded', () => resolve(null), { once: true });
    // Chrome first lays a hidden page out just after this.
    if (mayTrim)
      document.addEventListener('readystatechange', () => (trim(), isTrimmed() && resolve(null)), { once: true });
  });
}

/**
 * How many elements the parser has made so far.
 * @param {{ mayTrim: boolean }} input
 */
export function parsedSoFar({ mayTrim }) {
  if (mayTrim) trim();
  return document.getElementsByTagName('*').length;
}
