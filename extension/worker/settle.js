// Loaded is not ready: a page is ready when it awaits nothing and has stopped changing.
import { isArriving } from './documents.js';
import { frameOf, getTab, shownIn } from './frames.js';
import { callWorld } from './hooks.js';
import { acrossNavigation, callPage } from './scripting.js';
import { isWorkerFetching } from './service-workers.js';
import { LATE, sleep, within } from './time.js';
import { watchTraffic } from './traffic.js';

const POLL_MS = 20;
/** Without the hook a page's timers are unknown, so a young page is taken to have one. */
const YOUNG_MS = 1000;
/** A frame whose request has ended has yet to be parsed, but an advert's may never finish. */
const FRAMES_MS = 4000;
/** A script that waits for the load event may have rows to draw, but one picture can hold that event up for ever. */
const LOAD_MS = 6000;
const PARSING_MS = 1200;
/** A parser that makes this many elements in that time is at work, and not waiting for the site. */
const BUSY_ELEMENTS = 50_000;
const MOST_PARSING_WAITS = 8;

/**
 * @param {import('./frames.js').Frame} frame
 * @returns {Promise<Wire.Activity>}
 */
async function activityOf(frame) {
  const traffic = watchTraffic(frame.tabId);
  // In the order in which work passes on: from parsing to scripts, and from scripts to the network.
  const page = await callPage(frame, 'activity', null);
  const [world, tab] = await Promise.all([callWorld(frame, 'activity', null, { install: false }), getTab(frame.tabId)]);
  // A script that sends the tab on leaves its own page looking finished.
  const isLeaving = isArriving(frame.tabId) || (await shownIn(frame))?.documentId !== frame.documentId;
  traffic.hearRelayed(frame, world?.relayed ?? []);
  const { pending, lingering, lateScripts } = traffic.count();
  const sawAll = world?.fromStart === true;
  const hasWork = (world?.hasServiceWorker && isWorkerFetching(frame.url)) || world?.timers > 0 || page.animates;
  const unseenTimers = !sawAll && page.scripted && page.ageMs < YOUNG_MS;
  const awaitsFrames = page.hasFrames && page.ageMs < FRAMES_MS;
  const awaitsLoad = (sawAll ? world.hearsLoad : page.scripted) && page.ageMs < LOAD_MS;
  return {
    loading: page.loading || Boolean(tab.pendingUrl) || isLeaving,
    arriving: page.arriving || Boolean(tab.pendingUrl) || isLeaving,
    requests: pending + Number(page.awaitsScripts || world?.requests > 0),
    lingering,
    lateScripts,
    timers: Number(hasWork || unseenTimers || (!page.isComplete && (awaitsFrames || awaitsLoad))),
    quietMs: Math.max(0, Math.round(Math.min(page.quietMs, Date.now() - traffic.endedAt, 60_000))),
    // An animation ends only in a tab that paints.
    lazy: page.framed || page.hasAnimated || (sawAll ? Boolean(world.lazy) : page.scripted),
  };
}

/** @param {Wire.Activity} activity */
export const isIdle = ({ loading, requests, timers }) => !loading && !requests && !timers;

/**
 * Waits until `isReady` holds and the page has been unchanged for `quietMs`, but at most `limitMs`.
 * @param {number} tabId
 * @param {Wire.Agent} agent
 * @param {{ quietMs: number, limitMs: number, frameId?: number, isReady?: (activity: Wire.Activity) => boolean }} terms
 */
export async function settle(tabId, agent, { quietMs, limitMs, frameId = 0, isReady = isIdle }) {
  const frame = () =>
    frameOf(tabId, agent, frameId).catch((fault) => (frameId ? frameOf(tabId, agent) : Promise.reject(fault)));
  for (const deadline = Date.now() + limitMs; ;) {
    const activity = await acrossNavigation(async () => activityOf(await frame()));
    const left = deadline - Date.now();
    if ((isReady(activity) && activity.quietMs >= quietMs) || left <= 0) return activity;
    await sleep(Math.min(left, isReady(activity) ? quietMs - activity.quietMs : POLL_MS));
  }
}

/**
 * Waits a little for a page to be parsed, and longer for a huge one.
 * @param {import('./frames.js').Frame} frame
 * @param {boolean} mayTrim
 */
export async function parsed(frame, mayTrim) {
  const parsing = callPage(frame, 'parsed', { mayTrim });
  for (let waits = 0, before = 0; waits < MOST_PARSING_WAITS && (await within(PARSING_MS, parsing)) === LATE; waits++) {
    const elements = await callPage(frame, 'parsedSoFar', { mayTrim });
    if (elements - before < BUSY_ELEMENTS) return;
    before = elements;
  }
}

/** @type {Handlers} */
export const settleHandlers = {
  'tabs.settle': ({ tabId, quietMs, limitMs }, agent) => settle(tabId, agent, { quietMs, limitMs }),
};
