// Takes snapshots of saved pages: node corpus/saved.js PAGES OUT [ID...]
// PAGES holds ID.html.gz for each { id, url, charset? } of its index.json.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { withTab } from './browser.js';
import { publish } from './files.js';
import { withSite } from './serve.js';

const [pages, out, ...only] = process.argv.slice(2);
if (!out) {
  console.error('Usage: node corpus/saved.js PAGES OUT [ID...]');
  process.exit(2);
}

/** @type {{ id: string, url?: string, charset?: string }[]} */
const index = JSON.parse(readFileSync(join(pages, 'index.json'), 'utf8'));

/**
 * The page with its own site's addresses turned into the loopback site's, so that its links stay its own.
 * @param {string} id
 * @param {URL} home
 * @param {string} origin
 */
function moved(id, home, origin) {
  // Latin-1 keeps every byte as it is, whatever the page's charset.
  const html = gunzipSync(readFileSync(join(pages, `${id}.html.gz`))).toString('latin1');
  const host = home.hostname.replace(/^www\./, '').replaceAll('.', '\\.');
  return Buffer.from(html.replace(new RegExp(`(https?:)?//(www\\.)?${host}(:\\d+)?`, 'gi'), origin), 'latin1');
}

await withSite(({ origin }) =>
  withTab(async (tab) => {
    // Each page is written into this one, and so comes under its policy. Opening them is slower, and some never load.
    await tab.open(origin);
    for (const { id, url, charset } of index.filter(({ id }) => !only.length || only.includes(id))) {
      const home = new URL(url || 'http://unknown.invalid/');
      try {
        const html = new TextDecoder(charset).decode(moved(id, home, origin));
        await tab.write(origin + home.pathname + home.search, html);
        publish(out, `${id}.snap`, await tab.snapshot());
      } catch (error) {
        console.error(`${id}: ${error}`);
        process.exitCode = 1;
        await tab.open(origin);
      }
    }
  }),
);
