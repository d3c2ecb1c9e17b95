// Which nodes match each selector. The study joins the parts of `a >>> b`, across frames and shadow roots.
import { Fault } from '../common/fault.js';

export class Marks {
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

  /** @param {import('../common/packer.js').Packer} out */
  write(out) {
    out.put(this.marks.length);
    for (const { part, nodes } of this.marks) {
      out.put(out.shared(part));
      out.put(nodes.length);
      for (const node of nodes) out.put(node);
    }
  }
}
