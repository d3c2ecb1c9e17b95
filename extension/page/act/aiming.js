// Finds a point at which the pointer would reach an element, scrolling if it must.
import { Fault } from '../../common/fault.js';
import { DOCUMENT, elementOf, findElement, idOf } from '../handles.js';
import { lineage, shadowOf } from '../tree.js';

/** @typedef {{ x: number, y: number }} Point */
/**
 * Without `direct`, the element takes no pointer at the point, and must be sent its events.
 * @typedef {Point & { direct: boolean, cover?: Wire.Handle }} Aim
 */

/** Shares of a box's width and height: its middle, then near its ends. */
const SPOTS = [0.5, 0.15, 0.85];

/**
 * @param {Element} outer
 * @param {Element} inner
 */
export const holds = (outer, inner) => lineage(inner).some((own) => own === outer);

/** @param {Point} point */
export function elementAt({ x, y }) {
  let hit = document.elementFromPoint(x, y);
  while (hit) {
    const inner = shadowOf(hit)?.elementFromPoint(x, y);
    if (!inner || inner === hit || !holds(hit, inner)) break;
    hit = inner;
  }
  return hit;
}

/** @param {Element} element */
function boxesOf(element) {
  const contents = new Range();
  contents.selectNodeContents(element);
  const own = [...element.getClientRects()].filter(({ width, height }) => width || height);
  return (own.length ? own : [...contents.getClientRects()]).slice(0, 4);
}

/**
 * @param {Element} element
 * @param {number} frame
 * @returns {Aim | undefined} Nothing if no part of it is in view.
 */
function aimInView(element, frame) {
  /** @type {Aim | undefined} */
  let fallback;
  for (const box of boxesOf(element)) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width < 0 || height < 0) continue;
    for (const share of SPOTS) {
      const point = { x: left + width * share, y: top + height * share };
      const hit = elementAt(point);
      if (!hit) continue;
      if (reaches(hit, element)) return { ...point, direct: true };
      fallback ??= { ...point, direct: false, cover: coverOf(hit, element, frame) };
    }
  }
  return fallback;
}

/**
 * Text that is slotted into a shadow root is hit as its host.
 * @param {Element} hit
 * @param {Element} element
 */
function reaches(hit, element) {
  const root = element.getRootNode();
  return (
    holds(element, hit) ||
    (root instanceof ShadowRoot && root.host === hit) ||
    hit.closest('label')?.control === element
  );
}

/**
 * An element's own ancestor covers it only where the element has been switched off under an overlay.
 * @param {Element} hit
 * @param {Element} element
 * @param {number} frame
 */
function coverOf(hit, element, frame) {
  const isOff =
    lineage(element).some((own) => own.hasAttribute('inert')) ||
    getComputedStyle(document.body ?? hit).pointerEvents === 'none';
  return holds(hit, element) && !isOff ? undefined : { frame, document: DOCUMENT, id: idOf(hit) };
}

/**
 * @param {Wire.Handle} handle
 * @returns {Aim}
 */
export function aim(handle) {
  const element = elementOf(handle);
  if (!boxesOf(element).length)
    throw new Fault('stale_ref', 'That element is no longer shown. Look at the page again.');
  let best = aimInView(element, handle.frame);
  // Bars that stick to the top or the bottom leave some other part of the window free.
  for (const block of /** @type {const} */ (['center', 'end', 'start', 'center'])) {
    if (best?.direct) break;
    element.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
    best = aimInView(element, handle.frame);
  }
  return best ?? { x: 0, y: 0, direct: false };
}

/**
 * Carries a point of a frame's page out into the page around it.
 * @param {{ frame: Wire.Handle, point: Point }} inner
 * @returns {Aim}
 */
export function aimThrough({ frame, point }) {
  const element = elementOf(frame);
  const outside = () => {
    const [box, style] = [element.getBoundingClientRect(), getComputedStyle(element)];
    const x = box.x + element.clientLeft + parseFloat(style.paddingLeft) + point.x;
    return { x, y: box.y + element.clientTop + parseFloat(style.paddingTop) + point.y };
  };
  if (elementAt(outside()) !== element) {
    element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    scrollBy({ top: outside().y - innerHeight / 2, behavior: 'instant' });
  }
  const hit = elementAt(outside());
  return { ...outside(), direct: hit === element, cover: hit ? coverOf(hit, element, frame.frame) : undefined };
}

/**
 * The ids of those elements that are in view but wholly under something else.
 * @param {Wire.Handle[]} handles
 */
export function coveredAmong(handles) {
  const isCovered = (/** @type {Wire.Handle} */ handle) => {
    const element = findElement(handle);
    const { cover } = (element && aimInView(element, handle.frame)) ?? {};
    const over = cover && findElement(cover);
    const floats = (/** @type {Element} */ own) => /fixed|sticky/.test(getComputedStyle(own).position);
    return element && over && lineage(over).some((own) => !holds(own, element) && floats(own));
  };
  return handles.filter(isCovered).map(({ id }) => id);
}
