// Main lists that have a rival for the page: running text, a longer list, or the repeated parts of their own rows.
import { byline, cell, head, post, product, repeated, teaser, title } from './lists.js';
import { offers, questions, text } from './subjects.js';
import { times } from './words.js';

/** @typedef {import('./words.js').Pen} Pen */

/** @type {(pen: Pen, least: number, most: number) => string} */
const paragraphs = (pen, least, most) => times(pen.int(least, most), () => `<p>${pen.prose(2, 5)}</p>`);
/** @type {(pen: Pen) => string} */
const departments = (pen) =>
  `<div class="grid">${times(pen.int(4, 10), () => `<div class="tile">${pen.link(`${pen.picture(90, 90)}<span>${pen.words(1, 2)}</span>`, 'department')}</div>`)}</div>`;
/** @type {(pen: Pen) => string} */
const otherTopics = (pen) =>
  `<div class="block"><h3>${pen.pick([pen.say.related, pen.words(2)])}</h3>${times(
    pen.int(5, 10),
    () =>
      `<div class="line"><div class="grow">${pen.link(pen.words(4, 9), 'topic')}<div class="meta">${pen.link(pen.user(), 'user')}</div></div><span>${pen.int(0, 90)}</span><span>${pen.date()}</span></div>`,
  )}</div>`;
/** @type {(pen: Pen) => string} */
const remarks = (pen) =>
  `<ul>${times(pen.int(0, 5), () => `<li class="remark"><span>${pen.prose(1)}</span> – ${pen.link(pen.user(), 'user')} <small>${pen.date()}</small></li>`)}</ul>`;

