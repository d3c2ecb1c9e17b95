// Section, tag, author and archive pages of news sites, link aggregators, and search results.
import { ICON, times } from '../built/words.js';

/** @typedef {import('../built/words.js').Pen} Pen */

/** @type {(pen: Pen, count: number, name?: string) => string} */
const links = (pen, count, name = '') =>
  times(count, () => `<li${name && ` class="${name}"`}>${pen.link(pen.words(1, 2), 'section')}</li>`);
/** @type {(pen: Pen, body: string, meta?: string) => string} */
const open = (pen, body, meta = '') => `<!doctype html><html lang="${pen.language}"><head><meta charset="utf-8">
<title>${pen.words(1, 3)} | ${pen.brand()}</title>${meta}</head><body class="${body}">`;
/** @type {(pen: Pen, count: number, name: string) => string} */
const columns = (pen, count, name) =>
  times(
    count,
    () => `<div class="${name}"><h4>${pen.words(1, 2)}</h4>
<ul class="${name}-list">${links(pen, pen.int(4, 11), `${name}-item`)}</ul></div>`,
  );
/** @type {(pen: Pen) => string} */
const consent = (pen) => `<div id="consent-banner" role="dialog"><h2>${pen.words(3)}</h2><p>${pen.prose(3)}</p>
<button>${pen.words(2)}</button><button>${pen.words(2)}</button></div>`;
/** @type {(pen: Pen, mark: string, full: boolean) => string} */
const promo = (pen, mark, full) => `<div ${mark} class="promo promo--${full ? 'wide' : 'compact'}">
<div class="promo__media">${pen.link(pen.picture(220, 124), 'story')}</div><div class="promo__content">
<h3 class="promo__title">${pen.link(pen.words(6, 12), 'story')}</h3>${
  full
    ? `<p class="promo__dek">${pen.prose()}</p>
<div class="promo__meta">${pen.link(pen.person(), 'people')} <time>${pen.date()}</time></div>`
    : ''
}</div></div>`;
/** @type {(pen: Pen, mark: string) => string} */
const tile = (pen, mark) => `<li ${mark} class="sc-4be1f-0 kQpXza"><div data-testid="card" class="sc-91ac2-1 dTrwe">
<a href="/watch/${pen.int(1000, 9999)}" class="sc-2e6b-0 gILus"><div class="sc-a898-1 jWZsJ">${pen.picture(280, 158)}
${pen.maybe(0.3, `<span class="sc-77d-2 hVid">${ICON}${pen.int(1, 9)}:${pen.int(10, 59)}</span>`)}</div>
<h3 class="sc-87075-3 eywm">${pen.words(6, 11)}</h3></a>${
  mark &&
  `<p class="sc-530f-0 cNPp">${pen.prose()}</p>
<div class="sc-ac6b-0 bYfo"><span>${pen.int(1, 23)}h</span><span>${pen.place()}</span></div>`
}</div></li>`;
const WEBSITE = '<meta property="og:type" content="website">';

