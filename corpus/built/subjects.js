// Pages about one thing, which have no main list, and the repeated blocks that stand around any page's content.
import { ICON, times } from './words.js';

/** @typedef {(pen: import('./words.js').Pen) => string} Part */

/** @type {Part} */
export const text = (pen) =>
  times(
    pen.int(2, 6),
    () =>
      `<h2>${pen.words(2, 6)}</h2>${times(pen.int(1, 4), () => `<p>${pen.prose(2, 5)}</p>`)}${pen.maybe(0.3, `<ul>${times(pen.int(3, 7), () => `<li>${pen.words(4, 12)}</li>`)}</ul>`)}`,
  );
/** @type {Part} */
export const teasers = (pen) =>
  `<section class="${pen.pick(['related', 'block'])}"><h2>${pen.pick([pen.say.related, pen.words(2)])}</h2><div class="grid">${times(pen.int(3, 6), () => `<article class="card">${pen.picture(190, 110)}<h3>${pen.link(pen.words(4, 9), 'story')}</h3><small>${pen.date()}</small></article>`)}</div></section>`;
/** @type {Part} */
export const offers = (pen) =>
  `<section class="${pen.pick(['recommended', 'block'])}"><h2>${pen.pick([pen.say.related, pen.words(2)])}</h2><button aria-label="${pen.say.previous}">‹</button><div class="strip">${times(pen.int(4, 10), () => `<div class="card">${pen.picture(160, 160)}<div>${pen.link(pen.words(2, 5))}</div><b>${pen.price()}</b></div>`)}</div><button aria-label="${pen.say.next}">›</button></section>`;
/** @type {Part} */
const facts = (pen) =>
  pen.chance(0.5)
    ? `<table class="data">${times(pen.int(4, 12), () => `<tr><th>${pen.words(1, 2)}</th><td>${pen.words(1, 4)}</td></tr>`)}</table>`
    : `<dl>${times(pen.int(4, 10), () => `<div class="cells"><dt>${pen.words(1, 2)}</dt><dd>${pen.words(1, 4)}</dd></div>`)}</dl>`;
/** @type {Part} */
const fields = (pen) =>
  times(
    pen.int(3, 9),
    (at) =>
      `<div class="field"><label for="f${at}">${pen.words(1, 3)}</label><input id="f${at}" type="${at === 1 ? 'email' : 'text'}"><small>${pen.words(4, 9)}</small></div>`,
  );
/** @type {Part} */
export const questions = (pen) =>
  `<section>${times(pen.int(4, 8), () => `<details class="card"><summary>${pen.words(5, 9)}?</summary><p>${pen.prose(2)}</p></details>`)}</section>`;
/** @type {Part} */
const features = (pen) =>
  `<section><h2>${pen.words(3, 6)}</h2><div class="grid">${times(pen.pick([3, 4, 6]), () => `<div class="card">${ICON}<h3>${pen.words(2, 3)}</h3><p>${pen.prose(1, 2)}</p></div>`)}</div></section>`;
/** @type {Part} */
const neighbours = (pen) =>
  `<nav class="toolbar"><a rel="prev" href="/story/before">‹ ${pen.say.previous}</a><a rel="next" href="/story/after">${pen.say.next} ›</a></nav>`;
/** @type {Part} */
const comments = (pen) =>
  `<section class="${pen.pick(['comments', 'block'])}"><h2>${pen.say.reviews}</h2>${times(pen.int(2, 10), () => `<div class="line"><div><b>${pen.user()}</b> <small>${pen.date()}</small><p>${pen.prose(1, 3)}</p><button>${pen.say.reply}</button></div></div>`)}</section>`;
/** @type {Part} */
const shortcuts = (pen) =>
  `<div><h3>${pen.words(1, 2)}</h3><ul>${times(pen.int(3, 12), () => `<li>${pen.link(pen.words(1, 3), 'help')}</li>`)}</ul></div>`;

