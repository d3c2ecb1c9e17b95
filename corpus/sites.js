// Writes the snapshots and labels of whole pages in the manner of real sites: node corpus/sites.js OUT
import { penOf } from './built/words.js';
import { write } from './built/write.js';

const FILES = ['blogs', 'directories', 'forums', 'hubs', 'news', 'notices', 'reviews', 'shops', 'subjects'];
const PAGES_OF_A_DESIGN = 3;

const [out] = process.argv.slice(2);
if (!out) {
  console.error('Usage: node corpus/sites.js OUT');
  process.exit(2);
}

/** @type {[string, import('./built/words.js').Site][]} */
const designs = [];
for (const file of FILES) designs.push(...Object.entries((await import(`./sites/${file}.js`)).SITES));

const pages = designs.flatMap(([site, { html, ...design }]) =>
  Array.from({ length: PAGES_OF_A_DESIGN }, (_, at) => {
    const seed = [...site].reduce((sum, letter) => sum + letter.charCodeAt(0), at);
    return { id: `${site}-${at}`, site, html: html(penOf(seed)), ...design };
  }),
);
await write(pages, out);
