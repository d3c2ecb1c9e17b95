// Whole pages of directories, catalogues, rankings and tables, many built by an editor, and one guide with no list.
import { ICON, times } from '../built/words.js';

/** @typedef {import('../built/words.js').Pen} Pen */
/** @type {(p: Pen, count: number, name?: string) => string} */
const links = (p, count, name = '') =>
  `<ul class="${name}">${times(count, () => `<li>${p.link(p.words(1, 3), 'about')}</li>`)}</ul>`;
/** @type {(p: Pen, count: number, name: string) => string} */
const menu = (p, count, name) =>
  `<ul class="${name}">${times(
    count,
    () => `<li class="${name}-item has-children">
  ${p.link(p.words(1, 2), 'section')}${links(p, p.int(3, 10), 'sub-menu')}</li>`,
  )}</ul>`;
/** @type {(p: Pen, count: number, name: string) => string} */
const blocks = (p, count, name) =>
  times(count, () => `<div class="${name}"><h3>${p.words(1, 2)}</h3>${links(p, p.int(4, 8))}</div>`);
/** @type {(p: Pen, least: number, most?: number) => string} */
const text = (p, least, most = least) =>
  times(
    p.int(least, most),
    () => `<p>${p.prose(2, 4)}${p.maybe(0.4, `${p.link(p.words(2, 3), 'info')}. ${p.prose()}`)}</p>`,
  );
/** @type {(p: Pen, html: string) => string} */
const away = (p, html) => `<a href="https://www.site${p.int(1, 9999)}.example/" target="_blank">${html}</a>`;
/** @type {(p: Pen, type: string, schema: string, body: string) => string} */
const head = (p, type, schema, body) => `<!doctype html><html lang="${p.language}"><head><meta charset="utf-8">
  <title>${p.words(2, 5)} - ${p.company()}</title>${type && `<meta property="og:type" content="${type}">`}
  ${schema && `<script type="application/ld+json">{"@graph":[{"@type":"${schema}"}]}</script>`}</head>
  <body class="${body}">`;
/** @type {(p: Pen) => string} */
const notice = (p) =>
  `<div class="cc-window"><p>${p.prose(2)}</p>${times(
    4,
    () => `<div class="cc-category">
  <label><input type="checkbox">${p.words(1)}</label><p>${p.prose(2)}</p></div>`,
  )}<button>OK</button></div>`;

