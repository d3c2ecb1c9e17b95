import { frameOf } from './frames.js';
import { callPage } from './scripting.js';

/**
 * A selector that finds the element from the top of the page, with `>>>` at each frame and shadow root.
 * @param {number} tabId
 * @param {Wire.Agent} agent
 * @param {Wire.Handle} handle
 */
export async function selectorFor(tabId, agent, handle) {
  let frame = await frameOf(tabId, agent, handle.frame);
  const parts = [await callPage(frame, 'selectorOf', handle)];
  while (frame.frameId !== 0) {
    const index = await callPage(frame, 'indexInParent', null);
    frame = await frameOf(tabId, agent, frame.parentFrameId);
    parts.unshift(await callPage(frame, 'selectorOfFrame', index));
  }
  return parts.join(' >>> ');
}
