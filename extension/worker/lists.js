// The primitives that the server's list runs are made of.
import { exchangesOf } from './exchanges.js';
import { frameOf } from './frames.js';
import { callWorld, withHook } from './hooks.js';
import { assertFree, onRelease } from './leases.js';
import { arrivalOf } from './navigation.js';
import { paced } from './pace.js';
import { acrossNavigation, callPage } from './scripting.js';
import { selectorFor } from './selectors.js';
import { isIdle, parsed, settle } from './settle.js';
import { fetchPage, takeSnapshot } from './snapshots.js';
import { judge } from './study.js';
import { setWindowHeight } from './tall-window.js';
import { within } from './time.js';
import { watchTraffic } from './traffic.js';

/** Waiting for frames must end in a tab that has stopped painting. */
const FRAMES_MS = 2500;

/** @param {Wire.ListQuery} query */
export function selectorsOf({ selector, next, fields, edits = [] }) {
  const fieldSelectors = [...fields, ...edits].flatMap((field) =>
    field.selector ? [field.selector.match(/^(.*?)(?:(?<!\\)@([\w:-]+))?$/s) ?? []] : [],
  );
  return {
    selectors: [selector, next, ...fieldSelectors.map(([, css]) => css?.trim())].flatMap((css) =>
      css && css !== ':self' ? [css] : [],
    ),
    attributes: fieldSelectors.flatMap(([, , attribute]) => attribute?.toLowerCase() ?? []),
  };
}

/**
 * @param {number} tabId
 * @param {Wire.Agent} agent
 */
export async function surveyTab(tabId, agent) {
  const look = async (/** @type {(activity: Wire.Activity) => boolean} */ isReady) => {
    const activity = await settle(tabId, agent, { quietMs: 30, limitMs: 2000, isReady });
    const { bytes } = await takeSnapshot(tabId, agent);
    return { activity, survey: judge('lists.survey', null, bytes) };
  };
  const first = await look(({ loading, requests }) => !loading && !requests);
  // A list that is there need not wait for the page's timers.
  const isEarly = !isIdle(first.activity) && first.survey.lists.every(({ furniture }) => furniture);
  const { survey } = isEarly ? await look(isIdle) : first;
  await addSelectors(tabId, agent, survey.lists);
  if (survey.pager.next)
    survey.pager.selector = await selectorFor(tabId, agent, survey.pager.next.handle).catch(() => null);
  return survey;
}

/**
 * @param {number} tabId
 * @param {Wire.Agent} agent
 * @param {{ container: Wire.Handle, selector: string }[]} lists
 */
function addSelectors(tabId, agent, lists) {
  return Promise.all(
    lists.map(async (list) => (list.selector = await selectorFor(tabId, agent, list.container).catch(() => ''))),
  );
}

/**
 * @param {number} tabId
 * @param {Wire.Agent} agent
 * @param {Wire.Motion} motion
 * @returns {Promise<number>} The frame in which it was made.
 */
async function move(tabId, agent, motion) {
  assertFree(tabId, agent);
  const { frame: frameId } = motion.do === 'scroll' ? motion.container : motion.controls[0];
  const top = await frameOf(tabId, agent);
  const frame = frameId === 0 ? top : await frameOf(tabId, agent, frameId);
  const begin = async () => {
    const traffic = watchTraffic(tabId);
    // A sandboxed page has no world of its own, and any other fault will meet the motion too.
    await callWorld(frame, 'noteMotion', null).catch(() => {});
    traffic.noteMotion();
  };
  if (motion.do === 'scroll') {
    // Scrolling in a frame brings the frame itself into view.
    if (frame !== top && !motion.stay) await callPage(top, 'rememberScroll', null);
    for (const own of new Set(motion.stay ? [] : [top, frame]))
      onRelease(tabId, agent, `scroll ${own.frameId}`, () => callPage(own, 'restoreScroll', null));
    await setWindowHeight(tabId, agent, motion.stretch?.isWindow ? motion.stretch.height : undefined);
    await begin();
    await within(FRAMES_MS, callPage(frame, 'scrollPane', motion));
  } else {
    const press = () => begin().then(() => callPage(frame, 'pressAll', motion.controls));
    await paced(motion.pace, () => withHook(top.url, press)).catch((fault) => {
      if (fault.code !== 'navigating') throw fault;
    });
  }
  return frameId;
}

/** @type {(call: Wire.ReadListData, agent: Wire.Agent) => Promise<Wire.DataQuery>} */
async function dataQuery({ tabId, frame, sample }, agent) {
  const exchanges = await acrossNavigation(async () => exchangesOf(await frameOf(tabId, agent, frame), agent));
  return { sample, exchanges };
}

/** @type {Handlers} */
export const listHandlers = {
  'lists.study': ({ tabId }, agent) => surveyTab(tabId, agent),

  async 'lists.snapshot'({ tabId }, agent) {
    await settle(tabId, agent, { quietMs: 100, limitMs: 4000, isReady: isIdle });
    return judge('lists.snapshot', null, (await takeSnapshot(tabId, agent)).bytes);
  },

  async 'lists.read'({ tabId, query, motion, quietMs, limitMs, skip, mayTrim }, agent) {
    const frameId = motion ? await move(tabId, agent, motion) : 0;
    return acrossNavigation(async () => {
      if (!motion && !query.recipe) await parsed(await frameOf(tabId, agent), mayTrim);
      // Before the snapshot, so that an idle page's snapshot holds all that it was waiting for.
      // A scroll has waited for its own quiet frame.
      const activity = await settle(tabId, agent, {
        quietMs: motion?.do === 'scroll' ? 0 : quietMs,
        limitMs,
        frameId,
        isReady: ({ loading }) => !loading,
      });
      const { bytes, frames, withheld, lostFrames, url, document, status } = await takeSnapshot(tabId, agent, {
        ...selectorsOf(query),
        skip,
        rowsOnly: true,
      });
      const exchanges = query.data ? await Promise.all(frames.map((frame) => exchangesOf(frame, agent))) : [];
      const reading = judge('lists.read', { ...query, replies: exchanges.flat().map(({ text }) => text) }, bytes);
      reading.withheld = withheld.length > 0;
      await addSelectors(tabId, agent, reading.others);
      const { list } = reading;
      const frame = frames.find((own) => own.frameId === list?.container.frame);
      const row = list?.rows.at(-1)?.handle;
      const pane =
        list && frame
          ? await callPage(frame, 'measurePane', { container: list.container, row: row ?? list.container })
          : null;
      const arrival = arrivalOf(tabId, url);
      return {
        reading,
        arrival: { ...arrival, status: status || arrival.status },
        document,
        activity,
        pane,
        refusal: watchTraffic(tabId).refusal(),
        answers: watchTraffic(tabId).answers,
        lostFrames,
      };
    });
  },

  'lists.data': async (call, agent) => judge('lists.data', await dataQuery(call, agent)),

  'lists.loads': async (call, agent) => judge('lists.loads', await dataQuery(call, agent)),

  async 'lists.fetch'({ tabId, address, query, pace, isSpent }, agent) {
    const { arrival, bytes } = await fetchPage(tabId, agent, address, pace, { ...selectorsOf(query), isSpent });
    return { arrival, reading: bytes ? judge('lists.read', query, bytes) : null };
  },
};
