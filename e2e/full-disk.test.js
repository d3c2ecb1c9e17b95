// A job whose output folder is a small disk, which only its server sees.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { withProduct } from './support/product.js';
import { items, layout, withSite } from './support/site.js';

const pdf = (n) => `%PDF-1.4 ${n} `.padEnd(200_000, 'x');
const row = ({ title, price }, i) => `<tr><td>${title}<td>${price}<td><a href="/get?page=${i}">Download</a>`;
const site = ({ path, page }) =>
  path === '/get'
    ? { headers: { 'content-type': 'application/pdf' }, body: pdf(page) }
    : layout(`<table><tr><th>Item<th>Price<th>${items(1, 12).map(row).join('')}</table>`);

test('a full disk keeps the files that were saved, and a resume gets the rest', () =>
  withSite(site, (url) =>
    withProduct({}, async ({ env, newAgent }) => {
      mkdirSync(env.LISTWRIGHT_OUTPUT_DIR, { recursive: true });
      const mount = 'mount -t tmpfs -o size=3m tmpfs "$LISTWRIGHT_OUTPUT_DIR" && exec "$0"';
      const agent = await newAgent({ wrapper: ['unshare', '-rm', 'sh', '-c', mount] });
      const disk = `/proc/${agent.pid}/root${env.LISTWRIGHT_OUTPUT_DIR}`;
      writeFileSync(`${disk}/other`, Buffer.alloc(1_500_000));
      const first = await agent.finish('list_extract', { url, files: 'bills/{Item}', pace: 0 });
      assert.deepEqual([first.complete, first.cause, first.rows], [false, 'storage', 12]);
      assert.match(first.message, /disk space/);
      const kept = readdirSync(`${disk}/bills`);
      assert(kept.length && kept.every((name) => readFileSync(`${disk}/bills/${name}`).length === 200_000));
      rmSync(`${disk}/other`);
      assert((await agent.finish('results', { action: 'resume', resultId: first.resultId })).complete);
      items(1, 12).forEach(({ title }, i) => assert(readFileSync(`${disk}/bills/${title}.pdf`, 'utf8') === pdf(i)));
      assert.deepEqual([readdirSync(disk), readdirSync(`${disk}/bills`).length], [['bills'], 12]);
    }),
  ));
