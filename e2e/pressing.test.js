// Details and files that only a press on a row's control brings.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { sharedProduct } from './support/product.js';
import { items, json, layout, withSite } from './support/site.js';
import { assertWhole } from './support/tables.js';

const product = sharedProduct();
const extract = (input) => product.agent.finish('list_extract', { pace: 0, ...input });
const weight = (n) => `${n * 3} g`;
const facts = (n) => `<h2>${items(n, n)[0].title}</h2><dl><dt>Gewicht<dd>${weight(n)}<dt>Regal<dd>R${n}</dl>`;
const weighed = (last) => items(1, last).map(({ title }, i) => ({ title, weight: weight(i + 1) }));
const table = (last, controls, from = 1) =>
  `<table><tr><th>Item<th>Price<th>${items(from, last)
    .map(({ title, price }, i) => `<tr><td>${title}<td>${price}<td>${controls(from + i)}`)
    .join('')}</table>`;

test('a button gives its file however the page starts the download', () => {
  const pdf = (n) => `%PDF-1.4 ${n} ${'x'.repeat(600_000)}`;
  const ways = [
    `location.href = '/get?page=1'`,
    `window.open('/get?page=2')`,
    `fetch('/get?page=3', { method: 'POST' }).then((reply) => reply.blob()).then((blob) => {
      const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(blob), download: 'x.pdf' });
      link.click(); URL.revokeObjectURL(link.href); })`,
    `back.action = '/get?page=4'; back.submit()`,
    `document.body.append(Object.assign(document.createElement('iframe'), { hidden: true, src: '/get?page=5' }))`,
    `const tab = window.open(''); setTimeout(() => (tab.location.href = '/get?page=6'), 100)`,
  ];
  const controls = (n) =>
    `<button onclick="fetch('/harm')">Löschen</button> <button onclick="ways[${n - 1}]()">Rechnung herunterladen</button>`;
  const headers = { 'content-type': 'application/pdf', 'content-disposition': 'attachment; filename=x.pdf' };
  return withSite(
    ({ path, page }) =>
      path === '/get'
        ? { headers, body: pdf(page) }
        : layout(`${table(6, controls)}<form id=back method=post></form>
<script>const ways = [${ways.map((way) => `() => { ${way} }`)}]</script>`),
    async (url, hits) => {
      const result = await extract({ url, files: '{Item}' });
      assert(result.complete, JSON.stringify(result));
      const rows = await product.agent.table(result);
      assert.deepEqual(
        rows.map(({ file }, i) => [basename(file), readFileSync(file, 'utf8') === pdf(i + 1)]),
        items(1, 6).map(({ title }) => [`${title}.pdf`, true]),
      );
      assert(!hits.includes('/harm') && !existsSync(join(product.dir, 'Downloads/x.pdf')));
    },
  );
});

test('a dialog is filled by a POST that reads, and one that writes is never sent', () => {
  const script = `async function show(n) { box.showModal(); fetch('/api/markSeen', { method: 'POST' }).catch(() => {});
    const reply = await fetch('/api', { method: 'POST', body: JSON.stringify({ query: '{ item { html } }', n }) });
    inside.innerHTML = (await reply.json()).html; }`;
  const page = `${table(4, (n) => `<button onclick="show(${n})">View order</button>`)}
    <dialog id=box><div id=inside></div></dialog><script>${script}</script>`;
  return withSite(
    ({ path, body }) => (path === '/api' ? json({ html: facts(JSON.parse(body).n) }) : layout(page)),
    async (url, hits) => {
      await assertWhole(product.agent, await extract({ url, details: true }), weighed(4));
      assert(!hits.includes('/api/markSeen'));
    },
  );
});

test("details in a popup, or in a dialog inside the row, are the row's own", () => {
  const controls = {
    '/popups': (n) =>
      `<button onclick="window.open(['/sheet?page', ${n}].join('='), 'sheet', 'width=300').focus()">Anzeigen</button>`,
    '/dialogs': (n) => `<button onclick="nextSibling.showModal()">Anzeigen</button><dialog>${facts(n)}</dialog>`,
  };
  return withSite(
    ({ path, page }) => layout(path in controls ? table(5, controls[path]) : facts(page)),
    async (origin) => {
      for (const path of ['popups', 'dialogs'])
        await assertWhole(product.agent, await extract({ url: `${origin}/${path}`, details: true }), weighed(5));
    },
  );
});

test('a row that sends the app to another route is read there, and the list goes on', () => {
  const lists = [1, 4].map((from) => table(from + 2, () => '', from).replaceAll('<tr><td', '<tr tabindex=0><td'));
  const app = (page) => `<div id=app></div><script>
    const sheets = ${JSON.stringify([1, 2, 3, 4, 5, 6].map(facts))};
    const list = ${JSON.stringify(lists[page - 1] + (page < 2 ? '<nav><a href="/?page=2">Next</a></nav>' : ''))};
    const draw = () => (app.innerHTML = sheets[location.pathname.slice(6) - 1] ?? list);
    app.onclick = ({ target }) => { const n = target.closest('tr')?.textContent.match(/no. (\\d)/)[1];
      if (n) history.pushState(null, '', '/item/' + n), draw(); };
    (onpopstate = draw)()</script>`;
  return withSite(
    ({ page }) => layout(app(page)),
    async (url) => assertWhole(product.agent, await extract({ url, details: true }), weighed(6)),
  );
});

test('rows that look the same each get their own file', () => {
  const page = layout(
    table(4, (n) => `<a href="/get?page=${n}">PDF</a>`)
      .replace('Price', 'File')
      .replace(/\$[\d.]+/g, '9.50 €'),
  );
  return withSite(
    ({ path, page: n }) => (path === '/get' ? { headers: { 'content-type': 'text/csv' }, body: `n\n${n}` } : page),
    async (url) => {
      const rows = await product.agent.table(await extract({ url, fields: [{ name: 'File' }], files: 'same' }));
      assert.deepEqual(
        rows.map(({ file }) => readFileSync(file, 'utf8')),
        [1, 2, 3, 4].map((n) => `n\n${n}`),
      );
    },
  );
});
