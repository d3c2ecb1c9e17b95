// What can be seen of a page's activity from the isolated world.

/** The page is watched only while it is being asked about. */
const WATCH_MS = 30_000;
const MOST_FRAMES = 12;
const LONGEST_REDIRECT_SECS = 5;
const LONGEST_ANIMATION_MS = 3000;
const EXECUTABLE = 'script:not([type*="json"]):not([type*="template"]), [onscroll], [onload]';

let changedAt = 0;
let hasAnimated = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let expiry;
const observer = new MutationObserver(() => (changedAt = performance.now()));

export function activity() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  const parsedAt = navigation?.domContentLoadedEventEnd || 0;
  const now = performance.now();
  if (expiry === undefined) {
    observer.observe(document, { childList: true, characterData: true, subtree: true });
    // Nothing was watched so far, so the last data to arrive stands for the last change.
    const resources = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType('resource'));
    const data = resources.filter(({ initiatorType }) => /fetch|xmlhttprequest|script/.test(initiatorType));
    changedAt = Math.max(changedAt, parsedAt, ...data.map(({ responseEnd }) => responseEnd));
  }
  clearTimeout(expiry);
  expiry = setTimeout(() => {
    observer.disconnect();
    expiry = undefined;
  }, WATCH_MS);
  const awaitsScripts = document.readyState === 'interactive' && Boolean(navigation) && !parsedAt;
  const scripted = document.querySelector(EXECUTABLE) !== null;
  const animates = scripted && document.readyState !== 'loading' && document.getAnimations().some(endsSoon);
  hasAnimated ||= animates;
  return {
    loading: document.readyState === 'loading' || isRedirecting(now - parsedAt),
    awaitsScripts,
    arriving: document.readyState === 'loading' && !navigation?.responseEnd,
    isComplete: document.readyState === 'complete',
    hasFrames: window.length > 0,
    ageMs: awaitsScripts ? 0 : now - parsedAt,
    quietMs: now - changedAt,
    scripted,
    animates,
    hasAnimated,
    framed: window.length > 0 || document.querySelector('[onscroll]') !== null,
  };
}

/**
 * A script may be waiting for its end, as when rows fade out before the next ones are drawn.
 * @param {Animation} animation
 */
function endsSoon({ playState, effect }) {
  const endTime = effect?.getComputedTiming().endTime;
  return playState === 'running' && typeof endTime === 'number' && endTime <= LONGEST_ANIMATION_MS;
}

/**
 * Whether a `<meta>` is about to send the page to another address.
 * @param {number} ageMs
 */
function isRedirecting(ageMs) {
  const refresh = document.querySelector('meta[http-equiv="refresh" i]:not(noscript *)')?.getAttribute('content');
  const [, delay, target] = refresh?.match(/^\s*([\d.]+)\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i) ?? [];
  const seconds = Number(delay);
  return (
    seconds <= LONGEST_REDIRECT_SECS &&
    ageMs < 1000 * (seconds + 2) &&
    URL.parse(target, document.baseURI)?.href !== location.href
  );
}

/** This is true under focus emulation even when nothing paints, so it can only rule painting out. */
export const claimsToBeVisible = () => document.visibilityState === 'visible';

/** Resolves once a whole frame has passed with no change, since a grid may draw its cells over several. */
export async function steadyFrames() {
  await new Promise(requestAnimationFrame);
  for (let frames = 0, seen = -1; seen !== changedAt && frames < MOST_FRAMES; frames++) {
    seen = changedAt;
    await new Promise(requestAnimationFrame);
  }
}

/** Resolves once two frames have been drawn: never, in a tab that does not paint. */
export async function nextFrames() {
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}
