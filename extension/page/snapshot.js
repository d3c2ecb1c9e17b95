// Packs a document into the buffer that study/src/page/decode.rs reads, where the layout is described.
import { FOCUSED, HIDDEN, SHADOW_HOST, UNDISPLAYED, controlState, renderedAppearance } from './appearance.js';
import { backgroundOf, eachAttribute } from './attributes.js';
import { DOCUMENT, idOf } from './handles.js';
import { LongTable } from './long-table.js';
import { Marks } from './marks.js';
import { Packer } from '../common/packer.js';
import { CHILDLESS, FIRST_ELEMENTS, LEFT_OUT, MOST_ELEMENTS, isPastLimit, isTrimmed } from './size-limit.js';
import { shadowOf } from './tree.js';

const { ELEMENT_NODE: ELEMENT, TEXT_NODE: TEXT } = Node;
const [CUT, RENDERED, LOADING] = [1, 2, 4];
const MOST_DEPTH = 400;
/** What a canvas keeps for screen readers, unlike its notice to old browsers. */
const ROWS = 'tr, li, [role=row], [role=listitem], [role=option]';

/**
 * @typedef {object} SnapshotOptions
 * @property {string[]} [selectors] Their matches are recorded, for `Page::select`.
 * @property {string[]} [attributes] Sent besides the usual ones.
 * @property {Wire.Handle[]} [skip] Elements to leave out.
 * @property {boolean} [rowsOnly] The plain cells of a long table need no handles.
 * @property {number} [frame]
 * @property {number} [parentFrame]
 */

/**
 * @param {SnapshotOptions} options
 * @returns Nothing for a PDF, or for a frame too small to show anything.
 */
export function snapshot(options) {
  if (document.contentType === 'application/pdf' || (window !== window.top && innerWidth * innerHeight <= 100))
    return null;
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  const packed = pack(
    document,
    { url: location.href, base: document.baseURI, appearance: renderedAppearance },
    options,
  );
  return { packed, url: location.href, document: DOCUMENT, status: navigation?.responseStatus ?? 0 };
}

export const indexInParent = () => frameIndex(window.parent, window);

/**
 * Each question to the DOM costs about a microsecond, so none is asked twice of an element.
 * @param {Document} source
 * @param {{ url: string, base: string, appearance: import('./appearance.js').Appearance }} origin
 * @param {SnapshotOptions} options
 */
