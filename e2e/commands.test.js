// extract, harvest, results and skill, as a script uses them.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { BINARY } from './support/agent.js';
import { listwright, start } from './support/command.js';
import { sharedProduct } from './support/product.js';
import { items, listPage, withSite } from './support/site.js';
import { until } from './support/wait.js';

const product = sharedProduct();
const run = (...words) => listwright(product, words);
const read = (name) => readFileSync(join(product.dir, name), 'utf8');
/** The code in each line that has one, so that a doubled row shows. */
const codesIn = (lines) => lines.split('\n').flatMap((line) => line.match(/A-\d{4}/)?.[0] ?? []);
const codes = (from, to) => items(from, to).map(({ code }) => code);

test('rows reach a pipe while the run goes on, and all else goes to stderr', () => {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return withSite(
    async ({ page }) => (page > 2 && (await opened), listPage(page, 4)),
    async (origin) => {
      const child = spawn(BINARY, ['extract', origin, '--pace', '0'], { env: product.env });
      let rows = '';
      child.stdout.on('data', (chunk) => open((rows += chunk)));
      const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
      assert.deepEqual([code, codesIn(rows), rows.trim().split('\n').length], [0, codes(1, 40), 41], stderr);
      assert.match(stderr, /^Complete: 40 rows/);
    },
  );
});

test('a reader that leaves ends the run quietly', () =>
  withSite(
    ({ page }) => listPage(page, Infinity),
    async (origin) => {
      const script = `set -o pipefail; '${BINARY}' extract ${origin} --format jsonl | head -2`;
      const { code, stdout, stderr } = await start(['bash', '-c', script], product).ended;
      assert.deepEqual([code, codesIn(stdout), stderr], [0, codes(1, 2), '']);
      assert.equal(JSON.parse((await run('results', '--json')).stdout).results[0].why, 'stopped');
    },
  ));

test("a limit of the person's is a success, and resume finishes the file, appended or not", () =>
  withSite(
    ({ page }) => listPage(page, 2),
    async (origin) => {
      writeFileSync(join(product.dir, 'all.csv'), 'code\nA-9999\n');
      for (const [name, flags, before] of [
        ['part.jsonl', [], []],
        ['all.csv', ['--append'], ['A-9999']],
      ]) {
        const words = ['extract', origin, '--pages', '1', '--fields', 'code', '-o', name, '--json', ...flags];
        const { code, stdout } = await run(...words);
        assert.deepEqual([code, codesIn(read(name))], [0, [...before, ...codes(1, 10)]]);
        assert.equal((await run('results', 'resume', JSON.parse(stdout).resultId)).code, 0);
        assert.deepEqual(codesIn(read(name)), [...before, ...codes(1, 20)]);
      }
    },
  ));

test('a resume straight after a kill finishes the run and its file', () => {
  let isKilled = false;
  return withSite(
    ({ page }) => (page > 2 && !isKilled ? new Promise(() => {}) : listPage(page, 4)),
    async (origin, hits) => {
      const { pid, ended } = start([BINARY, 'extract', origin, '-o', 'killed.csv'], product);
      const latest = async () => (await product.agent.call('results', { action: 'list', limit: 1 })).results[0];
      await until('some rows', async () => hits.length > 2 && (await latest()).rows > 0);
      const { resultId } = await latest();
      process.kill(pid, 'SIGKILL');
      await ended;
      isKilled = true;
      const { code, stdout } = await run('results', 'resume', resultId);
      assert.deepEqual([code, codesIn(read('killed.csv'))], [0, codes(1, 40)], stdout);
    },
  );
});

test('a failed input is named, and advice is given as commands and flags', () =>
  withSite(
    ({ query }) => (query.get('q') === 'gone' ? undefined : listPage(1, 1)),
    async (origin) => {
      const words = [BINARY, 'extract', `${origin}/?q={}`, '--each', '-', '-o', 'found.csv'];
      const { code, stdout } = await start(words, { ...product, input: 'jug\ngone\n' }).ended;
      assert.equal(code, 3);
      assert.match(stdout, /Failed: gone \(http_error.*\nTo continue: listwright results resume r\d+/);
      assert.match((await run('results', 'failed', stdout.match(/Result: (\w+)/)[1])).stdout, /^gone\thttp_error/);
      assert.match((await run('extract', origin, '--max-rows', '0')).stderr, /--pages and --max-rows must be/);
    },
  ));

test('a field that matches nothing exits 3, and its result can be shown, queried, exported and deleted', () =>
  withSite(
    () => listPage(1, 1),
    async (origin) => {
      const { code, stdout } = await run('extract', origin, '--fields', 'code,zzyzx', '--json');
      const { resultId } = JSON.parse(stdout);
      assert.equal(code, 3);
      assert.match((await run('results', 'show', resultId)).stdout, /A-0001.*Fields not found: zzyzx/s);
      assert.equal((await run('results', 'query', resultId, 'select count(*) as n from rows')).stdout, 'n\n10\n');
      assert.deepEqual(codesIn((await run('results', 'export', resultId, '--format', 'md')).stdout), codes(1, 10));
      assert.equal((await run('results', 'export', resultId, '-o', 'a.json', '--append')).code, 2);
      assert.equal((await run('results', 'delete', resultId)).code, 0);
      assert.equal((await run('results', 'show', resultId)).code, 1);
    },
  ));

test('the skill is short, and is installed where the client looks', async () => {
  const { stdout } = await run('skill');
  assert(countTokens(stdout) < 600, `${countTokens(stdout)} tokens`);
  await run('skill', '--install', 'claude-code');
  assert.equal(read('.claude/skills/listwright/SKILL.md'), stdout);
});
