// Which of a tab's requests are under way, and which have failed.
import { PAST_THE_END, retryAfterSecs } from '../common/retry-after.js';
import { WEB, forgetDocument, responseOf } from './documents.js';

/** @type {`${chrome.webRequest.ResourceType}`[]} */
const CONTENT_TYPES = ['xmlhttprequest', 'script', 'main_frame', 'sub_frame', 'stylesheet'];
const WATCH_MS = 60_000;
/** A request that nothing of ours set off, and that has lasted this long, is taken for a long poll. */
const LONG_POLL_MS = 4000;
/** A request that begins this soon after a scroll or a press is taken to be its answer. */
const REACTION_MS = 1500;
/** A path that is asked for this often between two motions is being polled. */
const POLLS = 3;

/** @type {Map<number, Traffic>} */
const watched = new Map();
// Chrome would otherwise wait for a password in a tab that nobody is looking at.
chrome.webRequest.onAuthRequired.addListener(
  ({ tabId, isProxy }, answer) => void answer?.({ cancel: !isProxy && Boolean(watched.get(tabId)?.isDriven()) }),
  { urls: WEB },
  ['asyncBlocking'],
);
chrome.tabs.onRemoved.addListener((tabId) => watched.get(tabId)?.stop());

/**
 * The tab's traffic, which is watched from now until a minute after it was last asked for.
 * @param {number} tabId
 */
export function watchTraffic(tabId) {
  const traffic = watched.get(tabId) ?? new Traffic(tabId);
  watched.set(tabId, traffic);
  clearTimeout(traffic.expiry);
  traffic.expiry = setTimeout(() => traffic.stop(), WATCH_MS);
  return traffic;
}

/** @param {string} url */
export const domainOf = (url) => URL.parse(url)?.hostname.split('.').slice(-2).join('.');

/** @param {string} url */
const pathOf = (url) => url.split('?')[0];

/**
 * Tells apart the requests that are posted to one address.
 * @param {chrome.webRequest.OnBeforeRequestDetails['requestBody']} body
 */
const bodyOf = (body) =>
  body ? JSON.stringify(body.formData ?? new TextDecoder().decode(body.raw?.[0]?.bytes?.slice(0, 4096))) : '';

class Traffic {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  expiry;
  /** How many of the requests that a motion set off have succeeded. */
  answers = 0;
  endedAt = 0;
  /** @type {Set<string>} What the extension itself is fetching through the tab. */
  ownFetches = new Set();
  #movedAt = 0;
  #navigatedAt = 0;
  /** @type {Map<string, { at: number, prompted: boolean, resource: string, isOwnScript: boolean }>} */
  #underWay = new Map();
  /** @type {Map<string, number>} */
  #asked = new Map();
  /** @type {Map<string, Wire.Refusal>} */
  #refused = new Map();
  /** @type {Set<string>} Paths, on any host, from which the page has had data. */
  #sources = new Set();

  /** @param {number} tabId */
  constructor(tabId) {
    this.tabId = tabId;
    this.#listen();
  }

