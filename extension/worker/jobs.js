// What a job asks of a page besides its rows.
import { frameOf } from './frames.js';
import { assertFree } from './leases.js';
import { callPage } from './scripting.js';
import { selectorFor } from './selectors.js';
import { takeSnapshot } from './snapshots.js';
import { judge } from './study.js';

/** @type {(input: { tabId: number }, agent: Wire.Agent) => Promise<Uint8Array>} */
const snapshot = async ({ tabId }, agent) => (await takeSnapshot(tabId, agent)).bytes;

/** @type {Handlers} */
export const jobHandlers = {
  'jobs.controls': async (input, agent) => judge('jobs.controls', input, await snapshot(input, agent)),
  'jobs.panel': async (input, agent) => judge('jobs.panel', input, await snapshot(input, agent)),
  'jobs.vet': async (input, agent) => judge('jobs.vet', input, await snapshot(input, agent)),

  async 'jobs.filters'(input, agent) {
    const filters = judge('jobs.filters', null, await snapshot(input, agent));
    for (const field of filters.flatMap(({ fields, sender }) => [...fields, ...(sender ? [sender] : [])]))
      field.selector = await selectorFor(input.tabId, agent, field.handle).catch(() => '');
    return filters;
  },

  async 'jobs.escape'({ tabId, panel }, agent) {
    assertFree(tabId, agent);
    await callPage(await frameOf(tabId, agent, panel.frame), 'escapeFrom', panel);
  },
};
