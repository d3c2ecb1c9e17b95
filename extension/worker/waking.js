import { Fault } from '../common/fault.js';
import { attach, command, detach } from './debugger.js';
import { sleep } from './time.js';

/**
 * Wakes a discarded or frozen tab without bringing it forward.
 * @param {chrome.tabs.Tab} tab
 */
export async function wake({ id: tabId = -1, frozen, discarded, status }) {
  if (frozen && !discarded) {
    // A reload would wake it too, but lose what the person had in it.
    if (!(await attach(tabId, 'waking')))
      throw new Fault('cannot_paint', 'Chrome has frozen that tab. Bring it forward with tab_here, go: "show".');
    await command(tabId, 'Page.setWebLifecycleState', { state: 'active' }).finally(() => detach(tabId, 'waking'));
  } else if (status !== 'loading') await chrome.tabs.reload(tabId);
  await sleep(100);
}
