// Blog indexes as platforms, site generators and page builders print them, podcast episode lists and changelogs.
import { ICON, times } from '../built/words.js';

/** @typedef {import('../built/words.js').Pen} Pen */

/** @type {(pen: Pen, count: number, name?: string) => string} */
const menu = (pen, count, name = 'menu-item') =>
  times(count, () => `<li class="${name}">${pen.link(pen.words(1, 2), 'p')}</li>`);
/** @type {(pen: Pen, type: string, body: string) => string} */
const open = (pen, type, body) => `<!doctype html><html lang="${pen.language}"><head><meta charset="utf-8">
<title>${pen.words(2, 4)}</title>${type && `<meta property="og:type" content="${type}">`}</head><body class="${body}">`;
/** @type {(pen: Pen) => string} */
const tags = (pen) => times(pen.int(1, 5), () => `<a rel="tag" href="/tag/${pen.int(1, 60)}/">${pen.words(1)}</a> `);
/** @type {(pen: Pen) => string} */
const postClasses = (pen) =>
  `post-${pen.int(100, 9999)} post type-post status-publish hentry category-c${pen.int(1, 6)}`;
/** @type {(pen: Pen, count: number) => string} */
const months = (pen, count) =>
  times(
    count,
    (at) =>
      `<li><a href="/${2025 - Math.floor(at / 12)}/${12 - (at % 12)}/">${pen.date()}</a> (${pen.int(1, 19)})</li>`,
  );
/** @type {(pen: Pen) => string} */
const essay = (pen) =>
  times(
    pen.int(2, 9),
    () => `<p>${pen.prose(2, 5)}
${pen.maybe(0.4, pen.link(pen.words(2, 4), 'ref'))}</p>${pen.maybe(0.2, `<figure>${pen.picture(560, 370)}</figure>`)}
${pen.maybe(0.15, `<h3>${pen.words(3)}</h3><ul>${times(pen.int(3, 8), () => `<li>${pen.prose()}</li>`)}</ul>`)}
${pen.maybe(0.1, `<blockquote><p>${pen.prose(3)}</p></blockquote>`)}`,
  );

