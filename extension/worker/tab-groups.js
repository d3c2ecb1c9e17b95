// An agent's tabs stand in a group of its name, and the group holds nothing else: all in it is closed with the agent.
const TITLE = 'listwright: ';
/** Chrome restores a group's tabs one by one, and puts a new tab in its opener's group before it has an owner. */
const SETTLING_MS = 1500;

/** @type {Map<string, Promise<number | undefined>>} By the agent's instance. */
const groups = new Map();

/**
 * @param {number} tabId
 * @param {Wire.Agent} agent
 */
export function addToGroup(tabId, agent) {
  const create = async () => {
    const { windowId } = await chrome.tabs.get(tabId);
    const groupId = await chrome.tabs.group({ tabIds: tabId, createProperties: { windowId } });
    await chrome.storage.session.set({ [`group ${groupId}`]: true });
    await chrome.tabGroups.update(groupId, { title: TITLE + agent.name, color: 'green' });
    return groupId;
  };
  // One after another, so that lanes which open together share a group. A group ends with its last tab.
  const joined = (groups.get(agent.instance) ?? Promise.resolve(undefined))
    .then((groupId) => (groupId === undefined ? create() : chrome.tabs.group({ tabIds: tabId, groupId }).catch(create)))
    .catch(() => undefined);
  groups.set(agent.instance, joined);
  return joined;
}

/** @param {string} instance */
export const forgetGroup = (instance) => groups.delete(instance);

/**
 * Whether an agent's group was made with this id since Chrome started.
 * @param {number} groupId
 */
export const isAgentsGroup = async (groupId) =>
  Object.keys(await chrome.storage.session.get(`group ${groupId}`)).length > 0;

/** @param {number} tabId */
export async function leaveGroup(tabId) {
  const tab = await chrome.tabs.get(tabId).catch(() => undefined);
  if (tab && (await isAgentsGroup(tab.groupId))) await chrome.tabs.ungroup(tabId).catch(() => {});
}

/**
 * Takes the person's own tabs out of agents' groups, and closes the groups that Chrome restores after a restart.
 * @param {(tabId: number) => boolean} isOwned
 */
export function keepGroupsTidy(isOwned) {
  const tidy = async () => {
    for (const { id: groupId } of await chrome.tabGroups.query({ title: `${TITLE}*` })) {
      const tabs = await chrome.tabs.query({ groupId });
      const strays = tabs.filter(({ id = -1 }) => !isOwned(id));
      const isRestored = strays.length === tabs.length && !(await isAgentsGroup(groupId));
      for (const { id = -1, active } of strays)
        await (isRestored && !active ? chrome.tabs.remove(id) : chrome.tabs.ungroup(id));
    }
  };
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(() => tidy().catch(() => {}), SETTLING_MS);
  };
  soon();
  // After a crash Chrome restores nothing until the person asks.
  chrome.tabGroups.onUpdated.addListener(soon);
  chrome.tabs.onCreated.addListener(({ groupId }) => groupId >= 0 && soon());
  chrome.tabs.onUpdated.addListener((_, { groupId = -1 }) => groupId >= 0 && soon());
}
