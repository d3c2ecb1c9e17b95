// Which list a page is about, what is said when that is close or there is none, and `explain`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { listwright } from './support/command.js';
import { sharedProduct } from './support/product.js';
import { cards, items, layout, withSite } from './support/site.js';
import { assertTable, assertWhole } from './support/tables.js';

const product = sharedProduct();

const each = (rows, markup) => rows.map(markup).join('');
const extract = (html, use, input) =>
  withSite(
    () => html,
    async (url) => use(await product.agent.finish('list_extract', { url, ...input })),
  );
const refusal = (html) =>
  withSite(
    () => html,
    (url) => product.agent.attempt('list_extract', { url }),
  );

const PROSE =
  '<p>The committee met again on a wet Tuesday, and after long debate it agreed that the old bridge should be kept.</p>';
const ARTICLE = layout(`${PROSE.repeat(12)}<h2>Keep reading</h2>${cards(items(1, 6))}`);

test('an article has no list, and the selector of its teasers reads them all the same', async () => {
  const { error, message } = await refusal(ARTICLE);
  assert.equal(error, 'no_list');
  assert.match(message, /page_harvest/);
  const [, selector] = message.match(/"([^"]+)" \(6 rows/);
  await extract(ARTICLE, (result) => assertWhole(product.agent, result, items(1, 6)), { selector });
});

test('a close second is named, and its selector reads it', async () => {
  const pane = (tag, name, rows) =>
    `<${tag} class="${name}-pane">${each(rows, ({ code, title, price }) => `<${tag} class="${name}"><a href="/${code}">${title}</a> <i>${code}</i> <b>${price}</b></${tag}>`)}</${tag}>`;
  const [north, south] = [items(1, 8), items(21, 28)];
  const html = layout(pane('div', 'north', north) + pane('section', 'south', south));
  await extract(html, async (result) => {
    const [{ selector, rows }] = result.otherLists;
    assert.equal(rows, 8);
    const isNorthFirst = JSON.stringify(await product.agent.table(result)).includes(north[0].code);
    await extract(html, (other) => assertWhole(product.agent, other, isNorthFirst ? south : north), { selector });
  });
});

test('a canvas is read by the rows that it keeps for screen readers, and is otherwise unreadable', async () => {
  const canvas = (inside) => layout(`<canvas width="900" height="500">${inside}</canvas>`);
  const row = (cells, tag) => `<tr role="row">${each(cells, (cell) => `<${tag}>${cell}</${tag}>`)}</tr>`;
  const body = each(items(1, 9), (item) => row(Object.values(item), 'td'));
  const grid = `<table role="grid"><thead>${row(['Code', 'Name', 'Price'], 'th')}</thead><tbody>${body}</tbody></table>`;
  await extract(canvas(grid), async (result) => assertTable(await product.agent.table(result), items(1, 9)));
  assert.match((await refusal(canvas('Your browser is too old.'))).message, /canvas/);
});

test('bare lines are rows', () =>
  extract(layout(`<div>${each(items(1, 60), ({ code, price }) => `${code}, ${price}<br>`)}</div>`), (result) =>
    assertWhole(
      product.agent,
      result,
      items(1, 60).map(({ code, price }) => ({ line: `${code}, ${price}` })),
    ),
  ));

test('explain saves a masked snapshot that replays to the same answer with no browser', async () => {
  const secret = 'f3a9c1d27b8e4650a1b2c3d4e5f60718';
  const html = layout(`${cards(items(1, 7))}<a href="/out?access_token=${secret}">Leave</a><input value="typed">`);
  const file = join(product.dir, 'shop.snap');
  const live = await withSite(
    () => html,
    (url) => listwright(product, ['explain', url, '--save', file]),
  );
  assert.match(live.stdout, /The list is ul\.results, with 7 rows/, live.stderr);
  assert.doesNotMatch(readFileSync(file, 'utf8'), new RegExp(`${secret}|typed`));
  const replayed = await listwright(product, ['explain', file]);
  assert.equal(replayed.stdout, live.stdout);

  const missing = await listwright(product, ['explain', 'none.snap']);
  assert.equal(missing.code, 1);
  assert.match(missing.stderr, /Cannot read none\.snap.*--save/);
});