export function pack(source, { url, base, appearance }, options) {
  const rendered = source === document;
  const context = { base, origin: URL.parse(base)?.origin ?? '', rendered, extra: options.attributes ?? [] };
  const skipped = new Set(options.skip?.filter((handle) => handle.document === DOCUMENT).map(({ id }) => id));
  const marks = new Marks(options.selectors ?? []);
  const out = new Packer();
  out.cut = rendered && isTrimmed();
  const [pageX, pageY] = rendered ? [scrollX, scrollY] : [0, 0];
  let focused = rendered ? source.activeElement : null;
  const table = new LongTable();
  const needsNoCells = options.rowsOnly && !options.selectors?.length;
  let [elements, most] = [0, MOST_ELEMENTS];
  let attributesAt = 0;

  /** @type {(name: string, value: string) => void} */
  function addAttribute(name, value) {
    out.put(out.shared(name));
    out.put(out.shared(value));
    out.countAt(attributesAt);
  }

  /** @param {import('./long-table.js').Box | null} box */
  function addBox(box) {
    out.put(box ? Math.round(box.x + pageX) : 0);
    out.put(box ? Math.round(box.y + pageY) : 0);
    out.put(box ? Math.round(box.width) : 0);
    out.put(box ? Math.round(box.height) : 0);
  }

  /** @type {(cell: import('./long-table.js').PlainCell, row: import('./long-table.js').Box, depth: number) => void} */
  function addPlainCell({ known: { flags, x, width }, className, text }, { y, height }, depth) {
    if (!hasRoom(depth)) return;
    out.element('td', depth, flags, 0);
    addBox({ x, y, width, height });
    attributesAt = out.put(0);
    if (className !== undefined) addAttribute('class', className);
    out.text(text, depth + 1);
  }

  /** @param {number} depth Of one more element. */
  function hasRoom(depth) {
    if (++elements === FIRST_ELEMENTS && !skipped.size && isPastLimit(source)) most = FIRST_ELEMENTS;
    const isPast = elements > most || depth > MOST_DEPTH;
    out.cut ||= isPast;
    return !isPast;
  }

  /** @type {(element: Element, name: string, depth: number, undisplayed: boolean) => void} */
  function visit(element, name, depth, undisplayed) {
    if (LEFT_OUT.has(name) || (name === 'script' && element.getAttribute('type') !== 'application/ld+json')) return;
    const id = rendered ? idOf(element) : 0;
    if (skipped.has(id) || !hasRoom(depth)) return;

    const shadow = rendered ? shadowOf(element, name) : null;
    const attributes = element.getAttributeNames();
    const plain = name === 'tr' && needsNoCells ? table.plainRow(element, attributes) : null;
    const alike = plain ?? (rendered && !undisplayed ? table.recall(element, attributes, depth) : null);
    const drawn = undisplayed ? HIDDEN | UNDISPLAYED : (alike?.flags ?? appearance(element, name, attributes, depth));
    let flags = drawn | controlState(element, name);
    if (shadow) {
      flags |= SHADOW_HOST;
      marks.search(shadow);
      if (element === focused) focused = shadow.activeElement ?? element;
    }
    if (element === focused) flags |= FOCUSED;
    undisplayed = Boolean(flags & UNDISPLAYED);
    marks.note(element, out.nodes);
    out.element(name, depth, flags, id);
    const box = alike?.box ?? (rendered && !undisplayed ? element.getBoundingClientRect() : null);
    if (rendered && !alike) table.learn(element, { name, attributes, depth, flags: drawn, box });
    addBox(box);
    attributesAt = out.put(0);
    eachAttribute(element, name, attributes, context, addAttribute);
    const background = backgroundOf(element, attributes, box, context);
    if (background) addAttribute('#background', background);
    if (rendered && (name === 'iframe' || name === 'frame'))
      addAttribute('#frame', String(frameIndex(window, /** @type {HTMLIFrameElement} */ (element).contentWindow)));
    if (depth === 0 && base !== url) addAttribute('#base', base);
    if (CHILDLESS.has(name) || (name === 'canvas' && !element.querySelector(ROWS))) return;

    if (plain) return plain.cells.forEach((cell) => addPlainCell(cell, plain.box, depth + 1));
    const assigned = name === 'slot' ? /** @type {HTMLSlotElement} */ (element).assignedNodes?.() : undefined;
    const folded = name === 'details' && !attributes.includes('open');
    if (assigned?.length) for (const child of assigned) visitChild(child, name, depth + 1, undisplayed, folded);
    else
      for (let child = (shadow ?? element).firstChild; child && elements <= most; child = child.nextSibling)
        visitChild(child, name, depth + 1, undisplayed, folded);
  }

  /** @type {(child: any, parent: string, depth: number, undisplayed: boolean, folded: boolean) => void} */
  function visitChild(child, parent, depth, undisplayed, folded) {
    const type = child.nodeType;
    if (type === TEXT && !folded) out.text(child.data, depth);
    if (type !== ELEMENT) return;
    const name = child.localName;
    // Of a drawing, only what names it is of use.
    if (parent !== 'svg' || /^(title|use|text)$/.test(name))
      visit(child, name, depth, undisplayed || (folded && name !== 'summary'));
  }

  marks.search(source);
  if (source.documentElement) visitChild(source.documentElement, '', 0, false, false);
  marks.write(out);
  const header = [options.frame ?? 0, options.parentFrame ?? -1, indexInParent(), DOCUMENT];
  const state = (rendered ? RENDERED : 0) | (source.readyState === 'loading' ? LOADING : 0);
  header.push(state | (out.cut ? CUT : 0), out.shared(url), out.shared(source.title));
  header.push(innerWidth, innerHeight, Math.round(pageX), Math.round(pageY), out.nodes);
  return out.finish(header);
}

/**
 * The one fact about a frame that both it and its parent can see, across origins too.
 * @param {Window} parent
 * @param {Window | null} child
 */
function frameIndex(parent, child) {
  for (let index = 0; index < parent.length; index++) if (parent[index] === child) return index;
  return -1;
}
