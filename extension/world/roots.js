// The places where a page keeps data, under the names that paths begin with.
import { addAs, componentRoots } from './components.js';
import { read } from './copy.js';
import { unflattened } from './flat.js';
import { parseJson } from './json.js';

const MOST_ELEMENTS = 200_000;
/** Shorter JSON in an attribute is a widget's settings. */
const SHORTEST_ATTRIBUTE = 200;

/** @returns {Record<string, unknown>} */
export function findRoots() {
  const elements = allElements();
  const found = componentRoots([document, ...elements]);
  return {
    ...found,
    window: { ...globals(), ...found.window },
    embedded: embedded(elements),
    localStorage: stored('localStorage'),
    sessionStorage: stored('sessionStorage'),
  };
}

function allElements() {
  const elements = [...document.querySelectorAll('*')];
  for (let next = 0; next < elements.length && elements.length < MOST_ELEMENTS; next++) {
    for (const inner of elements[next].shadowRoot?.querySelectorAll('*') ?? []) elements.push(inner);
  }
  return elements;
}

/** The browser's own globals are getters, functions or not enumerable, but for `chrome`. */
function globals() {
  const described = Object.entries(Object.getOwnPropertyDescriptors(window));
  const isOwn = (/** @type {[string, PropertyDescriptor]} */ [name, { enumerable, value }]) =>
    enumerable && value !== undefined && name !== 'chrome';
  return Object.fromEntries(described.filter(isOwn).map(([name, { value }]) => [name, value]));
}

/** @param {Element[]} elements */
function embedded(elements) {
  /** @type {Record<string, unknown>} */
  const found = Object.create(null);
  /** @type {unknown[]} */
  const linked = [];
  if (document.contentType.includes('json'))
    found.document = parseJson(document.querySelector('pre')?.textContent ?? '');
  for (const element of elements) {
    if (element instanceof HTMLScriptElement && element.type.includes('json')) {
      const value = parseJson(element.text);
      if (value && element.type.includes('ld+json')) linked.push(value);
      else if (value) addAs(found, element.id || 'script', unflattened(value));
    }
    for (const name of element.getAttributeNames()) {
      const text = element.getAttribute(name) ?? '';
      const value = text.length >= SHORTEST_ATTRIBUTE ? parseJson(text) : undefined;
      if (value) addAs(found, name, value);
    }
  }
  if (linked.length) found.jsonLd = linked.flat();
  return found;
}

/** @param {'localStorage' | 'sessionStorage'} area */
function stored(area) {
  // A sandboxed frame has no storage, and says so by throwing.
  return Object.fromEntries(Object.entries(read(window, area) ?? {}).map(([key, text]) => [key, unpacked(text)]));
}

/**
 * Storage holds only text, so its data is JSON, often with more JSON in its strings.
 * @param {string} text
 */
function unpacked(text) {
  const value = parseJson(text);
  if (!value || Array.isArray(value)) return value ?? text;
  const inner = (/** @type {unknown} */ member) => (typeof member === 'string' && parseJson(member)) || member;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, inner(member)]));
}
