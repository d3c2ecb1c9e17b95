// Builds styled pages from seeds, and writes their snapshots and labels: node corpus/built.js OUT
import { framed } from './built/frame.js';
import { LISTS } from './built/lists.js';
import { ADDRESSES, DECOYS, PAGERS, pager } from './built/pagers.js';
import { RIVALLED } from './built/rivalled.js';
import { SUBJECTS, teasers } from './built/subjects.js';
import { penOf } from './built/words.js';
import { write } from './built/write.js';

const DESIGNS = { ...LISTS, ...RIVALLED };
const PAGES_OF_A_LIST = 12;
const PAGES_OF_A_SUBJECT = 6;

/** @typedef {Omit<import('./built/write.js').Built, 'id' | 'site'>} Built */

/** @type {(name: string, seed: number) => Built} */
function listPage(name, seed) {
  const pen = penOf(seed);
  const { kind, html, after, rowSpan, isApp, count: [least, most] = [6, 24] } = DESIGNS[name];
  const rows = html(pen, pen.int(least, most));
  const size = rows.split('truth="row"').length - 1;
  const design = size > 3 && pen.chance(0.8) ? PAGERS[seed % PAGERS.length] : undefined;
  const pages = pen.pick([2, 3, 5, 9, 40]);
  const at = design ? pen.pick([1, 1, 1, 2, pen.int(1, pages), pages]) : 1;
  const scheme = pen.pick(ADDRESSES);
  const address = (/** @type {number} */ page) => scheme(page, size);
  const controls = design ? pager(pen, design, { at, pages, size, address }) : '';
  const [above, below] = design?.endsWith('more')
    ? [0, 1]
    : pen.pick([
        [0, 1],
        [0, 1],
        [0, 1],
        [0, 1],
        [1, 1],
        [1, 0],
      ]);
  const decoy = () => pen.maybe(design ? 0.3 : 0.7, pen.pick(DECOYS)(pen));
  const content = `${decoy()}<div>${controls.repeat(above)}${rows}${controls.repeat(below)}</div>${after?.(pen) ?? ''}${decoy()}${isApp || size < 8 ? '' : pen.maybe(0.2, teasers(pen))}`;
  const isDeclared = controls.includes(`href="${address(at + 1)}"`) && pen.chance(0.2);
  const head = isDeclared ? `<link rel="next" href="${address(at + 1)}">` : '';
  // A firm's site makes its pitch on its lists too.
  const pitch = isApp
    ? ''
    : pen.maybe(0.12, '<p><a href="/join">Get started</a> <a href="/sales">Contact sales</a></p>');
  return { html: framed(pen, content + pitch, { isApp, head }), path: address(at), kind, rowSpan };
}

/** @type {(name: string, seed: number) => Built} */
function subjectPage(name, seed) {
  const pen = penOf(seed);
  const { kind, html, isApp } = SUBJECTS[name];
  return { html: framed(pen, html(pen), { isApp }), path: `/${name}/${seed}`, kind };
}

const [out] = process.argv.slice(2);
if (!out) {
  console.error('Usage: node corpus/built.js OUT');
  process.exit(2);
}

const names = [
  ...Object.keys(DESIGNS).flatMap((name) => Array(PAGES_OF_A_LIST).fill(name)),
  ...Object.keys(SUBJECTS).flatMap((name) => Array(PAGES_OF_A_SUBJECT).fill(name)),
];

const pages = names.map((name, seed) => ({
  id: `${name}-${seed}`,
  site: name,
  ...(name in DESIGNS ? listPage : subjectPage)(name, seed),
}));
await write(pages, out);
