// Pages about one subject, with no main list, that hold repeated parts all the same.
import { ICON, times } from '../built/words.js';
import { head } from './head.js';

/** @typedef {import('../built/words.js').Pen} Pen */
/** @type {(pen: Pen, count: number) => string} */
const links = (pen, count) => `<ul>${times(count, () => `<li>${pen.link(pen.words(1, 3), 'page')}</li>`)}</ul>`;
/** @type {(pen: Pen, count: number, name: string) => string} */
const groups = (pen, count, name) =>
  times(count, () => `<div class="${name}"><span>${pen.words(1, 2)}</span>${links(pen, pen.int(4, 9))}</div>`);
/** @type {(pen: Pen, count: number) => string} */
const text = (pen, count) =>
  times(count, () => `<p>${pen.prose(1, 3)}${pen.maybe(0.3, `${pen.link(pen.words(2, 4))}.`)}</p>`);
/** @type {(pen: Pen, count: number, name: string) => string} */
const teasers = (pen, count, name) =>
  times(
    count,
    () => `<article class="${name}">${pen.picture(280, 160)}
  <h3>${pen.link(pen.words(5, 11), 'story')}</h3><time>${pen.date()}</time></article>`,
  );
/** @type {(pen: Pen, count: number, name: string) => string} */
const questions = (pen, count, name) =>
  times(
    count,
    () => `<div class="${name}"><h3><button>${pen.words(5, 9)}?
  </button></h3><div class="${name}-body"><p>${pen.prose(2, 3)}</p></div></div>`,
  );

