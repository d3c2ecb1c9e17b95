// How soon the extension serves a server after Chrome has been left alone for minutes.
// LISTWRIGHT_BIN=target/release/listwright node bench/reconnect.js [IDLE_MINUTES]
import { withProduct } from '../e2e/support/product.js';
import { sleep } from '../e2e/support/wait.js';

const GOAL_MS = 3000;
const minutes = Number(process.argv[2] ?? 5);

async function report(what, work) {
  const start = performance.now();
  await work();
  const ms = Math.round(performance.now() - start);
  console.log(`${what}: ${ms} ms (goal ${GOAL_MS} ms)`);
  if (ms > GOAL_MS) process.exitCode = 1;
}

const firstCall = async (product) => (await product.newAgent({ wait: false })).call('tabs_list');

// Two browsers, since a connected server keeps the worker alive in another way than the search for one does.
await Promise.all([
  withProduct({}, async (product) => {
    await product.agent.client.close();
    await sleep(minutes * 60_000);
    await report(`From a server's start to its first answer, after ${minutes} minutes with none`, () =>
      firstCall(product),
    );
  }),
  withProduct({}, async (product) => {
    await sleep(minutes * 60_000);
    await report(`A call after ${minutes} idle minutes`, () => product.agent.call('tabs_list'));
    await report("From a second server's start to its first answer", () => firstCall(product));
  }),
]);
