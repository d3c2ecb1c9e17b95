// What a harvest asks of a page besides its snapshot.
import { nextFrames } from './activity.js';

const MOST_SCREENS = 30;

/** Scrolls through a painting page, so that the parts which load when they are seen do. */
export async function scrollThrough() {
  for (
    let screen = 1;
    screen <= MOST_SCREENS && screen * innerHeight < document.documentElement.scrollHeight + innerHeight;
    screen++
  ) {
    scrollTo({ top: screen * innerHeight, behavior: 'instant' });
    await nextFrames();
  }
}

/** The highest status among the page's own requests for data, counting only the last try of each. */
export function dataStatus() {
  const resources = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType('resource'));
  const data = resources.filter(({ initiatorType }) => /fetch|xmlhttprequest/.test(initiatorType));
  return Math.max(0, ...new Map(data.map(({ name, responseStatus }) => [name, responseStatus])).values());
}
