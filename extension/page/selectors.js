// Short selectors that find one element again.
import { elementOf } from './handles.js';

/** Names with digits in a row, or a hash at their end, tend to change on the next load. */
const STEADY_NAME = /^(?!.*\d{3})(?!.*[-_](?=[a-z]*\d)[a-z\d]{5,}$)[a-z][\w-]{1,40}$/i;

/** @param {Wire.Handle} handle */
export const selectorOf = (handle) => pathTo(elementOf(handle));

/** @param {number} index The frame's place among this window's frames. */
export function selectorOfFrame(index) {
  const frames = /** @type {NodeListOf<HTMLIFrameElement>} */ (document.querySelectorAll('iframe, frame'));
  const frame = [...frames].find(({ contentWindow }) => index >= 0 && contentWindow === window[index]);
  return frame ? pathTo(frame) : 'iframe';
}

/**
 * @param {Element} element
 * @returns {string}
 */
export function pathTo(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  let path = '';
  for (let own = /** @type {Element | null} */ (element); own; own = own.parentElement) {
    const tail = path && ` > ${path}`;
    const names = namesOf(own);
    const unique = names.find((name) => root.querySelectorAll(name + tail).length === 1);
    path = (unique ?? amongSiblings(own, names)) + tail;
    if (unique) break;
  }
  return root instanceof ShadowRoot ? `${pathTo(root.host)} >>> ${path}` : path;
}

/** @param {Element} element */
export function namesOf(element) {
  const tag = CSS.escape(element.localName);
  const id = element.getAttribute('id') ?? '';
  const classes = [...element.classList].filter((name) => STEADY_NAME.test(name)).slice(0, 4);
  return [...(STEADY_NAME.test(id) ? [`#${id}`] : []), ...classes.map((name) => `${tag}.${name}`), tag];
}

/**
 * @param {Element} element
 * @param {string[]} names
 */
export function amongSiblings(element, names) {
  const siblings = [...(element.parentNode?.children ?? [])];
  const distinct = names.find((name) => siblings.every((sibling) => sibling === element || !sibling.matches(name)));
  return distinct ?? `${names.at(-1)}:nth-child(${siblings.indexOf(element) + 1})`;
}
