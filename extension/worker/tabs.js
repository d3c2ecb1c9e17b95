// What can be told of tabs. Listing them runs nothing in a page and wakes none.
import { frameOf, getTab } from './frames.js';
import { isWeb, passGate, refusalOf } from './gate.js';
import { assertFree } from './leases.js';
import { callPage, unlessStuck } from './scripting.js';
import { pin } from './settings.js';
import { ownerOf } from './working-tabs.js';

/**
 * @param {chrome.tabs.Tab} tab
 * @param {Wire.Agent} agent
 * @param {import('./settings.js').Pin | undefined} pinned
 * @returns {Promise<Wire.TabInfo>}
 */
async function describe(tab, agent, pinned) {
  const url = (isWeb(tab.url) ? tab.url : tab.pendingUrl || tab.url) ?? '';
  const unreadable = (await refusalOf(url, agent)) ?? null;
  const isPinned = pinned?.tabId === tab.id;
  const parsed = URL.parse(url);
  return {
    tabId: tab.id ?? -1,
    // Of a page that is off limits, even the path and the title say too much.
    url: unreadable ? (parsed?.host ? `${parsed.protocol}//${parsed.host}/` : (parsed?.protocol ?? '')) : url,
    address: unreadable ? null : { $whole: url },
    title: unreadable ? '' : (tab.title ?? ''),
    active: tab.active,
    pinned: isPinned,
    pane: (isPinned && pinned?.pane) || null,
    unreadable,
    seenAt: tab.lastAccessed ?? 0,
  };
}

/** @type {Handlers} */
export const tabHandlers = {
  async 'tabs.list'(_, agent) {
    const [tabs, pinned] = await Promise.all([chrome.tabs.query({}), pin()]);
    const described = await Promise.all(tabs.map((tab) => describe(tab, agent, pinned)));
    return described.filter(({ unreadable }) => !unreadable);
  },

  async 'tabs.current'(_, agent) {
    const pinned = await pin();
    const window = await chrome.windows.getLastFocused({ windowTypes: ['normal', 'popup'] }).catch(() => undefined);
    const [inFront] = window ? await chrome.tabs.query({ active: true, windowId: window.id }) : [];
    const tab = pinned ? await chrome.tabs.get(pinned.tabId).catch(() => inFront) : inFront;
    if (!tab) return null;
    const info = await describe(tab, agent, pinned);
    // A focused window outranks all others. Headless ones all count as focused, and then the tab's time decides.
    return window?.focused ? { ...info, seenAt: info.seenAt * 2 } : info;
  },

  'tabs.get': async ({ tabId }, agent) => describe(await getTab(tabId), agent, await pin()),

  async 'tabs.known'({ tabId }, agent) {
    const frame = await frameOf(tabId, agent);
    return (await chrome.cookies.getAll({ url: frame.url })).length > 0 || callPage(frame, 'hasStorage', null);
  },

  async 'tabs.close'({ tabId }, agent) {
    const { url = '' } = await getTab(tabId);
    assertFree(tabId, agent);
    // An agent's own tab may have been redirected anywhere.
    if (isWeb(url) && !ownerOf(tabId)) await passGate(url, agent);
    await unlessStuck(tabId, 10_000, chrome.tabs.remove(tabId));
  },
};