/** @type {Record<string, import('./lists.js').Design>} */
export const RIVALLED = {
  'shop-with-guide': {
    kind: 'shop',
    count: [4, 16],
    html: (pen, count) =>
      `${pen.maybe(0.5, paragraphs(pen, 1, 2))}${pen.maybe(0.6, departments(pen))}${repeated('div.grid', 'div.card', product)(pen, count)}`,
    after: (pen) => `<div>${text(pen)}</div>${pen.maybe(0.5, questions(pen))}${pen.maybe(0.3, offers(pen))}`,
  },
  'short-thread': {
    kind: 'thread',
    count: [2, 5],
    html: repeated('div.posts', 'article.line post', post),
    after: otherTopics,
  },
  answers: {
    kind: 'thread',
    count: [3, 8],
    html: repeated(
      'div.answers',
      'div.line answer',
      (pen) =>
        `<div>${pen.int(0, 400)}</div><div class="grow">${cell('body', 'div', paragraphs(pen, 1, 4) + pen.maybe(0.5, `<pre>${pen.words(9)}</pre>`))}${byline(pen)}${remarks(pen)}</div>`,
    ),
  },
  'whole-posts': {
    kind: 'news',
    count: [3, 10],
    html: repeated(
      'div.entries',
      'div.entry',
      (pen) =>
        `${title(pen, 'h2')}${byline(pen)}${cell('body', 'div', pen.maybe(0.5, pen.picture(500, 280)) + paragraphs(pen, 1, 7))}`,
    ),
  },
  'news-under-picks': {
    kind: 'news',
    count: [8, 15],
    html: (pen, count) =>
      `<div class="strip">${times(pen.int(3, 5), () => `<div class="pick">${pen.link(pen.picture(200, 120) + pen.words(5, 9), 'story')}</div>`)}</div><h2>${pen.words(2)}</h2>` +
      repeated('div.river', 'div.line', (pen) => `${pen.picture(160, 100)}<div>${teaser(pen)}</div>`)(pen, count),
    after: (pen) =>
      `<h2>${pen.words(2)}</h2><ol>${times(pen.int(5, 20), () => `<li>${pen.link(pen.words(5, 10), 'story')}</li>`)}</ol>`,
  },
  almanac: {
    kind: 'table',
    count: [25, 70],
    html: (pen, count) =>
      `${paragraphs(pen, 2, 5)}<h2>${pen.words(2)}</h2><table class="data">${head(['#', pen.say.name, pen.say.location, pen.words(1), pen.words(1)])}${times(
        count,
        (at) =>
          `<tr truth="row"><td>${at + 1}</td>${cell('title', 'td', pen.link(pen.words(1, 3), 'entry'), 'cell')}${cell('location', 'td', pen.place(), 'cell')}<td>${pen.int(100, 90000)}</td><td>${pen.int(1900, 2020)}</td></tr>`,
      )}</table>`,
    after: (pen) =>
      `<h2>${pen.words(1)}</h2><ol>${times(pen.int(8, 40), () => `<li><a href="#note">^</a> ${pen.person()}, <a href="https://papers.example/${pen.int(100, 9999)}">${pen.words(5, 10)}</a>. <i>${pen.words(2)}</i>, ${pen.date()}.</li>`)}</ol>`,
  },
  boards: {
    kind: 'forum',
    count: [2, 5],
    html: (pen, count) =>
      times(
        count,
        () =>
          `<div class="board"><h2>${pen.link(pen.words(1, 2), 'category')}</h2>${repeated(
            'ul.forums',
            'li.line',
            (pen) =>
              `<div class="grow">${title(pen, 'b')}${cell('description', 'div', pen.prose(1), 'about')}</div><span>${pen.int(3, 900)}</span><span>${pen.int(30, 9000)}</span>${byline(pen)}`,
          )(pen, pen.int(1, 6))}</div>`,
      ),
    after: (pen) => `<p>${times(pen.int(10, 50), () => `${pen.link(pen.user(), 'user')}, `)}</p>`,
  },
  members: {
    kind: 'directory',
    count: [8, 30],
    html: (pen, count) =>
      paragraphs(pen, 0, 2) +
      repeated(
        'div.members',
        'div.member',
        (pen) =>
          `${cell('title', 'h3', pen.company(), 'name')}${cell('description', 'p', pen.prose(1, 3), 'about')}${cell('location', 'div', pen.place(), 'town')}<div>0${pen.int(100, 999)} ${pen.int(10000, 99999)}</div>` +
          pen.maybe(0.7, `<a href="https://firm${pen.int(1, 999)}.example/">${pen.say.readOn}</a>`),
      )(pen, count),
  },
  'index-in-guide': {
    kind: 'directory',
    count: [10, 24],
    html: (pen, count) =>
      `${paragraphs(pen, 2, 5)}<h2>${pen.words(2, 4)}</h2>` +
      repeated(
        'ul.grid',
        'li.card',
        (pen) => pen.link(pen.words(1, 3), 'course') + cell('description', 'p', pen.prose(1, 2), 'about'),
      )(pen, count),
    after: (pen) => pen.maybe(0.6, `<div>${text(pen)}</div>`),
  },
  releases: {
    kind: 'news',
    count: [5, 14],
    html: repeated(
      'div.releases',
      'section.release',
      (pen, at) =>
        `${cell('title', 'h2', pen.link(`v3.${30 - at}.0`, 'tag'))}${cell('date', 'div', pen.date())}<ul>${times(pen.int(1, 8), () => `<li>${pen.words(4, 12)}</li>`)}</ul>`,
    ),
  },
  'table-for-each-row': {
    kind: 'news',
    count: [10, 25],
    html: (pen, count) =>
      `<table><tr><td>${times(pen.int(6, 14), () => `<table><tr><td>${pen.picture(8, 8)}</td><td>${pen.link(pen.words(1, 2), 'section')}</td></tr></table>`)}</td><td>${times(
        count,
        () =>
          `<table class="data" truth="row"><tr><td>·</td>${title(pen, 'td')}${cell('date', 'td', pen.date())}</tr></table>`,
      )}</td></tr></table>`,
  },
};
