// What a job costs: many inputs beside the same pages in one list, and the server's memory while it saves files.
// Usage, on Linux: LISTWRIGHT_BIN=target/release/listwright node bench/jobs.js [INPUTS] [FILES] [LARGE_FILE_MB]
import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { Readable } from 'node:stream';
import { withProduct } from '../e2e/support/product.js';
import { cards, items, layout, listPage, pageOf, withSite } from '../e2e/support/site.js';
import { sleep } from '../e2e/support/wait.js';

const [INPUTS = 200, FILES = 1000, LARGE_FILE_MB = 1024] = process.argv.slice(2).map(Number);
if (![INPUTS, FILES, LARGE_FILE_MB].every((count) => count > 0))
  throw new Error('Usage: node bench/jobs.js [INPUTS] [FILES] [LARGE_FILE_MB]');
const [MOST_RATIO, MOST_MB] = [1.2, 60];
const LATENCY_MS = 50;
const MEGABYTE = Buffer.alloc(2 ** 20, '%PDF-1.4 ');
const peakMb = (pid) => Math.round(readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1] / 1024);
const megabytesOf = (place) => (place === FILES ? LARGE_FILE_MB : 1);

async function answer({ path, page, query, response }) {
  await sleep(LATENCY_MS);
  if (path === '/') return listPage(page, INPUTS);
  if (path === '/search') return layout(cards(pageOf(Number(query.get('q')))));
  if (path === '/files') {
    const row = ({ title, price }, i) => `<tr><td>${title}<td>${price}<td><a href="/file?n=${i}">Download</a>`;
    return layout(
      `<table><tr><th>Item<th>Price<th>${items(1, FILES + 1)
        .map(row)
        .join('')}</table>`,
    );
  }
  const parts = Array(megabytesOf(Number(query.get('n')))).fill(MEGABYTE);
  response.writeHead(200, { 'content-type': 'application/pdf', 'content-length': parts.length * MEGABYTE.length });
  return void Readable.from(parts).pipe(response);
}

async function timed(agent, input, rows) {
  const start = performance.now();
  let result = await agent.call('list_extract', input);
  while (result.state === 'running')
    result = await agent.call('results', { action: 'status', resultId: result.resultId });
  assert.deepEqual([result.complete, result.rows], [true, rows], result.message);
  return { result, seconds: Number(((performance.now() - start) / 1000).toFixed(2)) };
}

await withSite(answer, (origin) =>
  withProduct({}, async ({ agent, newAgent }) => {
    const [each, times] = [Array.from({ length: INPUTS }, (_, i) => String(i + 1)), {}];
    // So that the first figure does not pay for the browser's start.
    await timed(agent, { url: `${origin}/search?q=1` }, 10);
    for (const [name, pace] of [['default pace'], ['pace 0', 0]]) {
      const list = (await timed(agent, { url: origin, pages: INPUTS, pace }, INPUTS * 10)).seconds;
      const inputs = (await timed(agent, { url: `${origin}/search?q={}`, each, pace }, INPUTS * 10)).seconds;
      times[name] = { 'one list, s': list, [`${INPUTS} inputs, s`]: inputs, ratio: Number((inputs / list).toFixed(2)) };
    }
    console.table(times);

    const fresh = await newAgent();
    const { result, seconds } = await timed(fresh, { url: `${origin}/files`, files: '{Item}', pace: 0 }, FILES + 1);
    const megabytes = peakMb(fresh.pid);
    (await fresh.table(result)).forEach(({ file }, i) => assert.equal(statSync(file).size, megabytesOf(i) * 2 ** 20));
    console.log(
      `${FILES} files of 1 MB and one of ${LARGE_FILE_MB} MB: ${seconds} s, the server's peak ${megabytes} MB`,
    );
    process.exitCode = Number(megabytes >= MOST_MB || Object.values(times).some(({ ratio }) => ratio > MOST_RATIO));
  }),
);
