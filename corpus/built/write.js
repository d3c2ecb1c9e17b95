// Takes the snapshots of built pages, and writes their labels from the `truth` attributes.
import { withTab } from '../browser.js';
import { publish } from '../files.js';
import { withSite } from '../serve.js';
import { decode } from '../tree.js';
import { truthOf } from '../truth.js';

const ROLES = ['title', 'price', 'date', 'author', 'description', 'brand', 'location', 'company', 'body'];

/** @typedef {{ id: string, site: string, html: string, path: string, kind: string, rowSpan?: number, weight?: number }} Built */

/**
 * @param {Built[]} pages
 * @param {string} out
 */
export const write = (pages, out) =>
  withSite(({ origin }) =>
    withTab(async (tab) => {
      await tab.open(origin);
      for (const { html, path, ...page } of pages) {
        const marked = (/** @type {string} */ mark) =>
          html.includes(`truth="${mark}"`) ? `[truth=${mark}]` : undefined;
        const rows = marked('row') ?? null;
        const roles = Object.fromEntries(ROLES.filter(marked).map((role) => [role, `[truth=${role}]`]));
        await tab.write(path, html);
        const snapshot = await tab.snapshot(['row', 'next', 'more', ...ROLES].flatMap((mark) => marked(mark) ?? []));
        const label = {
          ...page,
          rows,
          next: marked('next') ?? null,
          more: marked('more'),
          roles: rows ? roles : undefined,
        };
        publish(out, `${page.id}.snap`, snapshot);
        publish(out, `${page.id}.json`, JSON.stringify(truthOf(decode(snapshot), label)));
      }
    }),
  );
