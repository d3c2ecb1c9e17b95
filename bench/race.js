// listwright beside three other browser MCP servers, on one local shop whose every response takes 50 ms.
// Usage: npm install --prefix bench --ignore-scripts --no-package-lock
//        LISTWRIGHT_BIN=target/release/listwright node bench/race.js [list] [detail] [ten-times] [browsing]
// Each peer runs a hand-written script that already knows the selectors and the addresses. `browsing` is slow, and runs
// only when named: it has the peers read snapshots and click Next, as an agent with no script would.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { withProduct } from '../e2e/support/product.js';
import { assertTable } from '../e2e/support/tables.js';
import { DETAIL_ROWS, peerNames, runPeer } from './race/peers.js';
import { selectors, startShop } from './race/shop.js';

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const median = (runs) => runs.toSorted((one, other) => one.ms - other.ms)[runs.length >> 1];
const truthOf = (job, shop) => (job === 'LIST' ? shop.truth : shop.details.slice(0, DETAIL_ROWS));

const JOBS = {
  LIST: (agent, { url }) =>
    agent.finish('list_extract', { url, pages: 1000, maxRows: 100_000, pace: 0, out: 'rows.json' }),
  async DETAIL(agent, { url }) {
    const { resultId } = await agent.finish('list_extract', { url, maxRows: DETAIL_ROWS, pace: 0 });
    return agent.finish('page_harvest', { resultId, record: selectors.detail, lanes: 6, pace: 0, out: 'rows.json' });
  },
};

/** As for the peers, the clock starts with the browser up and stops with the file written. */
const runListwright = (job, shop) =>
  withProduct({}, async ({ agent }) => {
    agent.replies.length = 0;
    const start = performance.now();
    const { path, rows } = await JOBS[job](agent, shop);
    const ms = Math.round(performance.now() - start);
    assertTable(JSON.parse(readFileSync(path, 'utf8')), truthOf(job, shop));
    const serverMb = Math.round(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(agent.pid)])) / 1024);
    return { calls: agent.replies.length, tokens: countTokens(agent.replies.join('\n')), ms, rows, serverMb };
  });

/** The rounds take turns, so that a slow spell of the machine falls on all alike. */
async function race(job, shop, way, rounds) {
  const runs = Object.fromEntries(['listwright', ...peerNames].map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    runs.listwright.push(await runListwright(job, shop));
    for (const name of peerNames) runs[name].push(await runPeer(name, job, way, shop));
  }
  const medians = Object.fromEntries(Object.entries(runs).map(([name, own]) => [name, median(own)]));
  const whole = peerNames.map((name) => medians[name]).filter(({ rows }) => rows === truthOf(job, shop).length);
  assert(whole.length, 'no peer read every row');
  const ratio = (figure) => (medians.listwright[figure] / Math.min(...whole.map((run) => run[figure]))).toPrecision(2);
  console.log(
    `${job}, ${way}: ${ratio('ms')} times the fastest peer's time, ${ratio('tokens')} times the fewest tokens`,
  );
  console.table(medians);
}

async function tenTimes(shop) {
  const large = await startShop({ products: 10_000 });
  const runs = { '1,000 rows': [], '10,000 rows': [] };
  for (let round = 0; round < ROUNDS; round++) {
    runs['1,000 rows'].push(await runListwright('LIST', shop));
    runs['10,000 rows'].push(await runListwright('LIST', large));
  }
  await large.stop();
  console.table(Object.fromEntries(Object.entries(runs).map(([size, own]) => [size, median(own)])));
}

const shop = await startShop();
const TRIALS = {
  list: () => race('LIST', shop, 'expert', ROUNDS),
  detail: () => race('DETAIL', shop, 'expert', ROUNDS),
  'ten-times': () => tenTimes(shop),
  browsing: () => race('LIST', shop, 'normal', 1).then(() => race('DETAIL', shop, 'normal', 1)),
};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : ['list', 'detail', 'ten-times']) {
  assert(name in TRIALS, `${name} is not one of ${Object.keys(TRIALS).join(', ')}`);
  await TRIALS[name]();
}
await shop.stop();
