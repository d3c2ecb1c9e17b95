import { elementOf } from './handles.js';

/** @param {{ box: Wire.Handle, words: string }} input */
export function search({ box, words }) {
  const field = /** @type {HTMLInputElement} */ (elementOf(box));
  field.value = words;
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  const enter = {
    key: 'Enter',
    code: 'Enter',
    keyCode: 13,
    which: 13,
    bubbles: true,
    cancelable: true,
    composed: true,
  };
  const unhandled = ['keydown', 'keypress', 'keyup'].every((type) =>
    field.dispatchEvent(new KeyboardEvent(type, enter)),
  );
  if (unhandled) field.form?.requestSubmit();
}
