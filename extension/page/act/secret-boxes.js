// Measures where this frame draws its secrets, in the coordinates of its viewport. An element's own box will not do,
// since text can overflow it.
import { elementOf } from '../handles.js';
import { lineage, shadowOf } from '../tree.js';

/** @typedef {Wire.Area} Box */

/** @param {Wire.DrawnSecret[]} secrets */
export function secretBoxes(secrets) {
  const boxes = secrets.flatMap(({ holder, part }) => {
    const element = elementOf(holder);
    return clipped(part === null ? [element.getBoundingClientRect()] : textBoxes(element, part), element);
  });
  const viewport = { x: scrollX, y: scrollY, width: innerWidth, height: innerHeight };
  return {
    viewport,
    boxes,
    unread: [...unreadTexts(document)],
    zoomed: Math.abs((visualViewport?.scale ?? 1) - 1) > 0.01,
  };
}

/**
 * The boxes of `part` in the element's own text; of all that text if the part is empty or no longer there.
 * @param {Element} element
 * @param {string} part
 */
function textBoxes(element, part) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  const children = assigned.length ? assigned : [...(shadowOf(element) ?? element).childNodes];
  const texts = children.filter((child) => child instanceof Text);
  const range = new Range();
  const boxesOf = (/** @type {Text} */ text, start = 0, length = text.length) => {
    range.setStart(text, start);
    range.setEnd(text, start + length);
    return [...range.getClientRects()];
  };
  if (!part || !texts.some(({ data }) => data.includes(part))) return texts.flatMap((text) => boxesOf(text));
  return texts.flatMap((text) => {
    const boxes = [];
    for (let at = -1; (at = text.data.indexOf(part, at + 1)) >= 0;) boxes.push(...boxesOf(text, at, part.length));
    return boxes;
  });
}

/**
 * Cuts boxes down to what the panes around an element show. In doubt it cuts nothing.
 * @param {Box[]} boxes
 * @param {Element} element
 * @returns {Box[]}
 */
function clipped(boxes, element) {
  let [left, top, right, bottom] = [-Infinity, -Infinity, Infinity, Infinity];
  let escapes = false;
  for (const own of lineage(element)) {
    const { position, display, overflowX, overflowY } = getComputedStyle(own);
    if (own === document.body || own === document.documentElement) break;
    if (display === 'contents' || (escapes && position === 'static')) continue;
    const pane = own.getBoundingClientRect();
    const clips = (/** @type {string} */ overflow) =>
      /hidden|auto|scroll/.test(overflow) && /block|flex|grid/.test(display);
    if (clips(overflowX)) [left, right] = [Math.max(left, pane.left), Math.min(right, pane.right)];
    if (clips(overflowY)) [top, bottom] = [Math.max(top, pane.top), Math.min(bottom, pane.bottom)];
    if (position === 'fixed' || own.matches(':modal, :popover-open')) break;
    escapes = position === 'absolute';
  }
  return boxes.flatMap((box) => {
    const [x, y] = [Math.max(box.x, left), Math.max(box.y, top)];
    const [width, height] = [Math.min(box.x + box.width, right) - x, Math.min(box.y + box.height, bottom) - y];
    return width > 0 && height > 0 ? [{ x, y, width, height }] : [];
  });
}

/**
 * Text that is drawn but is in no snapshot: that of drawings, and what style sheets add.
 * @param {Document | ShadowRoot} root
 * @returns {Generator<Box & { text: string }>}
 */
function* unreadTexts(root) {
  for (const element of root.querySelectorAll('*')) {
    const shadow = shadowOf(element);
    if (shadow) yield* unreadTexts(shadow);
    if (!element.checkVisibility()) continue;
    const isDrawn = element instanceof SVGTextElement || element instanceof SVGForeignObjectElement;
    const added = ['::before', '::after'].map((pseudo) => getComputedStyle(element, pseudo).content);
    const text = isDrawn ? (element.textContent ?? '') : added.filter((content) => content.startsWith('"')).join(' ');
    if (text.length < 8) continue;
    const { x, y, width, height } = element.getBoundingClientRect();
    yield { text, x, y, width: Math.max(width, element.scrollWidth), height: Math.max(height, element.scrollHeight) };
  }
}

/**
 * Carries boxes out of a frame that is `width` wide inside. In a frame that is turned or mirrored, they become all of it.
 * @param {{ frame: Wire.Handle, width: number, boxes: Box[] }} inner
 */
export function throughFrame({ frame, width, boxes }) {
  const element = /** @type {HTMLElement} */ (elementOf(frame));
  const [outer, style] = [element.getBoundingClientRect(), getComputedStyle(element)];
  const zoom = outer.width / element.offsetWidth;
  const [left, right, top] = [style.paddingLeft, style.paddingRight, style.paddingTop].map(parseFloat);
  const scale = (zoom * (element.clientWidth - left - right)) / width;
  const isUpright = (/** @type {Element} */ own) => {
    const { transform, rotate, scale } = getComputedStyle(own);
    const { is2D, a, b, c, d } = new DOMMatrix(transform);
    return is2D && a > 0 && a === d && !b && !c && rotate === 'none' && /^(none|[\d.]+)$/.test(scale);
  };
  const carried = boxes.map((box) => {
    const x = outer.x + zoom * (element.clientLeft + left) + scale * box.x;
    const y = outer.y + zoom * (element.clientTop + top) + scale * box.y;
    const [right, bottom] = [
      Math.min(x + scale * box.width, outer.right),
      Math.min(y + scale * box.height, outer.bottom),
    ];
    const corner = { x: Math.max(x, outer.x), y: Math.max(y, outer.y) };
    return { ...corner, width: right - corner.x, height: bottom - corner.y };
  });
  return { width: innerWidth, boxes: clipped(scale && lineage(element).every(isUpright) ? carried : [outer], element) };
}
