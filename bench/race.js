// listwright, with no selector for any list, beside hand-written scripts that know the site.
// Usage: npm install --prefix bench --ignore-scripts --no-package-lock
//        LISTWRIGHT_BIN=target/release/listwright node bench/race.js [list] [detail] [virtual] [table] [ten-times] [browsing]
// `browsing` is slow, and runs only when named: other MCP servers read snapshots and click Next, as an agent with no
// script would. A script's CPU time includes the program that drives its browser, and the site.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { withProduct } from '../e2e/support/product.js';
import { withSite } from '../e2e/support/site.js';
import { assertTable } from '../e2e/support/tables.js';
import { cpuMs, peakMb } from './cpu.js';
import { LONG_LISTS, runScript } from './race/long-lists.js';
import { DETAIL_ROWS, peerNames, runPeer } from './race/peers.js';
import { selectors, startShop } from './race/shop.js';

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const UNLIMITED = { pages: 1000, maxRows: 1_000_000, pace: 0, out: 'rows.json' };
const median = (runs) => runs.toSorted((one, other) => one.ms - other.ms)[runs.length >> 1];

const readList = (url) => (agent) => agent.finish('list_extract', { url, ...UNLIMITED });
const readDetails = (url, maxRows) => async (agent) => {
  const { resultId } = await agent.finish('list_extract', { url, maxRows, pace: 0 });
  const harvest = { resultId, record: selectors.detail, lanes: 6, pace: 0, out: 'rows.json' };
  return agent.finish('page_harvest', harvest);
};

/** As for the scripts, the clock starts with the browser up. It stops with the file written. */
const runListwright = (job, truth) =>
  withProduct({}, async ({ agent, chrome }) => {
    agent.replies.length = 0;
    const [browser, server, start] = [cpuMs(chrome.pid), cpuMs(agent.pid), performance.now()];
    const { path, rows, why } = await job(agent);
    const ms = Math.round(performance.now() - start);
    const cpu = { browserCpuMs: cpuMs(chrome.pid) - browser, serverCpuMs: cpuMs(agent.pid) - server };
    if (why !== 'too_large') assertTable(JSON.parse(readFileSync(path, 'utf8')), truth);
    const tokens = countTokens(agent.replies.join('\n'));
    return { calls: agent.replies.length, tokens, ms, ...cpu, rows, serverMb: peakMb(agent.pid), ...(why && { why }) };
  });

/** The median run of each. They take turns, so that a slow spell of the machine falls on all alike. */
async function medians(runners, rounds = ROUNDS) {
  const runs = Object.fromEntries(Object.keys(runners).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++)
    for (const [name, run] of Object.entries(runners)) runs[name].push(await run());
  const table = Object.fromEntries(Object.entries(runs).map(([name, own]) => [name, median(own)]));
  console.table(table);
  return table;
}

async function race(title, runners, rows, rounds) {
  const { listwright, ...others } = await medians(runners, rounds);
  const whole = Object.values(others).filter((run) => run.rows === rows);
  assert(whole.length, 'no script read every row');
  const ratio = listwright.ms / Math.min(...whole.map(({ ms }) => ms));
  console.log(`${title}: ${ratio.toPrecision(2)} times as long as the fastest other\n`);
}

async function raceShop(job, way, rounds) {
  const shop = await startShop();
  const truth = job === 'LIST' ? shop.truth : shop.details.slice(0, DETAIL_ROWS);
  const ours = job === 'LIST' ? readList(shop.url) : readDetails(shop.url, DETAIL_ROWS);
  const peers = peerNames.map((name) => [name, () => runPeer(name, job, way, shop)]);
  const runners = { listwright: () => runListwright(ours, truth), ...Object.fromEntries(peers) };
  await race(`${job}, ${way}`, runners, truth.length, rounds).finally(shop.stop);
}

function raceLongList(name) {
  const { html, truth, script } = LONG_LISTS[name].make(LONG_LISTS[name].rows);
  const playwright = (url) => runScript(url, script).then((run) => ({ ...run, rows: run.rows.length }));
  const runners = (url) => ({ listwright: () => runListwright(readList(url), truth), script: () => playwright(url) });
  return withSite(
    () => html,
    (url) => race(name, runners(url), truth.length),
  );
}

async function runAtSize(name, times) {
  if (name in LONG_LISTS) {
    const { html, truth } = LONG_LISTS[name].make(LONG_LISTS[name].rows * times);
    return withSite(
      () => html,
      (url) => runListwright(readList(url), truth),
    );
  }
  const [shop, rows] = [await startShop({ products: 1000 * times }), DETAIL_ROWS * times];
  const job =
    name === 'list' ? [readList(shop.url), shop.truth] : [readDetails(shop.url, rows), shop.details.slice(0, rows)];
  return runListwright(...job).finally(shop.stop);
}

function tenTimes() {
  const sizes = (name) => [1, 10].map((times) => [`${name} x ${times}`, () => runAtSize(name, times)]);
  return medians(Object.fromEntries(['list', 'detail', 'virtual', 'table'].flatMap(sizes)), 1);
}

const TRIALS = {
  list: () => raceShop('LIST', 'expert'),
  detail: () => raceShop('DETAIL', 'expert'),
  virtual: () => raceLongList('virtual'),
  table: () => raceLongList('table'),
  'ten-times': tenTimes,
  browsing: () => raceShop('LIST', 'normal', 1).then(() => raceShop('DETAIL', 'normal', 1)),
};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TRIALS).slice(0, -1)) {
  assert(name in TRIALS, `${name} is not one of ${Object.keys(TRIALS).join(', ')}`);
  await TRIALS[name]();
}
