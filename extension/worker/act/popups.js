// The tabs that an agent's input opens: they stay in the background, and belong to the agent.
import { command } from '../debugger.js';
import { dialogEvents } from '../dialogs.js';
import { getTab } from '../frames.js';
import { isWeb, refusalOf } from '../gate.js';
import { callWorld } from '../hooks.js';
import { pairing } from '../pairing.js';
import { adoptTab, createTab, ownerOf } from '../working-tabs.js';

/**
 * @typedef {object} Popups What one call's inputs have opened.
 * @property {Wire.Agent} agent
 * @property {Promise<Wire.OpenedTab | string>[]} opened Each tab, or why it was not opened.
 * @property {Promise<unknown>} [key] The key that lets a held tab open.
 * @property {number} [front] The tab that the person has in front, in the acting tab's window.
 * @property {number} [window] The window that has the person's focus, if one of Chrome's does.
 * @property {number} [until]
 */

/** A little longer than world/popups.js holds tabs back after an input. */
const AFTER_INPUT_MS = 8000;
const MOST_OPENED = 10;
/** Ids of the rules that set a referrer. Those of fence.js lie below. */
const FIRST_RULE = 1000;
const RULE_MS = 5000;
const [CONTROL, META] = [2, 4];

/** @type {Map<number, Popups>} By the acting tab. A tab may open after the call that caused it has ended. */
const expected = new Map();
let rules = 0;

/** @param {number} tabId */
function popupsOf(tabId) {
  if ((expected.get(tabId)?.until ?? 0) < Date.now()) expected.delete(tabId);
  return expected.get(tabId);
}

/**
 * To be called before each input.
 * @param {Popups} popups
 * @param {import('../frames.js').Frame} frame
 * @param {boolean} debugged
 */
export async function expectPopups(popups, frame, debugged) {
  const [{ windowId }, focused, { companion }] = await Promise.all([
    getTab(frame.tabId),
    chrome.windows.getLastFocused().catch(() => undefined),
    pairing(),
  ]);
  // The companion has nobody to disturb.
  if (!companion || !debugged) await callWorld(frame, 'expectPopups', debugged);
  popups.front = (await chrome.tabs.query({ active: true, windowId }))[0]?.id;
  popups.window = focused?.focused ? focused.id : undefined;
  popups.until = Date.now() + AFTER_INPUT_MS;
  expected.set(frame.tabId, popups);
}

chrome.tabs.onRemoved.addListener((tabId) => expected.delete(tabId));

chrome.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId, url }) => {
  const [popups, owner] = [popupsOf(sourceTabId), ownerOf(sourceTabId)];
  if (!popups) return void (owner && adoptTab(tabId, owner));
  const owned = putBack(popups, tabId).then(() => adoptTab(tabId, popups.agent));
  popups.opened.push(owned.then(() => ({ tabId, url })));
});

dialogEvents.addEventListener('popup', (event) => {
  const { tabId, state, text, referrer } = /** @type {CustomEvent} */ (event).detail;
  const popups = popupsOf(tabId);
  if (!popups || popups.opened.length >= MOST_OPENED) return;
  if (state === 'held') {
    const key = { type: 'keyUp', key: 'Enter', windowsVirtualKeyCode: 13, modifiers: CONTROL | META };
    popups.key = command(tabId, 'Input.dispatchKeyEvent', key, 2000).catch(() => {});
  } else if (isWeb(text)) popups.opened.push(open(text, referrer, popups.agent));
});

/**
 * Chrome raises the window for any tab that a page opens, and brings forward one that could not be held back.
 * @param {Popups} popups
 * @param {number} tabId
 */
async function putBack({ front, window }, tabId) {
  const tab = await getTab(tabId).catch(() => undefined);
  if (tab?.active && front !== undefined) await chrome.tabs.update(front, { active: true }).catch(() => {});
  if (tab && window !== undefined && tab.windowId !== window)
    await chrome.windows.update(window, { focused: true }).catch(() => {});
}

/**
 * @param {string} url
 * @param {string | undefined} from The address of the page that asked, unless it wants no referrer.
 * @param {Wire.Agent} agent
 * @returns {Promise<Wire.OpenedTab | string>}
 */
async function open(url, from, agent) {
  const refusal = await refusalOf(url, agent);
  if (refusal) return refusal;
  if (from && isWeb(from)) await refer(new URL(url), new URL(from)).catch(() => {});
  return createTab(url, agent).then((tabId) => ({ tabId, url }), String);
}

/**
 * A tab that an extension opens has no referrer, and some sites serve nothing without one. This gives Chrome's default.
 * @param {URL} to
 * @param {URL} from
 */
async function refer(to, from) {
  if (from.protocol === 'https:' && to.protocol !== 'https:') return;
  const value = from.origin + (from.origin === to.origin ? from.pathname + from.search : '/');
  const removeRuleIds = [FIRST_RULE + (rules++ % MOST_OPENED)];
  await chrome.declarativeNetRequest.updateSessionRules({
    removeRuleIds,
    addRules: [
      {
        id: removeRuleIds[0],
        action: { type: 'modifyHeaders', requestHeaders: [{ header: 'referer', operation: 'set', value }] },
        condition: { urlFilter: `|${to.href}|`, resourceTypes: ['main_frame'] },
      },
    ],
  });
  setTimeout(() => chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds }), RULE_MS);
}

/**
 * A tab that was opened only for a download closes itself, and is left out.
 * @param {Popups} popups
 * @returns {Promise<Pick<Wire.Aftermath, 'tabs' | 'unopened'>>}
 */
export async function openedTabs({ agent, opened, key }) {
  await key;
  const outcomes = await Promise.all(opened.slice(0, MOST_OPENED));
  const tabs = [];
  for (const { tabId, url } of outcomes.filter((outcome) => typeof outcome !== 'string')) {
    const tab = await getTab(tabId).catch(() => undefined);
    const now = tab?.pendingUrl || tab?.url || url;
    if (tab)
      tabs.push({ tabId, url: isWeb(now) && (await refusalOf(now, agent)) ? new URL(now).origin : now.slice(0, 500) });
  }
  return { tabs, unopened: outcomes.find((outcome) => typeof outcome === 'string') ?? null };
}
