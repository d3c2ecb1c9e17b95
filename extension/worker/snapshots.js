// Snapshots of a tab's frames, and of pages fetched through it, as the bytes that the study reads.
import { Fault } from '../common/fault.js';
import { frameOf, framesOf, pdfFault } from './frames.js';
import { passGate } from './gate.js';
import { paced } from './pace.js';
import { INNER_FRAME_MS, acrossNavigation, callPage } from './scripting.js';
import { watchTraffic } from './traffic.js';

/** @typedef {{ selectors?: string[], attributes?: string[], skip?: Wire.Handle[], rowsOnly?: boolean }} Wishes */

const FRAME_MEMORY_MS = 500;

/**
 * @param {number} tabId
 * @param {Wire.Agent} agent
 * @param {Wishes} [wishes]
 */
export function takeSnapshot(tabId, agent, wishes = {}) {
  return acrossNavigation(async () => {
    const { frames, withheld } = await framesOf(tabId, agent);
    let lostFrames = 0;
    const sections = await Promise.all(
      frames.map((frame) => {
        const options = { ...wishes, frame: frame.frameId, parentFrame: frame.parentFrameId };
        if (frame.frameId === 0) return callPage(frame, 'snapshot', options);
        return callPage(frame, 'snapshot', options, { limitMs: INNER_FRAME_MS }).catch(() => void lostFrames++);
      }),
    );
    const [top] = sections;
    if (!top) throw pdfFault();
    const parts = sections.flatMap((section) => (section ? [Uint8Array.fromBase64(section.packed)] : []));
    const bytes = parts.length === 1 ? parts[0] : new Uint8Array(await new Blob(parts).arrayBuffer());
    return { bytes, frames, withheld, lostFrames, url: top.url, document: top.document, status: top.status };
  });
}

/** @type {Map<number, Promise<import('./frames.js').Frame>>} */
const fetchingFrames = new Map();

chrome.webNavigation.onCommitted.addListener(({ tabId, frameId }) => void (frameId || fetchingFrames.delete(tabId)));

/**
 * Saves hundreds of fetches from each looking the frame up. Their own addresses, of its origin, pass the gate.
 * @param {number} tabId
 * @param {Wire.Agent} agent
 */
function recentFrame(tabId, agent) {
  const known = fetchingFrames.get(tabId);
  if (known) return known;
  const frame = frameOf(tabId, agent);
  fetchingFrames.set(tabId, frame);
  setTimeout(() => fetchingFrames.delete(tabId), FRAME_MEMORY_MS);
  return frame;
}

/**
 * Fetches a page with the cookies of a tab of the same origin, and runs none of its scripts.
 * @param {number} tabId
 * @param {Wire.Agent} agent
 * @param {Wire.Address} address
 * @param {Wire.Pace | null} pace
 * @param {Wishes & { lanes?: number, isSpent?: boolean, download?: import('./downloads.js').Download }} [wishes]
 * @returns {Promise<{ arrival: Wire.Arrival, bytes?: Uint8Array }>} No bytes where no HTML came. Status 0 also
 *   stands for a redirect to another origin, which only a tab may follow.
 */
export async function fetchPage(tabId, agent, address, pace, wishes = {}) {
  const [url] = address.$whole.split('#');
  await passGate(url, agent);
  const {
    packed,
    url: landed,
    ...response
  } = await paced(pace, async () => {
    const frame = await recentFrame(tabId, agent);
    if (new URL(frame.url).origin !== new URL(url).origin) throw new Fault('tab_gone', 'The tab went to another site.');
    const traffic = watchTraffic(tabId);
    const { ownFetches } = traffic;
    if (wishes.isSpent) traffic.ignore();
    ownFetches.add(url);
    return callPage(frame, 'fetchPage', { url, ...wishes }, { limitMs: 40_000 }).finally(() => ownFetches.delete(url));
  });
  const arrival = { tabId, address: { $whole: landed }, ip: null, isTruncated: false, ...response };
  return { arrival, bytes: packed ? Uint8Array.fromBase64(packed) : undefined };
}