  #listen() {
    if (chrome.webRequest.onBeforeRequest.hasListener(this.#began)) return;
    const filter = { urls: WEB, types: CONTENT_TYPES, tabId: this.tabId };
    chrome.webRequest.onBeforeRequest.addListener(this.#began, filter, ['requestBody']);
    chrome.webRequest.onCompleted.addListener(this.#completed, filter, ['responseHeaders']);
    chrome.webRequest.onErrorOccurred.addListener(this.#failed, filter);
  }

  stop() {
    clearTimeout(this.expiry);
    watched.delete(this.tabId);
    this.ignore();
  }

  /** Until the next motion or navigation. Each request that is watched costs Chrome two events. */
  ignore() {
    if (!chrome.webRequest.onBeforeRequest.hasListener(this.#began)) return;
    this.#underWay.clear();
    chrome.webRequest.onBeforeRequest.removeListener(this.#began);
    chrome.webRequest.onCompleted.removeListener(this.#completed);
    chrome.webRequest.onErrorOccurred.removeListener(this.#failed);
  }

  /** An agent has just scrolled or pressed. */
  noteMotion() {
    this.#listen();
    this.#movedAt = Date.now();
    this.#asked.clear();
  }

  /** An agent has just opened the tab. */
  noteOpening() {
    [this.#movedAt, this.#navigatedAt] = [0, Date.now()];
  }

  /** The tab is about to load another document. */
  noteNavigation() {
    this.noteMotion();
    this.noteOpening();
    this.#underWay.clear();
    this.#refused.clear();
    forgetDocument(this.tabId);
  }

  isDriven() {
    return this.ownFetches.size > 0 || Date.now() - Math.max(this.#movedAt, this.#navigatedAt) < 15_000;
  }

  /** How many requests may yet bring content, and how many others are still open. */
  count() {
    const open = [...this.#underWay.values()];
    const old = open.filter(({ at, prompted }) => !prompted && Date.now() - at >= LONG_POLL_MS);
    return {
      pending: open.length - old.length,
      lingering: old.length,
      lateScripts: old.filter(({ isOwnScript }) => isOwnScript).length,
    };
  }

  /** A request that a motion set off, that failed and has not since succeeded. */
  refusal() {
    return [...this.#refused.values()].at(-1) ?? null;
  }

  forgetRefusals() {
    this.#refused.clear();
  }

  /**
   * Takes in what only the page itself can tell of.
   * @param {import('./frames.js').Frame} frame
   * @param {import('../world/relayed.js').Relayed[]} requests
   */
  hearRelayed({ frameId, url: initiator }, requests) {
    const idOf = (/** @type {string} */ id) => `frame ${frameId} ${id}`;
    const heard = new Set(requests.map(({ id }) => idOf(id)));
    // Their document has gone.
    for (const id of this.#underWay.keys()) if (id.startsWith(idOf('')) && !heard.has(id)) this.#underWay.delete(id);
    for (const { id, url, sent, at, isNew, outcome } of requests) {
      const requestId = idOf(id);
      // Chrome also reports one that the service worker passes over, and that must not count as asking twice.
      if (isNew) this.#begin({ requestId, url, type: 'xmlhttprequest', initiator, timeStamp: at }, `relayed ${sent}`);
      if (outcome === 'dropped') this.#ended({ requestId }, outcome);
      else if (outcome?.status === 0)
        this.#failed({ requestId, url, initiator: URL.parse(initiator)?.origin, error: '' });
      else if (outcome)
        this.#answered({ requestId, url }, outcome.status === 200, {
          status: outcome.status,
          retryAfterSecs: retryAfterSecs(outcome.retryAfter),
        });
    }
  }

  /** @param {chrome.webRequest.OnBeforeRequestDetails} details */
  #began = (details) => void this.#begin(details, bodyOf(details.requestBody));

  /**
   * @param {{ requestId: string, url: string, type: string, initiator?: string, timeStamp: number }} details
   * @param {string} body
   */
  #begin({ requestId, url, type, initiator, timeStamp }, body) {
    if (this.ownFetches.has(url) || this.#underWay.has(requestId)) return;
    // A poll may carry a clock in its query, but so does the next page carry its number.
    const resource = (url + body).replace(/\d{10,}|0\.\d{6,}/g, '');
    const count = (this.#asked.get(resource) ?? 0) + 1;
    this.#asked.set(resource, count);
    const isSource = domainOf(url) === domainOf(initiator ?? '') || this.#sources.has(pathOf(url));
    const isContent = type !== 'script' && type !== 'stylesheet' && isSource;
    const prompted = isContent && (timeStamp - this.#movedAt < REACTION_MS || this.#refused.has(resource));
    if (count < POLLS || this.#refused.has(resource))
      this.#underWay.set(requestId, { at: timeStamp, prompted, resource, isOwnScript: type === 'script' && isSource });
  }

  /** @param {chrome.webRequest.OnCompletedDetails} details */
  #completed = (details) => {
    const { status, retryAfterSecs, mimeType } = responseOf(details);
    const isData = status === 200 && details.type === 'xmlhttprequest' && /json|html/.test(mimeType);
    this.#answered(details, isData, { status, retryAfterSecs });
  };

  /**
   * @param {{ requestId: string, url: string }} details
   * @param {boolean} isData
   * @param {Wire.Refusal} answer
   */
  #answered(details, isData, answer) {
    if (isData && !this.ownFetches.has(details.url)) this.#sources.add(pathOf(details.url));
    this.#ended(details, answer.status >= 400 && !PAST_THE_END.includes(answer.status) ? answer : 'answered');
  }

  /** @param {{ requestId: string, url: string, initiator?: string, error: string }} details */
  #failed = (details) => {
    // Trackers on a site's other hosts are often blocked on purpose.
    const isSource = details.url.startsWith(`${details.initiator}/`) || this.#sources.has(pathOf(details.url));
    const matters = isSource && !/ABORTED|BLOCKED|CACHE_MISS/.test(details.error);
    this.#ended(details, matters ? { status: 0, retryAfterSecs: null } : 'dropped');
  };

  /**
   * @param {{ requestId: string }} details
   * @param {Wire.Refusal | 'answered' | 'dropped'} outcome
   */
  #ended({ requestId }, outcome) {
    const request = this.#underWay.get(requestId);
    if (!request) return;
    this.#underWay.delete(requestId);
    this.endedAt = Date.now();
    if (!request.prompted || outcome === 'dropped') return;
    if (outcome !== 'answered') return void this.#refused.set(request.resource, outcome);
    this.#refused.delete(request.resource);
    this.answers++;
  }
}
