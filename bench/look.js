// What looking and acting cost: an outline of the shop, and a click on a quiet page.
// LISTWRIGHT_BIN=target/release/listwright node bench/look.js
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { withProduct } from '../e2e/support/product.js';
import { startShop } from './race/shop.js';

const RUNS = 21;
const CASES = [
  { what: 'An outline', tool: 'page_look', mostMs: 150 },
  { what: 'A click by label', tool: 'page_act', steps: [{ do: 'click', target: 'Bamboo' }], mostMs: 300 },
];
const MOST_TOKENS = 500;

const shop = await startShop();
await withProduct({}, ({ agent, onPage }) =>
  onPage(shop.url, async (tabId) => {
    for (const { what, tool, steps, mostMs } of CASES) {
      const times = [];
      for (let start; times.length < RUNS; times.push(Math.round(performance.now() - start))) {
        start = performance.now();
        await agent.call(tool, { tabId, steps });
      }
      const [first, median] = [times[0], times.toSorted((a, b) => a - b)[RUNS >> 1]];
      const tokens = countTokens(agent.replies.at(-1));
      console.log(`${what}: median ${median} ms of ${RUNS} (goal ${mostMs}), first ${first} ms, ${tokens} tokens`);
      if (median > mostMs || tokens > MOST_TOKENS) process.exitCode = 1;
    }
  }),
).finally(shop.stop);
