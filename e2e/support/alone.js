// The side panel with no agent: Chromium starts the server by native messaging.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { after, afterEach, before } from 'node:test';
import { launchChrome } from './chrome.js';
import { openPanel } from './panel.js';
import { installExtension, makeHome, processesUsing } from './product.js';
import { until } from './wait.js';

export let home, chrome, panel;
let extension;
export const inHome = (...parts) => join(home.env.LISTWRIGHT_HOME, ...parts);
export const output = (name) => join(home.env.LISTWRIGHT_OUTPUT_DIR, name);
export const hosts = () => processesUsing(inHome('bin'));
export const linesOf = (name) => readFileSync(output(name), 'utf8').trimEnd().split(/\r?\n/);

export async function startChrome() {
  const env = { HOME: home.dir, PATH: `${join(home.dir, 'programs')}:${process.env.PATH}` };
  chrome = await launchChrome(extension, join(home.dir, '.config/chromium'), { env });
  await chrome.send('Browser.grantPermissions', { permissions: ['clipboardReadWrite', 'clipboardSanitizedWrite'] });
  panel = await openPanel(chrome);
}

export async function reopenPanel() {
  await panel.close();
  panel = await openPanel(chrome);
}

/** Gives the suite its installation and its browser. */
export function withoutAgent() {
  before(async () => {
    home = makeHome({ env: { LISTWRIGHT_BLOCK: 'bank.test' } });
    mkdirSync(join(home.dir, 'programs'));
    writeFileSync(join(home.dir, 'programs/xdg-open'), '#!/bin/sh\necho "$1" >"$HOME/opened"\n', { mode: 0o755 });
    extension = installExtension(home.env, { withHost: true });
    await startChrome();
  });
  afterEach(() => panel.evaluate(`document.getElementById('result-close').click()`));
  after(async () => {
    await chrome?.stop();
    await until('the browser to exit', () => !processesUsing(home.dir).length, 10_000).catch(() => {});
    await rm(home.dir, { recursive: true, force: true }).catch(() => {});
  });
}

export async function onPage(url, use) {
  const page = await chrome.open(url);
  try {
    await until('the page', () =>
      page.evaluate(`location.href !== 'about:blank' && document.readyState === 'complete'`),
    );
    await page.evaluate(`document.title = 'Shop ${new URL(url).port}'`);
    await panel.shows(new RegExp(`Shop ${new URL(url).port}\\s+Find lists`));
    await panel.press('Find lists');
    await panel.shows(/Refresh[^]*(Get all|Point at a row)/);
    return await use(page, `shop-${new URL(url).port}`);
  } finally {
    await page.close();
  }
}

export async function saveJob(name) {
  await panel.type('Job name', name);
  await panel.press('Save job');
  await panel.shows(new RegExp(`Saved as the job ${name}`));
}
