import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { unzipSync } from 'fflate';
import { BINARY } from './support/agent.js';
import { start } from './support/command.js';
import { makeHome } from './support/product.js';
import { until } from './support/wait.js';

const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const home = makeHome({ companion: true, env: { npm_config_offline: 'true', npm_config_update_notifier: 'false' } });
const dist = join(home.dir, 'dist');
const platform = join(home.dir, `node_modules/listwright-${process.platform}-${process.arch}`);
const launcher = join(home.dir, 'node_modules/listwright/launcher.js');
const packed = (ending) =>
  readdirSync(dist)
    .filter((name) => name.endsWith(ending))
    .map((name) => join(dist, name));

async function succeed(...words) {
  const { code, stdout, stderr } = await start(words, home).ended;
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

before(async () => {
  // Compressing a debug build would take most of a minute.
  const program = join(home.dir, 'program');
  writeFileSync(program, `#!/bin/sh\nexec '${BINARY}' "$@"\n`, { mode: 0o755 });
  await succeed('node', fromRoot('npm/pack.js'), program, dist);
  await succeed('npm', 'install', '--prefix', '.', ...packed('.tgz'));
});
after(() => rmSync(home.dir, { recursive: true, force: true }));

test('npx runs the demo from the two tarballs alone', async () => {
  assert.match(
    await succeed('npx', '--no-install', 'listwright', 'try', 'demo', '-o', 'shop.json'),
    /Complete: 120 rows from 6 pages/,
  );
  const rows = readJson(join(home.dir, 'shop.json')).map(Object.values);
  assert.equal(new Set(rows.map(([name]) => name)).size, 120);
  assert.equal(rows.filter((cells) => cells.some((cell) => /out of 5/.test(cell))).length, 90);
});

test('every package has one version and no install script', () => {
  const { version, optionalDependencies, scripts, mcpName } = readJson(join(launcher, '../package.json'));
  const server = readJson(fromRoot('server.json'));
  const versions = [...Object.values(optionalDependencies), server.version, server.packages[0].version];
  assert.deepEqual([...new Set(versions)], [version]);
  assert.deepEqual(
    [scripts, readJson(join(platform, 'package.json')).scripts, mcpName],
    [undefined, undefined, server.name],
  );
});

test("the bundle holds its program, and the extension's zip no secret", () => {
  const bundle = unzipSync(readFileSync(packed('.mcpb')[0]));
  assert(JSON.parse(Buffer.from(bundle['manifest.json'])).server.entry_point in bundle);
  const extension = unzipSync(readFileSync(packed('.zip')[0]));
  assert(JSON.parse(Buffer.from(extension['manifest.json'])).background.service_worker in extension);
  for (const [name, content] of Object.entries(extension))
    assert.doesNotMatch(Buffer.from(content).toString(), /"secret":\s*"/, name);
});

test('the bundle starts from a folder with a space, unpacked without its run bit', async () => {
  const bundle = unzipSync(readFileSync(packed('.mcpb')[0]));
  const { entry_point: entry, mcp_config: config } = JSON.parse(Buffer.from(bundle['manifest.json'])).server;
  const folder = join(home.dir, 'Claude Extensions');
  mkdirSync(join(folder, 'server'), { recursive: true });
  writeFileSync(join(folder, entry), bundle[entry], { mode: 0o600 });
  const words = [config.command, ...config.args].map((word) => word.replace('${__dirname}', folder));
  assert.match(await succeed(...words, '--version'), /^listwright \d/);
});

test('the launcher passes on arguments, stdio, signals and the exit code', async () => {
  const launch = (script, ...args) => {
    writeFileSync(join(platform, 'listwright'), `#!/bin/sh\n${script}\n`);
    return start(['node', launcher, ...args], { ...home, input: 'typed' });
  };
  const echoed = await launch('cat; echo "$1" >&2; exit 3', 'two words').ended;
  assert.deepEqual(echoed, { code: 3, signal: null, stdout: 'typed', stderr: 'two words\n' });
  assert.equal((await launch('kill -TERM $$').ended).signal, 'SIGTERM');

  const { pid, ended } = launch("trap 'exit 7' TERM; touch ready; while :; do sleep 0.05; done");
  await until('the program', () => existsSync(join(home.dir, 'ready')));
  process.kill(pid, 'SIGTERM');
  assert.equal((await ended).code, 7);
});

test('the launcher explains an unsupported platform and a missing package', async () => {
  const elsewhere = 'data:text/javascript,Object.defineProperty(process, "arch", { value: "mips" })';
  const unsupported = await start(['node', '--import', elsewhere, launcher], home).ended;
  assert.match(unsupported.stderr, /no build for \w+-mips, only for .*linux-x64/);

  rmSync(platform, { recursive: true });
  mkdirSync(platform);
  const missing = await start(['node', launcher], home).ended;
  assert.match(missing.stderr, /the package listwright-.* is missing\. Install/);
  assert.deepEqual([unsupported.code, missing.code, missing.stdout], [1, 1, '']);
});
