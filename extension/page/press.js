import { middleOf, sendClick } from './act/pointer.js';
import { elementOf, findElement } from './handles.js';

/**
 * Sends the events of a mouse click, without moving focus or the page.
 * @param {Element} element
 */
function press(element) {
  const at = middleOf(element);
  const pointer = { ...at, pointerType: 'mouse', isPrimary: true };
  element.dispatchEvent(new PointerEvent('pointerdown', { ...pointer, buttons: 1 }));
  element.dispatchEvent(new MouseEvent('mousedown', { ...at, buttons: 1, detail: 1 }));
  element.dispatchEvent(new PointerEvent('pointerup', pointer));
  element.dispatchEvent(new MouseEvent('mouseup', { ...at, detail: 1 }));
  sendClick(element, { ...pointer, detail: 1 });
}

/**
 * Fails before any press if the first control is gone; later ones may be redrawn away by the first.
 * @param {Wire.Handle[]} controls
 */
export function pressAll(controls) {
  elementOf(controls[0]);
  for (const control of controls) {
    const element = findElement(control);
    if (element) press(element);
  }
}

/**
 * Closes a dialog or a drawer as Escape does.
 * @param {Wire.Handle} panel
 */
export function escapeFrom(panel) {
  const element = findElement(panel);
  if (!element) return;
  const key = { key: 'Escape', code: 'Escape', keyCode: 27, bubbles: true, composed: true, cancelable: true };
  const target = element.contains(document.activeElement) ? document.activeElement : element;
  for (const type of ['keydown', 'keyup']) target?.dispatchEvent(new KeyboardEvent(type, key));
  // Chrome closes a dialog only for a real key.
  (element.closest('dialog') ?? element.querySelector('dialog'))?.close();
}
