// The tabs that agents opened for their own work: grouped under the agent's name, and closed when it leaves.
import { pairing } from './pairing.js';

/** An agent whose connection dropped is back within a probe or two. */
const GRACE_MS = 4000;

/** @type {Map<number, Wire.Agent>} */
let owners = new Map();
/** @type {Map<string, ReturnType<typeof setTimeout>>} */
const farewells = new Map();
/** @type {Map<string, Promise<number | undefined>>} */
const groups = new Map();

/** @type {Set<string>} */
const present = new Set();

/** @typedef {{ url: string, owner: Wire.Agent, at: number }} Opening */
/** @type {Set<Opening>} Tabs that Chrome has been asked for, and whose ids are not known yet. */
const openings = new Set();

const save = () => chrome.storage.session.set({ workingTabs: [...owners], openings: [...openings] });

chrome.tabs.onRemoved.addListener((tabId) => void (owners.delete(tabId) && save()));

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
  if (owner) {
    owners.set(tabId, owner);
    save();
    // Its agent may have left while the tab was opening.
    if (!present.has(owner.instance)) agentLeft(owner.instance);
    chrome.tabs.update(tabId, { autoDiscardable: false }).catch(() => {});
    if (!companion) addToGroup(tabId, owner);
  }
  return tabId;
}

/**
 * @param {number} tabId
 * @param {Wire.Agent} agent
 */
function addToGroup(tabId, agent) {
  const create = async () => {
    const { windowId } = await chrome.tabs.get(tabId);
    const groupId = await chrome.tabs.group({ tabIds: tabId, createProperties: { windowId } });
    await chrome.tabGroups.update(groupId, { title: `listwright: ${agent.name}`, color: 'green' });
    return groupId;
  };
  // One after another, so that lanes which open together share a group. A group ends with its last tab.
  const joined = (groups.get(agent.instance) ?? Promise.resolve(undefined))
    .then((groupId) => (groupId === undefined ? create() : chrome.tabs.group({ tabIds: tabId, groupId }).catch(create)))
    .catch(() => undefined);
  groups.set(agent.instance, joined);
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
    groups.delete(instance);
    for (const [tabId, owner] of owners) if (owner.instance === instance) chrome.tabs.remove(tabId).catch(() => {});
  };
  clearTimeout(farewells.get(instance));
  farewells.set(instance, setTimeout(closeTabs, GRACE_MS));
}
