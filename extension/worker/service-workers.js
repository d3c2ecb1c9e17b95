// What a site's service worker is fetching, such as a script for one of its pages. Chrome names no tab for it.
import { WEB } from './documents.js';

/** Each request of every tab is reported meanwhile. */
const WATCH_MS = 20_000;
/** An older one is taken for a long poll. */
const YOUNG_MS = 4000;

/** @type {Map<string, { origin: string | undefined, at: number }>} */
const underWay = new Map();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let expiry;

const { onBeforeRequest, onCompleted, onErrorOccurred } = chrome.webRequest;

/** @param {chrome.webRequest.OnBeforeRequestDetails} details */
const began = ({ tabId, requestId, initiator }) =>
  void (tabId < 0 && underWay.set(requestId, { origin: initiator, at: Date.now() }));

/** @param {{ requestId: string }} details */
const ended = ({ requestId }) => void underWay.delete(requestId);

function stop() {
  onBeforeRequest.removeListener(began);
  for (const event of [onCompleted, onErrorOccurred]) event.removeListener(ended);
  underWay.clear();
}

/**
 * Requests are seen from the first call on.
 * @param {string} url Of a page that has a service worker.
 */
export function isWorkerFetching(url) {
  if (!onBeforeRequest.hasListener(began)) {
    /** @type {chrome.webRequest.RequestFilter} */
    const filter = { urls: WEB, types: ['script', 'xmlhttprequest'] };
    onBeforeRequest.addListener(began, filter);
    onCompleted.addListener(ended, filter);
    onErrorOccurred.addListener(ended, filter);
  }
  clearTimeout(expiry);
  expiry = setTimeout(stop, WATCH_MS);
  const own = new URL(url).origin;
  return [...underWay.values()].some(({ origin, at }) => origin === own && Date.now() - at < YOUNG_MS);
}
