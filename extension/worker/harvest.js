// The primitives that the server's harvests are made of.
import { downloadOf } from './downloads.js';
import { fence } from './fence.js';
import { frameOf, getTab } from './frames.js';
import { assertFree, claim } from './leases.js';
import { arrivalOf } from './navigation.js';
import { acrossNavigation, callPage } from './scripting.js';
import { settle } from './settle.js';
import { fetchPage, takeSnapshot } from './snapshots.js';
import { capturedReplies } from './state.js';
import { judge } from './study.js';
import { sleep, within } from './time.js';
import { createTab } from './working-tabs.js';

/** Scrolling waits for frames, which a tab that does not paint never gives. */
const REVEAL_MS = 2000;

/** @param {Wire.RecordQuery} query */
function wishesOf({ page, row, rowsAt, list }) {
  const wanted = [...page, ...row];
  const listed = list?.fields.map(({ selector }) => selector?.replace(/^:self|@[\w:-]+$/g, '').trim()) ?? [];
  return {
    selectors: [rowsAt, list?.selector, ...listed, ...wanted.map(({ field }) => field.selector)].flatMap(
      (css) => css || [],
    ),
    attributes: wanted.flatMap(({ attribute }) => attribute ?? []),
  };
}

/** @type {Handlers} */
export const harvestHandlers = {
  async 'harvest.links'({ tabId, selector }, agent) {
    const { bytes } = await takeSnapshot(tabId, agent, { selectors: [selector] });
    return judge('harvest.links', selector, bytes);
  },

  async 'harvest.openFenced'(_, agent) {
    const tabId = await createTab('about:blank', agent);
    await Promise.all([claim(tabId, agent), fence(tabId)]);
    // Its arrival must not be taken for that of the first page.
    while ((await getTab(tabId)).status !== 'complete') await sleep(10);
    return tabId;
  },

  'harvest.read': ({ tabId, query, reveal, quietMs, limitMs }, agent) =>
    acrossNavigation(async () => {
      if (reveal) {
        assertFree(tabId, agent);
        await within(REVEAL_MS, callPage(await frameOf(tabId, agent), 'scrollThrough', null));
      }
      const activity = await settle(tabId, agent, { quietMs, limitMs });
      const frame = await frameOf(tabId, agent);
      const [{ bytes, url, status }, dataStatus, { scripted }, replies] = await Promise.all([
        takeSnapshot(tabId, agent, wishesOf(query)),
        callPage(frame, 'dataStatus', null),
        callPage(frame, 'activity', null),
        query.data ? capturedReplies(tabId, agent) : [],
      ]);
      const findings = judge('harvest.find', { query, replies: replies.map(({ json }) => json) }, bytes);
      const arrival = arrivalOf(tabId, url);
      return { findings, arrival: { ...arrival, status: status || arrival.status }, activity, scripted, dataStatus };
    }),

  async 'harvest.fetch'({ tabId, address, query, pace, lanes, isDownloaded }, agent) {
    const download = isDownloaded ? await downloadOf(address) : undefined;
    if (isDownloaded && !download)
      return { arrival: { ...arrivalOf(tabId, address.$whole), status: 0 }, findings: null };
    // A harvest fetches only through tabs of its own, whose pages it has read.
    const wishes = { ...wishesOf(query), lanes, download, isSpent: true };
    const { arrival, bytes } = await fetchPage(tabId, agent, address, download ? null : pace, wishes);
    return { arrival, findings: bytes ? judge('harvest.find', { query, replies: [] }, bytes) : null };
  },
};
