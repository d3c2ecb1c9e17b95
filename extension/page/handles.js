// Names elements so that the worker can point at them later. A number is never given twice.
import { Fault } from '../common/fault.js';

/** Tells this document's handles from those of the document before it. */
export const DOCUMENT = crypto.getRandomValues(new Uint32Array(1))[0] >>> 1;

/** @type {WeakMap<Element, number>} */
const ids = new WeakMap();
/** @type {WeakRef<Element>[]} */
const elements = [];

/** @param {Element} element */
export function idOf(element) {
  let id = ids.get(element);
  if (id === undefined) {
    id = elements.push(new WeakRef(element));
    ids.set(element, id);
  }
  return id;
}

/**
 * The element, if it is still on the page.
 * @param {Wire.Handle} handle
 */
export function findElement(handle) {
  const element = handle.document === DOCUMENT ? elements[handle.id - 1]?.deref() : undefined;
  return element?.isConnected ? element : undefined;
}

/** @param {Wire.Handle} handle */
export function elementOf(handle) {
  const element = findElement(handle);
  if (!element) throw new Fault('stale_ref', 'That element is no longer on the page. Look at the page again.');
  return element;
}
