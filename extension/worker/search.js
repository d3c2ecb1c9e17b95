import { Fault } from '../common/fault.js';
import { frameOf } from './frames.js';
import { withHook } from './hooks.js';
import { assertFree } from './leases.js';
import { arrivalOf } from './navigation.js';
import { callPage } from './scripting.js';
import { settle } from './settle.js';
import { takeSnapshot } from './snapshots.js';
import { judge } from './study.js';
import { sleep } from './time.js';
import { watchTraffic } from './traffic.js';

/** @type {Handlers} */
export const searchHandlers = {
  async 'tabs.search'({ tabId, words }, agent) {
    assertFree(tabId, agent);
    const box = judge('tabs.searchBox', null, (await takeSnapshot(tabId, agent)).bytes);
    if (!box)
      throw new Fault(
        'no_match',
        'The page has no search box. Look at it with page_look, or give the URL of its results.',
      );
    const frame = await frameOf(tabId, agent, box.frame);
    await withHook((await frameOf(tabId, agent)).url, async () => {
      watchTraffic(tabId).noteMotion();
      await callPage(frame, 'search', { box, words });
      // A form is sent a moment after it is submitted.
      await sleep(150);
      await settle(tabId, agent, { quietMs: 0, limitMs: 20_000, isReady: ({ loading }) => !loading });
    });
    return arrivalOf(tabId, (await frameOf(tabId, agent)).url);
  },
};
