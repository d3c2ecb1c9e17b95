// Lets the person point at an element. A frame covers the page, since events in a frame reach no handler outside it.
import { Fault } from '../common/fault.js';
import { DOCUMENT, findElement, idOf } from './handles.js';
import { lineage, shadowOf } from './tree.js';

/** @typedef {{ document: number, id: number } | { frameIndex: number, x: number, y: number }} Spot */
/** @typedef {'back' | 'on' | 'choose' | 'cancel'} Key What the person does by keyboard, in the panel. */

/** The panel renews it, so it ends by itself if the panel closes. */
const LASTS_MS = 4000;
/** The cover stays for the second half of a double click. */
const LINGERS_MS = 600;
export const CONTROLS = 'a, button, input, [role=button], [role=link]';
const COVER = 'all:initial;position:fixed;inset:0;width:100%;height:100%;z-index:2147483647';
const OUTLINE = 'position:fixed;border:2px solid #12946a;border-radius:3px;background:#12946a26;margin:-2px';
const HINT = `position:fixed;bottom:16px;left:50%;translate:-50%;padding:8px 16px;border-radius:8px;
  background:#0c7655;color:#fff;font:600 14px system-ui,sans-serif;box-shadow:0 2px 8px #0005`;

class Pointing {
  /** @type {Element | undefined} */
  element;
  /** @type {Spot | undefined} */
  spot;
  cover = Object.assign(document.createElement('iframe'), { popover: 'manual', title: 'listwright' });
  #timer = 0;

  /** @param {{ hint: string, start: Wire.Handle | null, controls: boolean }} wish */
  constructor({ hint, start, controls }) {
    this.start = start && findElement(start);
    this.controls = controls;
    this.cover.style.cssText = COVER;
    // All that is outside a modal dialog is inert.
    (document.querySelector('dialog:modal') ?? document.documentElement).append(this.cover);
    this.cover.showPopover();
    const inside = this.cover.contentDocument;
    if (!inside) {
      this.cover.remove();
      throw new Fault('not_usable', 'This page does not allow pointing. Choose a list from the menu.');
    }
    const add = (/** @type {string} */ cssText) =>
      inside.body.appendChild(Object.assign(inside.createElement('div'), { style: cssText }));
    this.outline = add(`${OUTLINE};display:none`);
    add(HINT).textContent = hint;
    inside.documentElement.style.cssText = 'height:100%;cursor:crosshair;user-select:none';
    inside.addEventListener('pointermove', (event) => this.spot || this.show(elementAt(event)));
    inside.addEventListener('mousedown', (event) => event.preventDefault());
    inside.addEventListener('click', (event) => event.isTrusted && this.choose(spotAt(event)));
    inside.addEventListener('wheel', (event) => this.scroll(event), { passive: false });
    this.endIn(LASTS_MS);
  }

  /** @param {number} ms */
  endIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.cover.remove(), ms);
  }

  /** @param {Element | undefined} element */
  show(element) {
    this.element = element;
    const { x = 0, y = 0, width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
    const box = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
    Object.assign(this.outline.style, box, { display: element ? 'block' : 'none' });
  }

  /** @param {Spot} spot */
  choose(spot) {
    this.spot ??= spot;
  }

  /** @param {WheelEvent} event */
  scroll(event) {
    const hasMoved = (/** @type {Element} */ own) => {
      const isPane = own === document.scrollingElement || /auto|scroll/.test(getComputedStyle(own).overflow);
      const [top, left] = [own.scrollTop, own.scrollLeft];
      if (isPane) own.scrollBy({ left: event.deltaX, top: event.deltaY, behavior: 'instant' });
      return own.scrollTop !== top || own.scrollLeft !== left;
    };
    lineage(elementAt(event) ?? document.documentElement).some(hasMoved);
    event.preventDefault();
    this.show(elementAt(event));
  }

  /** @param {number} by */
  step(by) {
    const hasValue = (/** @type {Element} */ own) =>
      own.localName === 'img' || [...own.childNodes].some((node) => node instanceof Text && node.data.trim());
    const all = [...document.body.querySelectorAll(this.controls ? CONTROLS : '*')].filter(
      (own) => (this.controls || hasValue(own)) && own.checkVisibility({ visibilityProperty: true }),
    );
    const from = this.element ?? this.start;
    const isAfter = (/** @type {Element} */ own) =>
      from ? from.compareDocumentPosition(own) & Node.DOCUMENT_POSITION_FOLLOWING : own.getBoundingClientRect().y >= 0;
    const next = by > 0 ? all.find(isAfter) : all.findLast((own) => own !== from && !isAfter(own));
    next?.scrollIntoView({ block: 'center', behavior: 'instant' });
    this.show(next ?? this.element);
  }
}

/** @type {Pointing | undefined} */
let pointing;

/** @param {ConstructorParameters<typeof Pointing>[0]} wish */
export function beginPointing(wish) {
  pointing?.cover.remove();
  pointing = new Pointing(wish);
}

/** @param {Key | null} key */
export function followPointing(key) {
  if (key === 'cancel') pointing?.cover.remove();
  if (!pointing?.cover.isConnected) return null;
  if (key === 'back' || key === 'on') pointing.step(key === 'on' ? 1 : -1);
  const { element } = pointing;
  if (key === 'choose' && element) pointing.choose({ document: DOCUMENT, id: idOf(element) });
  pointing.endIn(pointing.spot ? LINGERS_MS : LASTS_MS);
  const text = element?.textContent?.trim() || element?.getAttribute('alt') || element?.ariaLabel || '';
  return { text: text.replace(/\s+/g, ' ').slice(0, 80), spot: pointing.spot };
}

/** @param {{ x: number, y: number }} point */
function elementAt({ x, y }) {
  const under = (/** @type {Document | ShadowRoot} */ root) =>
    root.elementsFromPoint(x, y).filter((own) => own !== pointing?.cover && own.getRootNode() === root);
  // Cards often have an empty link stretched over their values.
  const topmost = (/** @type {Element[]} */ all) =>
    (!pointing?.controls && all.find((own) => isDrawnAt(own, x, y))) || all[0];
  let element = topmost(under(document));
  for (let root, inner; element && (root = shadowOf(element)) && (inner = topmost(under(root)));) element = inner;
  return element;
}

/**
 * Whether the element's own text or picture is at the point.
 * @param {Element} element
 * @param {number} x
 * @param {number} y
 */
function isDrawnAt(element, x, y) {
  if (['img', 'iframe', 'frame'].includes(element.localName) || shadowOf(element)) return true;
  const range = new Range();
  return [...element.childNodes].some((node) => {
    if (!(node instanceof Text) || !node.data.trim()) return false;
    range.selectNode(node);
    return [...range.getClientRects()].some(
      (box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom,
    );
  });
}

/**
 * @param {{ x: number, y: number }} point
 * @returns {Spot}
 */
export function spotAt({ x, y }) {
  const element = elementAt({ x, y }) ?? document.documentElement;
  if (!(element instanceof HTMLIFrameElement)) return { document: DOCUMENT, id: idOf(element) };
  const box = element.getBoundingClientRect();
  const frameIndex = Array.from({ length: window.length }, (_, at) => window[at]).findIndex(
    (own) => own === element.contentWindow,
  );
  return { frameIndex, x: x - box.x - element.clientLeft, y: y - box.y - element.clientTop };
}
