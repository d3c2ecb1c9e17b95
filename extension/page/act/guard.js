// Watches an input from the debugger, which aims at a point: a press that would land on another element is stopped.
import { elementOf } from '../handles.js';
import { elementAt, holds } from './aiming.js';

const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];
/** In case the worker never ends the watch. */
const LONGEST_WATCH_MS = 10_000;

/** @type {{ ending: AbortController, pointedAt?: boolean, pressed?: boolean, missed?: boolean, invalid: string[] }} */
let watch = { ending: new AbortController(), invalid: [] };

/** @param {Wire.Handle | null} handle The element that a press is meant for. */
export function startWatch(handle) {
  watch.ending.abort();
  watch = { ending: new AbortController(), invalid: [] };
  const own = watch;
  const options = {
    capture: true,
    signal: AbortSignal.any([own.ending.signal, AbortSignal.timeout(LONGEST_WATCH_MS)]),
  };
  addEventListener(
    'invalid',
    ({ target }) => own.invalid.push(complaintOf(/** @type {HTMLInputElement} */ (target))),
    options,
  );
  addEventListener('submit', () => (own.invalid = []), options);
  if (!handle) return;

  const element = elementOf(handle);
  const isOnTarget = (/** @type {MouseEvent} */ event) => {
    const hit = elementAt({ x: event.clientX, y: event.clientY });
    return (
      event.composedPath().includes(element) ||
      Boolean(hit && (holds(element, hit) || hit.closest('label')?.control === element))
    );
  };
  addEventListener('pointermove', (event) => event.isTrusted && (own.pointedAt = isOnTarget(event)), options);
  const check = (/** @type {Event} */ event) => {
    if (!event.isTrusted) return;
    own.pressed ||= !event.type.endsWith('up');
    if (event.type === 'pointerdown') own.missed = !isOnTarget(/** @type {MouseEvent} */ (event));
    if (!own.missed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of PRESS_EVENTS) addEventListener(type, check, options);
}

export const isPointedAt = () => Boolean(watch.pointedAt);

export function endWatch() {
  watch.ending.abort();
  return {
    landed: Boolean(watch.pressed && !watch.missed),
    invalid: [...new Set(watch.invalid)].slice(0, 5).join(' ') || null,
  };
}

/** @param {HTMLInputElement} field */
function complaintOf(field) {
  const name = field.labels?.[0]?.innerText.split('\n')[0].trim() || field.ariaLabel || field.placeholder || field.name;
  return `${String(name).slice(0, 60)}: ${String(field.validationMessage).slice(0, 160)}`;
}
