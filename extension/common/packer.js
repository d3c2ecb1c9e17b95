// A snapshot's words, and the table of strings that they point into.

const MAGIC = 0x3153574c;
const TEXT_NODE = -1;
const LONGEST_STRING = 4 << 20;
const ALL_STRINGS = 32 << 20;

export class Packer {
  nodes = 0;
  cut = false;
  #words = new Int32Array(1 << 14);
  #count = 0;
  /** @type {string[]} */
  #strings = [];
  /** @type {Map<string, number>} */
  #known = new Map();
  #length = 0;

  /**
   * @param {number} word
   * @returns {number} Its place.
   */
  put(word) {
    if (this.#count === this.#words.length) {
      const longer = new Int32Array(2 * this.#count);
      longer.set(this.#words);
      this.#words = longer;
    }
    this.#words[this.#count] = word;
    return this.#count++;
  }

  /** @param {number} place Of a word that counts what follows it. */
  countAt(place) {
    this.#words[place]++;
  }

  /** @param {string} text */
  #add(text) {
    const room = Math.min(LONGEST_STRING, ALL_STRINGS - this.#length);
    this.cut ||= text.length > room;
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
   * Begins an element. Its box and its attributes follow.
   * @param {string} tag
   * @param {number} depth
   * @param {number} flags
   * @param {number} id
   */
  element(tag, depth, flags, id) {
    this.nodes++;
    this.put(this.shared(tag));
    this.put(depth);
    this.put(flags);
    this.put(id);
  }

  /**
   * @param {string} text
   * @param {number} depth
   */
  text(text, depth) {
    if (!text) return;
    this.nodes++;
    this.put(TEXT_NODE);
    this.put(depth);
    this.put(text.trim() ? this.#add(text) : this.shared(' '));
  }

  /**
   * @param {number[]} header
   * @returns {string} The buffer in base64, since only JSON leaves a page.
   */
  finish(header) {
    const text = new TextEncoder().encode(this.#strings.join('\0'));
    const count = header.length + this.#count;
    const bytes = new Uint8Array(4 * (3 + count) + text.length);
    const words = new Int32Array(bytes.buffer, 0, 3 + count);
    words.set([MAGIC, count, text.length, ...header]);
    words.set(this.#words.subarray(0, this.#count), 3 + header.length);
    bytes.set(text, words.byteLength);
    return bytes.toBase64();
  }
}
