// One piece of work at a time in a tab. Leases live here because only the extension sees every agent.
import { Fault } from '../common/fault.js';
import { frameOf } from './frames.js';
import { callWorld } from './hooks.js';
import { watchTraffic } from './traffic.js';
import { ownerOf } from './working-tabs.js';

/** @typedef {{ agent: Wire.Agent, tidying: Map<string, () => Promise<unknown>>, ending?: Promise<unknown> }} Lease */

/** @type {Map<number, Lease>} */
const leases = new Map();

chrome.tabs.onRemoved.addListener((tabId) => leases.delete(tabId));

/** @param {number} tabId */
export const isLeased = (tabId) => leases.has(tabId);

/**
 * Fails if another agent has the tab.
 * @param {number} tabId
 * @param {Wire.Agent} agent
 */
export function assertFree(tabId, agent) {
  const lease = leases.get(tabId);
  const holder = (lease?.ending ? undefined : lease?.agent) ?? ownerOf(tabId);
  if (holder && holder.instance !== agent.instance) {
    throw new Fault(
      'tab_busy',
      `Another agent, ${holder.name}, is using that tab. Wait for it, or open the page with tab_here.`,
    );
  }
}

/**
 * @param {number} tabId
 * @param {Wire.Agent} agent
 */
export async function claim(tabId, agent) {
  await leases.get(tabId)?.ending;
  assertFree(tabId, agent);
  if (leases.has(tabId)) {
    throw new Fault(
      'tab_busy',
      'Another of your calls or runs is using that tab. Wait for it, or stop it with results.',
    );
  }
  leases.set(tabId, { agent, tidying: new Map() });
  watchTraffic(tabId).forgetRefusals();
}

/**
 * Has `tidy` run when the tab is released, once for each `name`.
 * @param {number} tabId
 * @param {Wire.Agent} agent
 * @param {string} name
 * @param {() => Promise<unknown>} tidy
 */
export function onRelease(tabId, agent, name, tidy) {
  // A worker that has restarted learns of a lease again from the work that goes on under it.
  if (!leases.has(tabId)) leases.set(tabId, { agent, tidying: new Map() });
  leases.get(tabId)?.tidying.set(name, tidy);
}

/**
 * @param {number} tabId
 * @param {Wire.Agent} agent
 */
export async function release(tabId, agent) {
  const lease = leases.get(tabId);
  if (lease?.agent.instance !== agent.instance) return;
  const tidyUp = async () => {
    // Last first: a scroll is put back while the tab still paints.
    for (const tidy of [...lease.tidying.values()].reverse()) await tidy().catch(() => {});
  };
  await (lease.ending ??= tidyUp().then(() => leases.delete(tabId)));
}

/** @param {Wire.Agent} agent */
export function releaseAll(agent) {
  for (const tabId of leases.keys()) release(tabId, agent);
}

/** @type {Handlers} */
export const leaseHandlers = {
  async 'tabs.claim'({ tabId }, agent) {
    const frame = await frameOf(tabId, agent);
    await claim(tabId, agent);
    // Not awaited: a page with an open dialog would hold up the very call that answers it.
    callWorld(frame, 'adopt', null, { limitMs: 1000 }).catch(() => {});
  },
  'tabs.release': ({ tabId }, agent) => release(tabId, agent),
};
