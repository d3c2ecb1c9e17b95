// Main lists. The attribute `truth` marks each row and each cell's role; it is not one that a snapshot keeps.
import { ICON, times } from './words.js';

/** @typedef {import('./words.js').Pen} Pen */
/**
 * @typedef {object} Design
 * @property {string} kind
 * @property {(pen: Pen, count: number) => string} html
 * @property {(pen: Pen) => string} [after] What follows the list and its pager.
 * @property {number} [rowSpan]
 * @property {number[]} [count] The least and the most that `html` is given.
 * @property {boolean} [isApp]
 */

/** @type {(role: string, tag: string, html: string, name?: string) => string} */
export const cell = (role, tag, html, name = role) => `<${tag} class="${name}" truth="${role}">${html}</${tag}>`;
/** @type {(pen: Pen, tag?: string) => string} */
export const title = (pen, tag = 'h3') => cell('title', tag, pen.link(pen.words(3, 8)));
/** @type {(pen: Pen) => string} */
export const byline = (pen) =>
  `<div class="meta">${pen.say.by} ${cell('author', 'span', pen.link(pen.person(), 'user'))} · ${cell('date', 'span', pen.date())}</div>`;
/** @type {(pen: Pen) => string} */
const tags = (pen) => times(pen.int(0, 3), () => `<a class="tag" href="/tag/${pen.int(1, 30)}">${pen.words(1)}</a>`);
/** @type {(pen: Pen) => string} */
export const product = (pen) =>
  `${pen.link(pen.picture(190, 190))}${pen.maybe(0.2, `<span class="tag">-${pen.int(1, 5)}0%</span>`)}${cell('brand', 'div', pen.brand())}${title(pen)}` +
  `<div>${pen.maybe(0.2, `<s>${pen.price()}</s> `)}${cell('price', 'span', pen.price())}</div><button>${pen.say.buy}</button>`;
/** @type {(pen: Pen) => string} */
export const teaser = (pen) =>
  `${title(pen, 'h2')}${byline(pen)}${cell('description', 'p', pen.prose(1, 3), 'excerpt')}`;
/** @type {(pen: Pen) => string} */
export const post = (pen) =>
  `<div class="who">${pen.picture(48, 48)}${cell('author', 'div', pen.link(pen.user(), 'user'))}</div><div class="grow">${cell('date', 'div', pen.date())}` +
  `<div class="body" truth="body">${times(pen.int(1, 4), () => `<p>${pen.prose(1, 4)}</p>`)}${pen.maybe(0.2, `<ul>${times(4, () => `<li>${pen.words(4, 9)}</li>`)}</ul>`)}</div><button>${pen.say.reply}</button></div>`;
/** @type {(headings: string[]) => string} */
export const head = (headings) => `<thead><tr>${headings.map((text) => `<th>${text}</th>`).join('')}</tr></thead>`;
/** @type {(pen: Pen, count: number) => string} */
const orders = (pen, count) =>
  `<table class="data">${head(['<input type="checkbox">', '#', pen.say.company, pen.say.date, pen.say.price, pen.say.status, ''])}<tbody>${times(
    count,
    (at) =>
      `<tr truth="row"><td><input type="checkbox"></td><td>${pen.link(`SO-${4100 - at}`)}</td>${cell('company', 'td', pen.company(), 'cell')}${cell('date', 'td', pen.date(), 'cell')}` +
      `${cell('price', 'td', pen.price(), 'cell')}<td><span class="tag">${pen.words(1)}</span></td><td><button>${ICON}</button></td></tr>`,
  )}</tbody></table>`;
