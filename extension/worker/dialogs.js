// alert, confirm, prompt and beforeunload stop a page's scripts, ours too. The debugger can read and answer
// one only if it was attached before it opened; world/dialogs.js can still tell its text.
import { Fault } from '../common/fault.js';
import { NOTICE } from '../common/notice.js';
import { attach, command, detach } from './debugger.js';
import { isArriving } from './documents.js';
import { shownIn } from './frames.js';
import { isWeb } from './gate.js';
import { isLeased } from './leases.js';
import { LATE, within } from './time.js';
import { ownerOf } from './working-tabs.js';

/** The debugger stays this long after an action: for a late dialog, and for the agent's next step. */
const LINGER_MS = 30_000;
/** How long a working tab and a loading one must be stuck, and the gap after which the count starts again. */
const STUCK_MS = { working: 15_000, loading: 4000, gap: 5000 };
const LONGEST_TEXT = 1000;
const LEAVING = 'Leave site? Changes you made may not be saved.';
const UNANSWERABLE =
  'It opened before listwright could intercept it, so the user must answer it; or reload the tab with tab_here.';

/** @type {Map<number, Wire.PageDialog & { answerable: boolean }>} */
const open = new Map();
/** @type {Map<number, ReturnType<typeof setTimeout>>} */
const watches = new Map();
const stuck = /** @type {Map<number, { since: number, seenAt: number }>} */ (new Map());
/** Sends `open` for a dialog that stops a tab, `notice` for what world/dialogs.js tells, and `popup` likewise. */
export const dialogEvents = new EventTarget();

/**
 * @param {number} tabId
 * @param {string} kind
 * @param {unknown} text
 * @param {boolean} answerable
 */
function noteOpen(tabId, kind, text, answerable) {
  const shown = kind === 'beforeunload' ? LEAVING : String(text);
  open.set(tabId, { kind, text: shown.slice(0, LONGEST_TEXT), open: true, answerable });
  if (answerable) dialogEvents.dispatchEvent(new CustomEvent('open', { detail: tabId }));
}

chrome.debugger.onEvent.addListener(({ tabId = -1 }, method, /** @type {any} */ params) => {
  if (method === 'Page.javascriptDialogOpening') noteOpen(tabId, params.type, params.message, true);
  else if (method === 'Page.javascriptDialogClosed') open.delete(tabId);
});
chrome.debugger.onDetach.addListener(({ tabId = -1 }) => {
  const dialog = open.get(tabId);
  if (dialog) dialog.answerable = false;
});
chrome.runtime.onMessage.addListener((message, { tab, url }) => {
  const [notice, tabId] = [message?.[NOTICE], tab?.id];
  if (!notice || tabId === undefined) return;
  if (notice.kind === 'popup') {
    const detail = { tabId, state: notice.state, text: String(notice.text), referrer: notice.referred && url };
    return void dialogEvents.dispatchEvent(new CustomEvent('popup', { detail }));
  }
  if (open.get(tabId)?.answerable) return;
  const kind = /^(alert|confirm|prompt)$/.test(notice.kind) ? notice.kind : 'dialog';
  if (notice.state === 'open') noteOpen(tabId, kind, notice.text, false);
  else if (notice.state === 'closed') open.delete(tabId);
  else
    dialogEvents.dispatchEvent(
      new CustomEvent('notice', { detail: { tabId, kind, text: String(notice.text), state: notice.state } }),
    );
});
for (const ending of [chrome.webNavigation.onCommitted, chrome.webNavigation.onErrorOccurred]) {
  ending.addListener(({ tabId, frameId }) => {
    if (frameId === 0 && !open.get(tabId)?.answerable) open.delete(tabId);
  });
}
chrome.tabs.onRemoved.addListener((tabId) => [open, stuck].forEach((own) => own.delete(tabId)));

/**
 * The dialog that the debugger knows to be open.
 * @param {number} tabId
 * @returns {Wire.PageDialog | undefined}
 */
export function openDialog(tabId) {
  const dialog = open.get(tabId);
  return dialog?.answerable ? { kind: dialog.kind, text: dialog.text, open: true } : undefined;
}

/**
 * Fails at once where a dialog is known to be open, so that no script is left waiting behind it.
 * @param {number} tabId
 */
export function assertNoDialog(tabId) {
  if (openDialog(tabId)) throw new Fault('dialog_open', describe(tabId));
}