/** @type {Record<string, import('../built/words.js').Site>} */
export const SITES = {
  'classic-sticky-excerpts': {
    kind: 'news',
    path: '/blog/',
    html: (pen) => `${open(pen, 'website', 'blog hfeed')}
<div id="page" class="site"><header id="masthead"><h1 class="site-title"><a href="/">${pen.words(2)}</a></h1>
<nav><ul class="menu">${times(
      5,
      () => `<li class="menu-item menu-item-has-children">${pen.link(pen.words(1), 'p')}
<ul class="sub-menu">${menu(pen, pen.int(3, 9))}</ul></li>`,
    )}</ul></nav></header><div id="content"><div id="primary">
<main id="main">${times(
      7,
      (at) => `<article truth="row" class="${postClasses(pen)}${at ? '' : ' sticky'}">
<header class="entry-header">${at ? '' : '<span class="sticky-post">Featured</span>'}<h2 class="entry-title">
${pen.link(pen.words(3, 9), '2025')}</h2></header>${pen.maybe(0.6, pen.link(pen.picture(620, 300), '2025'))}
${
  at
    ? `<div class="entry-summary"><p>${pen.prose(3)}… ${pen.link(pen.say.readOn, '2025')}</p></div>`
    : `
<div class="entry-content">${essay(pen)}</div>`
}<footer class="entry-footer">${at ? `<time>${pen.date()}</time>` : ''}
<span class="tags-links">${tags(pen)}</span></footer></article>`,
    )}<nav class="navigation posts-navigation">
<div class="nav-previous"><a truth="next" href="/blog/page/2/">← ${pen.say.older}</a></div></nav></main></div>
<div id="secondary" class="widget-area"><section class="widget widget_recent_comments"><h2>${pen.words(2)}</h2><ul>
${times(
  10,
  () => `<li class="recentcomments"><span>${pen.person()}</span> on ${pen.link(pen.words(4, 8), '2025')}
</li>`,
)}
</ul></section><section class="widget widget_archive"><h2>${pen.words(1)}</h2><ul>${months(pen, 70)}</ul></section>
<section class="widget widget_categories"><ul>${menu(pen, 19, 'cat-item')}</ul></section></div></div>
<footer id="colophon">© ${pen.person()}</footer></div></body></html>`,
  },

  'hosted-date-headers': {
    kind: 'news',
    path: '/',
    html: (pen) => `${open(pen, '', 'variant-pale')}
<div class="content-outer"><div class="header-outer"><h1>${pen.words(3)}</h1><p>${pen.prose()}</p></div>
<div class="tabs-outer"><ul>${menu(pen, 5, 'tab')}</ul></div><div class="main-outer"><div class="columns-inner">
<div class="column-center-outer"><div class="widget Blog" id="Blog1"><div class="blog-posts hfeed">
${times(
  5,
  (day) => `<div class="date-outer"><h2 class="date-header"><span>${pen.date()}</span></h2>
<div class="date-posts">${times(
    day % 2 ? 2 : 1,
    () => `<div truth="row" class="post-outer"><div class="post hentry">
<h3 class="post-title entry-title">${pen.link(pen.words(2, 8), '2025')}</h3><div class="post-body entry-content">
${times(
  pen.int(1, 7),
  () => `${pen.maybe(
    0.5,
    `
<div class="separator">${pen.link(pen.picture(400, 300), 'img')}</div>`,
  )}
<div><span>${pen.prose(1, 5)}</span></div><div><br></div>`,
)}</div><div class="post-footer">
<span class="post-author">${pen.say.by} ${pen.link(pen.user(), 'profile')}</span>
${pen.link(`${pen.int(0, 14)} comments`, '2025')}<div class="post-share-buttons">
${times(5, () => pen.link(pen.words(2), 'share'))}
</div><span class="post-labels">${tags(pen)}</span></div></div></div>`,
  )}
</div></div>`,
)}</div><div id="blog-pager"><a truth="next" class="blog-pager-older-link"
href="/search?updated-max=2025-02-03T08:00:00&max-results=7">${pen.say.older}</a><a href="/">Home</a></div></div></div>
<div class="column-right-outer"><div class="widget BlogList"><h2>${pen.words(3)}</h2><ul>${times(
      16,
      (at) => `<li>
<div class="blog-title"><a href="https://friend${at}.example/">${pen.words(2, 3)}</a></div><div class="item-content">
<a href="https://friend${at}.example/post">${pen.words(4, 8)}</a><div class="item-time">${pen.int(2, 9)} days ago</div>
</div></li>`,
    )}</ul></div><div class="widget BlogArchive"><ul class="hierarchy">${months(pen, 30)}</ul></div></div>
</div></div></div></body></html>`,
  },

  'static-year-archive': {
    kind: 'news',
    path: '/posts/',
    html: (pen) => `${open(pen, 'website', 'list')}
<header class="header"><nav><a href="/">${pen.person()}</a><ul id="menu">${menu(pen, 4)}</ul></nav></header>
<main class="main"><h1>${pen.words(1)}</h1><div class="terms">${times(6, () => tags(pen))}</div>
${times(
  6,
  (at) => `<section class="posts-group"><h2 class="post-year" id="y${2025 - at}">${2025 - at}</h2>
<ul class="posts-list">${times(
    [2, 11, 6, 1, 8, 3][at],
    () => `<li truth="row" class="post-item">
${pen.link(`<span class="post-title">${pen.words(2, 9)}</span> <span class="post-day">${pen.date()}</span>`, 'posts')}
</li>`,
  )}</ul></section>`,
)}</main><footer>© 2025 · <a href="/index.xml">RSS</a></footer></body></html>`,
  },

  'builder-masonry': {
    kind: 'news',
    path: '/insights/',
    html: (pen) => `
${open(pen, 'article', 'page-template-default page page-id-412 builder-page')}<div class="bld bld-location-header">
${times(2, () => `<nav class="bld-nav-menu"><ul>${menu(pen, 21)}</ul></nav>`)}</div><div class="bld bld-412">
<section class="bld-section"><div class="bld-container"><h1>${pen.words(2)}</h1><p>${pen.prose(2)}</p></div></section>
<section class="bld-section"><div class="bld-container"><div class="bld-widget bld-widget-posts">
<div class="bld-masonry" style="display:flex">${times(
      3,
      () => `<div class="bld-masonry__column" style="flex:1">
${times(
  pen.int(3, 4),
  () => `<article truth="row" class="bld-post ${postClasses(pen)}"><div class="bld-post__card">
${pen.maybe(0.85, pen.link(pen.picture(340, pen.int(180, 420)), 'insights'))}
<div class="bld-post__badge">${pen.words(1)}
</div><div class="bld-post__text"><h3>${pen.link(pen.words(4, 10), 'insights')}</h3><p>${pen.prose(1, 3)}</p>
${pen.link(`${pen.say.readOn} »`, 'insights')}</div><div class="bld-post__meta">${pen.date()}</div></div></article>`,
)}
</div>`,
    )}</div><a truth="next" href="#" role="button" class="bld-button"><span>${pen.say.more}</span></a></div></div>
</section><section class="bld-section"><div class="bld-container" style="display:flex">${times(
      4,
      () => `
<div class="bld-column"><div class="bld-widget bld-icon-box">${ICON}<h3>${pen.link(pen.words(2), 'services')}</h3>
<p>${pen.prose(2)}</p></div></div>`,
    )}</div></section></div><div class="bld bld-location-footer">
${times(4, () => `<div class="bld-column"><ul>${menu(pen, 6, 'bld-icon-list-item')}</ul></div>`)}</div>
<div id="cookie-bar"><p>${pen.prose(3)}</p><table>${times(
      9,
      (at) => `<tr><td>_ck${at}</td><td>${pen.int(1, 12)} months
</td><td>${pen.prose(2)}</td></tr>`,
    )}</table><button>OK</button></div></body></html>`,
  },

  'whole-posts-flat': {
    kind: 'news',
    path: '/weblog/page/3/',
    rowSpan: 3,
    html: (pen) => `${open(pen, '', '')}
<div id="banner"><h1><a href="/weblog/">${pen.words(2)}</a></h1></div><div id="container"><div id="alpha">
${times(
  6,
  () => `<h2 truth="row" class="title">${pen.link(pen.words(3, 8), 'weblog')}</h2>
<div class="entry">${essay(pen)}</div><p class="posted">${pen.date()} | ${pen.link('Permalink', 'weblog')} |
${pen.link(`Comments (${pen.int(0, 40)})`, 'weblog')}</p>`,
)}<div class="navigation">
<a truth="next" href="/weblog/page/4/">« ${pen.say.older}</a> | <a href="/weblog/page/2/">Newer »</a></div></div>
<div id="beta"><h2>${pen.words(1)}</h2><p>${pen.prose(2)}</p><h2>${pen.words(1)}</h2><ul>${months(pen, 48)}</ul>
<h2>${pen.words(1)}</h2><ul>${menu(pen, 25, 'module-list-item')}</ul></div></div></body></html>`,
  },

  'newsletter-archive': {
    kind: 'news',
    path: '/archive?sort=new',
    html: (pen) => `${open(pen, 'article', '')}
<div id="entry"><div id="main"><div class="topbar"><h1><a href="/">${pen.words(2)}</a></h1><button>Subscribe</button>
<div class="tabs">${times(5, () => pen.link(pen.words(1), 's'))}</div>
</div><div class="archive-page"><div class="px col">
<div role="tablist">${times(3, () => `<button role="tab">${pen.words(1)}</button>`)}</div><div class="portable-list">
${times(
  12,
  (at) => `${at % 4 === 2 ? `<div class="px pad-8 label-Xk2">${pen.date()}</div>` : ''}<div truth="row">
<div role="article" class="px flex gap-16 container-Qn4"><div class="px col gap-4"><div class="px">
${pen.link(pen.words(3, 9), 'p')}</div>${pen.maybe(0.8, `<div class="px clamp-2">${pen.prose()}</div>`)}
<div class="px meta-Ez1">${pen.maybe(0.3, ICON)}<time>${pen.date()}</time> • ${pen.link(pen.person(), 'profile')}</div>
<div class="px flex actions">${times(3, () => `<button>${ICON}${pen.int(1, 300)}</button>`)}</div></div>
<div class="px image-v7">${pen.picture(160, 107)}</div></div></div>
<div class="px divider-Ti4"></div>`,
)}</div></div></div>
<div class="footer-wrap"><form><input type="email"><button>Subscribe</button></form>
${times(4, () => pen.link(pen.words(1), 'legal'))}</div></div></div></body></html>`,
  },

  'block-theme-category': {
    kind: 'news',
    path: '/category/recipes/soups/',
    html: (pen) => `
${open(pen, 'website', 'archive category category-soups')}<div class="wp-site-blocks"><header><nav><ul>
${menu(pen, 28, 'wp-block-navigation-item')}</ul></nav></header><main class="wp-block-group"><h1>${pen.words(1)}</h1>
<div class="wp-block-term-description">${times(2, () => `<p>${pen.prose(4)}</p>`)}</div><div class="wp-block-query">
<h2>${pen.words(2)}</h2><ul class="wp-block-post-template" style="display:flex">${times(
      4,
      () => `
<li class="wp-block-post ${postClasses(pen)}"><figure>${pen.link(pen.picture(200, 200), 'r')}</figure>
<h3 class="wp-block-post-title">${pen.link(pen.words(2, 5), 'r')}</h3></li>`,
    )}</ul></div><div class="wp-block-query">
<h2>${pen.words(2)}</h2><ul class="wp-block-post-template" style="display:grid;grid-template-columns:1fr 1fr 1fr">
${times(
  12,
  () => `<li truth="row" class="wp-block-post ${postClasses(pen)}"><div class="wp-block-group">
<figure>${pen.link(pen.picture(300, 400), 'r')}</figure>
<h2 class="wp-block-post-title">${pen.link(pen.words(2, 6), 'r')}
</h2><div class="wp-block-post-date"><time>${pen.date()}</time></div></div></li>`,
)}</ul>
<nav class="wp-block-query-pagination"><span aria-current="page">1</span><a href="page/2/">2</a>
<a truth="next" href="page/2/" class="wp-block-query-pagination-next">${pen.say.next} →</a></nav></div></main>
<footer><ul>${menu(pen, 12, 'wp-block-pages-list__item')}</ul></footer></div></body></html>`,
  },

  'podcast-episodes': {
    kind: 'news',
    path: '/shows/quiet-engine/episodes',
    html: (pen) => `
${open(pen, 'website', 'show-page')}<nav class="navbar">
<ul>${menu(pen, 9, 'nav-item')}</ul></nav><div class="show-hero">
${pen.picture(240, 240)}<h1>${pen.words(2, 3)}</h1><p>${pen.prose(4)}
</p><ul class="listen-on">${menu(pen, 9, 'app')}</ul>
</div><div class="container"><div class="episodes"><h2>${pen.words(1)}</h2>${times(
      10,
      (at) => `
<div truth="row" class="media episode"><button class="play" aria-label="Play">${ICON}</button><div class="media-body">
<small>${pen.date()} · ${pen.int(20, 95)} min</small><h3>${pen.link(`${148 - at}: ${pen.words(3, 8)}`, 'episodes')}</h3>
<div class="show-notes"><p>${pen.prose(1, 4)}</p>${pen.maybe(
        0.6,
        `<ul>${times(
          pen.int(4, 14),
          (note) =>
            `<li>${note * 4}:${pen.int(10, 59)} <a href="https://ref${note}.example/">${pen.words(3, 7)}</a>
</li>`,
        )}</ul>`,
      )}</div>
<a href="/audio/${148 - at}.mp3">MP3</a></div>
</div>`,
    )}<a truth="next" rel="next" href="?page=2">${pen.say.next}</a></div>
<div class="reviews"><h2>${pen.say.reviews}</h2>${times(
      3,
      () => `<blockquote>★★★★★<p>${pen.prose(3)}</p>
<cite>${pen.user()}</cite></blockquote>`,
    )}</div><div class="network"><h2>More podcasts</h2>${times(
      12,
      () => `
<div class="media">${pen.link(pen.picture(120, 120), 'shows')}<div class="media-body">
<h3>${pen.link(pen.words(2, 3), 'shows')}</h3></div></div>`,
    )}</div></div>
<footer><ul>${menu(pen, 10, 'nav-item')}</ul></footer></body></html>`,
  },

  'product-changelog': {
    kind: 'news',
    path: '/changelog',
    html: (pen) => `${open(pen, 'website', 'antialiased')}
<header class="sticky top-0"><nav>${times(
      3,
      () => `<div class="group relative"><button>${pen.words(1)}</button>
<div class="absolute grid">${times(6, () =>
        pen.link(
          `${ICON}<div class="font-medium">${pen.words(2)}</div>
<p class="text-sm">${pen.words(6, 9)}</p>`,
          'product',
        ),
      )}</div></div>`,
    )}</nav></header><main class="mx-auto max-w-5xl">
<h1>Changelog</h1><p>${pen.prose()}</p><div class="divide-y">${times(
      6,
      (at) => `
<section truth="row" class="grid py-16 md:grid-cols-4"><div class="sticky top-24"><time>${pen.date()}</time>
<span class="rounded-full">v3.${20 - at}</span></div><div class="md:col-span-3"><h2>
${pen.link(pen.words(2, 6), 'changelog')}</h2><div class="prose">${pen.maybe(0.6, pen.picture(680, 380))}
${times(pen.int(1, 3), () => `<p>${pen.prose(2, 3)}</p>`)}${times(
        pen.int(1, 3),
        (part) => `
<h3>${['Improvements', 'Fixes', 'API'][part]}</h3><ul>${times(
          pen.int(2, 14),
          () => `<li>${pen.maybe(0.4, `<strong>${pen.words(1)}</strong> `)}${pen.prose()}</li>`,
        )}</ul>`,
      )}</div></div></section>`,
    )}
</div><a truth="next" href="/changelog/page/2">${pen.say.older}</a></main><footer class="grid grid-cols-5">
${times(5, () => `<div><h3>${pen.words(1)}</h3><ul>${menu(pen, 7, 'mt-2')}</ul></div>`)}</footer></body></html>`,
  },

  'docs-generator-blog': {
    kind: 'news',
    path: '/blog',
    html: (pen) => `${open(pen, '', 'blog-list-page')}
<div id="__site"><nav class="navbar">${times(7, () => pen.link(pen.words(1), 'docs'))}</nav><div class="main-wrapper">
<div class="container"><div class="row"><aside class="col col--3"><nav class="sidebar_k3Pq"><div>${pen.words(2)}</div>
${times(
  4,
  (at) =>
    `<div role="group"><h3>${2025 - at}</h3><ul class="clean-list">${times(
      pen.int(6, 12),
      () => `<li class="sidebarItem_D1x">${pen.link(pen.words(3, 8), 'blog')}</li>`,
    )}</ul></div>`,
)}</nav></aside>
<main class="col col--7">${times(
      4,
      () => `<article truth="row" class="margin-bottom--xl"><header><h2 class="title_f9H">
${pen.link(pen.words(3, 8), 'blog')}</h2><div><time>${pen.date()}</time> · ${pen.int(2, 14)} min read</div>
<div class="row">${times(
        pen.int(1, 4),
        () => `<div class="col col--6"><div class="avatar">${pen.picture(48, 48)}
${pen.link(pen.person(), 'authors')}<small>${pen.words(2, 3)}</small></div></div>`,
      )}</div></header>
<div class="markdown">${essay(pen)}</div><footer class="row">${tags(pen)}${pen.link(pen.say.readOn, 'blog')}</footer>
</article>`,
    )}<nav class="pagination-nav"><a truth="next" class="pagination-nav__link--next" href="/blog/page/2">
<div>${pen.say.older}</div></a></nav></main></div></div></div><footer class="footer">
${times(4, () => `<div class="col"><ul>${menu(pen, 4, 'footer__item')}</ul></div>`)}</footer></div></body></html>`,
  },
};
