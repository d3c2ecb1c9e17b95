// Builds short lists with every design of pager and every lookalike: node corpus/paged.js OUT
// A page's site is its design, so validation tells how the model does on a design that it has not seen.
import { framed } from './built/frame.js';
import { LISTS } from './built/lists.js';
import { ADDRESSES, DECOYS, PAGERS, pager } from './built/pagers.js';
import { penOf, times } from './built/words.js';
import { write } from './built/write.js';

const PAGES_OF_A_PAGER = 10;
const PAGES_OF_A_DECOY = 7;
/** Most sites have one of these, so they get more pages and more say. */
const COMMONEST = ['words-and-numbers', 'words', 'next-alone', 'older', 'more', 'range-and-bare-icons'];
const ROWS = ['shop-grid', 'orders', 'notices', 'jobs', 'topics', 'files', 'issues'];
/**
 * The first page is often a landing page with a path of its own, and a cursor may be part of the path.
 * @type {typeof ADDRESSES}
 */
const MOVING = [
  (page) => (page > 1 ? `/catalogue/all-items?page=${page}` : '/shop'),
  (page) => `/items/after/${'abcdefghij'.repeat(5).slice(page, page + 8)}${'z'.repeat(page)}`,
];
/** Without these names, nobody could tell the widget's "Next" from a pager's. */
const WIDGETS = ['carousel', 'wizard', 'player'];

/**
 * What sites put between a list and its pager.
 * @type {((pen: import('./built/words.js').Pen) => string)[]}
 */
const FILLERS = [
  (pen) => `<div class="toolbar">${times(pen.int(3, 7), () => `<button>${pen.words(1, 2)}</button>`)}</div>`,
  (pen) => `<p class="meta">${pen.prose(1, 2)}</p>`,
  (pen) => `<div class="card">${pen.picture(600, 90)}<p>${pen.prose(2, 5)}</p></div>`,
  (pen) => `<div>${times(pen.int(2, 4), () => `<p>${pen.prose(2, 4)}</p>`)}</div>`,
];

/** @type {(seed: number, design: string | undefined, decoy: number | undefined) => import('./built/write.js').Built} */
function page(seed, design, decoy) {
  const pen = penOf(10_000 + seed);
  const { kind, html, isApp } = LISTS[pen.pick(ROWS)];
  const [size, pages] = [pen.int(5, 10), pen.pick([2, 3, 5, 9, 40])];
  const at = design ? pen.pick([1, 1, 1, 2, pen.int(1, pages), pages]) : 1;
  const scheme = pen.pick([...ADDRESSES, ...MOVING]);
  const address = (/** @type {number} */ page) => scheme(page, size);
  const controls = design ? pager(pen, design, { at, pages, size, address }) : '';
  const isMore = design?.endsWith('more');
  const filler = pen.maybe(design ? 0.35 : 0, pen.pick(FILLERS.slice(0, isMore ? 1 : undefined))(pen));
  const rows = html(pen, size);
  const below = design?.includes('numbers') && pen.chance(0.4) ? `<div>${filler}${controls}</div>` : filler + controls;
  const list = !isMore && pen.chance(0.15) ? controls + filler + rows : rows + below;
  const other = decoy === undefined ? pen.maybe(0.25, pen.pick(DECOYS)(pen)) : DECOYS[decoy](pen);
  const content = pen.chance(0.6) ? `<div>${list}</div>${other}` : `${other}<div>${list}</div>`;
  const site = design ?? `decoy-${decoy}`;
  return {
    id: `${site}-${seed}`,
    weight: COMMONEST.includes(site) ? 4 : 1,
    site,
    kind,
    path: address(at),
    html: framed(pen, content, { isApp, kept: WIDGETS }),
  };
}

const [out] = process.argv.slice(2);
if (!out) {
  console.error('Usage: node corpus/paged.js OUT');
  process.exit(2);
}

const plans = [
  ...PAGERS.flatMap((design) => Array(PAGES_OF_A_PAGER).fill({ design })),
  ...COMMONEST.flatMap((design) => Array(PAGES_OF_A_PAGER).fill({ design })),
  ...DECOYS.flatMap((_, decoy) => Array(PAGES_OF_A_DECOY).fill({ decoy })),
];
await write(
  plans.map(({ design, decoy }, seed) => page(seed, design, decoy)),
  out,
);
