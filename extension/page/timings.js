// How long the page and its resources took to load.

/** @param {number | undefined} time */
const moment = (time) => (time ? Math.round(time) : null);

/** @returns {Wire.Timings} */
export function timings() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  const resources = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType('resource'));
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: 'largest-contentful-paint', buffered: true });
  const largestPaint = observer.takeRecords().at(-1);
  observer.disconnect();
  return {
    firstByteMs: moment(navigation?.responseStart),
    domReadyMs: moment(navigation?.domContentLoadedEventEnd),
    loadMs: moment(navigation?.loadEventEnd),
    firstPaintMs: moment(performance.getEntriesByName('first-contentful-paint')[0]?.startTime),
    largestPaintMs: moment(largestPaint?.startTime),
    elements: document.getElementsByTagName('*').length,
    resources: resources.map(({ name, initiatorType, duration, transferSize }) => ({
      url: name,
      kind: initiatorType,
      ms: Math.round(duration),
      bytes: transferSize,
    })),
  };
}
