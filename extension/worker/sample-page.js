// A page of an ordinary list as a snapshot, for the study to warm up on.
import { Packer } from '../common/packer.js';

/** @typedef {string | [tag: string, attributes: Record<string, string>, ...children: any[]]} Sample */

const SITE = 'https://sample.invalid/';
const [BLOCK, RENDERED] = [2, 2];
const INLINE = new Set(['a', 'b', 'button', 'img', 'input', 'label', 'span', 'time']);
const TOPICS = ['Maps', 'Prints', 'Old books', 'Records', 'Tools & parts', 'Café signs', 'Contact us', 'Sign in'];

/** @type {(path: string, text: string) => Sample} */
const link = (path, text) => ['a', { href: SITE + path }, text];

/** @type {(item: (topic: string) => Sample) => Sample} */
const topics = (item) => ['ul', {}, ...TOPICS.map((topic) => ['li', {}, item(topic)])];

const menu = () => topics((topic) => link(`topic/${topic.length}`, topic));

/** @type {(number: number) => Sample} */
const row = (number) => [
  'li',
  { class: 'lot' },
  ['img', { src: `${SITE}photos/${number}.jpg`, alt: '' }],
  ['h3', { class: 'lot-name' }, link(`lot/${number}/oak-tray-${number}`, `Oak tray, ${1900 + number}, lot K${number}`)],
  ['p', { class: 'maker' }, 'Made by ', ['b', {}, TOPICS[number % TOPICS.length]]],
  ['p', { class: 'bids' }, `${number % 9} bids `, ['time', {}, `${1 + (number % 28)} May 2024`]],
  ['p', { class: 'price' }, ['span', { class: 'amount' }, `$${number}.50`], number % 3 ? '' : ['span', {}, 'or offer']],
  ['button', { class: 'watch' }, 'Watch'],
];

/** @type {(page: number, rows: number) => Sample} */
function layout(page, rows) {
  const first = (page - 1) * rows + 1;
  const pager = [link('?page=1', '1'), ['b', {}, `${page}`], link(`?page=${page + 1}`, 'Next')];
  return [
    'body',
    {},
    ['header', {}, ['nav', {}, menu()]],
    ['aside', {}, topics((topic) => ['label', {}, ['input', { type: 'checkbox' }], topic])],
    [
      'main',
      {},
      ['h1', {}, 'Lots'],
      ['p', {}, `Showing ${first}–${first + rows - 1} of 900 results`],
      ['ul', {}, ...Array.from({ length: rows }, (_, at) => row(first + at))],
      ['nav', {}, ...pager],
    ],
    ['footer', {}, menu(), menu()],
  ];
}

/**
 * @param {number} page From 1.
 * @param {number} rows
 * @param {boolean} isRendered
 */
export function samplePage(page, rows, isRendered) {
  const out = new Packer();
  /** @type {(node: Sample, depth: number) => void} */
  const add = (node, depth) => {
    if (typeof node === 'string') return out.text(node, depth);
    const [tag, attributes, ...children] = node;
    const pairs = Object.entries(attributes);
    out.element(tag, depth, INLINE.has(tag) ? 0 : BLOCK, out.nodes + 1);
    const box = [0, 20 * out.nodes, 600, 20];
    for (const word of [...box, pairs.length, ...pairs.flat().map((text) => out.shared(text))]) out.put(word);
    for (const child of children) add(child, depth + 1);
  };
  add(layout(page, rows), 0);
  out.put(0);
  const header = [
    0,
    -1,
    -1,
    1,
    isRendered ? RENDERED : 0,
    out.shared(`${SITE}?page=${page}`),
    out.shared(''),
    1280,
    900,
    0,
    0,
  ];
  return Uint8Array.fromBase64(out.finish([...header, out.nodes]));
}
