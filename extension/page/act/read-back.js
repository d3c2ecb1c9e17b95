// A page may undo a value some time after it took it, so each control that was set can be read again.
import { elementOf } from '../handles.js';

/** @typedef {() => { rejected: boolean, value: string }} Reading */

/** @type {WeakMap<Element, Reading>} */
const readings = new WeakMap();

/**
 * @param {Element} element
 * @param {Reading} read
 */
export function readBack(element, read) {
  readings.set(element, read);
  return read();
}

/** @param {Wire.Handle} field */
export const recheck = (field) => readings.get(elementOf(field))?.();

/**
 * A field for a number may clamp it only when it is left. The focus stays, for a key that may follow.
 * @param {Element} element
 */
export function settleNumber(element) {
  if (!element.matches('[type=number], [role=spinbutton]')) return;
  element.dispatchEvent(new FocusEvent('blur', { composed: true }));
  element.dispatchEvent(new FocusEvent('focusout', { bubbles: true, composed: true }));
}
