// Takes snapshots of live applications: node corpus/apps.js APPS OUT [SITE...]
// APPS holds apps/SITE.mjs and lab/lab.mjs, which start them on loopback. labels/apps.jsonl says which pages to visit.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { withTab } from './browser.js';
import { publish, readLines } from './files.js';

const [apps, out, ...only] = process.argv.slice(2);
if (!out) {
  console.error('Usage: node corpus/apps.js APPS OUT [SITE...]');
  process.exit(2);
}

/** @type {{ id: string, site: string, path?: string }[]} Without a path, the page that the application starts on. */
const pages = readLines(fileURLToPath(new URL('labels/apps.jsonl', import.meta.url)));

/** @type {(site: string) => Promise<{ url: string, signIn?: string, stop: () => Promise<void> }>} */
async function start(site) {
  const whole = resolve(apps, 'apps', `${site}.mjs`);
  if (existsSync(whole)) return (await import(pathToFileURL(whole).href)).default();
  const { startLab } = await import(pathToFileURL(resolve(apps, 'lab/lab.mjs')).href);
  const { cases, stop } = await startLab({ only: site });
  return { ...cases[0], stop };
}

/**
 * Waits until the page's scripts have stopped adding to it.
 * @param {import('./browser.js').Tab} tab
 */
async function settle(tab) {
  for (let [last, still, looks] = [0, 0, 0]; still < 3 && looks < 60; looks++) {
    await sleep(400);
    const count = await tab.evaluate("document.querySelectorAll('*').length");
    [last, still] = [count, count === last ? still + 1 : 0];
  }
}

await withTab(
  async (tab) => {
    for (const site of only.length ? only : new Set(pages.map((page) => page.site))) {
      const { url, signIn, stop } = await start(site);
      try {
        if (signIn) await tab.open(signIn);
        for (const { id, path } of pages.filter((page) => page.site === site)) {
          await tab.open(new URL(path ?? url, url).href);
          await settle(tab);
          publish(out, `${id}.snap`, await tab.snapshot());
        }
      } finally {
        await stop();
      }
    }
  },
  { paints: true },
);
