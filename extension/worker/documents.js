// How each tab's document arrived, and whether another is on its way.
import { retryAfterSecs } from '../common/retry-after.js';

export const WEB = ['http://*/*', 'https://*/*'];

/**
 * @typedef {object} Response
 * @property {number} status
 * @property {number | null} retryAfterSecs
 * @property {string | null} ip
 * @property {string} mimeType
 * @property {string} requestId
 * @property {boolean} isTruncated
 */

/** @type {Map<number, Response>} */
const documents = new Map();
/** @type {Set<number>} */
const arriving = new Set();

/** @param {chrome.webRequest.OnResponseStartedDetails} details */
export function responseOf({ statusCode, responseHeaders, ip, requestId }) {
  const header = (/** @type {string} */ name) => responseHeaders?.find((own) => own.name.toLowerCase() === name)?.value;
  return {
    status: statusCode,
    retryAfterSecs: retryAfterSecs(header('retry-after')),
    ip: ip ?? null,
    mimeType: header('content-type') ?? '',
    requestId,
    isTruncated: false,
  };
}

chrome.webRequest.onResponseStarted.addListener(
  (details) => void documents.set(details.tabId, responseOf(details)),
  { urls: WEB, types: ['main_frame'] },
  ['responseHeaders'],
);
// Chrome shows what came of a document whose connection dropped, as if that were all.
chrome.webRequest.onErrorOccurred.addListener(
  ({ tabId, requestId, error }) => {
    const response = documents.get(tabId);
    if (response?.requestId === requestId && !/ABORTED|CACHE/.test(error)) response.isTruncated = true;
  },
  { urls: WEB, types: ['main_frame'] },
);
chrome.webNavigation.onBeforeNavigate.addListener(({ tabId, frameId }) => void (frameId || arriving.add(tabId)));
for (const ending of [chrome.webNavigation.onCommitted, chrome.webNavigation.onErrorOccurred]) {
  ending.addListener((details) => void (details.frameId || isCutOff(details) || arriving.delete(details.tabId)));
}
chrome.tabs.onRemoved.addListener((tabId) => {
  arriving.delete(tabId);
  documents.delete(tabId);
});

/**
 * Whether an event tells of a shown page that stopped loading, as it does when it is replaced. Chrome reports that like
 * an aborted navigation, whose document id is all zeros.
 * @param {{ error?: string, documentId?: string }} details
 */
export const isCutOff = ({ error, documentId = '' }) => error === 'net::ERR_ABORTED' && /[^0]/.test(documentId);

/** @param {number} tabId */
export const documentResponse = (tabId) => documents.get(tabId);

/**
 * Whether the tab awaits a new document. One that is held back by beforeunload does not yet.
 * @param {number} tabId
 */
export const isArriving = (tabId) => arriving.has(tabId);

/** @param {number} tabId */
export const forgetDocument = (tabId) => documents.delete(tabId);
