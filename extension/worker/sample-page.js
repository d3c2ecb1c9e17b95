// A small list as a snapshot. V8 compiles wasm as it is first run, so reading this one spares the first real page that wait.
import { Packer } from '../common/packer.js';

/** @typedef {string | [tag: string, attributes: Record<string, string>, ...children: any[]]} Sample */

const SITE = 'https://sample.invalid/';
const [BLOCK, RENDERED] = [2, 2];

/** @type {(number: number) => Sample} */
const row = (number) => [
  'li',
  { class: 'item' },
  ['img', { src: `${SITE}${number}.jpg` }],
  ['h3', {}, ['a', { href: `${SITE}item/${number}` }, `Oak tray ${number}`]],
  ['p', { class: 'maker' }, 'Made by ', ['b', {}, `Maker ${number}`]],
  ['p', { class: 'price' }, `$${number}.50`],
];

/** @type {Sample} */
const PAGE = [
  'main',
  {},
  ['p', {}, 'Showing 1–5 of 10 results'],
  ['ul', {}, ...[1, 2, 3, 4, 5].map(row)],
  ['nav', {}, ['b', {}, '1'], ['a', { href: `${SITE}?page=2` }, '2'], ['a', { href: `${SITE}?page=2` }, 'Next']],
];

export function samplePage() {
  const out = new Packer();
  /** @type {(node: Sample, depth: number) => void} */
  const add = (node, depth) => {
    if (typeof node === 'string') return out.text(node, depth);
    const [tag, attributes, ...children] = node;
    const pairs = Object.entries(attributes);
    const box = [0, 20 * out.nodes, 600, 20];
    const words = [out.shared(tag), depth, BLOCK, ++out.nodes, ...box, pairs.length];
    for (const word of [...words, ...pairs.flat().map((text) => out.shared(text))]) out.put(word);
    for (const child of children) add(child, depth + 1);
  };
  add(PAGE, 0);
  out.put(0);
  const header = [0, -1, -1, 1, RENDERED, out.shared(SITE), out.shared(''), 1280, 900, 0, 0, out.nodes];
  return Uint8Array.fromBase64(out.finish(header));
}
