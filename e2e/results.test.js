import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { sharedProduct } from './support/product.js';
import { items, withSite } from './support/site.js';
import { assertWhole } from './support/tables.js';
import { until } from './support/wait.js';

const product = sharedProduct();
const results = (action, { resultId }, more, agent = product.agent) =>
  agent.attempt('results', { action, resultId, ...more });
const dataPage = (rows) => `<script type="application/ld+json">${JSON.stringify({ rows })}</script>`;
const reading = (origin, pages = 1) => ({
  urls: Array.from({ length: pages }, (_, i) => `${origin}/?page=${i + 1}`),
  rows: { at: '$.rows' },
  pace: 0,
});
const withResult = (rows, use) =>
  withSite(
    () => dataPage(rows),
    async (origin) => use(await product.agent.finish('page_harvest', reading(origin))),
  );

/** Twenty pages of one row. Those after the eighth do not answer until `open` is called. */
function withStalledSite(use) {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  const answer = async ({ page }) => (page > 8 && (await opened), dataPage(items(page, page)));
  return withSite(answer, (origin) => use(reading(origin, 20), open));
}

test('a run whose server was killed shows as interrupted, and another finishes it and its file', () =>
  withStalledSite(async (input, open) => {
    const doomed = await product.newAgent();
    const started = await doomed.call('page_harvest', { ...input, out: 'resumed.json', background: true });
    const status = () => results('status', started, { waitSecs: 0 });
    await until('8 rows', async () => (await status()).rows === 8);
    assert.equal((await results('resume', started, { waitSecs: 0 })).state, 'running');
    process.kill(doomed.pid, 'SIGKILL');
    assert.equal((await results('status', started, { waitSecs: 30 })).why, 'interrupted');
    assert.equal((await results('get', started)).complete, false);
    open();
    const result = await product.agent.finish('results', { action: 'resume', resultId: started.resultId });
    await assertWhole(product.agent, result, items(1, 20));
    assert.equal(JSON.parse(readFileSync(result.path, 'utf8')).length, 20);
  }));

test('a call reports its progress, and cancelling it stops its run', () =>
  withStalledSite(async (input) => {
    const cancel = new AbortController();
    const onprogress = ({ progress, total }) => progress === 8 && total === 20 && cancel.abort();
    await assert.rejects(
      product.agent.client.callTool({ name: 'page_harvest', arguments: input }, undefined, {
        signal: cancel.signal,
        onprogress,
      }),
      /abort/i,
    );
    const [latest] = (await results('list', {})).results;
    const { state, why, rows } = await results('status', latest);
    assert.deepEqual([state, why, rows], ['stopped', 'stopped', 8]);
  }));

test('rows can be read, queried, read again and deleted', () => {
  const rows = items(1, 60);
  return withResult(rows, async (first) => {
    const got = await results('get', first, { offset: 58, columns: ['price', 'CODE'], typed: true });
    const last = rows.slice(58).map(({ price, code }) => [Number(price.slice(1)), '$', code]);
    assert.deepEqual(got, { columns: ['price', 'price_currency', 'code'], rows: last, total: 60 });
    assert.match((await results('get', first)).cut, /offset 50/);
    const dear = rows.filter(({ price }) => Number(price.slice(1)) > 100).length;
    assert.deepEqual((await results('query', first, { sql: 'select count(*) from rows where price > 100' })).rows, [
      [dear],
    ]);
    assert.equal((await results('query', first, { sql: 'delete from rows' })).error, 'not_allowed');

    rows.splice(0, 2, ...items(61, 63));
    rows[9].price = '$1.00';
    const second = await results('rerun', first);
    assert.deepEqual([second.added, second.removed, second.changed], [3, 2, 1]);
    const sql = `select code from ${first.resultId} a join ${second.resultId} b using (code) where a.price <> b.price`;
    assert.deepEqual((await results('query', {}, { sql })).rows, [[rows[9].code]]);

    const codes = async (only) => (await results('get', second, { only, columns: ['code'] })).rows.flat();
    const codesOf = (some) => some.map(({ code }) => code);
    assert.deepEqual(await codes('added'), codesOf(items(61, 63)));
    assert.deepEqual(await codes('removed'), codesOf(items(1, 2)));
    assert.deepEqual(await product.agent.table(second, { only: 'changed', columns: Object.keys(rows[9]) }), [rows[9]]);
    assert.match((await results('get', first, { only: 'added' })).message, /needs a rerun/);
    assert.deepEqual(await product.agent.table({}, { sql }), [{ code: rows[9].code }]);

    assert.equal((await results('delete', first)).deleted, true);
    assert.match((await results('get', second, { only: 'added' })).message, /has been deleted/);
    assert.equal((await results('status', first)).error, 'no_result');
  });
});

test('a file goes only to the output folder or the workspace, and replaces none unasked', () =>
  withResult(items(1, 3), async (result) => {
    const workspace = join(product.dir, 'work');
    mkdirSync(workspace);
    const agent = await product.newAgent({ capabilities: { roots: {} } });
    agent.client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(workspace).href }] }));
    const save = (path, more) => results('export', result, { path, ...more }, agent);
    assert.equal((await save(join(workspace, 'a.tsv'), { limit: 2 })).rows, 2);
    assert.equal((await save(join(workspace, 'a.tsv'))).error, 'file_exists');
    assert.equal((await save(join(workspace, 'a.tsv'), { overwrite: true })).rows, 3);
    for (const path of ['../b.csv', join(product.dir, 'b.csv'), join(workspace, '.git/b.csv')]) {
      assert.equal((await save(path)).error, 'not_allowed');
    }
    assert(!existsSync(join(product.dir, 'b.csv')));
    assert.equal((await agent.attempt('page_harvest', { urls: ['shop.test'], out: '../b.csv' })).error, 'not_allowed');
  }));

test('wide rows and huge cells leave the reply small and the file whole', async () => {
  const wide = (cell) =>
    [1, 2, 3].map(() => Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`Shipping weight ${i}`, cell()])));
  const huge = [{ text: 'lorem ipsum '.repeat(90_000).trim(), name: '高さ調節できる木製の机'.repeat(40) }];
  for (const rows of [wide(() => randomBytes(20).toString('hex')), wide(() => 'Größe 12,5 × 3 cm'), huge]) {
    await withResult(rows, async (result) => {
      const tokens = countTokens(product.agent.replies.at(-1));
      assert(tokens < 700, `${tokens} tokens`);
      assert(
        (await results('get', result)).rows.length > 0 && Buffer.byteLength(product.agent.replies.at(-1)) < 10_000,
      );
      await assertWhole(product.agent, result, rows);
    });
  }
});
