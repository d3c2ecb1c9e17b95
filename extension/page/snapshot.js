// Packs a document into the buffer that study/src/page/decode.rs reads, where the layout is described.
import { Fault } from '../common/fault.js';
import { FOCUSED, HIDDEN, SHADOW_HOST, UNDISPLAYED, controlState, renderedAppearance } from './appearance.js';
import { eachAttribute } from './attributes.js';
import { DOCUMENT, idOf } from './handles.js';
import { shadowOf } from './tree.js';

const MAGIC = 0x3153574c;
const TEXT_NODE = -1;
const [CUT, RENDERED, LOADING] = [1, 2, 4];
const LIMITS = { elements: 400_000, depth: 400, textNode: 4 << 20, allText: 32 << 20 };
const LEFT_OUT = new Set(['style', 'noscript', 'template']);
const CHILDLESS = new Set(['iframe', 'frame', 'textarea', 'video', 'audio', 'canvas']);

/**
 * @typedef {object} SnapshotOptions
 * @property {string[]} [selectors] Their matches are recorded, for `Page::select`.
 * @property {string[]} [attributes] Sent besides the usual ones.
 * @property {Wire.Handle[]} [skip] Elements to leave out.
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
 * @param {Document} source
 * @param {{ url: string, base: string, appearance: (element: Element) => number }} origin
 * @param {SnapshotOptions} options
 * @returns {string} The buffer in base64, since only JSON leaves a page.
 */
