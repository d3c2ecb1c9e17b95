// Asking for each cell's style and box is most of what a huge table's snapshot costs. Past its first rows, a plain cell
// gets those of the same cell in an earlier row that looks the same. Each row is still measured, and each cell asked if it
// shows, since a rule may hide it by its place or its neighbours.
import { HIDDEN, POINTER, TRANSPARENT } from './appearance.js';

/** A table with no more rows is measured in full. */
const LONG_ROWS = 2000;
const MEASURED_ROWS = 200;
/** A cell with nothing but text, as `innerHTML` writes it. */
const PLAIN_CELL = /\s*<td(?: class="([^"&]*)")?>([^<]+)<\/td>\s*/y;
/** @type {Record<string, string>} All that `innerHTML` escapes in text. */
const ESCAPED = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&nbsp;': '\xa0' };
const UNSEEN = HIDDEN | TRANSPARENT;
const SHOWS = { visibilityProperty: true, opacityProperty: true };

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** @typedef {{ look: string, flags: number, x: number, width: number }} KnownCell */
/** @typedef {{ known: KnownCell, className: string | undefined, text: string }} PlainCell */

export class LongTable {
  /** @type {Node | null} */
  #body = null;
  /** How many more of its rows are measured in full. */
  #unlearnt = 0;
  #hasSpans = false;
  /** @type {Map<string, { flags: number, cells: KnownCell[] }>} Rows, by their look. */
  #known = new Map();
  /** @type {{ depth: number, box: Box, cells: KnownCell[] } | null} */
  #row = null;
  #column = -1;
  #look = '';

  /**
   * The flags and box of a cell that need not be measured. It is asked of each displayed element, in order.
   * @param {Element} element
   * @param {string[]} attributes
   * @param {number} depth
   */
  recall(element, attributes, depth) {
    this.#hasSpans ||= attributes.includes('rowspan') || attributes.includes('colspan');
    this.#look = '';
    if (depth - 1 !== this.#row?.depth) return null;
    this.#column++;
    if (this.#hasSpans || element.firstElementChild || !element.firstChild) return null;
    this.#look = lookOf(element, attributes);
    const cell = this.#row.cells[this.#column];
    if (cell?.look !== this.#look || !element.checkVisibility(SHOWS)) return null;
    const { y, height } = this.#row.box;
    return { flags: cell.flags, box: { x: cell.x, y, width: cell.width, height } };
  }

  /**
   * A whole row, if all its cells are plain, known and shown. One string costs far less than their nodes.
   * @param {Element} element
   * @param {string[]} attributes
   * @returns {{ flags: number, box: Box, cells: PlainCell[] } | null}
   */
  plainRow(element, attributes) {
    if (!this.#known.size || this.#hasSpans || element.parentNode !== this.#body) return null;
    const row = this.#known.get(rowLookOf(element, attributes));
    if (!row?.cells.length || row.flags & UNSEEN) return null;
    const [html, cells] = [element.innerHTML, /** @type {PlainCell[]} */ ([])];
    PLAIN_CELL.lastIndex = 0;
    let cell = element.firstElementChild;
    for (const known of row.cells) {
      const match = PLAIN_CELL.exec(html);
      if (!match || !cell?.checkVisibility(SHOWS)) return null;
      cell = cell.nextElementSibling;
      const { 1: className, 2: escaped } = match;
      const look = className === undefined ? 'td' : `td class=${className}`;
      if (known?.look !== look || known.flags & POINTER) return null;
      const text = escaped.includes('&') ? escaped.replace(/&\w+;/g, (name) => ESCAPED[name]) : escaped;
      cells.push({ known, className, text });
    }
    if (PLAIN_CELL.lastIndex !== html.length) return null;
    this.#row = null;
    const { x, y, width, height } = element.getBoundingClientRect();
    return { flags: row.flags, box: { x, y, width, height }, cells };
  }

  /**
   * Takes note of the element that `recall` has just passed on.
   * @param {Element} element
   * @param {{ name: string, attributes: string[], depth: number, flags: number, box: Box | null }} measured
   */
  learn(element, { name, attributes, depth, flags, box }) {
    const row = this.#row;
    // A cell that is not displayed moves those after it.
    if (row && (depth <= row.depth || (depth === row.depth + 1 && !box))) this.#row = null;
    if (
      name === 'td' &&
      this.#look &&
      !(flags & UNSEEN) &&
      row &&
      box?.y === row.box.y &&
      box.height === row.box.height
    )
      row.cells[this.#column] = { look: this.#look, flags, x: box.x, width: box.width };
    if (name !== 'tr') return;
    const body = element.parentNode;
    if (body !== this.#body) {
      [this.#body, this.#hasSpans, this.#row] = [body, false, null];
      this.#unlearnt = hasMoreRows(body, LONG_ROWS) ? MEASURED_ROWS : Infinity;
      this.#known.clear();
    }
    if (this.#unlearnt-- > 0 || !box) return;
    const look = rowLookOf(element, attributes);
    const known = this.#known.get(look);
    const cells = known?.flags === flags ? known.cells : [];
    this.#known.set(look, { flags, cells });
    [this.#row, this.#column] = [{ depth, box, cells }, -1];
  }
}

/** @type {(body: ParentNode | null, rows: number) => boolean} */
const hasMoreRows = (body, rows) => Boolean(body?.children[rows]);

/** @type {(element: Element, attributes: string[]) => string} */
const rowLookOf = (element, attributes) => `${element.childElementCount} ${lookOf(element, attributes)}`;

/**
 * All that a style sheet could tell it by, short of its id and its position.
 * @param {Element} element
 * @param {string[]} attributes
 */
function lookOf(element, attributes) {
  let look = element.localName;
  for (const name of attributes) if (name !== 'id') look += ` ${name}=${element.getAttribute(name)}`;
  return look;
}
