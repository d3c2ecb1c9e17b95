// A hidden tab draws no frames, so nothing in it reacts to scrolling.
import { attach, command, detach } from './debugger.js';
import { frameOf } from './frames.js';
import { onRelease } from './leases.js';
import { acrossNavigation, callPage } from './scripting.js';
import { LATE, within } from './time.js';

/** A painting tab answers in 35 ms; the rest is for a busy page on a busy machine. */
const FRAME_MS = 3000;

/**
 * Whether the tab paints, after making it do so if it did not. That lasts until the tab is released.
 * @param {number} tabId
 * @param {Wire.Agent} agent
 */
export async function paint(tabId, agent) {
  const frame = await frameOf(tabId, agent);
  const paints = async () => (await within(FRAME_MS, callPage(frame, 'nextFrames', null))) !== LATE;
  if ((await callPage(frame, 'claimsToBeVisible', null)) && (await paints())) return true;
  if (!(await attach(tabId, 'paint'))) return false;
  onRelease(tabId, agent, 'paint', () => detach(tabId, 'paint'));
  try {
    // Focus emulation alone stalls; a screencast keeps the frames coming, even when minimized.
    await command(tabId, 'Emulation.setFocusEmulationEnabled', { enabled: true });
    await command(tabId, 'Page.stopScreencast');
    await command(tabId, 'Page.startScreencast', { format: 'jpeg', maxWidth: 16, maxHeight: 16, everyNthFrame: 1000 });
  } catch {
    return false;
  }
  return (await paints()) || paints();
}

/** @type {Handlers} */
export const paintHandlers = {
  'tabs.paint': ({ tabId }, agent) => acrossNavigation(() => paint(tabId, agent)),
};