/** @type {(pen: Pen, count: number) => string} */
const issues = (pen, count) =>
  `<div class="toolbar">${times(5, () => `<button>${pen.words(1)} ▾</button>`)}</div><div class="issues">${times(
    count,
    (at) =>
      `<div class="line" truth="row">${ICON}<div class="grow">${title(pen, 'span')} ${tags(pen)}<div class="meta">#${300 - at} ${cell('date', 'span', pen.date())} ` +
      `${pen.say.by} ${cell('author', 'span', pen.link(pen.user(), 'user'))}</div></div>${pen.maybe(0.5, pen.link(`${pen.int(1, 20)}`))}</div>`,
  )}</div>`;
/** @type {(holder: string, row: string, inner: (pen: Pen, at: number) => string) => Design['html']} */
export function repeated(holder, row, inner) {
  const open = (/** @type {string} */ name) => name.replace(/\.(.*)/, ' class="$1"');
  const close = (/** @type {string} */ name) => `</${name.split('.')[0]}>`;
  return (pen, count) =>
    `<${open(holder)}>${times(count, (at) => `<${open(row)} truth="row">${inner(pen, at)}${close(row)}`)}${close(holder)}`;
}
const results = repeated(
  'ol.results',
  'li.result',
  (pen) =>
    `${title(pen)}<cite>${pen.user()}.example/${pen.int(1, 999)}</cite>${cell('description', 'p', pen.prose(1, 2), 'snippet')}`,
);

/** @type {Record<string, Design>} */
export const LISTS = {
  'shop-grid': { kind: 'shop', html: repeated('ul.grid', 'li.card', product) },
  'shop-bands': {
    kind: 'shop',
    count: [2, 6],
    html: (pen, count) =>
      times(
        count,
        () => `<div class="grid">${times(4, () => `<div class="card" truth="row">${product(pen)}</div>`)}</div>`,
      ),
  },
  'shop-lines': {
    kind: 'shop',
    html: repeated(
      'div.products',
      'div.line',
      (pen) =>
        `${pen.picture(120, 120)}<div class="grow">${title(pen)}<ul>${times(4, () => `<li>${pen.words(2, 5)}</li>`)}</ul></div>${cell('price', 'b', pen.price(), 'amount')}`,
    ),
  },
  homes: {
    kind: 'directory',
    html: repeated(
      'div.grid',
      'article.card',
      (pen) =>
        `<div>${pen.picture(200, 130)}<button aria-label="${pen.say.previous}">‹</button><button aria-label="${pen.say.next}">›</button></div>` +
        `${cell('price', 'b', pen.price())}${title(pen, 'div')}<span>${pen.int(30, 200)} m²</span>${cell('location', 'div', pen.place(), 'address')}`,
    ),
  },
  orders: { kind: 'table', isApp: true, html: orders },
  'few-orders': { kind: 'table', isApp: true, count: [1, 3], html: orders },
  'role-grid': {
    kind: 'table',
    isApp: true,
    html: (pen, count) =>
      `<div role="grid"><div role="row" class="cells">${[pen.say.author, 'Email', pen.say.location, pen.say.date].map((text) => `<div role="columnheader">${text}</div>`).join('')}</div>` +
      `<div role="rowgroup" class="pane">${times(
        count,
        () =>
          `<div role="row" class="cells" truth="row"><div role="gridcell" truth="author">${pen.person()}</div><div role="gridcell">${pen.user()}@mail.example</div>` +
          `<div role="gridcell" truth="location">${pen.place()}</div><div role="gridcell" truth="date">${pen.date()}</div></div>`,
      )}</div></div>`,
  },
  figures: {
    kind: 'table',
    html: (pen, count) =>
      `<p>${pen.prose(1, 3)}</p><table class="data">${head(times(6, () => `${pen.words(1)}|`).split('|', 6))}${times(count, (at) => `<tr truth="row"><td>${at + 1}</td><td>${pen.brand()} ${pen.words(1)}</td>${times(4, () => `<td>${pen.int(0, 9000) / 10}</td>`)}</tr>`)}</table>`,
  },
  dashboard: {
    kind: 'table',
    isApp: true,
    html: (pen, count) =>
      `<div class="grid">${times(4, () => `<div class="card"><div>${pen.words(2)}</div><h2>${pen.int(10, 9000)}</h2><small>+${pen.int(1, 30)}%</small></div>`)}</div><h2>${pen.words(2)}</h2>${orders(pen, count)}`,
  },
  mail: {
    kind: 'app',
    isApp: true,
    html: repeated(
      'div.pane',
      'div.line press',
      (pen) =>
        `<input type="checkbox">${cell('author', 'div', pen.person(), 'from')}<div class="grow">${cell('title', 'b', pen.words(3, 7), 'subject')} ${cell('description', 'span', pen.words(6, 9), 'meta')}</div>${cell('date', 'div', pen.date())}`,
    ),
  },
  issues: { kind: 'app', isApp: true, html: issues },
  'one-issue': { kind: 'app', isApp: true, count: [1, 2], html: issues },
  files: {
    kind: 'app',
    isApp: true,
    html: repeated(
      'div.files',
      'div.cells',
      (pen) =>
        `<div>${ICON} ${cell('title', 'span', pen.link(`${pen.words(1, 2)}.${pen.pick(['pdf', 'png', 'csv'])}`), 'name')}</div><div>${pen.int(1, 900)} KB</div>${cell('date', 'div', pen.date(), 'modified')}`,
    ),
  },
  chat: {
    kind: 'thread',
    isApp: true,
    html: repeated(
      'div.pane',
      'div.line',
      (pen) =>
        `${pen.picture(32, 32)}<div>${cell('author', 'b', pen.person(), 'sender')} ${cell('date', 'small', pen.date(), 'stamp')}${cell('body', 'div', pen.words(2, 20), 'text')}</div>`,
    ),
  },
  topics: {
    kind: 'forum',
    html: (pen, count) =>
      `<table class="data">${head([pen.say.name, pen.say.author, pen.say.reply, pen.say.date])}${times(
        count,
        (at) =>
          `<tr class="${at % 2 ? 'odd' : 'even'}" truth="row"><td>${title(pen, 'div')}${pen.maybe(0.3, `<small class="pages">${times(3, (page) => `<a href="/item/${at}?page=${page + 1}">${page + 1}</a> `)}</small>`)}</td>` +
          `${cell('author', 'td', pen.link(pen.user(), 'user'), 'starter')}<td>${pen.int(0, 90)}</td>${cell('date', 'td', pen.date(), 'latest')}</tr>`,
      )}</table>`,
  },
  thread: { kind: 'thread', count: [3, 15], html: repeated('div.posts', 'article.line post', post) },
  feed: {
    kind: 'thread',
    html: repeated(
      'div.feed',
      'article.card',
      (pen) =>
        `${byline(pen)}${cell('body', 'p', pen.prose(1, 3), 'text')}${pen.maybe(0.4, pen.picture(480, 260))}<div class="toolbar">${times(3, () => `<button>${ICON} ${pen.int(0, 99)}</button>`)}</div>`,
    ),
  },
  blog: {
    kind: 'news',
    count: [4, 12],
    html: repeated('div.entries', 'article.entry', (pen) => `${teaser(pen)}${pen.link(pen.say.readOn)}`),
  },
  magazine: {
    kind: 'news',
    html: (pen, count) =>
      `<div class="featured"><article class="story" truth="row">${pen.picture(640, 300)}${teaser(pen)}</article></div>` +
      repeated('div.grid', 'article.story', (pen) => pen.picture(200, 120) + teaser(pen))(pen, count),
  },
  notices: {
    kind: 'news',
    html: repeated('ul.notices', 'li.line', (pen) => title(pen, 'span') + cell('date', 'span', pen.date(), 'meta')),
  },
  ranked: {
    kind: 'news',
    rowSpan: 2,
    html: (pen, count) =>
      `<table>${times(count, (at) => `<tr class="story" truth="row"><td>${at + 1}.</td>${title(pen, 'td')}</tr><tr><td></td><td>${byline(pen)}</td></tr>`)}</table>`,
  },
  papers: {
    kind: 'search',
    rowSpan: 2,
    html: (pen, count) =>
      `<dl>${times(count, () => `<dt truth="row">${title(pen, 'b')}</dt><dd>${byline(pen)}${cell('description', 'p', pen.prose(2, 4), 'abstract')}</dd>`)}</dl>`,
  },
  search: { kind: 'search', count: [5, 15], html: results },
  'few-results': {
    kind: 'search',
    count: [1, 3],
    html: (pen, count) =>
      `<form><input type="search" value="${pen.words(2)}"><button>${pen.say.search}</button></form><p>${fill(pen.say.range, 1, count, count)}</p>${results(pen, count)}`,
  },
  jobs: {
    kind: 'jobs',
    html: repeated(
      'ul.openings',
      'li.line',
      (pen) =>
        `${pen.picture(48, 48)}<div class="grow">${title(pen)}${cell('company', 'div', pen.company(), 'employer')}${cell('location', 'span', pen.place())} ${tags(pen)}</div>${cell('date', 'span', pen.date(), 'posted')}`,
    ),
  },
  events: {
    kind: 'directory',
    count: [2, 5],
    html: (pen, count) =>
      times(
        count,
        () =>
          `<section><h2>${pen.words(1)}</h2>${repeated('ul.events', 'li.line', (pen) => cell('date', 'b', pen.date(), 'when') + title(pen) + cell('location', 'span', pen.place(), 'venue'))(pen, pen.int(2, 6))}</section>`,
      ),
  },
  people: {
    kind: 'directory',
    html: repeated(
      'div.grid',
      'div.card',
      (pen) =>
        `${pen.picture(96, 96)}${cell('title', 'h4', pen.person(), 'name')}${cell('company', 'div', pen.company(), 'org')}${cell('location', 'div', pen.place(), 'city')}<a href="mailto:${pen.user()}@mail.example">${ICON}</a>`,
    ),
  },
  'bare-links': {
    kind: 'directory',
    count: [15, 50],
    html: repeated('ul.index', 'li.entry', (pen) => title(pen, 'span')),
  },
};

/** @type {(pattern: string, ...figures: number[]) => string} */
export const fill = (pattern, ...figures) => pattern.replace(/#/g, () => String(figures.shift()));