/** @type {Record<string, import('../built/words.js').Site>} */
export const SITES = {
  'short-local-story': {
    kind: 'article',
    path: '/news/24817733.bridge-shut-after-night-repairs/',
    html: (pen) => `
    ${head(pen, 'article', 'NewsArticle')}<body class="article-page"><div id="consent"><p>${pen.prose(4)}</p>
    <button>OK</button></div><header>${groups(pen, 8, 'nav-section')}</header><div class="layout"><div class="main-col">
    <h1>${pen.words(8, 13)}</h1><div class="byline">${pen.say.by} ${pen.link(pen.person(), 'author')} ${pen.date()}
    </div><figure>${pen.picture(700, 420)}<figcaption>${pen.words(8)}</figcaption></figure><div class="article-body">
    ${text(pen, 3)}<div class="read-also">${links(pen, 3)}</div>${text(pen, pen.int(2, 4))}</div>
    <div class="more-stories"><h2>${pen.words(2)}</h2>${teasers(pen, 12, 'block-story')}</div></div>
    <div class="rail"><h2>${pen.words(2)}</h2><ol>${times(8, () => `<li>${pen.link(pen.words(7, 12), 'news')}</li>`)}
    </ol></div></div><footer>${groups(pen, 4, 'footer-block')}<p>${pen.prose(3)}</p></footer></body></html>`,
  },

  'diary-with-replies': {
    kind: 'article',
    path: '/2025/03/a-winter-in-the-boat-shed/',
    html: (pen) => `
    ${head(pen, 'article')}<body class="single single-post postid-881"><div id="page" class="site"><header>
    <p class="site-title">${pen.words(2)}</p><nav>${links(pen, 6)}</nav></header><div id="content"><main>
    <article class="post hentry"><h1 class="entry-title">${pen.words(4, 8)}</h1><time>${pen.date()}</time>
    <div class="entry-content">${times(3, () => `${text(pen, 3)}<figure>${pen.picture(640, 420)}</figure>`)}</div>
    </article><nav class="post-navigation"><a rel="prev" href="/2025/02/oars/">${pen.say.previous}</a>
    <a rel="next" href="/2025/04/sails/">${pen.say.next}</a></nav><div id="comments"><ol class="comment-list">
    ${times(
      pen.int(6, 14),
      () => `<li class="comment"><article class="comment-body"><footer>${pen.picture(40, 40)}
    <b class="fn">${pen.person()}</b> <time>${pen.date()}</time></footer>${text(pen, pen.int(1, 2))}
    <a href="#respond">${pen.say.reply}</a></article></li>`,
    )}</ol><form id="respond"><textarea></textarea></form></div>
    </main><aside class="widget-area">${groups(pen, 4, 'widget')}</aside></div><footer>© 2025</footer></div></body>`,
  },

  'repair-how-to': {
    kind: 'article',
    path: '/Replace-a-Sash-Window-Cord',
    html: (pen) => `
    ${head(pen, 'article', 'HowTo')}<body><div id="header">${groups(pen, 4, 'menu')}</div><div id="container">
    <div id="article"><div id="intro"><h1>${pen.words(5, 7)}</h1><span>${pen.person()}, ${pen.date()}</span>
    ${text(pen, 2)}</div><div class="section supplies">${times(
      6,
      () => `<label><input type="checkbox">
    ${pen.words(2)}</label>`,
    )}</div><div class="section steps"><ol>${times(
      pen.int(7, 11),
      (at) => `<li id="step-${at}">
    ${pen.picture(560, 360)}<div class="step-num">${at + 1}</div><div class="step"><b>${pen.words(4, 8)}.</b>
    ${pen.prose(2, 5)}${pen.maybe(0.4, `<ul><li>${pen.prose()}</li></ul>`)}</div></li>`,
    )}</ol></div>
    <div class="section qa">${questions(pen, 3, 'qa-item')}</div></div><div id="sidebar"><h2>${pen.say.related}</h2>
    ${teasers(pen, 6, 'thumb')}</div></div><div id="footer">${links(pen, 10)}</div></body></html>`,
  },

  'supper-recipe': {
    kind: 'article',
    path: '/recipes/leek-and-barley-bake',
    html: (pen) => `
    ${head(pen, 'website', 'Recipe')}<body><div id="__nuxt"><header>${groups(pen, 7, 'mega-nav__group')}</header><main>
    <div class="post-header">${pen.picture(440, 400)}<h1>${pen.words(3, 6)}</h1>${text(pen, 1)}<table class="nutrition">
    ${times(8, () => `<tr><td>${pen.words(1)}</td><td>${pen.int(1, 60)}g</td></tr>`)}</table></div>
    <section class="recipe__ingredients"><ul>${times(
      pen.int(9, 15),
      () => `<li class="list-item">${pen.int(1, 400)}g
    ${pen.chance(0.5) ? pen.link(pen.words(1, 2), 'glossary') : pen.words(1, 3)}</li>`,
    )}</ul></section>
    <section class="recipe__method"><ul>${times(
      pen.int(3, 6),
      (at) => `<li class="list-item"><h3>${at + 1}</h3>
    <div class="editor-content"><p>${pen.prose(2, 4)}</p></div></li>`,
    )}</ul></section><section class="carousel">
    <h2>${pen.words(3)}</h2>${teasers(pen, 10, 'card')}</section></main><footer>${groups(pen, 3, 'col')}</footer>`,
  },

  'drill-product': {
    kind: 'product',
    path: '/p/norvik-18v-combi-drill/482kx',
    html: (pen) => `
    ${head(pen, 'product', 'Product')}<body class="pdp"><header><input name="q">${groups(pen, 10, 'flyout')}</header>
    <main><nav class="breadcrumbs">${links(pen, 4)}</nav><div class="pdp-top">${pen.picture(480, 480)}
    <ul class="thumbs">${times(6, () => `<li>${pen.picture(60, 60)}</li>`)}</ul><h1>${pen.brand()} ${pen.words(5)}</h1>
    <div class="price">${pen.price()}</div><input type="number" value="1"><button>${pen.say.buy}</button></div>
    <div id="details">${text(pen, 2)}<table class="specs">${times(
      pen.int(14, 24),
      () => `<tr><th>${pen.words(1, 3)}
    </th><td>${pen.words(1, 2)}</td></tr>`,
    )}</table></div>${times(
      2,
      () => `<section class="reco">
    <h2>${pen.words(3)}</h2><div class="swiper-wrapper">${times(
      8,
      () => `<div class="swiper-slide">
    ${pen.picture(160, 160)}${pen.link(pen.words(4, 8), 'p')}<div class="price">${pen.price()}</div>
    <button>${pen.say.buy}</button></div>`,
    )}</div></section>`,
    )}<section id="reviews"><h2>${pen.say.reviews}</h2>
    ${times(4, () => `<div class="review">★★★★ <b>${pen.user()}</b> ${pen.date()}${text(pen, 1)}</div>`)}</section>
    </main><footer>${groups(pen, 5, 'footer-links')}</footer></body></html>`,
  },

  'software-plans': {
    kind: 'service',
    path: '/pricing',
    html: (pen) => `${head(pen, 'website')}<body><div id="app">
    <nav class="fixed w-full">${groups(pen, 4, 'popover')}</nav><section class="py-24"><h1>${pen.words(4, 7)}</h1>
    <p>${pen.prose()}</p><div class="grid grid-cols-3">${times(
      3,
      () => `<div class="rounded-xl border p-8">
    <h2>${pen.words(1)}</h2><p class="text-4xl">${pen.price()}</p><a href="/signup">${pen.words(2)}</a><ul>
    ${times(pen.int(4, 8), () => `<li class="flex">${ICON}${pen.words(2, 5)}</li>`)}</ul></div>`,
    )}</div></section>
    <section class="py-24"><table><thead><tr><th></th>${times(3, () => `<th>${pen.words(1)}</th>`)}</tr></thead><tbody>
    ${times(
      pen.int(12, 22),
      () => `<tr><th>${pen.words(2, 4)}</th>${times(3, () => `<td>${pen.pick([ICON, ICON, '–', '10'])}</td>`)}</tr>`,
    )}</tbody></table></section>
    <section class="py-24">${questions(pen, 7, 'accordion')}</section><footer>${groups(pen, 5, 'flex-1')}</footer>`,
  },

  'roofing-service': {
    kind: 'service',
    path: '/services/flat-roof-repair/',
    html: (pen) => `
    ${head(pen, 'article', 'LocalBusiness')}<body class="page-template-default page"><div id="top-header">
    <a href="tel:0100">0100 4455</a></div><header id="main-header">${groups(pen, 4, 'sub-menu')}</header>
    <div id="main-content"><div class="pb_section"><h1>${pen.words(4, 6)}</h1>${text(pen, 3)}
    <a class="pb_button" href="/quote/">${pen.words(3)}</a></div><div class="pb_section"><h2>${pen.words(4)}</h2>
    <div class="pb_row">${times(
      6,
      () => `<div class="pb_column"><div class="pb_blurb">${pen.picture(64, 64)}
    <h4>${pen.words(2, 3)}</h4><p>${pen.prose(1, 2)}</p></div></div>`,
    )}</div></div><div class="pb_section">
    ${pen.picture(520, 340)}<h2>${pen.words(5)}</h2>${text(pen, 2)}</div><div class="pb_section">${times(
      3,
      () => `
    <div class="pb_testimonial"><p>${pen.prose(2)}</p><b>${pen.person()}</b></div>`,
    )}</div><div class="pb_section">
    ${questions(pen, 5, 'pb_toggle')}<form><input><input><textarea></textarea></form></div></div>
    <footer id="main-footer">${groups(pen, 3, 'footer-widget')}</footer></body></html>`,
  },

  'client-reference': {
    kind: 'documentation',
    path: '/docs/v4/guides/configuration',
    html: (pen) => `
    ${head(pen)}<body><nav class="navbar">${links(pen, 5)}</nav><div class="docs-wrapper"><aside class="doc-sidebar">
    ${groups(pen, 9, 'menu__category')}</aside><main><article><div class="markdown"><h1>${pen.words(1, 3)}</h1>
    ${text(pen, 2)}${times(
      pen.int(5, 8),
      (at) => `<section id="s${at}"><h2>${pen.words(1, 4)}
    <a class="hash-link" href="#s${at}">#</a></h2>${text(pen, pen.int(1, 3))}${pen.maybe(
      0.7,
      `<pre><code>
    ${times(pen.int(2, 7), (line) => `<span class="line">option_${line} = ${pen.int(1, 99)}</span>\n`)}</code></pre>`,
    )}
    ${
      at === 2
        ? `<table>${times(
            7,
            (row) => `<tr><td><code>option_${row}</code></td><td>number</td>
    <td>${pen.prose()}</td></tr>`,
          )}</table>`
        : ''
    }</section>`,
    )}</div></article><nav class="pagination-nav">
    <a href="install">${pen.say.previous}</a><a href="deploy">${pen.say.next}</a></nav></main></div>
    <footer>${groups(pen, 3, 'footer__col')}</footer></body></html>`,
  },

  'store-sign-in': {
    kind: 'form',
    path: '/customer/account/login/',
    html: (pen) => `${head(pen)}
    <body class="account-login"><div class="usp">${times(4, () => `<span>${ICON}${pen.words(3)}</span>`)}</div>
    <div class="hd"><div class="hd-departments">${times(
      8,
      () => `<div class="dept">${groups(pen, 3, 'dept-col')}
    ${pen.link(`${pen.picture(200, 130)}${pen.words(3)}`, 'offers')}</div>`,
    )}</div></div><div class="content">
    <h1>${pen.words(2)}</h1><form><label>${pen.say.name}<input type="email"></label><input type="password">
    <button>${pen.words(1)}</button></form><div class="new-customer"><h2>${pen.words(2)}</h2><ul>
    ${times(4, () => `<li>${pen.words(4, 8)}</li>`)}</ul></div></div><div class="ft">${groups(pen, 5, 'ft-col')}</div>
    <div id="privacy-centre">${times(
      5,
      () => `<div class="purpose"><h4>${pen.words(2)}</h4><input type="checkbox">
    <p>${pen.prose(3, 4)}</p></div>`,
    )}<button>OK</button></div></body></html>`,
  },

  'clinic-contact': {
    kind: 'form',
    path: '/contact-us',
    html: (pen) => `${head(pen, 'website', 'ContactPage')}<body>
    <header class="masthead">${groups(pen, 5, 'folder')}</header><main id="page"><h1>${pen.words(2)}</h1>${text(pen, 1)}
    <div class="ways">${times(
      3,
      () => `<div class="way">${ICON}<h3>${pen.words(1, 2)}</h3><p>${pen.words(6, 10)}</p>
    <a href="tel:0100">0100 ${pen.int(1000, 9999)}</a></div>`,
    )}</div><form><ul class="form-fields">
    ${times(7, () => `<li class="field"><label>${pen.words(1, 3)} *</label><div><input></div></li>`)}</ul>
    <textarea></textarea><button>${pen.words(1)}</button></form><table class="hours">${times(
      7,
      () => `<tr>
    <td>${pen.words(1)}</td><td>${pen.int(7, 9)}:00 – 18:00</td></tr>`,
    )}</table>${pen.picture(800, 300)}</main>
    <footer>${groups(pen, 3, 'block')}${teasers(pen, 3, 'latest')}</footer></body></html>`,
  },

  'firm-about': {
    kind: 'service',
    path: '/company/about/',
    html: (pen) => `${head(pen, 'website', 'Organization')}
    <body><div class="root responsivegrid"><div class="experiencefragment">${groups(pen, 6, 'cmp-navigation')}</div>
    <div class="cmp-container"><div class="cmp-hero">${pen.picture(1200, 400)}<h1>${pen.words(3, 6)}</h1></div>
    <div class="cmp-text">${text(pen, 5)}</div><div class="cmp-figures">${times(
      4,
      () => `<div class="figure">
    <b>${pen.int(12, 900)}+</b><span>${pen.words(2)}</span></div>`,
    )}</div><h2>${pen.words(2)}</h2>
    <ul class="cmp-timeline">${times(6, (at) => `<li><h3>${1968 + at * 9}</h3><p>${pen.prose(1, 2)}</p></li>`)}</ul>
    <h2>${pen.words(2)}</h2><div class="cmp-people">${times(
      4,
      () => `<div class="cmp-teaser">${pen.picture(220, 220)}
    <h3>${pen.person()}</h3><p>${pen.words(2, 3)}</p></div>`,
    )}</div><div class="cmp-text">${text(pen, 2)}</div>
    <div class="cmp-list">${teasers(pen, 3, 'cmp-news')}</div></div>
    <div class="experiencefragment">${groups(pen, 4, 'cmp-footer__col')}</div></div></body></html>`,
  },
};
