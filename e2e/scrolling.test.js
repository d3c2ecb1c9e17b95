// Lists that grow, recycle their rows or hide them, read in a hidden tab.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import {
  accordion,
  chat,
  feed,
  filledOnView,
  fittedList,
  gridRows,
  loadMore,
  notes,
  virtualCells,
  virtualGrid,
  virtualList,
  wheeled,
} from './pages/scripted.js';
import { sharedProduct } from './support/product.js';
import { items, withSite } from './support/site.js';
import { assertShort, assertWhole } from './support/tables.js';
import { sleep } from './support/wait.js';

const product = sharedProduct();

const withEquals = items(1, 150).map(({ title, price }, i) =>
  i % 40 > 24 ? { title: 'Same again', price: '$1.00' } : { title, price },
);
const TICKING = `setInterval(() => document.querySelectorAll('.item').forEach((item) => {
  (item.querySelector('time') ?? item.appendChild(document.createElement('time'))).textContent = Math.round(performance.now() / 200) + ' s ago';
}), 200);`;
function failsOnce() {
  let calls = 0;
  return (page) => (page === 3 && calls++ === 0 ? { status: 503 } : undefined);
}

const WHOLE = {
  'a feed above a tall footer': [feed(12), items(1, 240)],
  'a feed with one slow answer': [feed(4, (page) => (page === 3 ? sleep(4500) : undefined)), items(1, 80)],
  'a feed with one failed answer': [feed(4, failsOnce()), items(1, 80)],
  'a load more button': [loadMore(5), items(1, 50)],
  'a virtual list with equal rows': [virtualList(withEquals), withEquals],
  'a list that moves only with the wheel': [wheeled(items(1, 14)), items(1, 14)],
  'a grid with virtual rows and columns': [virtualGrid(90, 10), gridRows(90, 10)],
  'a grid that draws more rows when scrolled down than across': [virtualGrid(90, 10, 12), gridRows(90, 10)],
  'virtual cells with no rows around them': [
    virtualCells(60, 9),
    gridRows(60, 9).map((row, r) => ({ first: row['Field 0'], price: `$${r * 10 + 5}`, last: row['Field 8'] })),
  ],
  'a chat that grows upward': [chat(5), items(1, 75)],
  'a chat whose rows tell their age by the second': [
    (request) => chat(3)(request).replace('<script>', `$&${TICKING}`),
    items(1, 45),
  ],
  'rows that are filled as they come into view': [filledOnView(items(1, 60)), items(1, 60)],
};

const SHORT = {
  'a feed with no end': [feed(Infinity), 'limit', 170, { maxRows: 170 }],
  'a feed with grow off': [feed(3), 'limit', 20, { grow: false }],
  'a feed whose server fails': [feed(5, (page) => (page === 3 ? { status: 500 } : undefined)), 'http_error', 40],
};

const RESUMED = {
  'a feed': [feed(5), 70, 100],
  'a load more list': [loadMore(5), 28, 50],
  'a chat': [chat(4), 35, 60],
};

const extract = (url, input) => product.agent.finish('list_extract', { url, pace: 0, ...input });

describe('in a hidden tab', { concurrency: 2 }, () => {
  for (const [name, [site, truth]] of Object.entries(WHOLE)) {
    test(`whole: ${name}`, () => withSite(site, async (url) => assertWhole(product.agent, await extract(url), truth)));
  }
  for (const [name, [site, why, rows, input]] of Object.entries(SHORT)) {
    test(`${why}: ${name}`, () =>
      withSite(site, async (url) => assertShort(product.agent, await extract(url, input), why, items(1, rows))));
  }

  for (const [name, count, options] of [
    ['that scrolls with the page is read in a tall window', 1200, { inWindow: true }],
    ['whose prices are drawn on view keeps no stand-in from a tall pane', 260, { pricesOnView: true }],
  ]) {
    const rows = items(1, count).map(({ title, price }) => ({ title, price }));
    test(`a virtual list ${name}`, () =>
      withSite(fittedList(rows, options), async (url, hits) => {
        await assertWhole(product.agent, await extract(url), rows);
        assert(hits.includes('/tall'));
      }));
  }

  test('expand reads each row of an accordion once, and presses nothing that changes data', () =>
    withSite(accordion, async (url, hits) => {
      await assertWhole(product.agent, await extract(url, { expand: true }), notes);
      assert(!hits.includes('/removed'));
    }));

  for (const [name, [site, maxRows, rows]] of Object.entries(RESUMED)) {
    test(`${name} that stopped at its limit is resumed with no row lost or doubled`, () =>
      withSite(site, async (url) => {
        const { resultId, why } = await extract(url, { maxRows });
        assert.equal(why, 'limit');
        const resumed = await product.agent.finish('results', { action: 'resume', resultId });
        await assertWhole(product.agent, resumed, items(1, rows));
      }));
  }
});

test('a list that places its rows by an estimate loses none when the estimate changes', () => {
  // Once it is scrolled a third of the way, each place stands for a row 40 further on.
  const script = `const ROWS = ${JSON.stringify(items(1, 200))};
    let ahead = 0;
    const draw = () => {
      if (pane.scrollTop > 2500) ahead = 40;
      const first = Math.floor(pane.scrollTop / 40);
      rail.innerHTML = ROWS.slice(first + ahead, first + ahead + 11).map(({ title, price, code }, at) =>
        '<div class=item style="position:absolute;height:40px;top:' + 40 * (first + at) + 'px"><a href="/p/' +
        (first + ahead + at) + '">' + title + '</a> <b>' + price + '</b> <i>' + code + '</i></div>').join('');
      rail.style.height = 40 * (ROWS.length - ahead) + 'px';
    };
    pane.onscroll = draw;
    draw();`;
  const html = `<h1>Goods</h1><div id=pane style="height:400px;overflow:auto"><div id=rail style="position:relative"></div></div>
    <script>${script}</script>`;
  return withSite(
    () => html,
    async (url) => assertWhole(product.agent, await product.agent.finish('list_extract', { url }), items(1, 200)),
  );
});
