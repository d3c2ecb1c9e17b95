// One call's acts on a tab: how the page stood before, and the tabs, downloads and dialogs that they bring about.
import { Fault, messageOf } from '../../common/fault.js';
import { command } from '../debugger.js';
import { answerDialog, dialogEvents, openDialog, takeCharge, untilDialog } from '../dialogs.js';
import { isCutOff } from '../documents.js';
import { frameOf } from '../frames.js';
import { callWorld } from '../hooks.js';
import { onRelease } from '../leases.js';
import { paint } from '../paint.js';
import { acrossNavigation, callPage } from '../scripting.js';
import { takeSnapshot } from '../snapshots.js';
import { judge } from '../study.js';
import { sleep } from '../time.js';
import { openedTabs } from './popups.js';

/**
 * @typedef {object} Session
 * @property {boolean} debugged Input can come from the debugger, which pages cannot tell from a person's.
 * @property {Wire.Digest} [before]
 * @property {string} [url]
 * @property {Set<string>} origins Those of the frames that were acted in.
 * @property {Map<number, import('../frames.js').Frame>} standIns The frames whose dialogs are answered in advance.
 * @property {import('./popups.js').Popups} popups
 * @property {number[]} downloads
 * @property {boolean} [wasAborted] Its latest navigation brought no page, as one that turns into a download does.
 * @property {import('../../common/notice.js').Notice[]} notices
 */

/** A dialog may follow a request or an animation. */
const DIALOG_WAIT_MS = 4000;
const DOWNLOAD_WAIT_MS = 2000;
const MOST_TOLD = 10;

/** @type {Map<number, Session>} */
const sessions = new Map();
/** What the page was like before a dialog stopped it, for the call that answers the dialog. */
const interrupted = /** @type {Map<number, Wire.Digest | undefined>} */ (new Map());

for (const ending of [chrome.webNavigation.onCommitted, chrome.webNavigation.onErrorOccurred]) {
  ending.addListener((details) => {
    const session = details.frameId === 0 && sessions.get(details.tabId);
    if (session && !isCutOff(details)) session.wasAborted = 'error' in details && details.error === 'net::ERR_ABORTED';
  });
}
chrome.downloads.onCreated.addListener(({ id, url, referrer }) => {
  // Chrome does not say which tab a download came from.
  const from = [referrer, url].map((address) => URL.parse(address)?.origin ?? '');
  for (const { origins, downloads } of sessions.values()) {
    if (from.some((origin) => origins.has(origin)) || (!referrer && url.startsWith('data:'))) downloads.push(id);
  }
});
dialogEvents.addEventListener('notice', (event) => {
  const { detail } = /** @type {CustomEvent} */ (event);
  const notices = sessions.get(detail.tabId)?.notices;
  if (notices && notices.length < MOST_TOLD) notices.push(detail);
});
chrome.tabs.onRemoved.addListener((tabId) => interrupted.delete(tabId));

/**
 * A worker that has restarted begins anew.
 * @param {number} tabId
 * @param {Wire.Agent} agent
 */
export async function sessionOf(tabId, agent) {
  return sessions.get(tabId) ?? begin(tabId, agent);
}

/**
 * @param {number} tabId
 * @param {Wire.Agent} agent
 */