export function pack(source, { url, base, appearance }, options) {
  const rendered = source === document;
  const context = { base, rendered, extra: options.attributes ?? [] };
  const skipped = new Set(options.skip?.filter((handle) => handle.document === DOCUMENT).map(({ id }) => id));
  const marks = new Marks(options.selectors ?? []);
  const out = new Packer();
  const [pageX, pageY] = rendered ? [scrollX, scrollY] : [0, 0];
  let focused = rendered ? source.activeElement : null;
  let elements = 0;

  /** @type {(element: Element, depth: number, undisplayed: boolean) => void} */
  function visit(element, depth, undisplayed) {
    const name = element.localName;
    if (LEFT_OUT.has(name) || (name === 'script' && element.getAttribute('type') !== 'application/ld+json')) return;
    const id = rendered ? idOf(element) : 0;
    if (skipped.has(id)) return;
    if (++elements > LIMITS.elements || depth > LIMITS.depth) return out.markCut();

    const shadow = rendered ? shadowOf(element) : null;
    let flags = (undisplayed ? HIDDEN | UNDISPLAYED : appearance(element)) | controlState(element);
    if (shadow) {
      flags |= SHADOW_HOST;
      marks.search(shadow);
      if (element === focused) focused = shadow.activeElement ?? element;
    }
    if (element === focused) flags |= FOCUSED;
    marks.note(element, out.nodes++);
    out.words.push(out.shared(name), depth, flags, id);
    if (rendered && !(flags & UNDISPLAYED)) {
      const { x, y, width, height } = element.getBoundingClientRect();
      out.words.push(Math.round(x + pageX), Math.round(y + pageY), Math.round(width), Math.round(height));
    } else out.words.push(0, 0, 0, 0);

    const countAt = out.words.push(0) - 1;
    /** @type {(name: string, value: string) => void} */
    const add = (attribute, value) => {
      out.words.push(out.shared(attribute), out.shared(value));
      out.words[countAt]++;
    };
    eachAttribute(element, context, add);
    if (rendered && element instanceof (name === 'frame' ? HTMLFrameElement : HTMLIFrameElement)) {
      add('#frame', String(frameIndex(window, element.contentWindow)));
    }
    if (!CHILDLESS.has(name)) visitChildren(element, shadow, depth + 1, Boolean(flags & UNDISPLAYED));
  }

  /** @type {(element: Element, shadow: ShadowRoot | null, depth: number, undisplayed: boolean) => void} */
  function visitChildren(element, shadow, depth, undisplayed) {
    const name = element.localName;
    const folded = name === 'details' && !element.hasAttribute('open');
    /** @param {Node} child */
    const visitChild = (child) => {
      if (child.nodeType === Node.ELEMENT_NODE) {
        const inner = /** @type {Element} */ (child);
        // Of a drawing, only what names it is of use.
        if (name === 'svg' && !/^(title|use|text)$/.test(inner.localName)) return;
        visit(inner, depth, undisplayed || (folded && inner.localName !== 'summary'));
      } else if (child.nodeType === Node.TEXT_NODE && !folded) out.text(/** @type {Text} */ (child).data, depth);
    };
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : undefined;
    if (assigned?.length) assigned.forEach(visitChild);
    else for (let child = (shadow ?? element).firstChild; child; child = child.nextSibling) visitChild(child);
  }

  marks.search(source);
  if (source.documentElement) visit(source.documentElement, 0, false);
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

/** Words, and the table of strings that they point into. */
class Packer {
  /** @type {number[]} */
  words = [];
  nodes = 0;
  cut = false;
  /** @type {string[]} */
  #strings = [];
  /** @type {Map<string, number>} */
  #known = new Map();
  #length = 0;

  markCut() {
    this.cut = true;
  }

  /** @param {string} text */
  #add(text) {
    const room = Math.min(LIMITS.textNode, LIMITS.allText - this.#length);
    if (text.length > room) this.markCut();
    const kept = text.length > room ? text.slice(0, room) : text;
    this.#length += kept.length;
    return this.#strings.push(kept.includes('\0') ? kept.replaceAll('\0', '') : kept) - 1;
  }

  /** @param {string} text A string that is likely to come again. */
  shared(text) {
    let index = this.#known.get(text);
    if (index === undefined) this.#known.set(text, (index = this.#add(text)));
    return index;
  }

  /**
   * @param {string} text
   * @param {number} depth
   */
  text(text, depth) {
    if (!text) return;
    this.nodes++;
    this.words.push(TEXT_NODE, depth, text.trim() ? this.#add(text) : this.shared(' '));
  }

  /** @param {number[]} header */
  finish(header) {
    const text = new TextEncoder().encode(this.#strings.join('\0'));
    const count = header.length + this.words.length;
    const bytes = new Uint8Array(4 * (3 + count) + text.length);
    const words = new Int32Array(bytes.buffer, 0, 3 + count);
    words.set([MAGIC, count, text.length, ...header]);
    words.set(this.words, 3 + header.length);
    bytes.set(text, words.byteLength);
    return bytes.toBase64();
  }
}

/** Which nodes match each selector. The study joins the parts of `a >>> b`, across frames and shadow roots. */
class Marks {
  /** @param {string[]} selectors */
  constructor(selectors) {
    const parts = new Set(selectors.flatMap((selector) => selector.split('>>>').map((part) => part.trim())));
    /** @type {{ part: string, matches: Set<Element>, nodes: number[] }[]} */
    this.marks = [...parts].map((part) => ({ part, matches: new Set(), nodes: [] }));
  }

  /** @param {Document | ShadowRoot} root */
  search(root) {
    for (const { part, matches } of this.marks) {
      try {
        for (const element of root.querySelectorAll(part.replace(/^(:scope\s*)?>/, ''))) matches.add(element);
      } catch {
        throw new Fault(
          'bad_argument',
          `"${part}" is not a valid CSS selector. Correct it, or take one from page_study.`,
        );
      }
    }
  }

  /**
   * @param {Element} element
   * @param {number} node
   */
  note(element, node) {
    for (const { matches, nodes } of this.marks) if (matches.has(element)) nodes.push(node);
  }

  /** @param {Packer} out */
  write(out) {
    out.words.push(this.marks.length);
    for (const { part, nodes } of this.marks) {
      out.words.push(out.shared(part), nodes.length);
      for (const node of nodes) out.words.push(node);
    }
  }
}
