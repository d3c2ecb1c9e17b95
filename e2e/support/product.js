// The whole product in a folder of its own: a server, and the person's Chrome or the companion.
import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before } from 'node:test';
import { BINARY, connect } from './agent.js';
import { CHROMIUM, FLAGS, launchChrome } from './chrome.js';
import { until } from './wait.js';

const reservations = [];
process.once('exit', () => reservations.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** The `pid args` line of each process whose arguments name `dir`. */
export const processesUsing = (dir) =>
  execFileSync('ps', ['-eww', '-o', 'pid=,args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(dir));

/** The first of 16 ports that no test file running beside this one has. */
function reservePorts() {
  for (let tries = 0; tries < 1000; tries++) {
    const port = 20_000 + 16 * randomInt(240);
    const reservation = join(tmpdir(), `listwright-ports-${port}`);
    if (!mkdirSync(reservation, { recursive: true })) continue;
    reservations.push(reservation);
    return port;
  }
  throw new Error(`No ports are free: remove listwright-ports-* from ${tmpdir()}.`);
}

/** A fresh folder, and the variables that keep a server inside it. */
export function makeHome({ companion = false, env } = {}) {
  const dir = mkdtempSync(join(tmpdir(), 'lw-'));
  const browser = join(dir, 'chromium');
  writeFileSync(browser, `#!/bin/sh\nexec ${[CHROMIUM, ...FLAGS].map((word) => `'${word}'`).join(' ')} "$@"\n`, {
    mode: 0o755,
  });
  const port = reservePorts();
  return {
    dir,
    port,
    env: {
      PATH: process.env.PATH,
      HOME: dir,
      TMPDIR: dir,
      LISTWRIGHT_HOME: join(dir, 'home'),
      LISTWRIGHT_OUTPUT_DIR: join(dir, 'out'),
      LISTWRIGHT_PORT: String(port),
      LISTWRIGHT_BROWSER: browser,
      LISTWRIGHT_COMPANION: companion ? '1' : '0',
      ...env,
    },
  };
}

/** Only the panel's tests need the native host, which takes a copy of the binary. */
export function installExtension(env, { withHost = false } = {}) {
  const words = ['--install-extension', ...(withHost ? [] : ['--no-native-host'])];
  return execFileSync(BINARY, words, { env, encoding: 'utf8' }).trim().split('\n').at(-1);
}

/** With `person`, pages are read in the person's Chrome and the companion is off unless asked for. */
export async function startProduct({ person = true, companion = !person, policy, flags, env: extra } = {}) {
  const { dir, env, port } = makeHome({ companion, env: extra });
  const [agents, chromes] = [[], []];
  const product = {
    dir,
    env,
    port,
    async newAgent({ env: more, wait = person, ...options } = {}) {
      const agent = await connect({ ...env, ...more }, dir, options);
      agents.push(agent);
      // Until a Chrome has paired, the companion would answer for one that is slow to start.
      const isPaired = () => existsSync(join(env.LISTWRIGHT_HOME, 'paired'));
      if (wait) await until('the extension', () => isPaired() && agent.call('tabs_list'));
      return agent;
    },
    /** Starts the person's Chrome, on a new profile unless an earlier one is named. */
    async newChrome(profile = `person-${chromes.length}`, extension = installExtension(env)) {
      chromes.push(await launchChrome(extension, join(dir, profile), { policy, flags }));
      return chromes.at(-1);
    },
    /** The person has `url` open, and the agent starts from current_page. `work` gets the tabId and the page. */
    async onPage(url, work) {
      const page = await product.chrome.open(url);
      try {
        const current = async () => {
          const { tabId, url: shown } = await product.agent.call('current_page');
          return shown.startsWith(new URL(url).origin) && tabId;
        };
        return await work(await until('current_page', current), page);
      } finally {
        await page.close();
      }
    },
    async stop() {
      await Promise.allSettled([
        ...agents.map((agent) => agent.client.close()),
        ...chromes.map((chrome) => chrome.stop()),
      ]);
      // A browser writes to its profile as it exits. Tidying up must not decide a test.
      await until('the browsers to exit', () => !processesUsing(dir).length, 10_000).catch(() => {});
      await rm(dir, { recursive: true, force: true }).catch(() => {});
    },
  };
  try {
    if (person) product.chrome = await product.newChrome();
    product.agent = await product.newAgent();
  } catch (error) {
    await product.stop();
    throw error;
  }
  return product;
}

export async function withProduct(options, use) {
  const product = await startProduct(options);
  try {
    return await use(product);
  } finally {
    await product.stop();
  }
}

/** One product for all the tests of a file or suite. Its members are there once they run. */
export function sharedProduct(options) {
  const shared = {};
  before(async () => Object.assign(shared, await startProduct(options)));
  after(() => shared.stop?.());
  return shared;
}
