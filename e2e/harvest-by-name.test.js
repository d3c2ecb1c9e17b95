import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sharedProduct } from './support/product.js';
import { withSite } from './support/site.js';

const product = sharedProduct();
const numbers = [1, 2, 3, 4, 5];

/** The fourth page has no structured data, so only the others tell where its code stands. */
const page = (n) => `<!doctype html><html lang="de"><title>Becher ${n}</title>
  <meta name="description" content="Der beste Laden der Stadt">
  ${n === 4 ? '' : `<script type="application/ld+json">{"@type":"Product","name":"Becher ${n}","sku":"B-${n}0"}</script>`}
  <h1>Becher ${n}</h1><p class="x1">B-${n}0</p><p><s>9,00 €</s> <b>${n},50 €</b></p>
  <dl><dt>Bestand</dt><dd>${n === 5 ? '12½' : `${n}.200`}</dd></dl><img src="/${n}.png" width="90" height="90">
  <footer>laden@example.test</footer>`;
const list = `<!doctype html><html lang="de"><title>Lager</title><h1>Lager</h1><table><tr><th>Ware<th>Bestand
  ${numbers.map((n) => `<tr><td>Becher ${n}<td>${n}.204`).join('')}</table>`;
const withShop = (use) =>
  withSite(
    ({ path }) => (path === '/' ? list : /^\/p\/\d$/.test(path) ? page(Number(path.at(-1))) : undefined),
    (origin) => use(origin, { urls: numbers.map((n) => `${origin}/p/${n}`), pace: 0 }),
  );

test("fields are found by name, with the help of the site's other pages, and typed in its language", () =>
  withShop(async (origin, input) => {
    const fields = [
      { name: 'sku' },
      { name: 'price', type: 'money' },
      { name: 'Bestand', type: 'number' },
      { name: 'description' },
    ];
    const result = await product.agent.finish('page_harvest', { ...input, fields });
    const rows = await product.agent.table(result);
    assert.deepEqual(
      rows.map(({ sku, price, Bestand }) => [sku, price, Bestand]),
      numbers.map((n) => [`B-${n}0`, n + 0.5, n === 5 ? '12½' : n * 1000 + 200]),
    );
    assert.deepEqual([result.complete, result.unmatched, result.keptText], [true, ['description'], { Bestand: 1 }]);

    const listed = await product.agent.finish('list_extract', { url: `${origin}/`, fields: [fields[2]] });
    assert.equal((await product.agent.table(listed))[0].Bestand, 1204);
  }));

test('markup, mail addresses and pictures are sources', () =>
  withShop(async (origin, input) => {
    const record = { html: 'dd@html', mail: ':emails', pictures: ':images' };
    const [{ html, mail, pictures }] = await product.agent.table(
      await product.agent.finish('page_harvest', { ...input, limit: 1, record }),
    );
    assert.deepEqual([html, mail, pictures], ['1.200', 'laden@example.test', `${origin}/1.png`]);
  }));
