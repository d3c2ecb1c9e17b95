// Pagers, counts and notices in a language that no word list holds.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sharedProduct } from './support/product.js';
import { cards, items, layout, pageOf, withSite } from './support/site.js';
import { assertShort, assertWhole } from './support/tables.js';

const product = sharedProduct();
const extract = (url) => product.agent.finish('list_extract', { url, pace: 0 });
const isWhole = (site, truth) => withSite(site, async (url) => assertWhole(product.agent, await extract(url), truth));
const isCapped = (site, truth) =>
  withSite(site, async (url) => assertShort(product.agent, await extract(url), 'short_of_stated', truth));

/** Pages at /orodha/1, /orodha/2 and so on, of which the first is also at the root. */
const byPath =
  (last, below) =>
  ({ path }) => {
    const page = path === '/' ? 1 : Number(path.split('/orodha/')[1]);
    return page <= last ? layout(cards(pageOf(page)) + below(page)) : undefined;
  };
const paged =
  ({ above = '', end = '', last = pageOf(3) }) =>
  ({ page }) =>
    layout(
      above + (page < 3 ? `${cards(pageOf(page))}<a rel=next href="/?page=${page + 1}">Mbele</a>` : cards(last) + end),
    );

test('a lone link to the next number is followed to the end', () =>
  isWhole(
    byPath(4, (page) => (page < 4 ? `<p><a href="/orodha/${page + 1}">Ukurasa ufuatao</a></p>` : '')),
    items(1, 40),
  ));

test('such a link on a page that nothing shows to be one of several is not', () =>
  withSite(
    byPath(9, (page) => `<p><a href="/orodha/${page + 1}">Mada ifuatayo</a></p>`),
    async (url) => assertWhole(product.agent, await extract(`${url}/orodha/7`), pageOf(7)),
  ));

test('a list that opens on its last page is read from its first', () =>
  isWhole(
    ({ path }) => {
      const page = path === '/' ? 6 : Number(path.split('/orodha/')[1]);
      const link = (to, words) => (to >= 1 && to <= 6 ? `<a href="/orodha/${to}">${words}</a>` : '');
      return layout(`${cards(pageOf(page))}<p>${link(page - 1, '« Nyuma')} ${link(page + 1, 'Mbele')}</p>`);
    },
    items(1, 60),
  ));

test('an empty list under a sentence of its own may be an error, and is no end', async () => {
  const end = '<p>Hifadhidata haijibu kwa sasa. Tafadhali jaribu tena baada ya muda.</p>';
  await withSite(paged({ end, last: [] }), async (url) =>
    assertShort(product.agent, await extract(url), 'http_error', items(1, 20)),
  );
  await isWhole(paged({ above: end, last: [] }), items(1, 20));
});

test('numbers that leave out the page shown lead on, by an offset with any name', () =>
  isWhole(
    ({ query }) => {
      const page = Number(query.get('kuanzia')) / 10 + 1;
      const others = [1, 2, 3].filter((own) => own !== page);
      const links = others.map((own) => `<a href="/?kuanzia=${own * 10 - 10}">${own}</a>`);
      return layout(`${cards(pageOf(page))}<p>${links.join(' | ')}</p>`);
    },
    items(1, 30),
  ));

test('a count above the list shows a cap', () =>
  isCapped(paged({ above: '<p>Bidhaa 75 zimepatikana</p>' }), items(1, 30)));

test('so does a sentence that only a full last page has', async () => {
  const end = '<p>Matokeo mengine hayaonyeshwi hapa. Tafadhali punguza utafutaji wako.</p>';
  await isCapped(paged({ end }), items(1, 30));
  await isWhole(paged({ end, last: items(21, 27) }), items(1, 27));
  await isWhole(paged({ end: '<p>Huo ndio mwisho.</p>' }), items(1, 30));
});

test('pictures that a script sets on sight are all read, on each page', () => {
  const script = `<script>(onscroll = () => { for (const img of document.images) {
    const { top, bottom } = img.getBoundingClientRect();
    if (top < innerHeight && bottom > 0) img.src = '/picha/' + img.closest('li').id + '.png';
  } })()</script>`;
  const row = ({ code, title }) => `<li id=${code}><img src=/tupu.png width=90 height=160><h3>${title}</h3></li>`;
  const site = ({ path, page }) => {
    const next = page < 2 ? '<a rel=next href="/?page=2">Mbele</a>' : '';
    return path === '/' ? layout(`<ul class=results>${pageOf(page, 24).map(row).join('')}</ul>${next}${script}`) : '';
  };
  return withSite(site, async (url) => {
    const pictures = (await product.agent.table(await extract(url))).map(({ image }) => new URL(image).pathname);
    assert.deepEqual(
      pictures,
      items(1, 48).map(({ code }) => `/picha/${code}.png`),
    );
  });
});

test('a Next that only a style switches off is not pressed', () => {
  const pager = (page) => `<style>.zima { pointer-events: none }</style>
    <button class="${page < 3 ? 'hai' : 'zima'}" onclick="location.search = 'page=${page + 1}'">Next</button>`;
  return isWhole(
    ({ page }) => (page > 3 ? { status: 500, body: '' } : layout(cards(pageOf(page)) + pager(page))),
    items(1, 30),
  );
});

test('suggestions that differ under each page do not make a short last page look cut off', () =>
  isWhole(
    ({ page }) => {
      const offers = [1, 2, 3].map((at) => `<a href="/ofa/${page}${at}">Ofa ${'abcdefghijklm'[3 * page + at]}</a>`);
      const next = page < 3 ? `<a rel=next href="/?page=${page + 1}">Mbele</a>` : '';
      return `<h1>Bidhaa</h1>${cards(page < 3 ? pageOf(page) : items(21, 22))}${next}<h2>Pia</h2>${offers.join(' ')}`;
    },
    items(1, 22),
  ));
