// The calls for looking at pages and acting on them.
import { callWorld } from '../hooks.js';
import { settle } from '../settle.js';
import { takeSnapshot } from '../snapshots.js';
import { judge } from '../study.js';
import { sendInput } from './input.js';
import { screenshot } from './screenshot.js';
import { answer, begin, end } from './session.js';

/**
 * @param {number} tabId
 * @param {Wire.Agent} agent
 * @param {string[]} [selectors]
 */
const bytesOf = async (tabId, agent, selectors) => (await takeSnapshot(tabId, agent, { selectors })).bytes;

/** @type {Handlers} */
export const actHandlers = {
  async 'look.view'(query, agent) {
    await settle(query.tabId, agent, {
      quietMs: 30,
      limitMs: 1500,
      isReady: ({ loading, requests }) => !loading && !requests,
    });
    const { bytes, frames } = await takeSnapshot(query.tabId, agent);
    // So that the text of a dialog which the page opens later is known.
    await callWorld(frames[0], 'adopt', null).catch(() => {});
    return judge('look.view', query, bytes);
  },
  async 'look.find'(query, agent) {
    const selectors = typeof query.wanted === 'object' && 'css' in query.wanted ? [query.wanted.css] : [];
    return judge('look.find', query, await bytesOf(query.tabId, agent, selectors));
  },
  'look.option': async (query, agent) => judge('look.option', query, await bytesOf(query.tabId, agent)),
  'look.login': async (query, agent) => judge('look.login', query, await bytesOf(query.tabId, agent)),
  'look.dismissal': async (query, agent) => judge('look.dismissal', query, await bytesOf(query.tabId, agent)),
  'look.screenshot': screenshot,

  'act.begin': async ({ tabId }, agent) => void (await begin(tabId, agent)),
  'act.input': sendInput,
  'act.answer': (order, agent) => answer(order.tabId, agent, order.answer),
  'act.end': ({ tabId }, agent) => end(tabId, agent),
};
