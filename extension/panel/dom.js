// All text reaches the panel through `setText`, so nothing that a page or an agent wrote is ever HTML.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Leaves equal text alone, which keeps a selection, and keeps a screen reader from repeating it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** @typedef {(name: string) => HTMLElement} Parts Finds the element of an item that has the attribute `data-<name>`. */

/**
 * Shows one copy of a template for each item. An item keeps its element, and so its focus, from one call to the next.
 * @template T
 * @param {string} listId
 * @param {string} templateId
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 * @param {(item: T, part: Parts, element: HTMLElement) => void} fill
 */
export function showEach(listId, templateId, items, keyOf, fill) {
  const list = byId(listId);
  const { content } = /** @type {HTMLTemplateElement} */ (byId(templateId));
  const keys = items.map(keyOf);
  const shown = new Map([...list.children].map((element) => [element.getAttribute('data-key') ?? '', element]));
  for (const [key, element] of shown) if (!keys.includes(key)) element.remove();
  items.forEach((item, index) => {
    const element = /** @type {HTMLElement} */ (shown.get(keys[index]) ?? content.children[0].cloneNode(true));
    element.dataset.key = keys[index];
    if (list.children[index] !== element) list.insertBefore(element, list.children[index] ?? null);
    fill(item, (name) => /** @type {HTMLElement} */ (element.querySelector(`[data-${name}]`)), element);
  });
}

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} id
 * @param {string[]} names
 * @param {unknown[][]} rows
 */
export function showTable(id, names, rows) {
  const table = document.createElement('table');
  for (const cells of [names, ...rows]) {
    const row = table.insertRow();
    for (const value of cells) {
      const cell = row.appendChild(document.createElement(cells === names ? 'th' : 'td'));
      cell.dir = 'auto';
      setText(cell, String(value ?? '').slice(0, 200));
    }
  }
  // Wide tables keep their place while a column is edited.
  const { scrollLeft } = byId(id);
  byId(id).replaceChildren(table);
  byId(id).scrollLeft = scrollLeft;
}

/**
 * Has a button ask before it does what cannot be undone.
 * @param {HTMLElement} button
 * @param {string} what
 * @param {() => unknown} remove
 */
export function deleteOnSecondPress(button, what, remove) {
  const arm = (/** @type {boolean} */ isArmed) => {
    button.classList.toggle('armed', isArmed);
    setText(button, isArmed ? 'Delete for good' : 'Delete');
    button.ariaLabel = `${button.textContent}: ${what}`;
  };
  arm(button.classList.contains('armed'));
  button.onblur = () => arm(false);
  button.onclick = () => (button.classList.contains('armed') ? (arm(false), remove()) : arm(true));
}
