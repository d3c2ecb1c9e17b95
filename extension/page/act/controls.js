// Sets the controls that take no typing: native lists, dates, sliders and files.
import { Fault } from '../../common/fault.js';
import { elementOf } from '../handles.js';
import { focus, nextTask } from './focus.js';
import { sendKey } from './keyboard.js';
import { drop } from './pointer.js';
import { readBack, settleNumber } from './read-back.js';

const MOST_SLIDER_STEPS = 2000;

/**
 * From this world a value is set past any setter that a framework has put on the element, so it sees a change.
 * @param {Element} element
 */
function announceChange(element) {
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
  return nextTask();
}

/** @param {{ field: Wire.Handle, value: string }} wish */
export async function assign({ field, value }) {
  const input = /** @type {HTMLInputElement} */ (elementOf(field));
  const before = input.value;
  const holds = () => input.value === value || (input.value !== '' && Number(input.value) === Number(value));
  focus(input);
  input.value = value;
  const became = input.value;
  if (holds()) await announceChange(input);
  else input.value = before;
  settleNumber(input);
  return readBack(input, () => ({ rejected: !holds(), value: became === value ? input.value : became }));
}

/** @param {{ field: Wire.Handle, options: Wire.Handle[] }} wish */
export async function choose({ field, options }) {
  const select = /** @type {HTMLSelectElement} */ (elementOf(field));
  const wanted = options.map((option) => /** @type {HTMLOptionElement} */ (elementOf(option)));
  const isChosen = (/** @type {HTMLOptionElement} */ option) =>
    [...select.selectedOptions].some(({ value }) => value === option.value);
  focus(select);
  if (select.selectedOptions.length !== wanted.length || !wanted.every((option) => option.selected)) {
    select.selectedIndex = -1;
    for (const option of wanted) option.selected = true;
    await announceChange(select);
  }
  return readBack(select, () => ({
    rejected: !wanted.every(isChosen) || select.selectedOptions.length > wanted.length,
    value: [...select.selectedOptions].map(({ label }) => label).join(', '),
  }));
}

/**
 * Steps a custom slider or spin button with the arrow keys, which ARIA asks it to obey.
 * @param {{ field: Wire.Handle, to: number }} wish
 */
export async function slide({ field, to }) {
  const element = elementOf(field);
  const now = () => Number(element.ariaValueNow);
  const stepTo = async (/** @type {number} */ goal) => {
    const way = Math.sign(goal - now());
    const key = way > 0 ? { key: 'ArrowUp', keyCode: 38 } : { key: 'ArrowDown', keyCode: 40 };
    const other = way > 0 ? { key: 'ArrowRight', keyCode: 39 } : { key: 'ArrowLeft', keyCode: 37 };
    for (let step = 0, last = NaN; step < MOST_SLIDER_STEPS && (goal - now()) * way > 0 && now() !== last; step++) {
      last = now();
      for (const each of [key, other]) {
        if (now() !== last) break;
        sendKey(element, 'keydown', { ...each, code: each.key });
        sendKey(element, 'keyup', { ...each, code: each.key });
        await nextTask();
      }
    }
  };
  const before = now();
  focus(element);
  await stepTo(to);
  const reached = now();
  if (reached === to) return readBack(element, () => ({ rejected: now() !== to, value: String(now()) }));
  await stepTo(before);
  return { rejected: true, value: String(reached) };
}

/** @param {{ field: Wire.Handle, files: Wire.Upload[] }} wish */
export async function attachFiles({ field, files }) {
  const element = elementOf(field);
  const transfer = new DataTransfer();
  for (const { name, mime, base64 } of files)
    transfer.items.add(new File([Uint8Array.fromBase64(base64)], name, { type: mime }));
  if (element instanceof HTMLInputElement && element.type === 'file') {
    if (files.length > 1 && !element.multiple) throw new Fault('bad_argument', 'That field takes one file.');
    element.files = transfer.files;
    await announceChange(element);
  } else if (!(await drop(element, transfer))) {
    throw new Fault('not_usable', 'That is not a file field or a drop zone. See page_look with view forms.');
  }
  return { value: files.map(({ name }) => name).join(', ') };
}

/** @param {{ pane: Wire.Handle, restart: boolean }} wish */
export async function scrollList({ pane, restart }) {
  const element = elementOf(pane);
  const before = element.scrollTop;
  element.scrollTo({ top: restart ? 0 : before + 0.9 * element.clientHeight, behavior: 'instant' });
  // Chrome sends this only with a frame, which a hidden tab may never draw.
  element.dispatchEvent(new Event('scroll'));
  await Promise.race([new Promise(requestAnimationFrame), new Promise((resolve) => setTimeout(resolve, 50))]);
  await nextTask();
  return { rejected: !restart && element.scrollTop === before };
}