/** @type {Record<string, import('../built/words.js').Site>} */
export const SITES = {
  'daily-section-river': {
    kind: 'news',
    path: '/section/science/',
    html: (pen) => `
${open(pen, 'section-page', WEBSITE)}${consent(pen)}<header class="masthead"><a href="/">${pen.brand()}</a>
<nav><ul class="masthead__nav">${times(
      7,
      () => `<li>${pen.link(pen.words(1), 'section')}<div class="flyout">
${columns(pen, 2, 'flyout__col')}</div></li>`,
    )}</ul></nav></header><div class="page-wrapper"><main class="page-main">
<h1>${pen.words(1)}</h1><section class="module module--picks"><h2>Editor's picks</h2>
<div class="module__items" style="display:flex">${times(4, () => promo(pen, '', false))}</div></section>
<section class="module module--river"><h2>${pen.words(1)}</h2><div class="module__items">
${times(
  14,
  (at) =>
    promo(pen, 'truth="row"', true) +
    (at % 5 === 2
      ? `<div class="ad-slot"><span>Advertisement</span>
<div id="ad-mid-${at}"></div></div>`
      : '') +
    (at === 5
      ? `<div class="signup"><h3>${pen.words(4)}</h3>
<p>${pen.prose()}</p><form><input type="email"><button>${pen.words(1)}</button></form></div>`
      : ''),
)}</div>
<div class="module__more"><a truth="next" href="?p=2" class="button">${pen.say.more}</a></div></section>
<section class="module module--audio"><h2>More podcasts</h2><div class="module__items" style="display:flex">
${times(5, () => promo(pen, '', false))}</div></section></main><aside class="page-aside"><h2>Most read</h2>
<ol>${times(10, () => `<li>${pen.link(pen.words(7, 12), 'story')}</li>`)}</ol></aside></div>
<footer>${columns(pen, 5, 'footer__col')}</footer></body></html>`,
  },

  'magazine-tag-lead': {
    kind: 'news',
    path: '/tag/housing/',
    html: (pen) => `
${open(pen, 'archive tag tag-housing mg-standard', '<meta property="og:type" content="article">')}
<div id="mg-outer-wrap"><div class="mg-mobile-nav"><ul>${links(pen, 18, 'menu-item')}</ul></div>
<div class="mg-header-wrap"><ul class="sf-menu">${times(
      4,
      () => `<li class="menu-item mg-mega">
${pen.link(pen.words(1), 'category')}<ul class="sub-menu"><li><div class="mg_block_inner" style="display:flex">
${times(
  4,
  () => `<div class="mg_module_mega mg_module_wrap">${pen.link(pen.picture(180, 110), 'story')}
<h3 class="entry-title">${pen.link(pen.words(5, 9), 'story')}</h3></div>`,
)}</div></li></ul></li>`,
    )}</ul></div>
<div class="mg-main-content-wrap"><div class="mg-container"><div class="entry-crumbs"><a href="/">Home</a> › Tags</div>
<div class="mg-pb-row"><div class="mg-pb-span8"><div class="mg-ss-main-content"><h1>Tag: ${pen.words(1)}</h1>
${times(
  5,
  () =>
    `<div class="mg-block-row" style="display:flex">${times(
      2,
      () => `<div class="mg-block-span6">
<div truth="row" class="mg_module_2 mg_module_wrap"><div class="mg-module-image">
${pen.link(pen.picture(324, 160), 'story')}${pen.link(pen.words(1), 'category')}</div>
<h3 class="entry-title">${pen.link(pen.words(6, 12), 'story')}</h3><div class="mg-module-meta-info">
<span>${pen.link(pen.person(), 'author')} - </span><time class="entry-date">${pen.date()}</time>
<div class="mg-module-comments">${pen.link(`${pen.int(0, 20)}`, 'story')}</div></div>
<div class="mg-excerpt">${pen.prose(2)}</div></div></div>`,
    )}</div>`,
)}
<div class="page-nav"><span class="current">1</span>
<a href="page/2/" class="page">2</a><a href="page/3/" class="page">3</a><span>...</span><a href="page/31/">31</a>
<a truth="next" href="page/2/" aria-label="next-page">${ICON}</a><span class="pages">Page 1 of 31</span>
</div></div></div>
<div class="mg-pb-span4"><div class="mg-ss-main-sidebar">${times(
      2,
      () => `<div class="mg_block_wrap">
<h4>${pen.words(2)}</h4><div class="mg_block_inner">${times(
        6,
        () => `<div class="mg-block-span12">
<div class="mg_module_6 mg_module_wrap">${pen.link(pen.picture(100, 70), 'story')}<div class="item-details">
<h3 class="entry-title">${pen.link(pen.words(6, 10), 'story')}</h3><time class="entry-date">${pen.date()}</time></div>
</div></div>`,
      )}</div></div>`,
    )}</div></div></div></div></div>
<div class="mg-footer-wrapper">${columns(pen, 3, 'mg-foot')}</div></div></body></html>`,
  },

  'tv-topic-grid': {
    kind: 'news',
    path: '/news/topics/c4y2k7wq',
    html: (pen) => `${open(pen, '', WEBSITE)}
<div id="__next"><div class="sc-d1f0-0 app"><header><button aria-label="Menu">${ICON}</button>
<nav><ul>${links(pen, 12, 'sc-f116-3 nvLi')}</ul></nav><nav><ul>${links(pen, 15, 'sc-f116-3 sbLi')}</ul></nav></header>
<main id="main-content"><article><h1>${pen.words(2)}</h1><p>${pen.prose()}</p><section class="sc-cd60-0 wrp">
<h2>${pen.words(2)}</h2><ul class="sc-93-0 rail" style="display:flex">${times(6, () => tile(pen, ''))}</ul>
<button aria-label="Scroll left" disabled>${ICON}</button><button aria-label="Scroll right">${ICON}</button></section>
<section class="sc-cd60-0 wrp"><h2>${pen.words(2)}</h2>
<ul class="sc-93-0 grd" style="display:grid;grid-template-columns:repeat(3,1fr)">${times(
      18,
      (at) =>
        tile(pen, 'truth="row"') +
        (at % 8 === 5 ? '<li class="sc-4be1f-0 kQpXza"><div data-testid="ad"></div></li>' : ''),
    )}
</ul><nav aria-label="Pagination"><button disabled aria-label="Previous page">${ICON}</button>
${times(7, (at) => `<button>${at + 1}</button>`)}<button truth="next" aria-label="Next page">${ICON}</button></nav>
</section></article></main><footer><ul>${links(pen, 24)}</ul>
<p>${pen.prose(2)}</p></footer></div></div></body></html>`,
  },

  'columnist-page': {
    kind: 'news',
    path: '/by/mina-holm',
    html: (pen) => `
${open(
  pen,
  'author',
  `<meta property="og:type" content="profile">
<script type="application/ld+json">{"@type":"ProfilePage","mainEntity":{"@type":"Person"}}</script>`,
)}
<div id="app"><header><div class="drawer">${columns(pen, 8, 'drawer-group')}</div></header><main>
<div class="bio">${pen.picture(120, 120)}<h1>${pen.person()}</h1>${times(
      3,
      () => `<h2>${pen.words(2, 3)}</h2>
<p>${pen.prose(4, 6)}</p>`,
    )}<ul>${links(pen, 3)}</ul></div><section id="stream-panel"><h2>${pen.words(1)}</h2>
<ol class="css-7fw2k">${times(
      pen.int(6, 10),
      (at) => `<li truth="row" class="css-18yol"><div class="css-14ee9">
<article class="css-1l4sp">${pen.maybe(0.8, `<figure>${pen.picture(150, 100)}</figure>`)}
${pen.link(`<h3 class="css-1j88q">${pen.words(5, 11)}</h3>`, '2025')}<p class="css-1pga4">${pen.prose()}</p>
<p class="css-1y3yk">${pen.say.by} <span>${pen.person()}</span></p></article><div class="css-agsgs">
<span>${pen.date()}</span></div></div></li>${
        at === 4
          ? `<div id="mid1-wrapper"><p>Advertisement</p>
<a href="#after-mid1">Skip</a></div>`
          : ''
      }`,
    )}</ol><div><button truth="next">${pen.say.more}</button></div>
</section></main><footer>${columns(pen, 6, 'site-index')}</footer></div>${consent(pen)}</body></html>`,
  },

  'regional-lead-story': {
    kind: 'news',
    path: '/news/local/courts/',
    html: (pen) => `${open(pen, 'sect', WEBSITE)}
<div class="top-bar"><ul>${links(pen, 8)}</ul></div><div id="mainnav">${columns(pen, 7, 'dropdown')}</div>
<div class="ticker">${times(5, () => pen.link(pen.words(4, 8), 'news'))}</div><div class="container"><div class="row">
<div class="col-lg-8"><h1>${pen.words(2)}</h1><div class="article-list"><div truth="row" class="lead-story">
${pen.link(pen.picture(640, 360), 'news')}<div class="lead-story__text"><h2>${pen.link(pen.words(8, 13), 'news')}</h2>
<p>${pen.prose(2)}</p><span class="timestamp">${pen.date()}</span></div></div>
${times(
  15,
  (at) => `<article truth="row" class="teaser ${pen.pick(['teaser--news', 'teaser--news', 'teaser--plus'])}">
${pen.maybe(
  0.85,
  `<div class="teaser__img">${pen.link(pen.picture(200, 130), 'news')}
</div>`,
)}<div class="teaser__text">
${pen.maybe(0.2, '<span class="label">Subscribers</span>')}<h3>${pen.link(pen.words(8, 13), 'news')}</h3>
<p>${pen.prose()}</p><span class="timestamp">${pen.date()}</span></div></article>
${at % 6 === 3 ? `<div class="mpu"><a href="https://ads.example/c/${at}">${pen.picture(300, 250)}</a></div>` : ''}`,
)}
</div><ul class="pager"><li class="active">1</li><li><a href="?page=2">2</a></li><li><a href="?page=3">3</a></li>
<li><a truth="next" href="?page=2">›</a></li></ul></div><div class="col-lg-4"><div class="most-read"><h2>Most read</h2>
${times(
  8,
  (at) => `<article class="teaser teaser--mini"><b>${at + 1}</b><div class="teaser__text">
<h3>${pen.link(pen.words(8, 13), 'news')}</h3></div></article>`,
)}</div><div class="jobs"><h2>Local jobs</h2>
${times(5, () => `<div class="job">${pen.link(pen.words(3), 'jobs')}<p>${pen.place()}, ${pen.price()}</p></div>`)}</div>
</div></div></div><div id="footer">${columns(pen, 4, 'col-md-3')}</div></body></html>`,
  },

  'company-newsroom': {
    kind: 'news',
    path: '/en/company/newsroom/press-releases.html',
    html: (pen) => `
${open(pen, 'page basicpage', WEBSITE)}${consent(pen)}<div class="root container responsivegrid">
<div class="experiencefragment"><div class="cmp-navigation">${times(
      5,
      () => `<div class="mega-panel">
${columns(pen, 3, 'mega-panel__group')}<div class="cmp-teaser">${pen.picture(240, 130)}<p>${pen.prose()}</p>
${pen.link(pen.say.readOn, 'en')}</div></div>`,
    )}</div></div><div class="cmp-container"><div class="grid grid--12">
<ol class="cmp-breadcrumb__list">${links(pen, 3)}</ol><div class="title"><h1>${pen.words(2)}</h1></div>
<div class="newslisting"><form><select>${times(9, (at) => `<option>${2025 - at}</option>`)}</select>
${times(
  12,
  () => `<div class="facet"><label><input type="checkbox">${pen.words(1, 2)} (${pen.int(2, 90)})</label>
</div>`,
)}</form><div class="newslisting__results">${times(
      6,
      () => `<div truth="row" class="newslisting__item">
<div class="newslisting__date">${pen.date()}</div><div class="newslisting__headline">
${pen.link(pen.words(9, 18), 'en/press')}</div><div class="newslisting__files">
${pen.link(`PDF ${pen.int(80, 900)} KB`, 'dam')}</div></div>`,
    )}</div><div class="newslisting__paging">1–6 of 412
<a truth="next" href="?offset=6">${pen.say.next}</a></div></div><div class="contacts"><h2>${pen.words(2)}</h2>
${times(
  4,
  () => `<div class="cmp-teaser">${pen.picture(90, 90)}<h3>${pen.person()}</h3><p>${pen.words(3, 5)}</p>
<a href="mailto:${pen.user()}@example.com">E-mail</a></div>`,
)}</div></div></div>
<div class="experiencefragment">${columns(pen, 5, 'cmp-list')}</div></div></body></html>`,
  },

  'day-archive': {
    kind: 'news',
    path: '/archive/2025/03/14/',
    html: (pen) => `${open(pen, 'archive-day')}
<header><ul class="ressorts">${links(pen, 22)}</ul></header><div id="content"><h1>${pen.date()}</h1>
<table class="calendar">${times(
      4,
      (week) =>
        `<tr>${times(
          7,
          (day) => `<td>
<a href="/archive/2025/03/${week * 7 + day + 1}/">${week * 7 + day + 1}</a></td>`,
        )}</tr>`,
    )}</table>
<section data-area="article-list">${times(
      pen.int(30, 50),
      (at) => `<div truth="row" data-block="teaser">
<article class="py-16 lg:px-24"><h2>${pen.link(`${pen.maybe(0.25, ICON)}<span>${pen.words(6, 12)}</span>`, 'a')}</h2>
<footer class="mt-4 flex text-s"><span>${pen.int(10, 23)}:${pen.int(10, 59)}</span> • <span>${pen.words(1)}</span>
</footer></article></div><div class="separator"><hr></div>${at % 12 === 7 ? '<div class="adv"></div>' : ''}`,
    )}</section>
<section data-area="recommended"><h2>${pen.say.related}</h2>${times(
      6,
      () => `<div data-block="slide">
<article class="py-16">${pen.picture(260, 146)}<h2>${pen.link(pen.words(6, 12), 'a')}</h2><p>${pen.prose(2)}</p>
</article></div>`,
    )}</section></div><footer>${columns(pen, 9, 'service')}</footer></body></html>`,
  },

  'link-aggregator': {
    kind: 'news',
    path: '/',
    html: (pen) => `${open(pen, 'front')}
<div id="header"><a href="/">${pen.brand()}</a><ul class="tabs">${links(pen, 6)}</ul></div><div id="wrap">
<div id="side">${times(
      2,
      () =>
        `<div class="box"><h4>${pen.words(2)}</h4>${times(
          8,
          () => `<div class="cell">
<span class="n">${pen.int(50, 900)}</span><h5>${pen.link(pen.words(6, 14), 's')}</h5></div>`,
        )}</div>`,
    )}
<div class="cloud">${times(40, () => `${pen.link(pen.words(1), 't')} `)}</div></div><div id="queue">
${times(
  20,
  (at) => `<div truth="row" class="summary"><div class="body"><div class="votebox">
<div class="votes">${pen.link(`${pen.int(20, 700)}`, 's')}</div><button>${ICON}</button></div>
${pen.maybe(0.6, pen.picture(90, 90))}<h2><a href="https://site${at}.example/${pen.int(1, 999)}">
${pen.words(6, 15)}</a></h2><div class="submitted">${pen.say.by} ${pen.link(pen.user(), 'u')} <span>site${at}.example
</span> ${pen.int(2, 59)} min</div>${pen.maybe(0.7, `<div class="text">${pen.prose(1, 4)}</div>`)}
<div class="details">${pen.link(`${pen.int(0, 200)} comments`, 's')} ${times(
    pen.int(1, 4),
    () => `${pen.link(pen.words(1), 't')} `,
  )}</div></div></div>`,
)}<div class="pages"><span>« ${pen.say.previous}</span>
<span class="current">1</span>${times(5, (at) => `<a href="?page=${at + 2}">${at + 2}</a> `)}
<a truth="next" href="?page=2">${pen.say.next} »</a></div></div></div>
<div id="footwrap">${columns(pen, 4, 'footcol')}</div></body></html>`,
  },

  'paper-site-search': {
    kind: 'search',
    path: '/search/?q=bridge&sort=date',
    html: (pen) => `
${open(pen, 'search', '<meta name="robots" content="noindex">')}<header>${columns(pen, 6, 'nav-section')}</header>
<main><form role="search"><input name="q" value="bridge"><button>${pen.say.search}</button></form>
<div class="search-layout"><div class="search-facets">${times(
      3,
      () =>
        `<h3>${pen.words(1)}</h3><ul>${times(
          8,
          (at) => `<li><a href="?q=bridge&f=${at}">${pen.words(1, 2)} <span>(${pen.int(1, 40)})</span></a></li>`,
        )}</ul>`,
    )}</div>
<div class="search-results"><p>4 results</p>${times(
      4,
      () => `<div truth="row" class="card card--result">
<div class="card__body"><span class="card__kicker">${pen.words(1)}</span><h3 class="card__headline">
${pen.link(`${pen.words(3, 5)} <mark>bridge</mark> ${pen.words(2, 4)}`, 'story')}</h3>
<p>… ${pen.words(8, 12)} <mark>bridge</mark> ${pen.words(8, 12)} …</p><time>${pen.date()}</time></div>
${pen.maybe(0.6, pen.picture(160, 90))}</div>`,
    )}</div></div><section class="trending"><h2>Trending now</h2>
<div style="display:flex">${times(
      6,
      () => `
<div class="card card--tile">${pen.picture(180, 100)}<div class="card__body">
<h3 class="card__headline">${pen.link(pen.words(5, 9), 'story')}</h3></div></div>`,
    )}</div></section></main>
<footer><ul>${links(pen, 16)}</ul></footer></body></html>`,
  },

  'web-search-mixed': {
    kind: 'search',
    path: '/search?q=copper+window+repair&form=HP',
    html: (pen) => `
${open(pen, 's_serp')}<header id="s_header"><form><input name="q" value="copper window repair"></form>
<nav><ul>${links(pen, 7)}</ul></nav></header><div id="s_content"><main><span>About 1,240,000 results</span>
<ol id="s_results"><li class="s_ad"><ul>${times(
      2,
      () => `<li><div class="s_adbox"><h2>
${pen.link(pen.words(5, 8), 'aclick')}</h2><div class="s_caption"><cite>shop.example</cite><p><span>Ad</span>
${pen.prose(2)}</p></div></div></li>`,
    )}</ul></li>${times(
      10,
      (at) => `<li truth="row" class="s_organic">
<div class="s_source"><a href="https://host${at}.example/p">${pen.picture(16, 16)}<div>${pen.brand()}</div>
<cite>host${at}.example › ${pen.words(1)}</cite></a></div><h2><a href="https://host${at}.example/p">${pen.words(5, 9)}
</a></h2><div class="s_caption"><p>${pen.maybe(0.4, `<span>${pen.date()}</span> · `)}${pen.prose(2)}</p></div>
${
  at
    ? ''
    : `<ul class="s_deep">${times(
        6,
        () => `<li><h3>${pen.link(pen.words(2), 'r')}</h3><p>${pen.prose()}</p>
</li>`,
      )}</ul>`
}</li>${
        at === 1
          ? `<li class="s_answer"><h2>People also ask</h2>${times(
              4,
              () => `<div class="s_qa">
<div role="button">${pen.words(5, 8)}?</div><p>${pen.prose(2)}</p></div>`,
            )}</li>`
          : ''
      }${
        at === 4
          ? `
<li class="s_answer"><h2>Videos</h2>${times(4, () => pen.link(pen.picture(160, 90) + pen.words(5), 'v'))}</li>`
          : ''
      }`,
    )}
<li class="s_answer"><h2>${pen.say.related}</h2><ul>${links(pen, 8)}
</ul></li><li class="s_pag"><nav><ul><li><a>1</a></li>
${times(4, (at) => `<li><a href="/search?q=copper+window+repair&first=${at + 1}1">${at + 2}</a></li>`)}
<li><a truth="next" title="Next page" href="/search?q=copper+window+repair&first=11">${ICON}</a></li></ul></nav></li>
</ol></main><aside><h2>${pen.words(2)}</h2><p>${pen.prose(4)}</p></aside></div>
<footer><ul>${links(pen, 6)}</ul></footer></body></html>`,
  },
};
