// Logs a tab's requests through webRequest, which needs no debugger and lasts across navigations.
import { Fault } from '../common/fault.js';
import { frameOf } from './frames.js';
import { refusalOf } from './gate.js';
import { passing } from './gated-requests.js';
import { judge } from './study.js';

const MOST_REQUESTS = 1000;
/** A log that nobody stops must not watch the person's tab for ever. */
const LONGEST_MS = 30 * 60_000;

/** @typedef {Wire.LoggedRequest & { began: number, initiator?: string }} Entry */

/** @param {chrome.webRequest.HttpHeader[] | undefined} headers */
const pairs = (headers = []) => headers.map(({ name, value = '' }) => /** @type {[string, string]} */ ([name, value]));

class Recording {
  /** @type {Entry[]} */
  entries = [];
  dropped = 0;
  /** @type {Map<string, Entry>} */
  #underWay = new Map();
  #expiry = setTimeout(() => this.stop(), LONGEST_MS);

  /** @param {number} tabId */
  constructor(tabId) {
    this.tabId = tabId;
    const filter = { urls: ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*'], tabId };
    chrome.webRequest.onBeforeRequest.addListener(this.#began, filter);
    chrome.webRequest.onSendHeaders.addListener(this.#sent, filter, ['requestHeaders']);
    chrome.webRequest.onBeforeRedirect.addListener(this.#ended, filter, ['responseHeaders']);
    chrome.webRequest.onCompleted.addListener(this.#ended, filter, ['responseHeaders']);
    chrome.webRequest.onErrorOccurred.addListener(this.#ended, filter);
  }

  stop() {
    clearTimeout(this.#expiry);
    const { onBeforeRequest, onSendHeaders, onBeforeRedirect, onCompleted, onErrorOccurred } = chrome.webRequest;
    onBeforeRequest.removeListener(this.#began);
    onSendHeaders.removeListener(this.#sent);
    for (const event of [onBeforeRedirect, onCompleted, onErrorOccurred]) event.removeListener(this.#ended);
  }

  /** @param {chrome.webRequest.OnBeforeRequestDetails} details */
  #began = ({ requestId, method, url, type, timeStamp, initiator }) => {
    const source = initiator?.startsWith('http') ? initiator : undefined;
    const pending = { status: null, ms: null, error: null, requestHeaders: [], responseHeaders: [] };
    const entry = { method, url, kind: type, ...pending, began: timeStamp, initiator: source };
    this.#underWay.set(requestId, entry);
    if (this.entries.push(entry) > MOST_REQUESTS) {
      this.entries.shift();
      this.dropped++;
    }
    return undefined;
  };

  /** @param {chrome.webRequest.OnSendHeadersDetails} details */
  #sent = ({ requestId, requestHeaders }) => {
    const entry = this.#underWay.get(requestId);
    if (entry) entry.requestHeaders = pairs(requestHeaders);
  };

  /** @param {{ requestId: string, timeStamp: number, statusCode?: number, error?: string, responseHeaders?: chrome.webRequest.HttpHeader[] }} details */
  #ended = ({ requestId, timeStamp, statusCode, error, responseHeaders }) => {
    const entry = this.#underWay.get(requestId);
    if (!entry) return;
    this.#underWay.delete(requestId);
    entry.ms = Math.max(0, Math.round(timeStamp - entry.began));
    [entry.status, entry.error] = [(statusCode ?? 0) > 0 ? (statusCode ?? null) : null, error ?? null];
    entry.responseHeaders = pairs(responseHeaders);
  };
}

/** @type {Map<string, Recording>} Each agent has its own. */
const recordings = new Map();

/** @type {(tabId: number, agent: Wire.Agent) => string} */
const keyOf = (tabId, agent) => `${tabId} ${agent.instance}`;

chrome.tabs.onRemoved.addListener((tabId) => {
  for (const [key, recording] of recordings) {
    if (recording.tabId !== tabId) continue;
    recording.stop();
    recordings.delete(key);
  }
});

/** @type {Handlers} */
export const networkHandlers = {
  async 'inspect.record'({ tabId }, agent) {
    await frameOf(tabId, agent);
    recordings.get(keyOf(tabId, agent))?.stop();
    recordings.set(keyOf(tabId, agent), new Recording(tabId));
    // Listeners reach the browser in order with other calls, so after this one they are in place.
    await chrome.tabs.get(tabId);
  },

  async 'inspect.network'({ tabId }, agent) {
    const recording = recordings.get(keyOf(tabId, agent));
    await frameOf(tabId, agent).finally(() => recording?.stop());
    if (!recording) {
      throw new Fault(
        'bad_argument',
        'This tab has no network log, or Chrome has since ended the extension. Call page_inspect with network_start first.',
      );
    }
    const requests = [];
    // The tab may have been on a site behind the gate meanwhile.
    for (const entry of await passing(recording.entries, agent)) {
      if (!entry.initiator || !(await refusalOf(entry.initiator, agent))) requests.push(entry);
    }
    return judge('inspect.network', { requests, dropped: recording.dropped });
  },
};
