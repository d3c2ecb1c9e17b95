// Asking for each cell's style and box is most of what a huge table's snapshot costs. Far down a table, a plain cell
// gets those of the same cell in an earlier row that looks the same. The rows themselves are always measured.
import { POINTER } from './appearance.js';

const MEASURED_ROWS = 2000;
/** A cell with nothing but text, as `innerHTML` writes it. */
const PLAIN_CELL = /\s*<td(?: class="([^"&]*)")?>([^<]+)<\/td>\s*/y;
/** @type {Record<string, string>} All that `innerHTML` escapes in text. */
const ESCAPED = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&nbsp;': '\xa0' };

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** @typedef {{ flags: number, box: Box, className: string | undefined, text: string }} PlainCell */

export class LongTable {
  /** @type {Node | null} */
  #body = null;
  #rows = 0;
  #hasSpans = false;
  /** @type {Map<string, { look: string, flags: number, x: number, width: number }[]>} By the look of their row. */
  #known = new Map();
  /** @type {{ depth: number, box: Box, cells: { look: string, flags: number, x: number, width: number }[] } | null} */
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
    if (cell?.look !== this.#look) return null;
    const { y, height } = this.#row.box;
    return { flags: cell.flags, box: { x: cell.x, y, width: cell.width, height } };
  }

  /**
   * The cells of the row that was just learnt, if all are plain and known. One string costs far less than their nodes.
   * @param {Element} element
   * @returns {PlainCell[] | null}
   */
  plainCells(element) {
    const row = this.#row;
    if (!row || this.#hasSpans || row.cells.length !== element.childElementCount || !row.cells.length) return null;
    const [html, { y, height }, cells] = [element.innerHTML, row.box, /** @type {PlainCell[]} */ ([])];
    PLAIN_CELL.lastIndex = 0;
    for (const known of row.cells) {
      const [, className, escaped] = PLAIN_CELL.exec(html) ?? [];
      const look = className === undefined ? 'td' : `td class=${className}`;
      if (!escaped || known?.look !== look || known.flags & POINTER) return null;
      const text = escaped.includes('&') ? escaped.replace(/&\w+;/g, (name) => ESCAPED[name]) : escaped;
      cells.push({ flags: known.flags, box: { x: known.x, y, width: known.width, height }, className, text });
    }
    return PLAIN_CELL.lastIndex === html.length ? cells : null;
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
    if (name === 'td' && this.#look && row && box?.y === row.box.y && box.height === row.box.height)
      row.cells[this.#column] = { look: this.#look, flags, x: box.x, width: box.width };
    if (name !== 'tr') return;
    if (element.parentNode !== this.#body) {
      [this.#body, this.#rows, this.#hasSpans, this.#row] = [element.parentNode, 0, false, null];
      this.#known.clear();
    }
    if (++this.#rows <= MEASURED_ROWS || !box) return;
    const look = `${flags} ${element.childElementCount} ${lookOf(element, attributes)}`;
    const cells = this.#known.get(look) ?? [];
    this.#known.set(look, cells);
    [this.#row, this.#column] = [{ depth, box, cells }, -1];
  }
}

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
