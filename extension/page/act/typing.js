// Puts text into fields through the browser's own editing, which controlled inputs and editors cannot tell from typing.
import { secretFields } from '../attributes.js';
import { elementOf } from '../handles.js';
import { blur, focus, focused, hears, nextTask } from './focus.js';
import { sendKey } from './keyboard.js';
import { readBack, settleNumber } from './read-back.js';

/** @typedef {{ field: Wire.Handle, text: string, secret: boolean }} Typing */

/** Longer text is not worth trying key by key. */
const LONGEST_BY_KEY = 64;

/** @type {WeakMap<Element, string>} What a field held before it was typed in. A click may have made a choice since. */
let untouched = new WeakMap();
const forgetUntouched = () => (untouched = new WeakMap());

/** @param {Element} element */
const isNative = (element) => element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;

/** @param {Element} element */
const textOf = (element) => (isNative(element) ? element.value : /** @type {HTMLElement} */ (element).innerText.trim());

/** @param {string} text */
const lettersOf = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/**
 * The amounts that a text may stand for, with a point or a comma as its decimal mark.
 * @param {string} text
 */
function amountsOf(text) {
  const bare = text.replace(/[\s\p{Sc}%]/gu, '').replace('−', '-');
  if (!/^-?[\d.,]+$/.test(bare)) return [];
  const ungrouped = (/** @type {RegExp} */ mark) => Number(bare.replace(mark, '').replace(',', '.'));
  return [/,(?=\d{3}\b)/g, /\.(?=\d{3}\b)/g].map(ungrouped).filter(Number.isFinite);
}

/**
 * A field may add brackets, spaces and the like, but must keep every letter and digit, and an amount's size.
 * @param {Element} element
 * @param {string} text
 * @param {string} [before] What it held, which must not have stayed beside the new text.
 */
function took(element, text, before = '') {
  const held = textOf(element);
  if (element.matches('[type=password]')) return held === text;
  const [given, kept] = [amountsOf(text), amountsOf(held)];
  if (given.length && kept.length && !/^0\d|\s/.test(text) && !element.matches('[type=tel]'))
    return given.some((amount) => kept.includes(amount));
  const [letters, wanted, old] = [held, text, before].map(lettersOf);
  // A short remainder is a prefix that the field itself keeps, such as a country's code.
  if (old.length > 5 && [old + wanted, wanted + old].includes(letters)) return false;
  return wanted ? letters.includes(wanted) : !letters;
}

/** @param {Element} element */
function selectAll(element) {
  if (isNative(element)) element.select();
  else getSelection()?.selectAllChildren(element);
}

/**
 * @param {Element} element
 * @param {string} text Replaces the selection.
 */
function insert(element, text) {
  const last = [...text].at(-1) ?? 'Backspace';
  const key = {
    key: last === '\n' ? 'Unidentified' : last,
    keyCode: /^[a-z\d]$/i.test(last) ? last.toUpperCase().charCodeAt(0) : text ? 0 : 8,
  };
  const init = {
    inputType: text ? 'insertText' : 'deleteContentBackward',
    data: text || null,
    bubbles: true,
    composed: true,
  };
  // Only a single key may be refused: a filter of keys knows nothing of the rest of the text.
  const isFree =
    text.length === 1
      ? sendKey(element, 'keydown', key) && sendKey(element, 'keypress', key)
      : (sendKey(element, 'keydown', { key: 'Unidentified' }), true);
  if (isFree && element.dispatchEvent(new InputEvent('beforeinput', { ...init, cancelable: true }))) {
    const edit = () => focused() === element && document.execCommand(text ? 'insertText' : 'delete', false, text);
    const before = textOf(element);
    const isEdited = hears(element, 'input', edit);
    if (!isEdited && isNative(element) && focused() !== element && before !== text) {
      element.value = text;
      element.dispatchEvent(new InputEvent('input', init));
    }
  }
  sendKey(element, 'keyup', key);
}

/**
 * @param {Element} element
 * @param {Iterable<string>} pieces
 */
async function replaceText(element, pieces) {
  focus(element);
  await nextTask();
  selectAll(element);
  // An editor learns of the selection from an event of its own.
  if (!isNative(element)) document.dispatchEvent(new Event('selectionchange'));
  for (const piece of pieces) {
    insert(element, piece);
    await nextTask();
  }
}

/**
 * @param {Element} element
 * @param {Typing} typing
 * @param {string} [before]
 */
function outcomeOf(element, { text, secret }, before) {
  return { rejected: !took(element, text, before), value: secret ? '[masked]' : textOf(element).slice(0, 2000) };
}

/** @param {Typing} typing */
export async function type(typing) {
  const [element, { text }] = [elementOf(typing.field), typing];
  const before = textOf(element);
  if (typing.secret) secretFields.add(element);
  else if (focused() !== element || !untouched.has(element)) untouched.set(element, before);
  addEventListener('click', forgetUntouched, { capture: true, once: true });
  if (text || before) await replaceText(element, [text]);
  if (!took(element, text, before) && text.length <= LONGEST_BY_KEY) await replaceText(element, ['', ...text]);
  const outcome = readBack(element, () => outcomeOf(element, typing, before));
  if (outcome.rejected) await replaceText(element, [before]);
  // A list takes a change of its box for a choice.
  else if (isNative(element) && !element.matches('[role=combobox], [aria-autocomplete]')) {
    element.dispatchEvent(new Event('change', { bubbles: true }));
    settleNumber(element);
  }
  return outcome;
}

/** @param {Typing} typing */
export async function typePart(typing) {
  const element = elementOf(typing.field);
  if (typing.secret) secretFields.add(element);
  await replaceText(element, typing.text);
  return readBack(element, () => {
    const isSameNumber = Number(element.ariaValueNow ?? textOf(element)) === Number(typing.text);
    return { ...outcomeOf(element, typing), ...(isSameNumber && { rejected: false }) };
  });
}

/** @param {Wire.Handle} field */
export async function restore(field) {
  const element = elementOf(field);
  const before = untouched.get(element) ?? '';
  untouched.delete(element);
  if (textOf(element) !== before) await replaceText(element, [before]);
}

/** @param {Wire.Handle} field */
export async function leave(field) {
  const element = elementOf(field);
  blur(focused());
  await nextTask();
  return { value: secretFields.has(element) ? '[masked]' : textOf(element) };
}