/** @type {Record<string, { kind: string, html: Part, isApp?: boolean }>} */
export const SUBJECTS = {
  article: {
    kind: 'article',
    html: (pen) =>
      `<article><div class="meta">${pen.person()} · ${pen.date()}</div>${pen.picture(640, 320)}${text(pen)}</article>${pen.maybe(0.5, neighbours(pen))}${teasers(pen)}`,
  },
  'brief-article': {
    kind: 'article',
    html: (pen) => `<div><p>${pen.prose(4)}</p><p>${pen.prose(3)}</p></div>${teasers(pen)}`,
  },
  product: {
    kind: 'product',
    html: (pen) =>
      `<div class="line"><div>${pen.picture(400, 400)}<div>${times(4, () => pen.picture(60, 60))}</div></div><div class="grow"><h2 class="price">${pen.price()}</h2><p>${pen.prose(2, 4)}</p>` +
      `<div>${times(5, (at) => `<button>${38 + at}</button>`)}</div><button>${pen.say.buy}</button></div></div>${facts(pen)}${offers(pen)}`,
  },
  landing: {
    kind: 'service',
    html: (pen) =>
      `<p>${pen.prose(2)}</p>${pen.picture(700, 340)}${features(pen)}${pen.maybe(0.6, features(pen))}${questions(pen)}`,
  },
  manual: {
    kind: 'documentation',
    html: (pen) =>
      `${times(pen.int(2, 4), () => `<section>${text(pen)}<pre>${pen.words(9)}</pre></section>`)}${neighbours(pen)}`,
  },
  vacancy: {
    kind: 'article',
    html: (pen) =>
      `<div class="meta">${pen.company()} · ${pen.place()}</div>${text(pen)}${pen.maybe(0.6, teasers(pen))}`,
  },
  form: { kind: 'form', html: (pen) => `<form method="post">${fields(pen)}<button>${pen.say.next}</button></form>` },
  recipe: {
    kind: 'article',
    html: (pen) =>
      `<p>${pen.prose(2, 5)}</p>${pen.picture(600, 400)}<h2>${pen.words(1)}</h2><ul>${times(pen.int(6, 14), () => `<li><b>${pen.int(1, 50) * 10} g</b> <span>${pen.words(1, 3)}</span></li>`)}</ul>` +
      `<h2>${pen.words(1)}</h2><ol>${times(pen.int(4, 9), () => `<li>${pen.prose(2, 4)}</li>`)}</ol>${pen.maybe(0.6, teasers(pen))}`,
  },
  'discussed-article': {
    kind: 'article',
    html: (pen) => `<div class="meta">${pen.person()} · ${pen.date()}</div><div>${text(pen)}</div>${comments(pen)}`,
  },
  'reviewed-product': {
    kind: 'product',
    html: (pen) =>
      `<div class="line">${pen.picture(400, 400)}<div class="grow"><b>${pen.price()}</b><p>${pen.prose(2, 6)}</p><input type="number" value="1"><button>${pen.say.buy}</button></div></div>` +
      `${pen.maybe(0.5, offers(pen))}${comments(pen)}`,
  },
  'sign-in': {
    kind: 'form',
    html: (pen) =>
      `<form method="post"><div class="field"><label>${pen.say.name}</label><input></div><div class="field"><label>${pen.words(1)}</label><input type="password"></div><button>OK</button></form>` +
      pen.pick([shortcuts, features, teasers])(pen),
  },
  contact: {
    kind: 'form',
    html: (pen) =>
      `<p>${pen.prose(1, 2)}</p><form method="post">${fields(pen)}<textarea></textarea><button>OK</button></form>${pen.pick([shortcuts, teasers])(pen)}`,
  },
  record: { kind: 'app', isApp: true, html: (pen) => `${facts(pen)}<p>${pen.prose(1, 4)}</p>` },
  settings: {
    kind: 'form',
    isApp: true,
    html: (pen) =>
      `<form method="post">${fields(pen)}${times(pen.int(3, 6), () => `<label class="line"><div class="grow"><b>${pen.words(2, 4)}</b><div>${pen.words(6, 12)}</div></div><input type="checkbox"></label>`)}</form>`,
  },
  missing: {
    kind: 'none',
    html: (pen) =>
      `<p>404. ${pen.prose(1)}</p><ul>${times(4, () => `<li>${pen.link(pen.words(1, 2), 'help')}</li>`)}</ul>`,
  },
  'empty-view': {
    kind: 'app',
    isApp: true,
    html: (pen) =>
      `<div class="toolbar">${times(4, () => `<button>${pen.words(1)}</button>`)}</div><div class="card">${ICON}<p>${pen.words(4)}</p></div>`,
  },
};
