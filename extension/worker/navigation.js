// Sends a tab somewhere, and says how it arrived.
import { Fault } from '../common/fault.js';
import { documentResponse, isCutOff } from './documents.js';
import { frameOf, getTab } from './frames.js';
import { isWeb, passGate } from './gate.js';
import { withHook } from './hooks.js';
import { assertFree, claim, release } from './leases.js';
import { paced } from './pace.js';
import { callPage, unlessStuck } from './scripting.js';
import { sleep } from './time.js';
import { watchTraffic } from './traffic.js';
import { createTab, ownerOf } from './working-tabs.js';

const NAVIGATION_MS = 30_000;

/** @typedef {{ tabId: number, frameId: number, url: string, error?: string }} Landing */

/**
 * Runs `start`, which gives the tab's id, and waits for the navigation that it sets off.
 * @param {() => Promise<number>} start
 * @param {Wire.Agent} agent
 * @param {{ url?: string, inPlace?: boolean }} [options] `inPlace` if any change of address may be the arrival.
 */
async function navigation(start, agent, { url: wanted = '', inPlace = false } = {}) {
  const { onBeforeNavigate, onCommitted, onErrorOccurred, onReferenceFragmentUpdated, onHistoryStateUpdated } =
    chrome.webNavigation;
  const endings = [onCommitted, onErrorOccurred];
  // A jump to the fragment that is shown already counts as a change of history.
  const jumps = inPlace || wanted.includes('#') ? [onReferenceFragmentUpdated, onHistoryStateUpdated] : [];
  /** @type {Landing[]} */
  const landings = [];
  const begun = new Set();
  let wake = () => {};
  const begin = (/** @type {Landing} */ { tabId, frameId }) => void (frameId === 0 && begun.add(tabId));
  /** @param {Landing} landing */
  const land = (landing) => {
    // An error before this navigation began is that of an earlier one.
    const isOwn = !landing.error || (begun.has(landing.tabId) && !isCutOff(landing));
    if (landing.frameId === 0 && isOwn) landings.push(landing);
    wake();
  };
  const removed = (/** @type {number} */ tabId) => land({ tabId, frameId: 0, url: '' });
  // The page that is being left may change its own fragment meanwhile.
  const jump = (/** @type {Landing} */ landing) =>
    void ((inPlace || landing.url === URL.parse(wanted)?.href) && land(landing));
  onBeforeNavigate.addListener(begin);
  jumps.forEach((event) => event.addListener(jump));
  endings.forEach((event) => event.addListener(land));
  chrome.tabs.onRemoved.addListener(removed);
  try {
    const tabId = await start();
    const landed = async () => {
      for (;;) {
        const landing = landings.find((own) => own.tabId === tabId);
        if (landing) return landing;
        await new Promise((resolve) => (wake = () => resolve(null)));
      }
    };
    const { url, error } = await unlessStuck(tabId, NAVIGATION_MS, landed()).catch((fault) => {
      if (fault.code !== 'timeout') throw fault;
      return { url: '', error: 'net::ERR_TIMED_OUT' };
    });
    const tab = await getTab(tabId);
    if (error === 'net::ERR_BLOCKED_BY_ADMINISTRATOR')
      throw new Fault('restricted', "An administrator's policy blocks this site.");
    const address = url || tab.pendingUrl || tab.url || '';
    await passGate(address, agent);
    // The response is reported by another route, and may come just after.
    for (let wait = 0; begun.has(tabId) && !documentResponse(tabId) && wait < 40; wait++) await sleep(5);
    return { ...arrivalOf(tabId, address), error: error ?? null };
  } finally {
    onBeforeNavigate.removeListener(begin);
    jumps.forEach((event) => event.removeListener(jump));
    endings.forEach((event) => event.removeListener(land));
    chrome.tabs.onRemoved.removeListener(removed);
  }
}

/**
 * @param {number} tabId
 * @param {string} url
 * @returns {Wire.Arrival}
 */
export function arrivalOf(tabId, url) {
  const { status = 0, retryAfterSecs = null, ip = null, isTruncated = false } = documentResponse(tabId) ?? {};
  return { tabId, address: { $whole: url }, status, retryAfterSecs, ip, error: null, isTruncated, unclosed: 0 };
}

/**
 * @param {number} tabId
 * @param {string} url Where it is likely to end.
 * @param {() => Promise<unknown>} move
 * @param {Wire.Agent} agent
 * @param {Parameters<typeof navigation>[2]} [options]
 */
function moveTab(tabId, url, move, agent, options) {
  const start = async () => {
    watchTraffic(tabId).noteNavigation();
    await move();
    return tabId;
  };
  const go = () => navigation(start, agent, options);
  return isWeb(url) ? withHook(url, go) : go();
}

/**
 * `chrome.tabs.goBack` skips the pages that no person touched, which is all that an agent opened.
 * @param {number} tabId
 * @param {'back' | 'forward'} way
 * @param {Wire.Agent} agent
 */
async function travel(tabId, way, agent) {
  const moved = await frameOf(tabId, agent)
    .then((frame) => callPage(frame, 'travel', way))
    .catch((fault) => fault.code === 'navigating');
  if (moved) return;
  await (way === 'back' ? chrome.tabs.goBack(tabId) : chrome.tabs.goForward(tabId)).catch(() => {
    throw new Fault('bad_argument', `That tab has no page to go ${way} to.`);
  });
}

/** @type {Handlers} */
export const navigationHandlers = {
  async 'tabs.open'({ address: { $whole: url }, keep, pace }, agent) {
    await passGate(url, agent);
    let tabId = -1;
    const start = async () => {
      tabId = await createTab(url, keep ? undefined : agent);
      watchTraffic(tabId).noteOpening();
      await claim(tabId, agent);
      return tabId;
    };
    try {
      return await paced(pace, () => withHook(url, () => navigation(start, agent)));
    } catch (error) {
      if (tabId >= 0) release(tabId, agent).then(() => chrome.tabs.remove(tabId).catch(() => {}));
      throw error;
    }
  },

  async 'tabs.navigate'({ tabId, address: { $whole: url }, pace }, agent) {
    await passGate(url, agent);
    const { url: shown = '' } = await getTab(tabId);
    // The person may have work in a tab that is off limits.
    if (isWeb(shown) && !ownerOf(tabId)) await passGate(shown, agent);
    assertFree(tabId, agent);
    return paced(pace, () => moveTab(tabId, url, () => chrome.tabs.update(tabId, { url }), agent, { url }));
  },

  async 'tabs.go'({ tabId, way }, agent) {
    const { url = '', windowId } = await getTab(tabId);
    await passGate(url, agent);
    if (way === 'show') {
      await Promise.all([
        chrome.tabs.update(tabId, { active: true }),
        chrome.windows.update(windowId, { focused: true }),
      ]);
      return arrivalOf(tabId, url);
    }
    assertFree(tabId, agent);
    if (way === 'reload') return moveTab(tabId, url, () => chrome.tabs.reload(tabId), agent);
    return moveTab(tabId, url, () => travel(tabId, way, agent), agent, { inPlace: true });
  },
};
