// Pages whose purpose is a list, but which carry much running text before or after it.
import { ICON, times } from '../built/words.js';
import { head } from './head.js';

/** @typedef {import('../built/words.js').Pen} Pen */
/** @type {(pen: Pen, count: number, name?: string) => string} */
const links = (pen, count, name = 'menu-item') =>
  times(count, () => `<li class="${name}">${pen.link(pen.words(1, 3), 'section')}</li>`);
/** @type {(pen: Pen, count: number, name: string) => string} */
const menu = (pen, count, name) =>
  `<ul class="${name}">${times(
    count,
    () => `<li class="${name}__item">
  ${pen.link(pen.words(1, 2), 'topic')}<ul class="${name}__sub">${links(pen, pen.int(3, 9))}</ul></li>`,
  )}</ul>`;
/** @type {(pen: Pen, count: number) => string} */
const text = (pen, count) =>
  times(count, () => `<p>${pen.prose(2, 4)}${pen.maybe(0.3, pen.link(pen.words(2, 4)))} ${pen.prose()}</p>`);
/** @type {(pen: Pen, count: number) => string} */
const columns = (pen, count) =>
  times(count, () => `<div class="col"><h4>${pen.words(1, 2)}</h4><ul>${links(pen, pen.int(3, 7))}</ul></div>`);

