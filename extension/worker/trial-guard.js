// While a run tries a control that only its shape recommends, the tab can send nothing that changes data.
// Chrome's rules stop every such request by its address, and world/guard.js those that only their body tells apart.
import { exchangesOf } from './exchanges.js';
import { frameOf } from './frames.js';
import { callWorld } from './hooks.js';
import { assertFree, onRelease } from './leases.js';
import { judge } from './study.js';
import { domainOf } from './traffic.js';

/** Lower ids are the fence's. */
const FIRST_RULE = 1000;
const MOST_SOURCES = 8;
const { declarativeNetRequest: rules } = chrome;

let lastRule = FIRST_RULE;

/** @param {(rule: chrome.declarativeNetRequest.Rule) => boolean} isMeant */
async function removeRules(isMeant) {
  const own = (await rules.getSessionRules()).filter((rule) => rule.id > FIRST_RULE && isMeant(rule));
  if (own.length) await rules.updateSessionRules({ removeRuleIds: own.map(({ id }) => id) });
}

/** The rules outlive a worker, and must not leave the person's tab unable to send. */
export const forgetGuards = () => removeRules(() => true);

/** @param {number} tabId */
const unblock = (tabId) => removeRules(({ condition }) => condition.tabIds?.[0] === tabId);

chrome.tabs.onRemoved.addListener((tabId) => void (lastRule > FIRST_RULE && unblock(tabId)));

/** @param {import('./frames.js').Frame} frame */
const lift = (frame) =>
  Promise.allSettled([
    unblock(frame.tabId),
    ...['guard', 'watchPress'].map((call) => callWorld(frame, call, null, { install: false })),
  ]);

/** @type {(tabId: number, urls: string[]) => chrome.declarativeNetRequest.Rule[]} */
const postRules = (tabId, urls) =>
  [...new Set(urls.map((url) => url.split(/[?#]/)[0]))]
    .flatMap((path) => [`|${path}|`, `|${path}?`])
    .map((urlFilter) => ({
      id: ++lastRule,
      priority: 2,
      action: { type: 'allow' },
      condition: { tabIds: [tabId], urlFilter, requestMethods: ['post'], resourceTypes: ['xmlhttprequest'] },
    }));

/** @type {(tabId: number, urls: string[]) => Promise<void>} Until the guard is lifted. */
export const allowPosts = (tabId, urls) => rules.updateSessionRules({ addRules: postRules(tabId, urls) });

/** @type {Handlers} */
export const trialHandlers = {
  async 'lists.guard'({ tabId, frame: frameId, sample }, agent) {
    assertFree(tabId, agent);
    const frame = await frameOf(tabId, agent, frameId);
    const exchanges = await exchangesOf(frame, agent);
    const places = judge('lists.data', { sample, exchanges }).sources.slice(-MOST_SOURCES);
    const sources = places.map((place) => ({ url: exchanges[place].url, sent: exchanges[place].sent }));
    onRelease(tabId, agent, 'guard', () => lift(frame));
    await unblock(tabId);
    /** @type {chrome.declarativeNetRequest.RuleCondition} */
    const sending = { tabIds: [tabId], excludedRequestMethods: ['get', 'head', 'options'] };
    /** @type {chrome.declarativeNetRequest.Rule[]} */
    const addRules = [{ id: ++lastRule, priority: 1, action: { type: 'block' }, condition: sending }];
    addRules.push(
      ...postRules(
        tabId,
        sources.map(({ url }) => url),
      ),
    );
    await Promise.all([rules.updateSessionRules({ addRules }), callWorld(frame, 'guard', sources)]);
  },

  async 'lists.blocked'({ tabId, frame: frameId, lift: isLifted }, agent) {
    const frame = await frameOf(tabId, agent, frameId);
    /** @type {{ url: string, names: string }[]} */
    const blocked = (await callWorld(frame, 'blocked', null, { install: false })) ?? [];
    if (isLifted) await lift(frame);
    // What goes to other sites is a tracker's.
    return blocked.filter(({ url }) => domainOf(url) === domainOf(frame.url)).map(({ names }) => String(names));
  },
};