/** @type {Record<string, import('../built/words.js').Site>} */
export const SITES = {
  'members-in-block-columns': {
    kind: 'directory',
    path: '/about/our-members/',
    html: (p) => `
    ${head(p, 'article', 'WebPage', 'page-template-default page page-id-214')}<header class="site-header">
    <nav>${menu(p, 6, 'menu')}</nav></header><main><article class="post-214 page type-page hentry">
    <header class="entry-header"><h1>${p.words(2)}</h1></header><div class="entry-content">${text(p, 2)}
    ${times(
      3,
      () =>
        `<h2 class="wp-block-heading">${p.words(2, 3)}</h2>${times(
          p.int(1, 3),
          () => `
      <div class="wp-block-columns is-layout-flex">${times(
        3,
        () => `<div truth="row" class="wp-block-column">
      <figure class="wp-block-image">${p.picture(200, 110)}</figure><h4>${p.company()}</h4><p>${p.prose(1, 2)}</p>
      ${p.maybe(0.85, `<p>${away(p, p.say.readOn)}</p>`)}</div>`,
      )}</div>`,
        )}<hr class="wp-block-separator">`,
    )}
    <h2>${p.words(4)}</h2>${text(p, 1)}</div></article></main><footer>${blocks(p, 4, 'widget')}</footer>${notice(p)}`,
  },
  'builder-trustees': {
    kind: 'directory',
    path: '/who-we-are/people/',
    html: (p) => {
      const widget = (/** @type {string} */ kind, /** @type {string} */ html) => `<div class="pb-element
      pb-element-${p.int(1e6, 9e6).toString(16)} pb-widget pb-widget-${kind}"><div class="pb-widget-container">${html}
      </div></div>`;
      const band = (/** @type {string} */ html) => `<section class="pb-section
      pb-element-${p.int(1e6, 9e6).toString(16)}">
      <div class="pb-container pb-column-gap-default">${html}</div></section>`;
      const wide = (/** @type {string} */ html) =>
        band(`<div class="pb-column pb-col-100"><div class="pb-widget-wrap">
      ${html}</div></div>`);
      return `${head(p, 'article', 'WebPage', 'page page-template-full-width')}<div class="pb pb-location-header">
    ${wide(widget('nav-menu', `<nav>${menu(p, 5, 'pb-nav')}</nav><nav>${menu(p, 5, 'pb-drop')}</nav>`))}</div>
    <div class="pb pb-310">${wide(widget('heading', `<h1>${p.words(2)}</h1>`) + widget('text-editor', text(p, 2)))}
    ${times(
      3,
      () =>
        wide(widget('heading', `<h2>${p.words(2)}</h2>`)) +
        times(p.int(1, 2), () =>
          band(
            times(
              4,
              () => `
      <div truth="row" class="pb-column pb-col-25"><div class="pb-widget-wrap">${widget('image', p.picture(220, 220))}
      ${widget('heading', `<h3>${p.person()}</h3>`)}${widget('text-editor', `<p>${p.words(2, 5)}</p>`)}
      ${p.maybe(0.5, widget('social-icons', away(p, ICON)))}</div></div>`,
            ),
          ),
        ),
    )}
    ${wide(widget('text-editor', text(p, 1)) + widget('button', p.link(p.words(2), 'join')))}</div>
    <div class="pb pb-location-footer">${band(blocks(p, 4, 'pb-column pb-col-25'))}</div>`;
    },
  },
  'support-services-paragraphs': {
    kind: 'directory',
    path: '/advice/useful-organisations',
    html: (p) => `
    ${head(p, 'article', '', 'path-node page-node-type-page')}<div class="dialog-off-canvas-main-canvas">
    <header role="banner">${menu(p, 7, 'main-menu')}</header><nav>${links(p, 3, 'breadcrumb')}</nav><main role="main">
    <aside class="region-sidebar-first">${links(p, 11, 'menu menu--level-2')}</aside><div class="region-content">
    <h1>${p.words(2, 3)}</h1><article class="node node--view-mode-full"><div class="field field--name-body">
    ${text(p, 2)}${times(
      4,
      () =>
        `<h2>${p.words(1, 3)}</h2>${times(
          p.int(3, 6),
          () => `<p truth="row"><strong>
      ${away(p, p.company())}</strong><br>${p.prose(1, 2)}${p.maybe(0.7, `<br>Tel: 0300 ${p.int(1e5, 9e5)}`)}</p>`,
        )}`,
    )}
    <p><em>${p.prose(2)}</em></p></div></article><p class="updated">${p.date()}</p></div></main>
    <footer role="contentinfo">${blocks(p, 3, 'block block-menu')}</footer></div>`,
  },
  'course-finder': {
    kind: 'directory',
    path: '/study/courses?level=undergraduate',
    html: (p) => `
    ${head(p, 'website', 'CollegeOrUniversity', 't-search')}${notice(p)}<header>${links(p, 6, 'utility')}
    <nav>${menu(p, 8, 'mega')}</nav></header><main id="main"><div class="c-hero"><h1>${p.words(3)}</h1>${text(p, 1)}
    </div><div class="o-layout"><form class="c-filters">${times(
      4,
      () => `<fieldset><legend>${p.words(1)}</legend>
    ${times(p.int(3, 16), () => `<div class="c-check"><input type="checkbox"><label>${p.words(1, 3)}</label></div>`)}
    </fieldset>`,
    )}</form><div class="o-layout__main"><p>1 - 10 / 186</p>${times(
      10,
      () => `
      <div truth="row" class="c-result"><h3>${p.link(`${p.words(1, 4)} ${p.pick(['BA', 'BSc', 'MEng'])}`, 'courses')}
      </h3><dl>${[p.say.date, p.say.location, p.say.status]
        .map(
          (name) => `<div><dt>${name}</dt>
      <dd>${p.words(1, 2)}</dd></div>`,
        )
        .join('')}</dl>${p.maybe(
        0.4,
        `<details><summary>${p.say.related}</summary>
      ${links(p, p.int(2, 4))}</details>`,
      )}</div>`,
    )}<div class="c-pager"><span>1</span>
    ${times(4, (at) => `<a href="?level=undergraduate&amp;start_rank=${at + 1}1">${at + 2}</a> `)}
    <a truth="next" href="?level=undergraduate&amp;start_rank=11">${p.say.next}</a></div></div></div>
    <section class="c-promos">${times(
      3,
      () => `<div class="c-promo">${p.picture(380, 220)}
    <h3>${p.link(p.words(3), 'visit')}</h3><p>${p.prose(2)}</p></div>`,
    )}</section></main>
    <footer>${blocks(p, 5, 'c-footer__col')}</footer>`,
  },
  'recipe-index': {
    kind: 'directory',
    path: '/recipe-index/',
    html: (p) => `
    ${head(p, 'article', 'Article', 'page content-sidebar')}<div class="site-container"><nav>${menu(p, 5, 'menu')}</nav>
    <div class="site-inner"><main class="content"><article class="page entry"><h1 class="entry-title">${p.words(2)}</h1>
    <div class="entry-content">${text(p, 1)}${links(p, 6, 'jump-links')}${times(
      6,
      () => `<h2>${p.words(1, 2)}</h2>
      <div class="category-index"><ul class="post-grid grid-fourth">${times(
        4,
        () => `
      <li truth="row" class="listing-item">${p.link(
        `${p.picture(180, 180)}<div class="item-title">${p.words(3, 6)}
      </div>`,
        'recipe',
      )}</li>`,
      )}</ul></div><p class="has-text-align-right">${p.link(`${p.words(2)} →`, 'category')}
      </p>`,
    )}</div></article></main><aside class="sidebar"><section class="widget">${p.picture(260, 260)}${text(p, 1)}
    </section><section class="widget"><h3>${p.words(2)}</h3><ul class="post-grid grid-half">${times(
      6,
      () => `
    <li class="listing-item">${p.link(`${p.picture(130, 130)}<div class="item-title">${p.words(3, 6)}</div>`, 'recipe')}
    </li>`,
    )}</ul></section></aside></div><footer class="site-footer">${blocks(p, 3, 'foot')}</footer></div>`,
  },
  'library-catalogue': {
    kind: 'directory',
    path: '/cgi-bin/opac-search.pl?q=harbour',
    html: (p) => `
    ${head(p, '', '', 'branch-default scrollto')}<div id="wrapper"><nav class="navbar">${links(p, 4, 'nav')}</nav>
    <form id="searchform"><input name="q" value="harbour"><button>${p.say.search}</button></form><div class="main">
    <div class="row"><div class="col-lg-2" id="search-facets"><h2>${p.say.filters}</h2>${menu(p, 7, 'facet')}</div>
    <div class="col-lg-10 maincontent"><h1>${p.words(3)} 214</h1><form name="bookbag_form"><table class="table">
    <tbody>${times(
      20,
      (at) => `<tr truth="row"><td class="selectcol"><input type="checkbox" name="record"></td>
      <td class="numcol">${at + 1}.</td><td class="bibliocol">${p.maybe(0.6, p.picture(60, 90))}
      <div class="title_summary">${p.link(`${p.words(2, 8)} /`, 'record')}<ul class="author">
      ${times(p.int(1, 3), () => `<li>${p.link(p.person(), 'search')}</li>`)}</ul></div>
      <div class="results_summary"><span class="label">${p.say.company}:</span> ${p.place()} : ${p.company()},
      ${p.int(1950, 2024)}</div><div class="results_summary"><span class="label">${p.say.status}:</span>
      ${times(p.int(1, 3), () => `<span class="available">${p.words(2)} (${p.int(1, 3)}). </span>`)}</div>
      <div class="actions-menu">${p.link(p.say.buy, 'reserve')}</div></td></tr>`,
    )}</tbody></table></form>
    <ul class="pagination"><li class="active"><a href="#">1</a></li>${times(
      8,
      (at) => `<li>
    <a href="?q=harbour&amp;offset=${20 + at * 20}">${at + 2}</a></li>`,
    )}<li>
    <a truth="next" href="?q=harbour&amp;offset=20">${p.say.next} ${ICON}</a></li></ul></div></div></div></div>`,
  },
  'tool-directory': {
    kind: 'directory',
    path: '/categories/writing',
    html: (p) => `
    ${head(p, 'website', 'CollectionPage', 'antialiased bg-white')}<div class="flex min-h-screen">
    <div class="hidden w-64 lg:block">${times(
      32,
      () => `<a class="flex gap-2 px-3" href="/categories/${p.int(1, 999)}">
    ${ICON}<span>${p.words(1, 2)}</span><span class="text-xs">${p.int(3, 200)}</span></a>`,
    )}</div><div class="flex-1">
    <div class="py-12"><h1 class="text-4xl">${p.words(4)}</h1>${text(p, 1)}</div><div class="grid grid-cols-3 gap-4">
    ${times(
      p.int(12, 21),
      () => `<div truth="row" class="rounded-xl border p-4 ${p.maybe(0.2, 'ring-2 bg-amber-50')}">
      <div class="flex gap-2">${p.picture(40, 40)}<h3 class="font-bold">${p.link(p.words(1, 2), 'tool')}</h3></div>
      <p class="line-clamp-2">${p.prose()}</p><div class="flex gap-2">${times(p.int(1, 4), () =>
        p.link(`#${p.words(1)}`, 'tag'),
      )}</div>${away(p, ICON)}</div>`,
    )}</div>
    <button truth="next" class="mx-auto rounded border">${p.say.more}</button><div class="prose">
    ${times(5, () => `<div class="py-4"><h2>${p.words(5)}?</h2>${text(p, 1, 2)}</div>`)}</div>
    <div class="grid grid-cols-4 border-t">${blocks(p, 4, 'space-y-2')}</div></div></div>`,
  },
  'studio-portfolio': {
    kind: 'directory',
    path: '/portfolio',
    html: (p) => `
    ${head(p, 'website', 'LocalBusiness', 'collection-type-portfolio')}<div id="siteWrapper"><header id="header">
    ${times(
      3,
      () =>
        `<nav class="header-nav-list">${times(
          5,
          () => `<div class="header-nav-item">
    ${p.link(p.words(1), 'page')}</div>`,
        )}</nav>`,
    )}</header><main id="page"><article class="sections">
    <section class="page-section"><div class="content-wrapper"><h2>${p.prose()}</h2></div></section>
    <section class="page-section"><div class="content-wrapper"><div id="gridThumbs" class="portfolio-grid-basic">
    ${times(
      p.int(6, 9),
      (at) => `<a truth="row" class="grid-item" href="/portfolio/project-${at}"><div class="grid-image">
      ${p.picture(480, 320)}</div><div class="portfolio-text"><h3>${p.words(1, 3)}</h3></div></a>`,
    )}</div></div>
    </section><section class="page-section"><div class="content-wrapper"><h4>${p.words(3)}</h4>
    ${times(12, () => `<div class="logo-slide">${p.picture(110, 50)}</div>`)}</div></section></article></main>
    <footer class="sections"><p>${p.company()}<br>${p.place()}</p>${links(p, 3)}</footer></div>`,
  },
  'past-winners': {
    kind: 'directory',
    path: '/prizes/founders-medal/past-winners',
    html: (p) => `
    ${head(p, 'article', '', 'content-page')}<form id="aspnetForm" method="post"><div id="hdr">${menu(p, 7, 'topnav')}
    </div><div id="ctl00_Body" class="wrap"><div class="leftcol">${links(p, 13, 'subnav')}</div><div class="midcol">
    <h1>${p.words(3)}</h1><div class="richtext">${p.picture(200, 200)}${text(p, 3)}${times(
      4,
      (decade) => `
      <h3>${2010 - decade * 10}–${2019 - decade * 10}</h3><ul>${times(
        10,
        (at) => `<li truth="row">
      <strong>${2019 - decade * 10 - at}</strong> – ${p.chance(0.3) ? p.link(p.person(), 'people') : p.person()},
      <em>${p.words(2, 7)}</em></li>`,
      )}</ul>`,
    )}${text(p, 1)}</div></div><div class="rightcol"><h3>${p.say.related}</h3>
    ${times(
      3,
      () => `<div class="teaser">${p.picture(200, 120)}<h4>${p.link(p.words(5, 8), 'news')}</h4>
    <p>${p.prose()}</p></div>`,
    )}</div></div><div id="ftr">${blocks(p, 4, 'ftr-col')}</div></form>`,
  },
  'ranking-in-text': {
    kind: 'table',
    path: '/wiki/List_of_longest_bridges',
    html: (p) => `
    ${head(p, 'website', 'Article', 'ltr ns-0 action-view')}<div id="panel">${blocks(p, 4, 'portal')}</div>
    <main id="content"><h1 id="firstHeading">${p.words(5)}</h1><div class="parser-output">${text(p, 3)}<div id="toc">
    <ul>${times(5, (at) => `<li><a href="#s${at}">${at + 1} ${p.words(2)}</a></li>`)}</ul></div><h2>${p.words(2)}</h2>
    <table class="wikitable sortable"><tbody><tr><th>#<th>${p.say.name}<th>m<th>${p.say.location}<th>${p.say.date}
    ${times(
      p.int(25, 40),
      (at) => `<tr truth="row"><td>${at + 1}<td>${p.link(p.words(2, 3), 'wiki')}
      ${p.maybe(0.5, `<sup><a href="#cite-${at}">[${at}]</a></sup>`)}<td>${9000 - at * 173}<td>${p.picture(23, 15)}
      ${p.link(p.place(), 'wiki')}<td>${p.int(1930, 2024)}`,
    )}</table><h2>${p.words(1)}</h2>${text(p, 2)}
    <h2>${p.say.related}</h2>${links(p, 5)}<div class="reflist"><ol class="references">${times(
      34,
      (at) => `
    <li id="cite-${at}"><a href="#ref-${at}">^</a> <cite>${p.person()} (${p.date()}). ${away(p, p.words(5, 10))}.
    <i>${p.words(2)}</i>.</cite></li>`,
    )}</ol></div><table class="navbox">${times(
      4,
      () => `<tr><th>${p.words(2)}
    <td class="hlist">${links(p, 11)}`,
    )}</table></div></main><footer>${links(p, 7)}</footer>`,
  },
  'figures-in-post': {
    kind: 'table',
    path: '/data/average-rent-by-city/',
    html: (p) => `
    ${head(p, 'article', 'BlogPosting', 'single single-post')}<header>${menu(p, 6, 'primary')}</header>
    <div class="container"><article class="post"><h1>${p.words(5)} (2025)</h1><div class="byline">${p.say.by}
    ${p.link(p.person(), 'author')} <time>${p.date()}</time></div><div class="post-body">${text(p, 2)}
    <figure class="wp-block-table"><table><tbody><tr>${[p.say.location, p.say.price, '2024', '%']
      .map((name) => `<td><strong>${name}</strong></td>`)
      .join('')}</tr>${times(
      50,
      () => `<tr truth="row"><td>${p.words(1, 2)}</td>
      <td>${p.price()}</td><td>${p.price()}</td><td>${p.int(-40, 90) / 10}%</td></tr>`,
    )}</tbody></table></figure>
    <h2>${p.words(2)}</h2>${text(p, 2)}</div></article><div class="more-posts">${times(
      6,
      () => `<article class="card">
    ${p.picture(320, 180)}<h3>${p.link(p.words(5, 9), 'data')}</h3><p>${p.prose()}</p><time>${p.date()}</time>
    </article>`,
    )}</div></div><footer>${blocks(p, 4, 'col')}</footer>${notice(p)}`,
  },
  'stockists-flat': {
    kind: 'directory',
    path: '/local-producers.html',
    rowSpan: 3,
    html: (p) => `
    ${head(p, 'article', '', 'site com_content view-article itemid-132')}<div class="header">${menu(p, 5, 'nav')}</div>
    <div class="row-fluid"><div id="content" class="span9"><div class="item-page"><h1>${p.words(2)}</h1>
    <div itemprop="articleBody">${text(p, 2)}${times(
      3,
      () =>
        `<h2>${p.words(1, 2)}</h2>${times(
          p.int(3, 5),
          () => `
      <h4 truth="row">${p.company()}</h4><p>${p.prose(1, 3)}</p><p>${p.place()}<br>0100 ${p.int(1e5, 9e5)}<br>
      ${away(p, `www.${p.user()}.example`)}</p>`,
        )}`,
    )}<hr>${text(p, 1)}</div></div></div><div id="aside" class="span3">
    ${blocks(p, 2, 'well')}</div></div><div class="footer"><p>© ${p.company()}</p>${links(p, 5, 'inline')}</div>`,
  },
  'long-guide': {
    kind: 'article',
    path: '/guides/how-to-restore-a-sash-window',
    html: (p) => `
    ${head(p, 'article', 'Article', 'guide')}<header>${menu(p, 6, 'global-nav')}</header>${links(p, 3, 'crumbs')}
    <main><h1>${p.words(7)}</h1><p class="meta">${p.person()} · ${p.date()}</p><nav class="toc"><ol>
    ${times(8, (at) => `<li><a href="#part-${at}">${p.words(3, 5)}</a></li>`)}</ol></nav><div class="guide-body">
    ${text(p, 2)}${times(
      8,
      (at) => `<section class="guide-section" id="part-${at}"><h2>${p.words(3, 6)}</h2>
      ${text(p, 2, 4)}${p.maybe(0.5, `<figure>${p.picture(640, 380)}<figcaption>${p.words(7)}</figcaption></figure>`)}
      ${p.maybe(0.4, `<ul>${times(p.int(3, 7), () => `<li><strong>${p.words(2)}:</strong> ${p.prose()}</li>`)}</ul>`)}
      ${at === 3 ? `<table>${times(5, () => `<tr><td>${p.words(2)}<td>${p.words(3)}<td>${p.price()}`)}</table>` : ''}
      </section>`,
    )}</div><div class="read-next"><h2>${p.say.related}</h2>${times(
      4,
      () => `<div class="tile">
    ${p.picture(260, 150)}<h3>${p.link(p.words(5, 8), 'guides')}</h3><p>${p.prose()}</p></div>`,
    )}</div></main>
    <footer>${blocks(p, 4, 'footer-group')}</footer>${notice(p)}`,
  },
};
