// Calls into a page's own scripts, which are injected only when a page is first asked something.
import { Fault, messageOf } from '../common/fault.js';
import { assertNoDialog, dialogOf, echo } from './dialogs.js';
import { crashFault, getTab, shownIn } from './frames.js';
import { LATE, sleep, within } from './time.js';

/** @typedef {import('./frames.js').Frame} Frame */
/** @typedef {typeof import('../page/calls.js').calls} PageCalls */
/** @typedef {{ limitMs?: number, install?: boolean }} CallOptions */

/** One stuck advert must not hold up the page. */
export const INNER_FRAME_MS = 5000;
const ANSWER_MS = 1500;
const DEFAULT_LIMIT_MS = 25_000;

/**
 * Calls one of page/calls.js, in the isolated world.
 * @template {keyof PageCalls} N
 * @param {Frame} frame
 * @param {N} name
 * @param {Parameters<PageCalls[N]> extends [] ? null : Parameters<PageCalls[N]>[0]} input
 * @param {CallOptions} [options]
 * @returns {Promise<Awaited<ReturnType<PageCalls[N]>>>}
 */
export function callPage(frame, name, input, options) {
  return callScript(frame, 'ISOLATED', 'page/main.js', name, input, options);
}

/**
 * @param {Frame} frame
 * @param {'ISOLATED' | 'MAIN'} world
 * @param {string} file Sets up the function that takes the call.
 * @param {string} name
 * @param {unknown} input
 * @param {CallOptions} [options] Without `install`, a page that lacks the script answers `undefined`.
 * @returns {Promise<any>}
 */
export async function callScript(frame, world, file, name, input, { limitMs = DEFAULT_LIMIT_MS, install = true } = {}) {
  assertNoDialog(frame.tabId);
  const where = { target: { tabId: frame.tabId, documentIds: [frame.documentId] }, world, injectImmediately: true };
  const ask = async () => {
    // As text, since Chrome drops null members from arguments.
    const [answer] = await chrome.scripting.executeScript({
      ...where,
      func: relay,
      args: [name, JSON.stringify(input ?? null)],
    });
    return /** @type {string | false | null} */ (answer?.result);
  };
  const asking = async () => {
    const first = await ask();
    if (first !== false || !install) return first;
    await chrome.scripting.executeScript({ ...where, files: [file] });
    return ask();
  };
  const answer = await unlessStuck(
    frame.tabId,
    limitMs,
    asking().catch((error) => explain(frame, error)),
  );
  if (answer === false) return undefined;
  if (typeof answer !== 'string') {
    // A sandbox that forbids scripts runs nothing in the page's own world.
    if (!install && (await shownIn(frame))?.documentId === frame.documentId) return undefined;
    throw replaced();
  }
  const outcome = /** @type {PageOutcome} */ (JSON.parse(answer));
  if ('fault' in outcome) throw new Fault(outcome.fault.code, outcome.fault.message);
  return outcome.value;
}

/**
 * Runs in the page.
 * @param {string} name
 * @param {string} input
 */
function relay(name, input) {
  const call = /** @type {any} */ (globalThis)[Symbol.for('listwright')];
  return call ? call(name, input) : false;
}

const replaced = () => new Fault('navigating', 'The page changed while it was being read. Try again.');

/**
 * @param {Frame} frame
 * @param {unknown} error
 * @returns {Promise<never>}
 */
async function explain({ tabId, frameId, documentId, url }, error) {
  const message = messageOf(error);
  const [tab, now] = await Promise.all([getTab(tabId), shownIn({ tabId, frameId })]);
  if (frameId === 0 && !now && tab.status !== 'loading') throw crashFault();
  if (now?.documentId !== documentId) throw replaced();
  if (/policy/i.test(message))
    throw new Fault('restricted', "An administrator's policy keeps extensions off this site.");
  if (/error page/i.test(message))
    throw new Fault('http_error', "The tab shows Chrome's error page. Check the URL, and reload it with tab_here.");
  if (/cannot (access|be scripted)/i.test(message)) {
    // Chrome says the same of a page whose process has just died.
    const isGranted = () => chrome.permissions.contains({ origins: [`${new URL(url).origin}/*`] }).catch(() => false);
    if (frameId === 0 && /cannot access/i.test(message) && (await isGranted()))
      throw tab.status === 'loading' ? replaced() : crashFault();
    throw new Fault(
      'restricted',
      'Chrome keeps the extension off this page. Check its site access at chrome://extensions.',
    );
  }
  throw /frame|document/i.test(message) ? replaced() : error;
}

/**
 * Waits for `work`, but not on a page that a dialog has stopped.
 * @template T
 * @param {number} tabId
 * @param {number} limitMs
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
export async function unlessStuck(tabId, limitMs, work) {
  for (const deadline = Date.now() + limitMs; Date.now() < deadline;) {
    const outcome = await within(Math.min(ANSWER_MS, limitMs), work);
    if (outcome !== LATE) return outcome;
    if (limitMs <= ANSWER_MS) break;
    const signOfLife = Promise.race([work, echo(tabId)]).catch(() => {});
    if ((await within(ANSWER_MS / 2, signOfLife)) !== LATE) continue;
    const dialog = await dialogOf(tabId);
    if (dialog) throw new Fault('dialog_open', dialog);
  }
  throw new Fault(
    'timeout',
    'The page is not responding. It may be busy, or show a dialog: ask the user, or reload it with tab_here.',
  );
}

/**
 * Starts a read again when its page is replaced under it. Never for a press, which may have landed.
 * @template T
 * @param {() => Promise<T>} read
 */
export async function acrossNavigation(read) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof Fault && error.code === 'navigating') || attempt === 8) throw error;
      await sleep(25 * attempt);
    }
  }
}
