// Asking for each cell's style and box is most of what a huge table's snapshot costs. Far down a table, a plain cell
// gets those of the same cell in an earlier row that looks the same. The rows themselves are always measured.

const MEASURED_ROWS = 2000;

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */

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