/** @type {Record<string, import('../built/words.js').Site>} */
export const SITES = {
  'college-programmes': {
    kind: 'directory',
    path: '/study/subjects/earth-and-marine-sciences',
    html: (pen) => `
    ${head(pen, 'article')}<body class="path-node page-node-type-landing"><div class="dialog-off-canvas-main-canvas">
    <header role="banner"><ul class="utility">${links(pen, 5)}</ul><nav>${menu(pen, 6, 'mega')}</nav></header>
    <main><ol class="breadcrumb">${links(pen, 3)}</ol><article class="node node--landing">${pen.picture(1100, 320)}
    <h1>${pen.words(3, 4)}</h1><div class="field field--name-body">${text(pen, 3)}<h2>${pen.words(3, 5)}</h2>
    ${text(pen, 2)}</div><div class="paragraph paragraph--type--view"><h2>${pen.words(2)}</h2>
    <div class="view view-courses"><div class="view-content">${times(
      pen.int(9, 16),
      () => `
    <div class="views-row" truth="row"><div class="course-card">${pen.picture(280, 160)}
    <h3>${pen.link(pen.words(2, 5), 'study/courses')}</h3><span class="award">${pen.pick(['BSc', 'MSc', 'PhD'])}</span>
    <p>${pen.prose()}</p><dl><dt>${pen.say.date}</dt><dd>${pen.date()}</dd></dl></div></div>`,
    )}</div></div></div>
    <blockquote><p>${pen.prose(3)}</p><cite>${pen.person()}</cite></blockquote></article></main>
    <footer>${columns(pen, 4)}<p>${pen.prose(2)}</p></footer></div></body></html>`,
  },

  'category-buying-guide': {
    kind: 'shop',
    path: '/garden/power-tools/cordless-hedge-trimmers.html',
    html: (pen) => `
    ${head(pen, 'website', 'FAQPage')}<body class="page-with-filter catalog-category-view"><div class="page-wrapper">
    <div class="message global cookie"><p>${pen.prose(2)}</p><button>OK</button></div><header class="page-header">
    <form><input name="q" placeholder="${pen.say.search}"></form></header><nav>${menu(pen, 9, 'level0')}</nav>
    <main id="maincontent"><h1 class="page-title">${pen.words(3)}</h1><div class="category-description">
    ${text(pen, 2)}</div><div class="columns"><div class="column main"><div class="products wrapper grid">
    <ol class="products list items">${times(
      pen.int(6, 12),
      () => `<li class="item product" truth="row">
    <div class="product-item-info">${pen.link(pen.picture(240, 240), 'p')}<div class="product-item-details">
    <strong>${pen.link(`${pen.brand()} ${pen.words(2, 5)}`, 'p')}</strong><div class="price-box">${pen.price()}</div>
    <form><button>${pen.say.buy}</button></form></div></div></li>`,
    )}</ol></div><div class="category-cms">
    ${times(6, () => `<h2>${pen.words(4, 8)}</h2>${text(pen, pen.int(1, 3))}`)}<div class="faq">
    ${times(5, () => `<details><summary>${pen.words(5, 9)}?</summary><p>${pen.prose(3)}</p></details>`)}</div></div>
    </div><div class="sidebar sidebar-main"><b>${pen.say.filters}</b>${columns(pen, 3)}</div></div></main>
    <footer class="page-footer">${columns(pen, 4)}</footer></div></body></html>`,
  },

  'summit-speakers': {
    kind: 'directory',
    path: '/speakers/',
    html: (pen) => `${head(pen, 'article', 'WebPage')}
    <body class="page page-id-412 elementor-page"><div class="elementor-location-header"><ul>${links(pen, 8)}</ul></div>
    <div class="elementor elementor-412"><section class="elementor-section"><div class="elementor-container">
    <h1>${pen.words(2, 3)}</h1><div class="elementor-widget-text-editor">${text(pen, 4)}</div></div></section>
    ${times(
      pen.int(3, 5),
      () =>
        `<section class="elementor-section"><div class="elementor-container">${times(
          4,
          () => `
    <div class="elementor-column elementor-col-25" truth="row"><div class="elementor-widget-wrap">
    <div class="elementor-image-box-wrapper"><figure>${pen.picture(200, 200)}</figure>
    <div class="elementor-image-box-content"><h3>${pen.link(pen.person(), 'speaker')}</h3>
    <p>${pen.words(2, 4)}<br>${pen.company()}</p></div></div></div></div>`,
        )}</div></section>`,
    )}
    <section class="elementor-section"><div class="elementor-container"><h2>${pen.words(4)}</h2>${text(pen, 2)}
    ${times(7, () => pen.link(pen.picture(120, 50), 'sponsor'))}</div></section></div>
    <div class="elementor-location-footer">${columns(pen, 3)}</div></body></html>`,
  },

  'fair-exhibitors': {
    kind: 'table',
    path: '/en/visit/plan-your-day/who-is-exhibiting-in-2026',
    html: (pen) => `
    ${head(pen)}<body><div id="page"><div class="top-bar">${pen.date()} · ${pen.place()}</div>
    <div id="nav">${menu(pen, 5, 'dropdown')}</div><div class="container"><div class="row"><div class="col-md-9">
    <div class="frame frame-type-text"><h1>${pen.words(3, 6)}</h1>${text(pen, 5)}</div>
    <div class="frame frame-type-table"><table class="ce-table"><thead><tr><th>${pen.say.company}</th>
    <th>${pen.say.location}</th><th>${pen.words(1)}</th></tr></thead><tbody>${times(
      pen.int(20, 45),
      () => `
    <tr truth="row"><td>${pen.link(pen.company(), 'exhibitor')}</td><td>${pen.place()}</td>
    <td>${pen.pick(['A', 'B', 'C'])}${pen.int(10, 90)}</td></tr>`,
    )}</tbody></table></div>
    <div class="frame frame-type-text">${text(pen, 2)}</div></div><div class="col-md-3"><ul>${links(pen, 9)}</ul>
    <div class="contact">${pen.picture(90, 90)}${pen.person()}</div></div></div></div>
    <div id="footer">${columns(pen, 4)}</div></div></body></html>`,
  },

  'reserve-events': {
    kind: 'directory',
    path: '/visit/whats-on/guided-walks-and-family-days/',
    html: (pen) => `
    ${head(pen, 'website')}<body class="post-type-archive-events"><header>${menu(pen, 5, 'primary')}</header>
    <div class="events-view"><div class="events-before-html"><h1>${pen.words(3, 5)}</h1>${text(pen, 4)}
    <ul>${times(4, () => `<li>${pen.words(6, 12)}</li>`)}</ul></div><form><input type="date"><button>
    ${pen.say.search}</button></form><div class="calendar-list">${times(
      3,
      () => `<h2 class="month-separator">
    ${pen.words(1)} 2026</h2>${times(
      pen.int(2, 4),
      () => `<div class="calendar-list__event-row" truth="row">
    <div class="date-tag">${pen.int(1, 28)}</div><article class="event">${pen.maybe(0.7, pen.picture(260, 170))}
    <header><time>${pen.date()}</time><h3>${pen.link(pen.words(3, 7), 'event')}</h3><address>${pen.place()}</address>
    </header><p>${pen.prose(1, 2)}</p>${pen.maybe(0.5, `<span>${pen.price()}</span>`)}</article></div>`,
    )}`,
    )}</div>
    <nav class="list-nav"><button disabled>${pen.say.previous}</button><a truth="next" href="page/2/">${pen.say.next}
    </a></nav><div class="events-after-html">${text(pen, 2)}</div></div><footer>${columns(pen, 3)}</footer></body>`,
  },

  'trust-grants': {
    kind: 'directory',
    path: '/funding/open-calls',
    html: (pen) => `${head(pen, 'website')}<body>
    <div id="__next"><div class="Consent_box__a81x"><p>${pen.prose(3)}</p><button>OK</button></div>
    <header class="Header_root__k2">${menu(pen, 4, 'Nav_list__9f')}</header><main><div class="Hero_root__u3">
    <h1>${pen.words(2, 4)}</h1><p>${pen.prose(2)}</p></div><section class="Section_root__p0">
    <div class="RichText_root__z7">${times(3, () => `<h2>${pen.words(3, 5)}</h2>${text(pen, 2)}`)}</div></section>
    <section class="Section_root__p0"><h2>${pen.words(2)}</h2><div class="Stack_root__b5">${times(
      pen.int(6, 10),
      () =>
        `<a class="Call_root__m4" truth="row" href="/funding/calls/${pen.int(100, 999)}"><span class="Tag_root__e1">
    ${pen.words(1)}</span><h3>${pen.words(4, 8)}</h3><p>${pen.prose(1, 2)}</p><div class="Call_facts__q2">
    <div><b>${pen.say.date}</b> ${pen.date()}</div><div>${pen.price()}</div></div>${ICON}</a>`,
    )}</div></section>
    <section class="Section_root__p0">${text(pen, 1)}<input type="email"></section></main>
    <footer>${columns(pen, 5)}</footer></div></body></html>`,
  },

  'lab-publications': {
    kind: 'directory',
    path: '/~hydro/research/publications.html',
    html: (pen) => `${head(pen)}
    <body><div id="wrap"><div id="banner">${pen.picture(760, 90)}</div><div id="left"><ul>${links(pen, 8)}</ul></div>
    <div id="content"><h1>${pen.words(1, 2)}</h1>${text(pen, 4)}${times(
      4,
      (at) => `<h3>${2025 - at}</h3>
    <ul>${times(
      pen.int(3, 8),
      () => `<li truth="row">${times(pen.int(1, 4), () => `${pen.person()}, `)}
    ${pen.link(pen.words(6, 13), 'papers')}. <i>${pen.words(2, 4)}</i> ${pen.int(3, 80)}, ${pen.int(1, 900)}.
    ${pen.maybe(0.6, `[${pen.link('PDF', 'files')}]`)}</li>`,
    )}</ul>`,
    )}<hr><p><small>${pen.prose(3)}</small></p></div>
    <div id="foot">${pen.person()}, ${pen.date()}</div></div></body></html>`,
  },

  'museum-collection': {
    kind: 'directory',
    path: '/collections/textiles-of-the-northern-coast',
    html: (pen) => `
    ${head(pen, 'article')}<body class="t-collection"><header class="o-header"><p>10:00–17:00</p>
    <nav>${menu(pen, 6, 'm-nav')}</nav></header><main id="content"><header class="m-article-header">
    ${pen.picture(1200, 480)}<h1>${pen.words(4, 6)}</h1></header><div class="o-blocks">${text(pen, 6)}</div>
    <section class="o-objects"><h2>${pen.words(2)} (${pen.int(200, 900)})</h2><ul class="o-pinboard">
    ${times(
      pen.pick([12, 18, 24]),
      () =>
        `<li class="m-listing" truth="row">${pen.link(
          `<span class="m-listing__img">
    ${pen.picture(220, pen.int(150, 320))}</span><span class="m-listing__meta"><strong>${pen.words(1, 5)}</strong><br>
    <span>${pen.maybe(0.7, `${pen.person()}, `)}${pen.int(1700, 1960)}</span></span>`,
          'objects',
        )}</li>`,
    )}</ul>
    <button class="btn" truth="next">${pen.say.more}</button></section><aside><h2>${pen.say.related}</h2>
    ${times(
      3,
      () => `<div class="m-story">${pen.picture(340, 200)}<h3>${pen.link(pen.words(4, 7), 'stories')}</h3>
    <p>${pen.prose()}</p></div>`,
    )}</aside></main><footer>${columns(pen, 4)}</footer></body></html>`,
  },

  'city-services': {
    kind: 'directory',
    path: '/Residents/Services',
    html: (pen) => `${head(pen)}<body>
    <form id="aspnetForm" method="post"><input type="hidden" name="__VIEWSTATE"><div class="alert-bar">${pen.prose()}
    </div><div id="siteHeader">${menu(pen, 6, 'topMenu')}</div><div id="bodyWrapper"><div id="secondaryNav">
    <ul>${links(pen, 12)}</ul></div><div id="contentArea"><h1>${pen.words(2)}</h1><div class="fr-view">${text(pen, 4)}
    </div><div class="landing-page-nav"><div class="grid">${times(
      pen.int(12, 20),
      () => `
    <div class="col-xs-12 col-m-4" truth="row"><div class="list-item-container">${pen.link(
      `${ICON}
    <h2 class="list-item-title">${pen.words(1, 4)}</h2><p>${pen.words(6, 14)}.</p>`,
      'Residents/Services',
    )}</div>
    </div>`,
    )}</div></div><div class="fr-view"><h2>${pen.words(3)}</h2>${text(pen, 2)}</div><div class="feedback">
    ${pen.words(4)}? <input type="radio"><input type="radio"></div></div></div>
    <div id="siteFooter">${columns(pen, 3)}</div></form></body></html>`,
  },

  'learning-hub': {
    kind: 'directory',
    path: '/learn/bookkeeping/',
    html: (pen) => `
    ${head(pen, 'website', 'CollectionPage')}<body><div class="page-wrapper"><div class="navbar w-nav">
    ${menu(pen, 4, 'w-dropdown')}</div><div class="section hero"><h1>${pen.words(3, 6)}</h1><p>${pen.prose(2)}</p></div>
    <div class="section"><div class="w-container"><div class="w-richtext">${text(pen, 3)}</div></div></div>
    <div class="section grey"><div class="w-container"><div class="w-dyn-list"><div role="list" class="w-dyn-items">
    ${times(
      pen.int(9, 15),
      () => `<div role="listitem" class="w-dyn-item" truth="row"><div class="guide">
    ${pen.picture(320, 180)}<div class="guide-title">${pen.words(4, 9)}</div><div class="text-small">${pen.prose()}
    </div><div class="meta">${pen.int(4, 20)} min</div>${pen.link(pen.say.readOn, 'learn')}</div></div>`,
    )}</div></div>
    </div></div><div class="section"><div class="w-container"><div class="w-richtext">
    ${times(4, () => `<h2>${pen.words(4, 7)}?</h2>${text(pen, 2)}`)}</div></div></div>
    <div class="footer">${columns(pen, 6)}</div></div></body></html>`,
  },

  'region-tours': {
    kind: 'search',
    path: '/destinations/europe/self-guided-cycling-holidays',
    html: (pen) => `
    ${head(pen, 'website', 'BreadcrumbList')}<body class="antialiased"><header class="sticky top-0">
    ${menu(pen, 7, 'flex')}</header><main class="mx-auto max-w-7xl"><ul class="flex text-sm">${links(pen, 3, 'mr-2')}
    </ul><h1 class="text-4xl">${pen.words(4, 6)}</h1><div class="prose">${text(pen, 4)}</div><div class="flex gap-4">
    ${times(4, () => `<div class="p-2">${ICON}<b>${pen.words(2, 3)}</b></div>`)}</div><select><option>${pen.say.price}
    </option></select><div class="grid grid-cols-3 gap-6">${times(
      9,
      () => `<div class="rounded shadow" truth="row">
    <div class="relative">${pen.picture(360, 220)}${pen.maybe(0.3, `<span>${pen.words(1)}</span>`)}</div>
    <div class="p-4"><h3 class="font-bold">${pen.link(pen.words(3, 6), 'tours')}</h3><ul class="text-sm">
    <li>${pen.int(4, 14)} ${pen.words(1)}</li><li>${pen.place()}</li></ul><p>${pen.price()}</p></div></div>`,
    )}</div>
    <div class="flex justify-center"><span>1</span> <a href="?page=2">2</a> <a href="?page=2" truth="next">›</a></div>
    <div class="prose">${times(5, () => `<h3>${pen.words(3, 6)}</h3>${text(pen, 2)}`)}</div></main>
    <footer class="bg-slate-900">${columns(pen, 5)}</footer></body></html>`,
  },
};
