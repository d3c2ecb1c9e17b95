// The tabs that agents opened, by a call or a click. They are closed when it leaves, unless the person took them over.
import { pairing } from './pairing.js';
import { addToGroup, forgetGroup, isAgentsGroup, keepGroupsTidy, leaveGroup } from './tab-groups.js';
import { sleep } from './time.js';

/** An agent whose connection dropped is back within a probe or two. */
const GRACE_MS = 4000;
/** A tab that comes forward this soon after another closed was brought there by Chrome. */
const SUCCESSION_MS = 300;

/** @type {Map<number, Wire.Agent>} */
let owners = new Map();
/** @type {Map<string, ReturnType<typeof setTimeout>>} */
const farewells = new Map();

/** @type {Set<string>} */
const present = new Set();

/** @typedef {{ url: string, owner: Wire.Agent, at: number }} Opening */
/** @type {Set<Opening>} Tabs that Chrome has been asked for, and whose ids are not known yet. */
const openings = new Set();

const save = () => chrome.storage.session.set({ workingTabs: [...owners], openings: [...openings] });

let closedAt = 0;

chrome.tabs.onRemoved.addListener((tabId) => {
  closedAt = Date.now();
  if (owners.delete(tabId)) save();
});

// The person takes a tab over by turning to it, or by pinning or dragging it out of its group.
chrome.tabs.onActivated.addListener(({ tabId }) => void (Date.now() - closedAt > SUCCESSION_MS && giveUp(tabId)));
chrome.windows.onFocusChanged.addListener(async (windowId) => {
  if (windowId < 0 || Date.now() - closedAt <= SUCCESSION_MS) return;
  const [tab] = await chrome.tabs.query({ active: true, windowId });
  // A popup has a window to itself, and so is never activated.
  if (tab?.groupId === -1) giveUp(tab.id ?? -1);
});
chrome.tabs.onUpdated.addListener(async (tabId, { groupId }) => {
  if (groupId === undefined || !owners.has(tabId)) return;
  // A tab also leaves a group on its way to another of an agent's.
  await sleep(SUCCESSION_MS);
  const tab = await chrome.tabs.get(tabId).catch(() => undefined);
  if (tab && !(await isAgentsGroup(tab.groupId))) giveUp(tabId);
});

/** @param {number} tabId */
async function giveUp(tabId) {
  if (!owners.has(tabId) || (await pairing()).companion) return;
  owners.delete(tabId);
  await Promise.all([save(), leaveGroup(tabId), chrome.tabs.update(tabId, { autoDiscardable: true }).catch(() => {})]);
}

/** @param {number} tabId */
export const ownerOf = (tabId) => owners.get(tabId);

/** Takes over from the worker before this one. */
export async function adoptWorkingTabs() {
  const stored = await chrome.storage.session.get({ workingTabs: [], openings: [] });
  owners = new Map(/** @type {[number, Wire.Agent][]} */ (stored.workingTabs));
  const tabs = await chrome.tabs.query({ active: false });
  for (const { url, owner, at } of /** @type {Opening[]} */ (stored.openings)) {
    const isIt = (/** @type {chrome.tabs.Tab} */ { id = -1, lastAccessed = 0, ...tab }) =>
      (tab.pendingUrl || tab.url) === url && lastAccessed >= at && !owners.has(id);
    const orphan = tabs.find(isIt)?.id;
    if (orphan) owners.set(orphan, owner);
  }
  save();
  for (const { instance } of owners.values()) agentLeft(instance);
  keepGroupsTidy((tabId) => owners.has(tabId));
}

/**
 * Opens a tab without taking focus.
 * @param {string} url
 * @param {Wire.Agent | undefined} owner Absent for a tab that the person keeps.
 */
export async function createTab(url, owner) {
  const { companion } = await pairing();
  const size = companion ? { width: 1280, height: 900 } : {};
  const inWindow = async () => (await chrome.windows.create({ url, focused: false, ...size }))?.tabs?.[0];
  // With nobody to disturb, a window of its own makes a tab paint without the debugger.
  const opening = owner && { url, owner, at: Date.now() };
  if (opening) {
    openings.add(opening);
    await save();
  }
  const created = companion ? inWindow() : chrome.tabs.create({ url, active: false }).catch(inWindow);
  const tab = await created.finally(() => opening && openings.delete(opening));
  const tabId = /** @type {number} */ (tab?.id);
  if (owner) adoptTab(tabId, owner);
  return tabId;
}

/**
 * @param {number} tabId
 * @param {Wire.Agent} owner
 */
export async function adoptTab(tabId, owner) {
  owners.set(tabId, owner);
  save();
  // Its agent may have left while the tab was opening.
  if (!present.has(owner.instance)) agentLeft(owner.instance);
  const tab = await chrome.tabs.update(tabId, { autoDiscardable: false }).catch(() => undefined);
  const window = tab && (await chrome.windows.get(tab.windowId).catch(() => undefined));
  if (window?.type === 'normal' && !(await pairing()).companion) await addToGroup(tabId, owner);
}

/** @param {Wire.Agent} agent */
export function agentCame({ instance }) {
  present.add(instance);
  clearTimeout(farewells.get(instance));
  farewells.delete(instance);
}

/** @param {string} instance */
export function agentLeft(instance) {
  present.delete(instance);
  const closeTabs = () => {
    farewells.delete(instance);
    forgetGroup(instance);
    for (const [tabId, owner] of owners) if (owner.instance === instance) chrome.tabs.remove(tabId).catch(() => {});
  };
  clearTimeout(farewells.get(instance));
  farewells.set(instance, setTimeout(closeTabs, GRACE_MS));
}
