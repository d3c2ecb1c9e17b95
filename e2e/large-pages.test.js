import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sharedProduct } from './support/product.js';
import { items, layout, withSite } from './support/site.js';

const product = sharedProduct();
const table = (rows, attributesOf = () => ['', '']) => {
  const row = ({ code, title }, i) =>
    `<tr ${attributesOf(i)[0]}><td>${code}<td>${title}<td ${attributesOf(i)[1]}>Note ${i}`;
  return `<table><thead><tr><th>Code<th>Title<th>Note</thead>${rows.map(row).join('')}</table>`;
};

test('far down a long table, a cell that a class hides is still left out', () => {
  const hiding = { 2100: ['class="terse"', ''], 2150: ['', 'class="off"'] };
  const style = '<style>.terse td:last-child, .off { display: none }</style>';
  return withSite(
    () => layout(style + table(items(1, 2200), (i) => hiding[i] ?? ['', ''])),
    async (url) => {
      const rows = await product.agent.table(await product.agent.finish('list_extract', { url }));
      assert.deepEqual(
        rows.map(Object.values),
        items(1, 2200).map(({ code, title }, i) => [code, title, hiding[i] ? '' : `Note ${i}`]),
      );
    },
  );
});

test('far down a long table, a row that only its place hides is still left out', () => {
  const style = `<style>tr:nth-child(900) { display: none } tr:nth-child(1500) { visibility: collapse }
    tr:nth-child(2100) { visibility: hidden }</style>`;
  return withSite(
    () => layout(style + table(items(1, 2200))),
    async (url) => {
      const rows = await product.agent.table(await product.agent.finish('list_extract', { url }));
      assert.deepEqual(
        rows.map((row) => Object.values(row)[0]),
        items(1, 2200).flatMap(({ code }, i) => ([900, 1500, 2100].includes(i + 1) ? [] : code)),
      );
    },
  );
});

test('far down a long table, a cell that its neighbour or its place hides says nothing of the others', () => {
  const style = `<style>tr:nth-child(n + 150):nth-child(-n + 260) :last-child, #gone :last-child { visibility: hidden }
    tr:nth-child(2150) :last-child { display: none }</style>`;
  const isHidden = (place) => (place >= 150 && place <= 260) || place === 2100 || place === 2150;
  return withSite(
    () => layout(style + table(items(1, 2200), (i) => [i + 1 === 2100 ? 'id="gone"' : '', ''])),
    async (url) => {
      const rows = await product.agent.table(await product.agent.finish('list_extract', { url }));
      assert.deepEqual(
        rows.map(Object.values),
        items(1, 2200).map(({ code, title }, i) => [code, title, isHidden(i + 1) ? '' : `Note ${i}`]),
      );
    },
  );
});

test('far down a long table, a cell reads as it does at the top', () => {
  const cells = [
    ['Fish &amp; chips &lt;hot&gt;', 'Fish & chips <hot>'],
    ['&amp;amp; &copy; "as is"', '&amp; © "as is"'],
    ['ten&nbsp;each', 'ten each'],
    ['two <b>parts</b>', 'two parts'],
    ['cut<!-- here --> short', 'cut short'],
    ['', ''],
  ];
  const rows = items(1, 2400).map(({ code }, i) => [code, ...cells[i % cells.length]]);
  const html = rows.map(([code, markup]) => `<tr><td class="code">${code}<td>${markup}`).join('');
  return withSite(
    () => layout(`<table><thead><tr><th>Code<th>Note</thead>${html}</table>`),
    async (url) => {
      const read = await product.agent.table(await product.agent.finish('list_extract', { url }));
      assert.deepEqual(
        read.map(Object.values),
        rows.map(([code, , text]) => [code, text]),
      );
    },
  );
});

// By a script, since the parser would keep the page loading for long on a busy machine.
const FILL = `filler.innerHTML = ('<p>' + '<i></i>'.repeat(640)).repeat(640)`;

test('a page past the limit on elements gives its first rows, and says that it is too large', () =>
  withSite(
    () => layout(`${table(items(1, 30))}<div hidden id="filler"></div><script>${FILL}</script>`),
    async (url) => {
      const { rows, why } = await product.agent.finish('list_extract', { url });
      assert.deepEqual([rows, why], [30, 'too_large']);
    },
  ));

test('a table that is parsed past that limit gives its first rows too', () => {
  const wide = (_, i) => `<tr><td>Lot ${i}<td>${'<i></i>'.repeat(200)}Shelf ${i % 9}`;
  return withSite(
    () => layout(`<table><thead><tr><th>Lot<th>Place</thead>${Array.from({ length: 2100 }, wide).join('')}</table>`),
    async (url) => {
      const result = await product.agent.finish('list_extract', { url });
      assert.equal(result.why, 'too_large');
      const lots = (await product.agent.table(result)).map(({ Lot }) => Lot);
      assert(lots.length > 400);
      assert.deepEqual(
        lots,
        lots.map((_, i) => `Lot ${i}`),
      );
    },
  );
});