/** @param {number} tabId */
function describe(tabId) {
  const dialog = open.get(tabId);
  if (!dialog) return `The page shows a dialog whose text cannot be read. ${UNANSWERABLE}`;
  const fix = dialog.answerable
    ? 'Answer it with page_act: {do: "dialog", value: "accept" or "dismiss"}.'
    : UNANSWERABLE;
  return `The page shows a dialog (${dialog.kind}): "${dialog.text}" ${fix}`;
}

/**
 * The message for `dialog_open`, if a dialog is what keeps the tab from answering.
 * @param {number} tabId
 * @returns {Promise<string | undefined>}
 */
export async function dialogOf(tabId) {
  if (open.has(tabId)) return describe(tabId);
  if (!(await mayShowUnseenDialog(tabId)) || !(await dropsInput(tabId))) return undefined;
  const isLeaving = (await chrome.tabs.get(tabId).catch(() => undefined))?.pendingUrl;
  return isLeaving
    ? `The page shows a dialog (beforeunload): "${LEAVING}" Only the user can answer it now.`
    : describe(tabId);
}

/**
 * A page that has yet to paint drops input as one with a dialog does, and on a busy machine it can be slow to answer
 * too. So a hidden tab, in which Chrome shows no dialog, is ruled out, and a new page must stay stuck for longer.
 * @param {number} tabId
 */
async function mayShowUnseenDialog(tabId) {
  const [tab, now] = [await chrome.tabs.get(tabId).catch(() => undefined), Date.now()];
  if (!tab?.active) return false;
  const earlier = stuck.get(tabId);
  const since = earlier && now - earlier.seenAt < STUCK_MS.gap ? earlier.since : now;
  stuck.set(tabId, { since, seenAt: now });
  const isNew = tab.status === 'loading' && !tab.pendingUrl;
  return now - since >= (ownerOf(tabId) ? STUCK_MS.working : isNew ? STUCK_MS.loading : 0);
}

/**
 * Resolves once the tab has run a script, which it does not while a dialog stops it.
 * @param {number} tabId
 */
export const echo = (tabId) =>
  chrome.scripting.executeScript({ target: { tabId }, func: () => true, injectImmediately: true });

/**
 * Chrome drops input to a page that shows a dialog, and says so at once; input to a busy page waits its turn.
 * @param {number} tabId
 */
async function dropsInput(tabId) {
  const documentOf = async () => {
    const top = await shownIn({ tabId, frameId: 0 });
    return isWeb(top?.url) && !isArriving(tabId) ? top?.documentId : undefined;
  };
  // A tab that is between documents drops input too.
  const before = await documentOf();
  if (!before || !(await attach(tabId, 'probe'))) return false;
  const sent = command(tabId, 'Input.dispatchKeyEvent', { type: 'keyUp', key: 'Unidentified' }, 500);
  const isStopped = await sent
    .then(async () => (await within(1000, echo(tabId))) === LATE && (await documentOf()) === before)
    .catch(() => false);
  // If the dialog comes again after a reload, it can then be answered.
  if (isStopped) await takeCharge(tabId);
  await detach(tabId, 'probe');
  return isStopped;
}

/**
 * Has the debugger watch the tab's dialogs for a while.
 * @param {number} tabId
 * @returns {Promise<boolean>} False if it was refused.
 */
export async function takeCharge(tabId) {
  if (!(await attach(tabId, 'dialogs'))) return false;
  const expire = () => {
    if (openDialog(tabId) || isLeased(tabId)) return void watches.set(tabId, setTimeout(expire, LINGER_MS));
    watches.delete(tabId);
    detach(tabId, 'dialogs');
  };
  clearTimeout(watches.get(tabId));
  watches.set(tabId, setTimeout(expire, LINGER_MS));
  // It takes effect at once, but a stopped page never confirms it.
  command(tabId, 'Page.enable').catch(() => {});
  return true;
}

/**
 * The outcome of `work`, or nothing as soon as a dialog stops the tab.
 * @template T
 * @param {number} tabId
 * @param {Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
export function untilDialog(tabId, work) {
  return new Promise((resolve, reject) => {
    const listener = (/** @type {Event} */ event) =>
      /** @type {CustomEvent} */ (event).detail === tabId && resolve(undefined);
    dialogEvents.addEventListener('open', listener);
    work.then(resolve, reject).finally(() => dialogEvents.removeEventListener('open', listener));
  });
}

/**
 * @param {number} tabId
 * @param {Wire.DialogAnswer} answer
 */
export async function answerDialog(tabId, { accept, text }) {
  const dialog = open.get(tabId);
  await command(tabId, 'Page.handleJavaScriptDialog', { accept, ...(text !== null && { promptText: text }) });
  // The next dialog may be open already.
  if (open.get(tabId) === dialog) open.delete(tabId);
}
