// Makes the window of an agent's own tab tall, for a virtual list that scrolls with the page.
import { attach, command, detach } from './debugger.js';
import { onRelease } from './leases.js';
import { ownerOf } from './working-tabs.js';

const PURPOSE = 'tall window';

/** @type {Map<number, number>} By tab. */
const heights = new Map();

/**
 * Where the debugger is refused, the window stays as it is.
 * @param {number} tabId
 * @param {Wire.Agent} agent
 * @param {number | undefined} height Absent for its own.
 */
export async function setWindowHeight(tabId, agent, height) {
  if (height === heights.get(tabId)) return;
  if (height === undefined || !ownerOf(tabId)) return restore(tabId);
  if (!(await attach(tabId, PURPOSE))) return;
  heights.set(tabId, height);
  onRelease(tabId, agent, PURPOSE, () => restore(tabId));
  const metrics = { width: 0, height, deviceScaleFactor: 0, mobile: false };
  await command(tabId, 'Emulation.setDeviceMetricsOverride', metrics).catch(() => {});
}

/** @param {number} tabId */
async function restore(tabId) {
  if (!heights.delete(tabId)) return;
  await command(tabId, 'Emulation.clearDeviceMetricsOverride').catch(() => {});
  await detach(tabId, PURPOSE);
}
