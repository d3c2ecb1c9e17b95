// Values that only a real browser can show: a script's stand-in, a background, the record behind a row.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { sharedProduct } from './support/product.js';
import { card, items, json, layout, listPage, pageOf, withSite } from './support/site.js';
import { assertWhole } from './support/tables.js';

const product = sharedProduct();
const extract = (url, input) => product.agent.finish('list_extract', { url, pace: 0, ...input });

describe('columns', () => {
  test('a stand-in on a later page is read as its script leaves it', () => {
    const hide = (row) => ({ ...row, code: `<u data-rev="${[...row.code].reverse().join('')}">protected</u>` });
    const script = `<script>for (const u of document.querySelectorAll('u')) u.replaceWith([...u.dataset.rev].reverse().join(''))</script>`;
    const site = ({ page }) => {
      const coded = pageOf(page).map((row) => card(row).replace(`>${row.code}<`, `>${hide(row).code}<`));
      return page === 3 ? listPage(page, 4).replace(card(pageOf(page)[4]), coded[4]) + script : listPage(page, 4);
    };
    return withSite(site, async (url) => assertWhole(product.agent, await extract(url), items(1, 40)));
  });

  test('data adds the fields of each row’s record, and a style sheet’s background is its picture', () => {
    const records = items(1, 12).map((row, at) => ({ ...row, stock: { shelf: `S${at}` } }));
    const rules = records.map(({ code }) => `#${code}{width:60px;height:60px;background:url(/p/${code}.png)}`);
    const draw = `<script>fetch('/api').then((reply) => reply.json()).then(({ rows }) => (list.innerHTML = rows.map(
      (row) => '<li class=item><div id=' + row.code + '></div><h3>' + row.title + '</h3><b>' + row.price + '</b>').join('')))</script>`;
    const page = layout(`<ul id=list class=results></ul>${draw}`, `<style>${rules.join('')}</style>`);
    return withSite(
      ({ path }) => ({ '/': page, '/api': json({ rows: records }) })[path],
      async (url) => {
        const rows = await product.agent.table(await extract(url, { data: true }));
        assert.deepEqual(
          rows.map((row) => [row.title, row['stock.shelf'], row.image]),
          records.map(({ title, stock, code }) => [title, stock.shelf, new URL(`/p/${code}.png`, url).href]),
        );
      },
    );
  });
});
