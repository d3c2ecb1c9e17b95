// What starting costs: a cold companion's first answer, and the npm launcher.
// LISTWRIGHT_BIN=target/release/listwright node bench/launch.js
import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BINARY } from '../e2e/support/agent.js';
import { withHome } from '../e2e/support/command.js';
import { installExtension, withProduct } from '../e2e/support/product.js';
import { listPage, withSite } from '../e2e/support/site.js';
import { timed } from './timing.js';

async function report(what, goal, runs, measure) {
  const times = [];
  while (times.length < runs) times.push(await measure());
  times.sort((a, b) => a - b);
  const [median, worst] = [times[runs >> 1], times.at(-1)].map(Math.round);
  console.log(`${what}: median ${median} ms, worst ${worst} ms, of ${runs} (goal ${goal} ms)`);
  if (median > goal) process.exitCode = 1;
}

function reportSize(file, goal) {
  const size = statSync(file).size / 1e6;
  console.log(`${basename(file)}: ${size.toFixed(2)} MB (goal ${goal} MB)`);
  if (size > goal) process.exitCode = 1;
}

await withSite(
  () => listPage(1, 1),
  (url) =>
    report('A cold companion, from the call to a loaded page', 3000, 9, () =>
      withProduct({ person: false }, ({ agent }) => timed(() => agent.call('tab_here', { url }))),
    ),
);

await withHome({}, async ({ dir, env }) => {
  const run = (program, ...args) => execFileSync(program, args, { env, cwd: dir });
  run('node', fileURLToPath(new URL('../npm/pack.js', import.meta.url)), BINARY, 'dist');
  const tarballs = readdirSync(join(dir, 'dist')).filter((name) => name.endsWith('.tgz'));
  for (const name of tarballs) reportSize(join(dir, 'dist', name), 12);
  reportSize(join(installExtension(env), 'generated/study_bg.wasm'), 2);
  run('npm', 'install', '--offline', '--prefix', '.', ...tarballs.map((name) => `./dist/${name}`));

  const version = (program) => timed(() => run(program, '--version'));
  const launcher = join(dir, 'node_modules/.bin/listwright');
  await report(
    'The launcher, over the bare program',
    100,
    41,
    async () => (await version(launcher)) - (await version(BINARY)),
  );
});
