// Moves focus within a page. A page that is not in front gets no focus events from Chrome, so they are sent.
import { shadowOf } from '../tree.js';

export function focused() {
  let element = document.activeElement ?? document.documentElement;
  for (let inner; (inner = shadowOf(element)?.activeElement);) element = inner;
  return /** @type {HTMLElement} */ (element);
}

/** @param {Element} element */
export function focus(element) {
  const before = focused();
  if (before === element) return;
  const heard = hears(element, 'focus', () => /** @type {HTMLElement} */ (element).focus({ preventScroll: true }));
  if (heard || focused() !== element) return;
  announce(before, 'blur', 'focusout');
  announce(element, 'focus', 'focusin');
}

/** @param {Element} element */
export function blur(element) {
  if (focused() === element && !hears(element, 'blur', () => focused().blur())) announce(element, 'blur', 'focusout');
}

/**
 * @param {Element} element
 * @param {string} type
 * @param {() => void} work
 */
export function hears(element, type, work) {
  let heard = false;
  const listener = () => (heard = true);
  element.addEventListener(type, listener, true);
  work();
  element.removeEventListener(type, listener, true);
  return heard;
}

/**
 * @param {Element} element
 * @param {string} own
 * @param {string} bubbling
 */
function announce(element, own, bubbling) {
  element.dispatchEvent(new FocusEvent(own, { composed: true }));
  element.dispatchEvent(new FocusEvent(bubbling, { composed: true, bubbles: true }));
}

/** Lets the page's framework draw. A message, since timers crawl in a hidden tab. */
export function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}
