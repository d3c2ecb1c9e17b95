// Selectors for what the person has pointed at. They must also hold in other rows, and on other pages.
import { elementOf, findElement, idOf } from './handles.js';
import { CONTROLS } from './pointing.js';
import { amongSiblings, namesOf, pathTo } from './selectors.js';
import { lineage } from './tree.js';

/** Its tag with each class, and last its tag alone. An id names one row only. */
const sharedNames = (/** @type {Element} */ element) => namesOf(element).filter((name) => !name.startsWith('#'));
const localPath = (/** @type {Element} */ element) => pathTo(element).split(' >>> ').at(-1) ?? '';

/** @param {{ element: Wire.Handle, rows: Wire.Handle[] }} pointed */
export function selectorInRow({ element: handle, rows: handles }) {
  const rows = handles.flatMap((row) => findElement(row) ?? []);
  const outward = [...lineage(elementOf(handle))].filter((own) => own instanceof HTMLElement);
  const [element] = outward;
  // A row may go on in the elements after its first.
  const row =
    outward.find((own) => rows.includes(own)) ??
    outward.find((own) => rows.some(({ parentNode }) => parentNode === own.parentNode));
  if (!row) return null;
  if (row === element) return rows.includes(row) ? ':self' : sharedNames(row)[0];

  const scope = row.contains(element) ? row : /** @type {ShadowRoot} */ (element.getRootNode());
  const steps = outward.slice(0, outward.indexOf(row)).filter((own) => scope.contains(own));
  const own = sharedNames(element);
  const inParent = sharedNames(steps[1] ?? element).slice(0, steps[1] ? -1 : 0);
  const named = [...own.slice(0, -1), ...inParent.map((parent) => `${parent} > ${own.at(-1)}`)];
  const reach = (/** @type {string} */ css) => rows.filter((other) => other.querySelector(css)).length;
  const unique = named.filter((css) => scope.querySelector(css) === element && !scope.querySelectorAll(css)[1]);
  const path = steps.map((step) => amongSiblings(step, sharedNames(step))).reverse();
  const whole = [...(scope === row ? [CSS.escape(row.localName)] : []), ...path].join(' > ');
  return unique.sort((one, other) => reach(other) - reach(one))[0] ?? whole;
}

/**
 * For a list that the study does not see: the nearest element around this one that has siblings like it.
 * @param {Wire.Handle} handle
 * @returns {{ selector: string, mustGive?: number }[]}
 */
export function selectorsOfLikeRows(handle) {
  for (let own = elementOf(handle); own.parentElement && own !== document.body; own = own.parentElement) {
    const siblings = [...own.parentElement.children];
    const name = sharedNames(own).find((name) => siblings.filter((sibling) => sibling.matches(name)).length > 2);
    if (name && !own.matches('td, th')) return [{ selector: `${localPath(own.parentElement)} > ${name}` }];
  }
  return [];
}

/**
 * The steadiest first. One for the pager around the control counts only if the study then chooses that control.
 * @param {Wire.Handle} handle
 * @returns {{ selector: string, mustGive?: number }[]}
 */
export function selectorsOfControl(handle) {
  const element = elementOf(handle);
  const control = element.closest(CONTROLS) ?? element;
  const root = /** @type {Document | ShadowRoot} */ (control.getRootNode());
  const described = ['rel', 'aria-label', 'title'].flatMap((name) => {
    const value = control.getAttribute(name);
    return value && !/\d/.test(value) ? [`${CSS.escape(control.localName)}[${name}="${CSS.escape(value)}"]`] : [];
  });
  // A list may have the same pager above and below it.
  const isOwn = (/** @type {string} */ css) =>
    [...root.querySelectorAll(css)].every((other) => other.isEqualNode(control));

  // Pages are numbered before the control, so its place is counted from the end.
  let [item, tail] = [control, ''];
  while (item.parentElement?.childElementCount === 1 && item.parentElement.matches('li, span'))
    [item, tail] = [item.parentElement, ` > ${CSS.escape(item.localName)}${tail}`];
  const pager = item.parentElement ? localPath(item.parentElement) : ':host';
  const siblings = [...(item.parentNode?.children ?? [])];
  const place = `${CSS.escape(item.localName)}:nth-last-child(${siblings.length - siblings.indexOf(item)})`;
  // A control that stands alone may share its class with the way back, which later pages add.
  const names = siblings.length > 1 ? namesOf(control).slice(0, -1) : [];
  return [
    ...[...described, ...names].filter(isOwn).map((selector) => ({ selector })),
    ...(siblings.length > 1 ? [{ selector: pager, mustGive: idOf(control) }] : []),
    { selector: `${pager} > ${place}${tail}` },
  ];
}
