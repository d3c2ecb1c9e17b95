// The events of a mouse, sent straight to an element: for where the debugger is refused or cannot reach it.
import { Fault } from '../../common/fault.js';
import { HANDED_CLICK } from '../../common/handed-click.js';
import { elementOf } from '../handles.js';
import { lineage } from '../tree.js';
import { elementAt } from './aiming.js';
import { blur, focus, focused, nextTask } from './focus.js';

const FOCUSABLE = 'a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]';
const DRAG_MOVES = 8;
/** Libraries follow a drag once a frame, and some start one only after a pause. */
const DRAG_PAUSE_MS = 30;

/** @type {Element[]} */
let hovered = [];

/** @param {Element} element */
export function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return {
    clientX: x + width / 2,
    clientY: y + height / 2,
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
  };
}

/**
 * Sends the pointer event and its older twin. False if the page took over the second.
 * @param {Element} element
 * @param {string} kind
 * @param {MouseEventInit} init
 */
function send(element, kind, init) {
  const isFree = element.dispatchEvent(
    new PointerEvent(`pointer${kind}`, { ...init, pointerId: 1, pointerType: 'mouse', isPrimary: true }),
  );
  return (isFree || !/down|up/.test(kind)) && element.dispatchEvent(new MouseEvent(`mouse${kind}`, init));
}

/** @param {Wire.Handle} handle */
export function hover(handle) {
  const element = elementOf(handle);
  const [at, before] = [middleOf(element), hovered];
  hovered = [...lineage(element)];
  const isNew = before[0] !== element;
  if (isNew && before[0]) send(before[0], 'out', { ...at, relatedTarget: element });
  for (const left of before.filter((own) => !hovered.includes(own))) send(left, 'leave', { ...at, bubbles: false });
  if (isNew) send(element, 'over', at);
  for (const entered of hovered.filter((own) => !before.includes(own)).reverse())
    send(entered, 'enter', { ...at, bubbles: false });
  send(element, 'move', at);
}

/** @param {Wire.Handle} handle */
export async function click(handle) {
  hover(handle);
  const element = elementOf(handle);
  const at = { ...middleOf(element), detail: 1 };
  if (send(element, 'down', { ...at, buttons: 1 })) {
    const focusable = lineage(element).find((own) => own.matches(FOCUSABLE));
    if (focusable) focus(focusable);
    else blur(focused());
  }
  await nextTask();
  send(element, 'up', at);
  sendClick(element, { ...at, pointerId: 1, pointerType: 'mouse' });
}

/**
 * @param {Element} element
 * @param {PointerEventInit} init
 */
export function sendClick(element, init) {
  const isTaken =
    element.closest('a[href*="javascript:" i]') && !element.dispatchEvent(new PointerEvent(HANDED_CLICK, init));
  if (!isTaken) element.dispatchEvent(new PointerEvent('click', init));
}

/** @param {{ from: Wire.Handle, to: Wire.Handle }} ends */
export async function drag(ends) {
  const [from, to] = [elementOf(ends.from), elementOf(ends.to)];
  const start = middleOf(from);
  const pause = () => new Promise((resolve) => setTimeout(resolve, DRAG_PAUSE_MS));
  hover(ends.from);
  const isFree = send(from, 'down', { ...start, buttons: 1 });
  await pause();
  const source = lineage(from).find((own) => own.getAttribute('draggable') === 'true');
  const dataTransfer = new DataTransfer();
  if (isFree && source?.dispatchEvent(new DragEvent('dragstart', { ...start, dataTransfer }))) {
    await pause();
    const dropped = await drop(to, dataTransfer);
    source.dispatchEvent(new DragEvent('dragend', { ...middleOf(to), dataTransfer }));
    if (!dropped) throw new Fault('not_usable', 'Nothing can be dropped there. Name another as the value.');
    return;
  }
  to.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const end = middleOf(to);
  const under = (/** @type {typeof start} */ at) => elementAt({ x: at.clientX, y: at.clientY }) ?? to;
  for (let move = 1; move <= DRAG_MOVES + 1; move++) {
    const share = Math.min(move / DRAG_MOVES, 1);
    const at = {
      ...start,
      clientX: start.clientX + (end.clientX - start.clientX) * share,
      clientY: start.clientY + (end.clientY - start.clientY) * share,
    };
    send(under(at), 'move', { ...at, buttons: 1 });
    await pause();
  }
  send(under(end), 'up', end);
}

/**
 * @param {Element} zone
 * @param {DataTransfer} dataTransfer
 * @returns {Promise<boolean>} Whether the zone took it.
 */
export async function drop(zone, dataTransfer) {
  const refuses = (/** @type {string} */ type) =>
    zone.dispatchEvent(new DragEvent(type, { ...middleOf(zone), dataTransfer }));
  refuses('dragenter');
  await nextTask();
  const takes = !refuses('dragover');
  await nextTask();
  refuses(takes ? 'drop' : 'dragleave');
  return takes;
}
