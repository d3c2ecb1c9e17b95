// Pagers, and controls that only look like one. `truth` marks each control that leads to the next page or loads more.
import { fill } from './lists.js';
import { offers } from './subjects.js';
import { ICON, times } from './words.js';

/** @typedef {import('./words.js').Pen} Pen */
/** @typedef {{ at: number, pages: number, size: number, address: (page: number) => string }} Place */

/** @type {((page: number, size: number) => string)[]} */
export const ADDRESSES = [
  (page) => (page > 1 ? `/list?page=${page}` : '/list'),
  (page) => `/list?q=tray&page=${page}`,
  (page) => (page > 1 ? `/list/page/${page}/` : '/list/'),
  (page, size) => `/view.php?f=7${page > 1 ? `&start=${(page - 1) * size}` : ''}`,
  (page) => (page > 1 ? `/news/index_${page}.html` : '/news/index.html'),
  (page) => (page > 1 ? `/list?after=${(page * 7919 ** 2).toString(36)}` : '/list'),
  (page) => (page > 1 ? `/feed/since/${Buffer.from(`cursor ${page}`).toString('base64url')}` : '/latest'),
  (page) => `/find?k=4&pn=${page}`,
  (page) => (page > 1 ? `/board/44-tools-${page}` : '/board/44-tools'),
];

/**
 * The parts of one pager. Its controls are links, buttons, script links, or plain elements that a script listens to.
 * @param {Pen} pen
 * @param {Place} place
 * @param {string} made
 */
function partsOf(pen, { at, pages, size, address }, made) {
  const spent = pen.pick(['left out', 'disabled', 'disabled', 'text']);
  const mark = pen.pick(['aria-current="page" class="current"', 'class="active"', 'class="current"']);
  const isCurrentText = pen.chance(0.6);
  /** @type {(page: number, html: string, more?: string) => string} */
  function to(page, html, more = '') {
    const own = `${more}${page === at + 1 ? ' truth="next"' : ''}`;
    if (page < 1 || page > pages) {
      if (made === 'button') return `<button disabled ${more}>${html}</button>`;
      return spent === 'left out' ? '' : `<span ${spent === 'text' ? '' : 'class="disabled"'}>${html}</span> `;
    }
    if (made === 'button') return `<button type="button" ${own}>${html}</button>`;
    if (made === 'plain') return `<span style="cursor:pointer" ${own}>${html}</span> `;
    return `<a href="${made === 'link' ? address(page) : `javascript:go(${page})`}" ${own}>${html}</a> `;
  }
  /** @type {(page: number, caption?: string) => string} */
  const number = (page, caption = `${page}`) =>
    page !== at
      ? to(page, caption)
      : isCurrentText && made !== 'button'
        ? `<b>${caption}</b> `
        : to(page, caption, mark);
  /** @type {(from: number, until: number) => string} */
  const run = (from, until) =>
    times(Math.min(until, pages) - Math.max(from, 1) + 1, (n) => number(Math.max(from, 1) + n));
  return {
    to,
    number,
    run,
    at,
    pages,
    size,
    say: pen.say,
    numbers: `${at > 3 ? `${number(1)}<span>…</span> ` : ''}${run(at - 2, at + 2)}${at + 2 < pages ? `<span>…</span> ${number(pages)}` : ''}`,
    pageOf: `<span>${fill(pen.say.pageOf, at, pages)}</span> `,
    range: `<span>${fill(pen.say.range, (at - 1) * size + 1, at * size, pages * size)}</span> `,
    /** @type {(middle: string, back: string, forth: string, attribute?: string) => string} */
    between: (middle, back, forth, attribute) =>
      to(at - 1, back, attribute && `${attribute}="${attribute === 'rel' ? 'prev' : pen.say.previous}"`) +
      middle +
      to(at + 1, forth, attribute && `${attribute}="${attribute === 'rel' ? 'next' : pen.say.next}"`),
  };
}

const ANY = ['link', 'link', 'link', 'button', 'script', 'plain'];
/** @type {(way: string) => string} */
const glyph = (way) => `<i class="icon-chevron-${way}" style="display:inline-block;width:12px;height:12px"></i>`;

