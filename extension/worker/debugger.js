// One debugger attachment for each tab, shared by all that need it. Policy or the person may refuse it.
import { Fault } from '../common/fault.js';
import { LATE, within } from './time.js';

/** Cancel on Chrome's debugging bar ends every attachment, and is a refusal for this long. */
const REFUSAL_MS = 10 * 60_000;

/** @type {Map<number, { purposes: Set<string>, ready: Promise<boolean> }>} */
const attachments = new Map();
let refusedAt = 0;

chrome.debugger.onDetach.addListener(({ tabId = -1 }, reason) => {
  attachments.delete(tabId);
  if (reason === 'canceled_by_user') refusedAt = Date.now();
});

/**
 * @param {number} tabId
 * @param {string} purpose
 * @returns {Promise<boolean>} False if it was refused.
 */
export async function attach(tabId, purpose) {
  if (Date.now() - refusedAt < REFUSAL_MS) return false;
  const attachment = attachments.get(tabId) ?? {
    purposes: new Set(),
    ready: chrome.debugger.attach({ tabId }, '1.3').then(
      () => true,
      () => false,
    ),
  };
  attachments.set(tabId, attachment);
  attachment.purposes.add(purpose);
  if (await attachment.ready) return true;
  attachments.delete(tabId);
  return false;
}

/**
 * @param {number} tabId
 * @param {string} purpose
 */
export async function detach(tabId, purpose) {
  const attachment = attachments.get(tabId);
  if (!attachment?.purposes.delete(purpose) || attachment.purposes.size) return;
  attachments.delete(tabId);
  await chrome.debugger.detach({ tabId }).catch(() => {});
}

/** Ends what the worker before this one left attached. */
export async function detachAll() {
  const targets = (await chrome.debugger.getTargets()).filter(({ attached, tabId }) => attached && tabId);
  await Promise.allSettled(targets.map(({ tabId }) => chrome.debugger.detach({ tabId })));
}

/**
 * @param {number} tabId
 * @param {string} method
 * @param {Record<string, unknown>} [params]
 * @returns {Promise<any>}
 */
export async function command(tabId, method, params, limitMs = 10_000) {
  const result = await within(limitMs, chrome.debugger.sendCommand({ tabId }, method, params));
  if (result === LATE)
    throw new Fault('timeout', 'The page is not responding. Bring it forward with tab_here, go: "show".');
  return result;
}
