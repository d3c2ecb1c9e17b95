// Mixed calls from four agents, while a server, the worker, a tab or a companion is killed at random.
// The seed fixes what is called and killed, though not how the agents interleave.
// LISTWRIGHT_BIN=target/release/listwright node bench/soak.js [CALLS] [SEED]
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { processesUsing, withProduct } from '../e2e/support/product.js';
import { withSite } from '../e2e/support/site.js';
import { sleep, until } from '../e2e/support/wait.js';
import { Member, tally } from './soak/member.js';
import { site, work } from './soak/work.js';

const [CALLS = 2000, SEED = 1] = process.argv.slice(2).map(Number);
if (!(CALLS > 0)) throw new Error('Usage: node bench/soak.js [CALLS] [SEED]');
const TIME_LIMIT_MS = 60_000 + 400 * CALLS;
const CALLS_PER_KILL = 30;
const MOST_GROWTH_MB = 5;

/** Gives whole numbers below a bound, in a sequence that its name and the seed fix. */
function dice(name) {
  let throws = 0;
  return (bound) => createHash('sha256').update(`${SEED} ${name} ${throws++}`).digest().readUInt32BE() % bound;
}

const megabytesOf = (pid) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024;
const childOf = (pid) => parseInt(spawnSync('pgrep', ['-P', String(pid)], { encoding: 'utf8' }).stdout);
const webTabs = async (chrome) =>
  (await chrome.targets()).filter(({ type, url }) => type === 'page' && /^http/.test(url));

/** Each gives whether it found something to kill. The first agent's server is spared, to show its memory. */
const killers = (chrome, members, roll) => ({
  server: () => members[1 + roll(3)].kill(),
  worker: () => chrome.endWorker().then(() => true),
  async tab() {
    const tabs = await webTabs(chrome);
    return tabs.length && chrome.send('Target.closeTarget', { targetId: tabs[roll(tabs.length)].targetId });
  },
  companion() {
    const pids = members.flatMap(({ pid }) => (pid && childOf(pid)) || []);
    return pids.length && process.kill(pids[roll(pids.length)], 'SIGKILL');
  },
});

async function soak(product, origin) {
  await product.agent.client.close();
  const members = [1, 2, 3, 4].map((number) => new Member(product, `agent ${number}`));
  const started = Date.now();
  const isOver = () => tally.calls >= CALLS || Date.now() - started > TIME_LIMIT_MS;
  const kills = { server: 0, worker: 0, tab: 0, companion: 0 };
  let warmMegabytes;

  async function makeTrouble(roll) {
    const ways = Object.entries(killers(product.chrome, members, roll));
    for (let next = CALLS_PER_KILL; !isOver(); await sleep(10 + roll(200))) {
      if (tally.calls >= CALLS / 3) warmMegabytes ??= megabytesOf(members[0].pid);
      if (tally.calls < next) continue;
      next += CALLS_PER_KILL;
      const [name, kill] = ways[roll(ways.length)];
      // Its victim may have ended just now by itself.
      if (await (async () => kill())().catch(() => false)) kills[name]++;
    }
  }
  async function keepWorking(member) {
    for (const roll = dice(member.name); !isOver();) await work(member, origin, roll);
  }
  await Promise.all([makeTrouble(dice('trouble')), ...members.map(keepWorking)]);
  const [seconds, megabytes] = [Math.round((Date.now() - started) / 1000), megabytesOf(members[0].pid)];
  if (tally.calls < CALLS) tally.faults.push(`only ${tally.calls} calls were made in the time allowed`);
  if (megabytes - warmMegabytes > MOST_GROWTH_MB) tally.faults.push('the memory of the server grew');

  const expect = (what, check) => until(what, check).catch(({ message }) => tally.faults.push(message));
  await Promise.all(members.map((member) => member.leave()));
  await expect('the working tabs to close', async () => {
    const [left] = await webTabs(product.chrome);
    return !left || Promise.reject(new Error(left.url));
  });
  await product.chrome.stop();
  await expect('every browser to exit', () => !processesUsing(product.dir).length);

  console.log(
    `${tally.calls} calls in ${seconds} s with seed ${SEED}; the slowest took ${Math.round(tally.slowestMs)} ms`,
  );
  console.log('killed:', kills, '\nruns:', tally.runs, '\nerrors that were answered:', tally.errors);
  console.log(
    `the spared server: ${warmMegabytes?.toFixed(1)} MB after a third, ${megabytes.toFixed(1)} MB at the end`,
  );
}

await withSite(site, (origin) => withProduct({ companion: true }, (product) => soak(product, origin)));
console.log([...tally.faults, `${tally.faults.length} faults`].join('\n'));
process.exitCode = tally.faults.length ? 1 : 0;