/** @type {Record<string, [string[], (parts: ReturnType<typeof partsOf>, pen: Pen) => string]>} */
const DESIGNS = {
  'words-and-numbers': [ANY, (p) => p.between(p.numbers, p.say.previous, p.say.next)],
  'rel-and-numbers': [['link'], (p) => p.between(p.numbers, `« ${p.say.previous}`, `${p.say.next} »`, 'rel')],
  'arrows-and-numbers': [ANY, (p) => p.between(p.numbers, '‹', '›')],
  'double-arrows': [ANY, (p) => p.between(p.numbers, '«', '»')],
  'four-arrows': [
    ANY,
    (p) => p.to(p.at > 1 ? 1 : 0, '«') + p.between(p.numbers, '‹', '›') + p.to(p.at < p.pages ? p.pages : 0, '»'),
  ],
  'first-and-last': [
    ANY,
    (p) =>
      p.pageOf +
      p.to(1, p.say.first) +
      p.between(p.run(p.at - 3, p.at + 3), p.say.previous, p.say.next) +
      p.to(p.pages, p.say.last),
  ],
  numbers: [ANY, (p) => p.numbers],
  'bracketed-numbers': [
    ['link', 'script'],
    (p) => times(Math.min(p.pages, p.at + 6), (n) => p.number(n + 1, `[${n + 1}]`)),
  ],
  blocks: [
    ['link', 'script'],
    (p, pen) => {
      const from = p.at - ((p.at - 1) % 5);
      return p.to(from - 1, '«') + p.run(from, from + 4) + p.to(from + 5, pen.pick(['»', '…', p.say.next]));
    },
  ],
  spans: [
    ['link'],
    (p) => times(Math.min(p.pages, p.at + 3), (n) => p.number(n + 1, `${n * p.size + 1}-${(n + 1) * p.size}`)),
  ],
  words: [ANY, (p) => p.between('', p.say.previous, p.say.next)],
  'next-alone': [['link', 'button'], (p) => p.to(p.at + 1, `${p.say.next} →`)],
  'arrow-alone': [['link'], (p, pen) => p.to(p.at + 1, pen.pick(['»', '›', '>>', glyph('right')]))],
  older: [['link'], (p) => p.to(p.at + 1, `← ${p.say.older}`)],
  'words-and-place': [ANY, (p) => p.between(p.pageOf, p.say.previous, p.say.next)],
  'named-icons': [
    ['link', 'button'],
    (p, pen) => p.between(pen.pick([p.numbers, p.pageOf, '']), ICON, ICON, pen.pick(['aria-label', 'title'])),
  ],
  'range-and-named-icons': [
    ['button'],
    (p) => `<select><option>${p.size}<option>100</select> ${p.range}${p.between('', ICON, ICON, 'aria-label')}`,
  ],
  'range-and-bare-icons': [['button'], (p, pen) => pen.pick([p.range, p.pageOf]) + p.between('', ICON, ICON)],
  'bare-icons-and-numbers': [['link', 'button'], (p) => p.between(p.numbers, ICON, ICON)],
  glyphs: [
    ['link', 'button'],
    (p, pen) => p.between(pen.pick([p.numbers, p.range, '']), glyph('left'), glyph('right')),
  ],
  arrows: [['link', 'button'], (p, pen) => p.between(pen.pick([p.pageOf, '']), '←', '→')],
  pictures: [
    ['link'],
    (p) =>
      p.between(
        p.pageOf,
        '<img src="/i/prev.gif" width="16" height="16">',
        '<img src="/i/next.gif" width="16" height="16">',
      ),
  ],
  'page-box': [
    ['button', 'script'],
    (p) => p.between(`<input size="2" value="${p.at}"> / ${p.pages} `, '&lt;', '&gt;'),
  ],
  more: [['button', 'button', 'plain', 'link'], (p) => (p.at < p.pages ? p.to(p.at + 1, p.say.more) : '')],
  'count-and-more': [['button'], (p) => `<p>${p.range}</p>${p.at < p.pages ? p.to(p.at + 1, p.say.more) : ''}`],
};
export const PAGERS = Object.keys(DESIGNS);

