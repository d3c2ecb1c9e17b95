import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { BINARY } from './support/agent.js';
import { listwright, start } from './support/command.js';
import { sharedProduct } from './support/product.js';
import { items, layout, listPage, pageOf, withSite } from './support/site.js';
import { until } from './support/wait.js';

const product = sharedProduct();

const run = (...args) => listwright(product, ['try', ...args]);
const read = (name) => readFileSync(join(product.dir, name), 'utf8');
const codesIn = (text) => [...new Set(text.match(/A-\d{4}/g))];
const codes = (from, to) => items(from, to).map(({ code }) => code);

test('tabs and study show tables in which a page cannot command the terminal', () => {
  const rows = pageOf(1).map((row) => ({ ...row, title: `\x1b]0;owned\x07\x9b2J\u202e ${row.title}` }));
  return withSite(
    () => listPage(1, 2, rows),
    (origin) =>
      product.onPage(origin, async (tabId) => {
        assert.match((await run('tabs')).stdout, new RegExp(`${tabId} \\*.*Catalogue`));
        const { stdout } = await run('study', String(tabId));
        assert.match(stdout, /List of 10 rows.*owned.*Next page: http:.*page=2/s);
        for (const control of '\x1b\x07\x9b\u202e') assert(!stdout.includes(control));
      }),
  );
});

test('extract writes where the person says, and harvest and rerun go on from its result', () => {
  let last = 2;
  const site = ({ path, page }) =>
    path === '/' ? listPage(page, last) : layout(`<p class="maker">Maker of ${path}</p>`);
  return withSite(site, async (origin) => {
    writeFileSync(join(product.dir, 'rows.csv'), 'an earlier file');
    const extracted = await run(
      'extract',
      origin,
      '--pace',
      '0',
      '-o',
      'rows.csv',
      '--json',
      '--output-dir',
      'elsewhere',
    );
    const { resultId, complete, path } = JSON.parse(extracted.stdout);
    assert.deepEqual([extracted.code, complete, path], [0, true, join(product.dir, 'rows.csv')]);
    assert.deepEqual(codesIn(read('rows.csv')), codes(1, 20));

    const harvested = await run('harvest', resultId, '--record', 'maker=.maker', '--pace', '0', '-o', 'makers.json');
    assert.equal(harvested.code, 0, harvested.stdout);
    assert.deepEqual(
      JSON.parse(read('makers.json')).map(({ maker }) => maker),
      codes(1, 20).map((code) => `Maker of /item/${code}`),
    );

    last = 3;
    assert.match((await run('rerun', resultId)).stdout, /Complete: 30 rows.*Added: 10\nRemoved: 0/s);
  });
});

test("harvest reads a spreadsheet's file of URLs, and exits 3 when a page fails", () =>
  withSite(
    ({ path }) => (path === '/gone' ? undefined : layout(`<h2>Page ${path}</h2>`)),
    async (origin) => {
      const lines = [
        '\ufeffMy pages',
        '',
        'Name\tLink',
        ...['a,1', 'gone', 'b'].map((name) => `${name}\t${origin}/${name}`),
        'Total\t',
      ];
      writeFileSync(join(product.dir, 'pages.txt'), lines.join('\r\n'), 'utf16le');
      const { code, stdout, stderr } = await run('harvest', 'pages.txt', '--record', 'heading=h2', '-o', 'pages.json');
      assert.equal(code, 3);
      assert.match(stdout, /INCOMPLETE \(pages_failed\).*Failed: .*\/gone/s);
      assert.match(stderr, /left out 1 row with no URL: "Total"/);
      assert.deepEqual(
        JSON.parse(read('pages.json')).map(({ heading }) => heading),
        ['Page /a,1', 'Page /b'],
      );
    },
  ));

test('Ctrl-C stops a run and keeps its rows, and resume finishes it', () => {
  let last = Infinity;
  return withSite(
    ({ page }) => (page <= last ? listPage(page, last) : undefined),
    async (origin, hits) => {
      const { pid, ended } = start([BINARY, 'try', 'extract', origin, '--json', '-o', 'some.csv'], product);
      const stored = async () => (await product.agent.call('results', { action: 'list', limit: 1 })).results[0];
      await until(
        'some rows',
        async () => hits.length > 2 && (await stored()).state === 'running' && (await stored()).rows > 0,
      );
      process.kill(-pid, 'SIGINT');
      const { code, stdout } = await ended;
      const { why, rows, pages, resultId } = JSON.parse(stdout);
      assert.deepEqual([code, why], [3, 'stopped']);
      assert.deepEqual(codesIn(read('some.csv')), codes(1, rows));

      last = pages + 2;
      assert.equal((await run('resume', resultId, '-o', 'all.csv')).code, 0);
      assert.deepEqual(codesIn(read('all.csv')), codes(1, last * 10));
    },
  );
});

test('wrong usage exits 2, a failure exits 1, and each names its cause', async () => {
  for (const [args, expected, cause] of [
    [['extract', '127.0.0.1', '-o', 'rows.pdf'], 2, /\.xlsx/],
    [['extract', '127.0.0.1', '-o', 'nowhere/rows.csv'], 2, /no folder/],
    [['harvest', 'missing.csv'], 2, /missing\.csv/],
    [['call', 'tabs_list', '{broken'], 2, /not a JSON object/],
    [['call', 'tabs_list', '{"colour": 1}'], 2, /colour/],
    [['study', '987654321'], 1, /tab_gone/],
    [['extract', 'http://blocked.test/', '--block', 'blocked.test'], 1, /blocked\.test/],
  ]) {
    const { code, stderr } = await run(...args);
    assert.equal(code, expected, args.join(' '));
    assert.match(stderr, cause);
  }
  assert.equal(JSON.parse((await run('rerun', 'r999', '--json')).stdout).error, 'no_result');
});
