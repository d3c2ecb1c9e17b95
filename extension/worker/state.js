// Has a page copy what it holds, and the study judge it. Nothing unmasked goes further than this worker.
import { frameOf, framesOf } from './frames.js';
import { passing } from './gated-requests.js';
import { callWorld } from './hooks.js';
import { INNER_FRAME_MS, acrossNavigation } from './scripting.js';
import { takeSnapshot } from './snapshots.js';
import { judge } from './study.js';

const MOST_FRAMES = 12;

/**
 * @param {import('./frames.js').Frame} frame
 * @param {Wire.Agent} agent
 * @param {{ keys?: string[], withReplies: boolean }} wish
 * @returns {Promise<Wire.Holding>}
 */
async function observe(frame, agent, wish) {
  const options = frame.frameId === 0 || wish.keys ? {} : { limitMs: INNER_FRAME_MS };
  const { roots, replies, missed } = await callWorld(frame, 'holding', wish, options);
  return { frame: frame.frameId, roots, replies: await passing(replies, agent), missed };
}

/**
 * The JSON that the tab's page has fetched, oldest first. It is not masked.
 * @param {number} tabId
 * @param {Wire.Agent} agent
 * @returns {Promise<Wire.HeldReply[]>}
 */
export async function capturedReplies(tabId, agent) {
  const kept = await callWorld(await frameOf(tabId, agent), 'replies', null, { install: false });
  return passing(kept?.replies ?? [], agent);
}

/**
 * @template {'state.read' | 'state.table'} N
 * @param {N} judgment
 * @param {Wire.ReadState} call
 * @param {Wire.Agent} agent
 */
async function answer(judgment, { tabId, query }, agent) {
  const { frame, keys, selector } = judge('state.focus', query.path);
  if (selector !== null) {
    const { bytes } = await takeSnapshot(tabId, agent, { selectors: [selector] });
    return judge(judgment, { holding: null, query }, bytes);
  }
  // Replies also tell whether a store's list is whole.
  const withReplies = keys[0] === 'replies' || judgment === 'state.table';
  const holding = await acrossNavigation(async () =>
    observe(await frameOf(tabId, agent, frame), agent, { keys, withReplies }),
  );
  return judge(judgment, { holding, query });
}

/** @type {Handlers} */
export const stateHandlers = {
  'state.sources': ({ tabId }, agent) =>
    acrossNavigation(async () => {
      const [top, ...inner] = (await framesOf(tabId, agent)).frames.slice(0, MOST_FRAMES);
      const wish = { withReplies: true };
      const holdings = await Promise.all([
        observe(top, agent, wish),
        ...inner.map((frame) => observe(frame, agent, wish).catch(() => [])),
      ]);
      return judge('state.sources', holdings.flat());
    }),
  'state.read': (call, agent) => answer('state.read', call, agent),
  'state.table': (call, agent) => answer('state.table', call, agent),
};
