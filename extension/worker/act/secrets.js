// Where a tab draws secrets. The study says which elements hold them, and each frame measures its own.
import { Fault } from '../../common/fault.js';
import { callPage } from '../scripting.js';
import { takeSnapshot } from '../snapshots.js';
import { judge, mask } from '../study.js';

/** In CSS pixels, for letters that reach out of their box and for rounding. */
const MARGIN = 2;

/** @param {string} reason */
export const unplaced = (reason) =>
  new Fault(
    'not_usable',
    `No picture was taken: the page ${reason}, so its secrets cannot be painted over. Use page_look.`,
  );

/**
 * @param {number} tabId
 * @param {Wire.Agent} agent
 * @param {string[]} passwords
 * @returns {Promise<{ viewport: Wire.Area, blanks: Wire.Area[] }>} In the top frame's page coordinates.
 */
export async function findSecrets(tabId, agent, passwords, triesLeft = 2) {
  const { bytes, frames } = await takeSnapshot(tabId, agent);
  const { cut, drawn } = judge('mask.drawn', passwords, bytes);
  if (cut) throw unplaced('is too large to be read whole');
  const frameFor = (/** @type {number} */ id) =>
    /** @type {import('../frames.js').Frame} */ (frames.find(({ frameId }) => frameId === id));

  /** @param {Wire.DrawnFrame} frame */
  const measure = async ({ id, around, secrets }) => {
    const { viewport, boxes, unread, zoomed } = await callPage(frameFor(id), 'secretBoxes', secrets);
    const isSecret = (/** @type {string} */ text) =>
      mask(JSON.stringify(text)) !== JSON.stringify(text) || passwords.some((password) => text.includes(password));
    let inner = { width: viewport.width, boxes: [...boxes, ...unread.filter(({ text }) => isSecret(text))] };
    if (zoomed && inner.boxes.length) throw unplaced('is magnified');
    for (const frame of inner.boxes.length ? around : [])
      inner = await callPage(frameFor(frame.frame), 'throughFrame', { frame, ...inner });
    return { viewport, boxes: inner.boxes };
  };
  try {
    const measured = await Promise.all(drawn.map(measure));
    const [{ viewport }] = measured;
    const blanks = measured
      .flatMap(({ boxes }) => boxes)
      .map(({ x, y, width, height }) => ({
        x: Math.round(viewport.x + x) - MARGIN,
        y: Math.round(viewport.y + y) - MARGIN,
        width: Math.round(width) + 2 * MARGIN,
        height: Math.round(height) + 2 * MARGIN,
      }));
    return { viewport, blanks };
  } catch (error) {
    if (!(error instanceof Fault && ['stale_ref', 'navigating'].includes(error.code))) throw error;
    if (!triesLeft) throw unplaced('keeps redrawing itself');
    return findSecrets(tabId, agent, passwords, triesLeft - 1);
  }
}
