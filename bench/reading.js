// The server's footprint, and the speed of studying and scrolling. Usage: LISTWRIGHT_BIN=target/release/listwright node bench/reading.js
import { execFileSync } from 'node:child_process';
import { feed, gridRows, virtualGrid } from '../e2e/pages/scripted.js';
import { connect } from '../e2e/support/agent.js';
import { withProduct } from '../e2e/support/product.js';
import { cards, items, layout, withSite } from '../e2e/support/site.js';
import { assertWhole } from '../e2e/support/tables.js';
import { sleep } from '../e2e/support/wait.js';
import { timed } from './timing.js';

async function median(times, measure) {
  const values = [];
  for (let i = 0; i < times; i++) values.push(await measure());
  return values.sort((a, b) => a - b)[times >> 1];
}

const report = (what, value, unit = 'ms') => console.log(`${what.padEnd(52)} ${value.toFixed(1).padStart(8)} ${unit}`);

await withProduct({}, async ({ agent, chrome, onPage, env, dir }) => {
  const startOne = async () => {
    let started;
    const ms = await timed(async () => (started = await connect(env, dir)).client.listTools());
    await started.client.close();
    return ms;
  };
  report('start to tool list', await median(11, startOne));
  await sleep(1000);
  report('idle server', Number(execFileSync('ps', ['-o', 'rss=', '-p', String(agent.pid)])) / 1024, 'MB');
  report('round trip to the extension (tabs_list)', await median(101, () => timed(() => agent.call('tabs_list'))));

  // The worker's own clock tells the study's share: it parses the wasm's answer straight after making its input.
  await chrome.inWorker(`{
    const { stringify, parse } = JSON;
    JSON.stringify = (...all) => ((self.asked = performance.now()), stringify(...all));
    JSON.parse = (text) => (text.startsWith('{"Ok":{"lists"') && (self.studyMs = performance.now() - asked), parse(text));
  }`);
  for (const elements of [5000, 50_000]) {
    const study = async (tabId) => {
      await agent.call('page_study', { tabId });
      report(
        `page_study, ${elements} elements`,
        await median(5, () => timed(() => agent.call('page_study', { tabId }))),
      );
      report('  of which the study', await chrome.inWorker('studyMs'));
    };
    await withSite(
      () => layout(cards(items(1, elements / 5))),
      (url) => onPage(url, study),
    );
  }

  await withSite(virtualGrid(5000, 8), async (url) => {
    let result;
    report(
      'virtual grid, 5,000 rows by 8 columns, hidden tab',
      (await timed(async () => (result = await agent.finish('list_extract', { url })))) / 1000,
      's',
    );
    await assertWhole(agent, result, gridRows(5000, 8));
  });
});

await withProduct({ policy: { DeveloperToolsAvailability: 2 }, companion: true }, ({ agent }) =>
  withSite(feed(5), async (url) => {
    const read = (browser) =>
      timed(async () => assertWhole(agent, await agent.finish('list_extract', { url, browser }), items(1, 100)));
    const [switched, direct] = [await read('user'), await read('companion')];
    report('a switch to a cold companion, over reading in it', (switched - direct) / 1000, 's');
  }),
);