/**
 * @param {Pen} pen
 * @param {string} design
 * @param {Place} place
 */
export function pager(pen, design, place) {
  const [ways, write] = DESIGNS[design];
  const made = pen.pick(ways);
  let html = write(partsOf(pen, place, made), pen);
  if (design.endsWith('more') && made !== 'link') html = html.replace('truth="next"', 'truth="more"');
  if (pen.chance(0.3))
    html = `<ul class="toolbar">${html.replace(/<(a|button|b|span)\b.*?<\/\1>/g, '<li>$&</li>')}</ul>`;
  return `<nav class="${design.endsWith('more') ? 'steps' : pen.pick(['pagination', 'pager', 'steps'])}">${html}</nav>`;
}

/** @type {((pen: Pen) => string)[]} */
export const DECOYS = [
  offers,
  (pen) =>
    `<div class="carousel">${pen.picture(600, 160)}<button>${pen.say.previous}</button><button>${pen.say.next}</button></div>`,
  (pen) =>
    `<div>${times(3, () => pen.picture(220, 120))}<div>${times(4, (n) => `<button${n ? '' : ' class="active"'}>${n + 1}</button>`)}</div></div>`,
  (pen) => `<div class="toolbar"><a href="?month=4">‹</a><b>${pen.date()}</b><a href="?month=6">›</a></div>`,
  (pen) =>
    `<div class="toolbar"><button aria-label="${pen.say.previous}">${ICON}</button><span>May 2025</span><button aria-label="${pen.say.next}">${ICON}</button></div>`,
  () => `<div>Show <b>10</b> <a href="?n=25">25</a> <a href="?n=50">50</a></div>`,
  (pen) =>
    `<div>${pen.pick(['Bedrooms', 'Size', 'Rating', 'Season'])} ${times(5, (n) => `<button${n ? '' : ' class="active"'}>${n + 1}</button>`)}</div>`,
  (pen) => `<form method="post"><p>${pen.words(6)}</p><input type="email"><button>${pen.say.next}</button></form>`,
  (pen) =>
    `<div class="wizard"><p>${pen.words(5)}</p><button>${pen.say.previous}</button><button>${pen.say.next}</button></div>`,
  (pen) =>
    `<div class="toolbar"><a rel="prev" href="/topic/lamps">${pen.say.previous}: ${pen.words(3)}</a><a rel="next" href="/topic/rugs">${pen.say.next}: ${pen.words(3)}</a></div>`,
  (pen) => `<p><a href="/archive">${pen.say.more}</a></p>`,
  () => '<p><a href="/archive">See earlier notices</a></p>',
  (pen) => `<div class="toolbar"><button aria-haspopup="menu">${pen.say.more}</button></div>`,
  (pen) =>
    `<div><button>${pen.say.previous}</button>${times(4, () => pen.picture(150, 100))}<button>${pen.say.next}</button></div>`,
  (pen) =>
    `<div class="breadcrumb">${times(3, () => `${pen.link(pen.words(1), 'section')} <a href="/section">›</a> `)}</div>`,
  (pen) =>
    `<section><h2>${pen.say.reviews}</h2>${times(3, () => `<blockquote>${pen.prose(2)}</blockquote>`)}<a href="?reviews=2">${pen.say.next}</a></section>`,
  (pen) =>
    `<section><h2>${pen.words(3)}</h2><p>${pen.prose(4)}</p><button aria-expanded="false">${pen.say.more}</button></section>`,
  () =>
    `<div class="toolbar">${times(3, () => `<button>${ICON}</button>`)}<button aria-haspopup="menu">…</button></div>`,
  (pen) =>
    `<div class="player"><button aria-label="${pen.say.previous}">${ICON}</button><button>▶</button><button aria-label="${pen.say.next}">${ICON}</button> 0:00 / 3:12</div>`,
];