export async function begin(tabId, agent) {
  const { url } = await frameOf(tabId, agent);
  /** @type {Session} */
  const session = {
    debugged: await takeCharge(tabId),
    url,
    origins: new Set([new URL(url).origin]),
    standIns: new Map(),
    popups: { agent, opened: [] },
    downloads: [],
    notices: [],
  };
  const quietly = (/** @type {string} */ method, /** @type {boolean} */ enabled) => {
    if (session.debugged) command(tabId, method, { enabled }).catch(() => {});
  };
  sessions.set(tabId, session);
  onRelease(tabId, agent, 'act', async () => {
    sessions.delete(tabId);
    quietly('Page.setInterceptFileChooserDialog', false);
    await Promise.allSettled(
      [...session.standIns.values()].map((frame) => callWorld(frame, 'standDown', null, { limitMs: 500 })),
    );
  });
  // The system's file chooser would take the person's focus.
  quietly('Page.setInterceptFileChooserDialog', true);
  session.before = interrupted.get(tabId);
  interrupted.delete(tabId);
  if (openDialog(tabId)) return session;

  const isVisible = await acrossNavigation(async () =>
    callPage(await frameOf(tabId, agent), 'claimsToBeVisible', null),
  );
  if (session.debugged && !isVisible) session.debugged = await acrossNavigation(() => paint(tabId, agent));
  // Widgets close when their page lacks focus, and the person's is usually in another window.
  quietly('Emulation.setFocusEmulationEnabled', true);
  session.before = judge('look.digest', null, (await takeSnapshot(tabId, agent)).bytes);
  return session;
}

/**
 * @param {number} tabId
 * @param {Wire.Agent} agent
 * @param {Wire.DialogAnswer} answer
 * @returns {Promise<Wire.PageDialog>}
 */
export async function answer(tabId, agent, answer) {
  const { notices } = await sessionOf(tabId, agent);
  for (const deadline = Date.now() + DIALOG_WAIT_MS; Date.now() < deadline; await sleep(25)) {
    const answered = notices.findIndex(({ state }) => state === 'answered');
    if (answered >= 0) return toldOf(notices.splice(answered, 1)[0]);
    const dialog = openDialog(tabId);
    if (!dialog) continue;
    await answerDialog(tabId, answer);
    return { ...dialog, open: false };
  }
  // This fails with the right words if a dialog is open that cannot be answered.
  await untilDialog(tabId, callPage(await frameOf(tabId, agent), 'claimsToBeVisible', null));
  throw new Fault(
    'no_match',
    'No dialog is open. Put the dialog step right after the step that opens one, in the same call.',
  );
}

/** @param {import('../../common/notice.js').Notice} notice */
const toldOf = ({ kind, text }) => ({ kind, text: text.slice(0, 1000), open: false });

/**
 * @param {number} tabId
 * @param {Wire.Agent} agent
 * @returns {Promise<Wire.Aftermath>}
 */
export async function end(tabId, agent) {
  const session = await sessionOf(tabId, agent);
  /** @type {Pick<Wire.Aftermath, 'changes' | 'unread' | 'url'>} */
  let page = { changes: null, unread: null, url: null };
  try {
    const { bytes, url } = await takeSnapshot(tabId, agent);
    const changes = judge('look.changes', session.before ?? { document: -1, lines: [] }, bytes);
    page = { ...page, changes, url: url === session.url ? null : url.slice(0, 500) };
  } catch (error) {
    page.unread = messageOf(error);
    if (openDialog(tabId)) interrupted.set(tabId, session.before);
  }
  await awaitDownload(session);
  const [dismissed] = session.notices;
  const opened = await openedTabs(session.popups);
  const downloads = await Promise.all(session.downloads.slice(0, MOST_TOLD).map(nameOf));
  return { ...page, ...opened, downloads, dialog: openDialog(tabId) ?? (dismissed ? toldOf(dismissed) : null) };
}

/**
 * Chrome tells of a download a little after its navigation has ended.
 * @param {Session} session
 */
async function awaitDownload(session) {
  const deadline = Date.now() + DOWNLOAD_WAIT_MS;
  while (session.wasAborted && !session.downloads.length && Date.now() < deadline) await sleep(25);
}

/** @param {number} id */
async function nameOf(id) {
  for (const deadline = Date.now() + 2000; ; await sleep(25)) {
    const [{ filename = '', url = '' } = {}] = await chrome.downloads.search({ id });
    if (filename || Date.now() > deadline)
      return (filename || url.split('?')[0]).split(/[/\\]/).at(-1)?.slice(0, 200) ?? '';
  }
}
