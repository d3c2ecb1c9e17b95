// Time and peak memory to export 100,000 rows of 8 columns, in each format, from a server that has just started.
// Usage, on Linux: LISTWRIGHT_BIN=target/release/listwright node bench/export.js
import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { withProduct } from '../e2e/support/product.js';
import { items, withSite } from '../e2e/support/site.js';

const [PAGES, PER_PAGE] = [100, 1000];
const peakMb = (pid) => Math.round(readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1] / 1024);

function answer({ page }) {
  const rows = items((page - 1) * PER_PAGE + 1, page * PER_PAGE).map((item, i) => ({
    ...item,
    link: `https://shop.test/item/${item.code}`,
    stock: i % 90,
    added: `2024-03-${10 + (i % 18)}`,
    note: `Finished by hand, "so no two are alike", in batch ${page}`,
  }));
  return `<script type="application/ld+json">${JSON.stringify({ rows })}</script>`;
}

await withSite(answer, (origin) =>
  withProduct({}, async ({ agent, newAgent }) => {
    const urls = Array.from({ length: PAGES }, (_, i) => `${origin}/?page=${i + 1}`);
    const { resultId } = await agent.finish('page_harvest', { urls, rows: { at: '$.rows' }, pace: 0 });
    const figures = { 'filling the result': { peakMb: peakMb(agent.pid) } };
    for (const [format, typed] of [['csv'], ['csv', true], ['json'], ['md'], ['xlsx']]) {
      const fresh = await newAgent();
      const start = performance.now();
      const { path, rows } = await fresh.call('results', { action: 'export', resultId, format, typed });
      const ms = Math.round(performance.now() - start);
      assert.equal(rows, PAGES * PER_PAGE);
      figures[typed ? `${format}, typed` : format] = {
        ms,
        peakMb: peakMb(fresh.pid),
        fileMb: Math.round(statSync(path).size / 2 ** 20),
      };
      await fresh.client.close();
    }
    console.table(figures);
  }),
);
