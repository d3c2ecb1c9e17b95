// A snapshot as a tree that CSS selectors can search. Its nodes are numbered as study/src/page/decode.rs numbers them.
import { selectAll } from 'css-select';
import { BLOCK, HIDDEN, UNDISPLAYED } from '../extension/page/appearance.js';

const TEXT_NODE = -1;

/**
 * In the shape that css-select reads.
 * @typedef {object} TreeNode
 * @property {'tag' | 'text'} type
 * @property {string} name
 * @property {string} data
 * @property {Record<string, string>} attribs
 * @property {TreeNode[]} children
 * @property {TreeNode | null} parent
 * @property {TreeNode | null} prev
 * @property {TreeNode | null} next
 * @property {number} index
 * @property {number} flags
 * @property {number[]} box
 */

/** @typedef {{ url: string, title: string, nodes: TreeNode[], marks: Map<string, TreeNode[]> }} Tree */

/** @param {Buffer} bytes */
function* sections(bytes) {
  for (let start = 0; start < bytes.length;) {
    let at = start + 4;
    const word = () => bytes.readInt32LE((at += 4) - 4);
    const stringsAt = start + 12 + 4 * word();
    start = stringsAt + word();
    const strings = bytes.toString('utf8', stringsAt, start).split('\0');
    const string = () => strings[word()];
    const [frame, parentFrame, indexInParent] = [word(), word(), word(), word(), word()];
    const [url, title] = [string(), string(), word(), word(), word(), word()];
    yield { frame, parentFrame, indexInParent, url, title, word, string, strings };
  }
}

/**
 * @param {Buffer} bytes
 * @returns {Tree}
 */
export function decode(bytes) {
  const all = [...sections(bytes)];
  /** @type {Tree} */
  const tree = { url: all[0].url, title: all[0].title, nodes: [], marks: new Map() };

  /** @type {(section: (typeof all)[0], host: TreeNode | null) => void} */
  function graft({ frame, word, string, strings }, host) {
    const [open, own] = [[], []];
    for (let count = word(); count > 0; count--) {
      const [tag, depth] = [word(), word()];
      const parent = depth ? open[depth - 1] : host;
      const prev = parent?.children.at(-1) ?? null;
      const node = { type: 'tag', name: '', data: '', attribs: {}, children: [], parent, prev, next: null, box: [] };
      if (tag === TEXT_NODE) Object.assign(node, { type: 'text', data: string(), flags: parent.flags & HIDDEN });
      else {
        const [flags, , ...box] = [word(), word(), word(), word(), word(), word()];
        Object.assign(node, { name: strings[tag], flags: flags | (flags & UNDISPLAYED ? HIDDEN : 0), box });
        for (let left = word(); left > 0; left--) node.attribs[string()] = string();
      }
      node.index = tree.nodes.push(node) - 1;
      if (prev) prev.next = node;
      parent?.children.push(node);
      own.push((open[depth] = node));
      const place = node.attribs['#frame'];
      const inner = place && all.find((other) => other.parentFrame === frame && other.indexInParent === Number(place));
      if (inner) graft(inner, node);
    }
    for (let count = word(); count > 0; count--) {
      const selector = string();
      const marked = Array.from({ length: word() }, () => own[word()]);
      tree.marks.set(selector, [...(tree.marks.get(selector) ?? []), ...marked]);
    }
  }
  graft(all[0], null);
  return tree;
}

/** @param {TreeNode} node */
export const isShown = (node) => !(node.flags & HIDDEN);

/**
 * The matches of a selector that the browser recorded, or else its matches in the tree.
 * @param {Tree} tree
 * @param {string} selector
 * @returns {TreeNode[]}
 */
export const select = (tree, selector) => tree.marks.get(selector) ?? selectAll(selector, [tree.nodes[0]]);

/** @type {(node: TreeNode) => string} */
function rawText(node) {
  if (node.type === 'text') return isShown(node) ? node.data : '';
  const inner = node.children.map(rawText).join('');
  return node.flags & BLOCK || node.name === 'br' ? ` ${inner} ` : inner;
}

/** @param {TreeNode} node */
export const textOf = (node) => rawText(node).replace(/\s+/g, ' ').trim();
