import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { BINARY } from './support/agent.js';
import { underPolicy } from './support/chrome.js';
import { listwright, start, withHome } from './support/command.js';
import { processesUsing, withProduct } from './support/product.js';
import { json, listPage, withSite } from './support/site.js';
import { until } from './support/wait.js';

const scratch = ({ env }) => join(env.LISTWRIGHT_HOME, 'scratch');
const companionPids = (product) => processesUsing(scratch(product)).map((line) => parseInt(line));
const mainPid = (product) =>
  parseInt(processesUsing(scratch(product)).find((line) => /-debugging-pipe/.test(line) && !/--type=/.test(line)));
const leftovers = (home) => readdirSync(scratch(home)).filter((name) => name !== 'lock');

test('the companion starts on first need, outlives no server, and comes back after a crash or a rest', () =>
  withSite(
    () => listPage(1, 1),
    (url) =>
      withProduct({ person: false }, async (product) => {
        const { agent } = product;
        await agent.client.listTools();
        assert.deepEqual(companionPids(product), [], 'nothing is launched before it is needed');

        const first = await agent.call('tab_here', { url });
        assert.equal(first.browser, 'companion');
        const sockets = execFileSync('ss', ['-Hltnp'], { encoding: 'utf8' });
        for (const pid of companionPids(product)) assert(!sockets.includes(`pid=${pid},`), 'it listens on no port');

        const browserPid = mainPid(product);
        await agent.call('tab_here', { tabId: first.tabId, go: 'close' });
        const second = await agent.call('tab_here', { url });
        assert.equal(mainPid(product), browserPid, 'it outlives its last tab');

        process.kill(browserPid, 'SIGKILL');
        assert.equal((await agent.call('tab_here', { url })).status, 200, 'the very next call works');
        assert.equal((await agent.attempt('page_study', { tabId: second.tabId })).error, 'tab_gone');

        process.kill(agent.pid, 'SIGKILL');
        await until('the companion to exit with its server', () => !companionPids(product).length);
        assert.equal(leftovers(product).length, 1);

        const restful = await product.newAgent({ env: { LISTWRIGHT_COMPANION_IDLE: '1' } });
        await restful.call('tab_here', { url });
        await until(
          'an idle stop, with no profile left',
          () => !companionPids(product).length && !leftovers(product).length,
        );
        assert.equal((await restful.call('tab_here', { url })).status, 200);
      }),
  ));

test("none of the person's cookies reach the companion, and doctor finds every link sound", () =>
  withSite(
    ({ headers }) => ({
      headers: { 'set-cookie': 'who=ada' },
      body: `<title>${headers.cookie ? 'Known' : 'Stranger'}</title>`,
    }),
    (url) =>
      withProduct({ companion: true }, async (product) => {
        const title = async (browser) => (await product.agent.call('tab_here', { url, browser })).title;
        assert.deepEqual(
          [await title('user'), await title('user'), await title('companion')],
          ['Stranger', 'Known', 'Stranger'],
        );

        const { code, stdout } = await listwright(product, ['doctor']);
        assert.equal(code, 0, stdout);
        assert.equal(stdout.match(/^\w+ +ok /gm).length, 7, stdout);

        const stranger = { LISTWRIGHT_HOME: join(product.dir, 'other'), LISTWRIGHT_COMPANION: '0' };
        assert.match((await listwright(product, ['doctor'], stranger)).stdout, /Fix the pairing first/);
      }),
  ));

test('--check-browser says why a browser is not usable', () =>
  withHome({ companion: true }, async (home) => {
    const forbidden = underPolicy({ RemoteDebuggingAllowed: false });
    for (const [{ code, stdout }, why] of [
      [await start([...forbidden, BINARY, '--check-browser'], home).ended, /RemoteDebuggingAllowed/],
      [await listwright(home, ['--check-browser', '--browser', 'missing/chrome']), /missing\/chrome/],
      [await listwright(home, ['--check-browser', '--companion', '0']), /is off/],
    ]) {
      assert.equal(code, 1);
      assert.match(stdout, /not usable/);
      assert.match(stdout, why);
    }
    assert.deepEqual([companionPids(home), leftovers(home)], [[], []]);
  }));

/** An HTTP proxy that leads only to `origin`, since the browser finds it too. `use` gets its address and the URLs that it has relayed. */
async function withProxy(origin, use) {
  const relayed = [];
  const proxy = createServer(({ url }, response) => {
    if (!url.startsWith(`${origin}/`)) return response.writeHead(403).end();
    relayed.push(url);
    get(url, (answer) => answer.pipe(response));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return use(`http://127.0.0.1:${proxy.address().port}`, relayed).finally(() => proxy.close());
}

test('--install-browser downloads through a proxy, keeps only a browser that works, and then leaves it be', () =>
  withHome({ companion: true }, (home) => {
    const { LISTWRIGHT_BROWSER: working, ...env } = home.env;
    let program = '#!/bin/sh\necho "libnss3.so: cannot open shared object file" >&2\n';
    const archive = () => {
      const entry = [Buffer.from(program), { os: 3, attrs: (0o100755 << 16) >>> 0 }];
      return Buffer.from(zipSync({ 'chrome-linux64/chrome': entry, 'chrome-linux-arm64/chrome': entry }));
    };
    const mirror = ({ path }) =>
      path.endsWith('.zip') ? { body: archive() } : json({ channels: { Stable: { version: '156.0.1.2' } } });

    return withSite(mirror, (origin, hits) =>
      withProxy(origin, async (HTTP_PROXY, relayed) => {
        const run = (...args) => listwright({ ...home, env }, args, { HTTP_PROXY, LISTWRIGHT_BROWSER_MIRROR: origin });
        const broken = await run('--install-browser', '--force');
        assert.equal(broken.code, 1);
        assert.match(broken.stderr, /nothing was installed.*libnss3/);
        assert(!existsSync(join(env.LISTWRIGHT_HOME, 'browser')));
        assert.deepEqual(leftovers(home), []);

        program = readFileSync(working);
        const installed = await run('--install-browser', '--browser', 'missing/chrome');
        assert.equal(installed.code, 0, installed.stderr);
        assert.match(installed.stdout, /is installed and usable/);

        const again = await run('--install-browser');
        assert.match(again.stdout, /home\/browser\/chrome-linux.*nothing was downloaded/);
        assert.deepEqual([hits.length, relayed.length], [4, 4]);
      }),
    );
  }));
