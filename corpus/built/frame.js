// A site's frame around a page's content, and the habits of markup that differ from site to site.
import { createHash } from 'node:crypto';
import { ICON, times } from './words.js';

/** @typedef {import('./words.js').Pen} Pen */

/** @param {Pen} pen */
const styles = (pen) => `
  body { margin: 0; font: ${pen.int(13, 17)}px/1.4 sans-serif }
  ul { padding: 0; list-style: none }
  button { cursor: pointer }
  .masthead { padding: 12px; display: flex; gap: 24px; ${pen.maybe(0.4, 'position: sticky; top: 0')} }
  .menu, .toolbar, .pagination, .pager, .steps { display: flex; gap: 12px; align-items: center }
  .pagination, .pager, .steps { margin: 16px 0; justify-content: ${pen.pick(['center', 'start', 'end'])} }
  .submenu { display: none }
  .columns { display: flex; gap: 24px; margin: auto; max-width: ${pen.pick([980, 1140, 1280])}px }
  .content, .grow { flex: 1; min-width: 0 }
  .sidebar { flex: 0 0 ${pen.int(190, 280)}px }
  .rail { flex: 0 0 210px; position: sticky; top: 0; height: 100vh; overflow: auto }
  .grid { display: grid; gap: 16px; grid-template-columns: repeat(auto-fill, minmax(210px, 1fr)) }
  .strip { display: flex; overflow: hidden }
  .card { padding: 8px; border: 1px solid #ddd }
  .line { display: flex; gap: 12px; padding: 8px; border-bottom: 1px solid #ddd }
  .cells { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; padding: 6px }
  .pane { max-height: 560px; overflow: auto }
  .press { cursor: pointer }
  .data { width: 100% }
  .meta, .tag { font-size: 12px; margin-inline-end: 4px }
  .price, .current, .active { font-weight: bold }
  .field { display: grid; margin: 12px 0 }
  .footer { display: flex; gap: 60px; padding: 40px }
  .consent { position: fixed; bottom: 0; background: #eee }`;

/** @type {(pen: Pen, count: number, folder: string) => string} */
const links = (pen, count, folder) => times(count, () => `<li>${pen.link(pen.words(1, 2), folder)}</li>`);

/** @param {Pen} pen */
function sidebar(pen) {
  const facet = () =>
    `<div class="facet"><h4>${pen.words(1)}</h4><ul>${times(pen.int(4, 12), () => `<li><label><input type="checkbox"> ${pen.words(1, 2)} <small>(${pen.int(1, 90)})</small></label></li>`)}</ul>${pen.maybe(0.4, `<button>${pen.say.more}</button>`)}</div>`;
  const popular = () =>
    `<div class="widget"><h4>${pen.words(2)}</h4>${times(pen.int(4, 10), () => `<div class="line">${pen.picture(56, 56)}<div>${pen.link(pen.words(4, 9), 'story')}<div class="meta">${pen.date()}</div></div></div>`)}${pen.maybe(0.3, `<button>‹</button><button>›</button>`)}</div>`;
  const archive = () =>
    `<div class="widget"><h4>${pen.words(1)}</h4><ul>${links(pen, pen.int(6, 30), 'archive')}</ul></div>`;
  const blocks = pen.chance(0.4)
    ? `<h3>${pen.say.filters}</h3>${times(pen.int(2, 4), facet)}`
    : popular() + pen.maybe(0.6, archive());
  return `<aside class="sidebar">${blocks}</aside>`;
}

/**
 * @param {Pen} pen
 * @param {string} content
 * @param {{ isApp?: boolean, head?: string, kept?: string[] }} page `kept` holds class names that are never hashed.
 */
export function framed(pen, content, { isApp, head = '', kept = [] }) {
  const heading = pen.words(1, 5);
  const menu = times(
    pen.int(4, 8),
    () => `<li>${pen.link(pen.words(1), 'section')}<ul class="submenu">${links(pen, 6, 'section')}</ul></li>`,
  );
  const masthead = `<header class="masthead"><a href="/">${pen.brand()}</a><nav><ul class="menu">${menu}</ul></nav><form><input type="search"><button>${pen.say.search}</button></form></header>`;
  const main = `<main class="content">${pen.maybe(0.85, `<h1>${heading}</h1>`)}${content}</main>`;
  const rail = `<nav class="rail">${times(pen.int(6, 18), () => `<a class="line" href="/view/${pen.int(1, 99)}">${ICON}<span>${pen.words(1, 2)}</span>${pen.maybe(0.4, `<small>${pen.int(1, 60)}</small>`)}</a>`)}</nav>`;
  const columns = isApp ? rail + main : pen.pick([main, sidebar(pen) + main, main + sidebar(pen)]);
  const footer = `<footer class="footer">${times(4, () => `<div><h4>${pen.words(1)}</h4><ul>${links(pen, pen.int(3, 8), 'about')}</ul></div>`)}</footer>`;
  const consent = pen.maybe(0.2, `<div class="consent"><p>${pen.prose(2)}</p><button>OK</button></div>`);
  let html =
    `<!doctype html><html lang="${pen.language}" dir="${pen.language === 'ar' ? 'rtl' : 'ltr'}"><title>${heading}</title>${head}<style>${styles(pen)}</style>` +
    `${masthead}<div class="columns">${columns}</div>${isApp ? '' : footer}${consent}`;
  if (pen.chance(0.4)) html = html.replace(/<(\/?)(header|nav|main|aside|footer|article|section)\b/g, '<$1div');
  return pen.chance(0.4) ? withHashedClasses(html, kept) : html;
}

/**
 * As a build tool leaves them. Icon fonts keep their names.
 * @param {string} html
 * @param {string[]} kept
 */
function withHashedClasses(html, kept) {
  /** @param {string} name */
  const hashed = (name) =>
    name.startsWith('icon-') || kept.includes(name)
      ? name
      : `x${createHash('sha1').update(name).digest('hex').slice(0, 6)}`;
  return html
    .replace(/<style>.*?<\/style>/s, (css) => css.replace(/\.([a-z]+)/g, (_, name) => `.${hashed(name)}`))
    .replace(/class="([^"]*)"/g, (_, names) => `class="${names.split(' ').map(hashed).join(' ')}"`);
}
