// Key events with the effects that a browser would give them: for where the debugger is refused.
import { middleOf, sendClick } from './pointer.js';
import { elementOf } from '../handles.js';
import { focus, focused } from './focus.js';

const TABBABLE =
  ':is(a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]):not(:disabled, [tabindex^="-"])';
const PRESSED_BY_ENTER = 'a[href], button, summary, input:is([type=submit], [type=button], [type=reset])';

/**
 * @param {Element} element
 * @param {string} type
 * @param {Partial<Wire.Keystroke>} key
 */
export function sendKey(element, type, key) {
  return element.dispatchEvent(
    new KeyboardEvent(type, { ...key, which: key.keyCode, bubbles: true, cancelable: true, composed: true }),
  );
}

/** @param {Wire.Handle} handle */
export const focusOn = (handle) => focus(elementOf(handle));

/** @param {Wire.Keystroke} key */
export function pressKey(key) {
  const element = focused();
  const writes = (key.key.length === 1 || key.key === 'Enter') && !key.ctrlKey && !key.metaKey && !key.altKey;
  if (sendKey(element, 'keydown', key) && (!writes || sendKey(element, 'keypress', key)))
    takeEffect(element, key, writes);
  sendKey(focused(), 'keyup', key);
}

/**
 * @param {HTMLElement} element
 * @param {Wire.Keystroke} key
 * @param {boolean} writes
 */
function takeEffect(element, { key, shiftKey, ctrlKey, metaKey }, writes) {
  const isEditable = element.matches(':read-write');
  if (key === 'Tab') {
    const stops = [...document.querySelectorAll(TABBABLE)].filter((stop) => stop.checkVisibility());
    const next = stops.at((stops.indexOf(element) + (shiftKey ? -1 : 1)) % stops.length);
    if (next) focus(next);
  } else if (key === 'Escape')
    /** @type {HTMLDialogElement | null} */ (document.querySelector('dialog:modal'))?.requestClose();
  else if (key === 'Enter' && element.matches(PRESSED_BY_ENTER)) sendClick(element, middleOf(element));
  else if (key === 'Enter' && element instanceof HTMLInputElement) submitImplicitly(element.form);
  else if (key === ' ' && !isEditable && element.matches('button, summary, input')) element.click();
  else if (key === 'a' && (ctrlKey || metaKey)) document.execCommand('selectAll');
  else if (isEditable && key === 'Backspace') document.execCommand('delete');
  else if (isEditable && key === 'Delete') document.execCommand('forwardDelete');
  else if (isEditable && writes) document.execCommand(key === 'Enter' ? 'insertLineBreak' : 'insertText', false, key);
  else if (/^Page(Up|Down)$/.test(key))
    scrollBy({ top: (key === 'PageUp' ? -0.9 : 0.9) * innerHeight, behavior: 'instant' });
}

/** @param {HTMLFormElement | null} form */
function submitImplicitly(form) {
  const button = [...(form?.elements ?? [])].find(
    (control) => /** @type {HTMLButtonElement} */ (control).type === 'submit',
  );
  if (button instanceof HTMLElement) button.click();
  else if (form) HTMLFormElement.prototype.requestSubmit.call(form);
}

/**
 * Sends a form that shows no button, as Enter in one of its fields does.
 * @param {Wire.Handle} handle
 */
export function sendForm(handle) {
  const element = elementOf(handle);
  const form = element.closest('form');
  if (form && !(element instanceof HTMLInputElement)) return submitImplicitly(form);
  focus(element);
  pressKey({
    key: 'Enter',
    code: 'Enter',
    keyCode: 13,
    altKey: false,
    ctrlKey: false,
    metaKey: false,
    shiftKey: false,
  });
}
