// Paged lists of what people wrote, and search results for homes, cars and trips, at long descriptive addresses.
import { ICON, times } from '../built/words.js';
import { head } from './head.js';

/** @typedef {import('../built/words.js').Pen} Pen */
/** @type {(pen: Pen, count: number) => string} */
const links = (pen, count) => `<ul>${times(count, () => `<li>${pen.link(pen.words(1, 3), 'browse')}</li>`)}</ul>`;
/** @type {(pen: Pen, count: number, name: string) => string} */
const groups = (pen, count, name) =>
  times(count, () => `<div class="${name}"><strong>${pen.words(1, 2)}</strong>${links(pen, pen.int(4, 10))}</div>`);
/** @type {(pen: Pen) => string} */
const stars = (pen) => `<span class="stars" role="img" aria-label="${pen.int(1, 5)}/5">${ICON.repeat(5)}</span>`;
/** @type {(pen: Pen) => string} */
const bars = (pen) =>
  times(
    5,
    (at) => `<label class="bar"><input type="checkbox"><span>${5 - at} ★</span>
  <span>${pen.int(1, 70)}%</span></label>`,
  );
/** @type {(pen: Pen, count: number, name: string) => string} */
const teasers = (pen, count, name) =>
  times(
    count,
    () => `<div class="${name}">${pen.picture(180, 120)}
  <div>${pen.link(pen.company(), 'profile')}</div>${stars(pen)}<span>(${pen.int(5, 900)})</span>
  <div>${pen.place()}</div></div>`,
  );
/** @type {(address: string, caption: string) => string} */
const pager = (address, caption) => `<span class="current">1</span>
  ${times(4, (at) => `<a href="${address}${at + 2}">${at + 2}</a> `)}<a truth="next" href="${address}2">${caption}</a>`;

/** @type {Record<string, import('../built/words.js').Site>} */
export const SITES = {
  'hotel-guests': {
    kind: 'thread',
    path: '/reviews/pt/the-old-customs-house-porto-h48213.html',
    html: (pen) => `
    ${head(pen, 'hotel', 'Hotel')}<body><div id="app"><header class="xKq">${groups(pen, 5, 'fLy')}</header><main>
    <div class="crumbs">${links(pen, 5)}</div><h1>${pen.say.reviews}: ${pen.words(3)}</h1><div class="gAl">
    ${times(5, () => pen.picture(200, 140))}</div><div class="cOl"><div class="sMy"><b>8.${pen.int(0, 9)}</b>
    ${bars(pen)}</div><div class="rLs">${times(
      pen.int(5, 10),
      () => `<div class="yBb e" truth="row"><div class="uSr">
    ${pen.picture(40, 40)}${pen.link(pen.user(), 'member')}<span>${pen.place()}</span></div><div class="bDy">
    ${stars(pen)}<div class="tTl">${pen.link(pen.words(2, 7), 'review')}</div><q><span>${pen.prose(2, 9)}</span></q>
    <div>${pen.say.date}: ${pen.date()}</div><button>${ICON} ${pen.int(0, 9)}</button></div>
    ${pen.maybe(0.4, `<div class="mGr"><b>${pen.person()}</b><p>${pen.prose(2, 4)}</p></div>`)}</div>`,
    )}
    <div class="pGn">${pager('?page=', pen.say.next)}</div></div></div><section><h2>${pen.say.related}</h2>
    ${teasers(pen, 8, 'nRb')}</section></main><footer>${groups(pen, 4, 'fCo')}<p>${pen.prose(3)}</p></footer></div>`,
  },

  'employer-verdicts': {
    kind: 'thread',
    path: '/companies/tessaly-freight-group/employee-reviews',
    html: (pen) => `
    ${head(pen, 'website', 'EmployerAggregateRating')}<body><nav id="gnav">${links(pen, 7)}</nav><div class="css-1k9x">
    <header>${pen.picture(64, 64)}<b>${pen.company()}</b>${links(pen, 7)}</header><main class="css-7ty2">
    <h1>${pen.words(3)} ${pen.say.reviews}</h1><div class="css-u81">${bars(pen)}<p>${pen.prose(4)}</p></div>
    <ol class="css-0">${times(
      10,
      (at) => `<li class="css-r4v" truth="row"><div itemprop="review" itemscope>
    <div class="css-e3">${pen.int(1, 5)}.0 ${stars(pen)}</div><h2>${pen.link(pen.words(2, 8), 'review')}</h2>
    <span itemprop="author">${pen.words(2)} - ${pen.place()} - ${pen.date()}</span>${times(
      pen.int(2, 3),
      () => `
    <div class="css-p2"><p><b>${pen.words(1)}</b></p><p>${pen.prose(1, 3)}</p></div>`,
    )}<button>${pen.words(1)}</button>
    </div></li>${at === 2 ? `<li class="css-ad">${pen.link(pen.words(6), 'jobs')}</li>` : ''}`,
    )}</ol>
    <nav aria-label="pagination">${pager('?p=', pen.say.next)}</nav></main><aside>${teasers(pen, 6, 'css-s9')}
    ${groups(pen, 3, 'css-l2')}</aside></div><footer>${groups(pen, 4, 'css-f1')}</footer></body></html>`,
  },

  'doctor-ratings': {
    kind: 'thread',
    path: '/dermatologist/graz/dr-hana-lind-771204/ratings/',
    html: (pen) => `
    ${head(pen, 'profile', 'Physician')}<body class="profile-page"><div class="cookie-law"><p>${pen.prose(4)}</p>
    <button>OK</button></div><div class="navbar">${groups(pen, 4, 'dropdown-menu')}</div><div class="container">
    <div class="card doctor">${pen.picture(120, 120)}<h1>Dr. ${pen.person()}</h1><address>${pen.place()}</address></div>
    <div class="row"><div class="col-lg-8"><h2>${pen.int(40, 200)} ${pen.say.reviews}</h2>${bars(pen)}
    <div class="card"><div class="card-body">${times(
      pen.int(4, 6),
      () => `<div class="media opinion" truth="row">
    <div class="avatar">${pen.person()[0]}</div><div class="media-body"><table>${times(
      4,
      () => `<tr>
    <td>${pen.words(1)}</td><td>${stars(pen)}</td></tr>`,
    )}</table><p>${pen.prose(1, 4)}</p>
    <small class="text-muted">${pen.date()}</small></div></div><hr>`,
    )}</div></div>
    <div class="pagination">${pager('?page=', '»')}</div></div><div class="col-lg-4"><h3>${pen.say.related}</h3>
    ${teasers(pen, 6, 'similar-doctor')}</div></div></div><footer>${groups(pen, 5, 'col')}</footer></body></html>`,
  },

  'app-opinions': {
    kind: 'thread',
    path: '/apps/stock-sync-and-label-printer/reviews',
    html: (pen) => `
    ${head(pen, 'product', 'SoftwareApplication')}<body class="tw-bg-white"><header>${groups(pen, 7, 'tw-flyout')}
    </header><main><div class="tw-grid"><div class="tw-col-span-4">${pen.picture(56, 56)}<h1>${pen.words(2, 4)}</h1>
    <button>${pen.words(1)}</button>${bars(pen)}</div><div class="tw-col-span-8"><div class="tw-flex"><select>
    <option>${pen.say.date}</option></select></div>${times(
      10,
      () => `<div data-review-id="${pen.int(1e5, 9e5)}"
    truth="row"><div class="tw-grid tw-pb-md"><div class="tw-order-2"><div class="tw-flex">${stars(pen)}
    <div class="tw-text-xs">${pen.date()}</div></div><div class="tw-break-words">${times(
      pen.int(1, 3),
      () => `<p>${pen.prose(1, 2)}</p>`,
    )}</div></div><div class="tw-order-1"><div>${pen.company()}</div><div>${pen.place()}
    </div></div></div></div>`,
    )}<div class="tw-flex tw-justify-center">${pager('?page=', pen.say.next)}</div></div></div>
    </main><footer>${groups(pen, 4, 'tw-col')}</footer></body></html>`,
  },

  'inn-guest-book': {
    kind: 'thread',
    path: '/our-mountain-inn/what-guests-wrote.php',
    rowSpan: 2,
    html: (pen) => `
    ${head(pen)}<body bgcolor="#fff8e8"><center><table width="860"><tr><td colspan="2">${pen.picture(860, 140)}</td>
    </tr><tr><td width="160" valign="top">${times(10, () => `${pen.link(pen.words(1, 2), 'inn')}<br>`)}</td><td>
    <h2>${pen.words(2)}</h2><p>${pen.prose(2)}${pen.link(pen.words(3), 'sign')}</p><table cellpadding="4" width="100%">
    ${times(
      pen.int(8, 12),
      (at) => `<tr bgcolor="#e4d8b8" truth="row"><td><b>${214 - at}. ${pen.person()}</b>
    (${pen.place()})</td><td align="right">${pen.date()}</td></tr><tr><td colspan="2"><font size="2">${pen.prose(1, 4)}
    <br>${pen.maybe(0.4, pen.prose())}</font></td></tr>`,
    )}</table><p align="center">${pager('?seite=', '&gt;&gt;')}</p>
    </td></tr></table><font size="1">© ${pen.company()}</font></center></body></html>`,
  },

  'petition-reasons': {
    kind: 'thread',
    path: '/p/keep-the-harbour-library-open-on-sundays/comments',
    html: (pen) => `
    ${head(pen, 'article')}<body><div id="page"><header class="site-bar">${links(pen, 5)}</header><div class="wrap">
    <h1>${pen.words(7, 12)}</h1><div class="tabs">${links(pen, 4)}</div><div class="two-col"><section id="comments">
    <h2>${pen.words(3)}</h2><p>${pen.prose()}</p><ul class="comment-list">${times(
      15,
      () => `
    <li class="comment" truth="row"><div class="comment-head"><strong>${pen.person()}</strong>
    <span>#${pen.int(100, 4000)}</span> <time>${pen.date()}</time></div><p>${pen.prose(1, 3)}</p>
    <button class="like">${ICON}${pen.int(0, 40)}</button></li>`,
    )}</ul><div class="pages">${pager('?page=', '→')}</div>
    </section><aside class="sign"><progress value="7" max="10"></progress><form>${times(
      4,
      () => `<label>
    ${pen.words(1)}<input></label>`,
    )}<button>${pen.words(2)}</button></form><small>${pen.prose(3)}</small></aside></div>
    </div><footer>${groups(pen, 3, 'footer-col')}</footer></div></body></html>`,
  },

  'list-archive': {
    kind: 'thread',
    path: '/archives/list/build-users@lists.example.org/2025/11/',
    html: (pen) => `
    ${head(pen)}<body><nav class="navbar">${links(pen, 3)}<input name="q"></nav><div class="container"><div class="row">
    <div id="months-list" class="col-2">${times(5, (year) => `<h3>${2025 - year}</h3>${links(pen, 12)}`)}</div>
    <div class="col-10"><h1>${pen.words(2)}</h1><ul class="list-inline"><li>${pen.int(9, 60)} ${pen.words(1)}</li></ul>
    ${times(
      10,
      () => `<div class="thread" truth="row"><div class="thread-title">${pen.link(pen.words(4, 10), 'thread')}
    </div><div class="thread-email-author">${pen.picture(32, 32)} ${pen.say.by} ${pen.person()}</div>
    <div class="thread-date">${pen.date()}</div><span class="expander">${pen.prose(2, 10)}</span>
    <ul class="stats">${times(3, () => `<li>${ICON} ${pen.int(0, 12)}</li>`)}</ul></div>`,
    )}
    <div class="paginator">${pager('?page=', `${pen.say.next} →`)}</div></div></div></div>
    <footer>${pen.words(3)} 1.3.${pen.int(1, 9)}</footer></body></html>`,
  },

  'member-activity': {
    kind: 'thread',
    path: '/profile/20817-goran-holm/content/all-activity/',
    html: (pen) => `
    ${head(pen, 'profile', 'ProfilePage')}<body class="app-core"><div id="layout-header">${groups(pen, 4, 'nav-sub')}
    </div><main><header class="profile-head">${pen.picture(1000, 160)}<h1>${pen.user()}</h1><ul>
    ${times(4, () => `<li><h4>${pen.words(1)}</h4>${pen.int(1, 900)}</li>`)}</ul></header><div class="columns">
    <div class="column-narrow">${groups(pen, 2, 'side-menu')}${times(8, () => pen.link(pen.picture(34, 34), 'profile'))}
    </div><div class="column-fluid"><div class="pages">${pen.say.pageOf.replace('#', '1').replace('#', '18')}</div>
    <ol class="stream">${times(
      pen.int(10, 15),
      () => `<li class="stream-item" truth="row"><div class="stream-head">
    ${pen.picture(34, 34)}<h2>${pen.link(pen.words(3, 9), 'topic')}</h2><p>${pen.words(3)}
    ${pen.link(pen.words(2), 'forum')}</p></div>${pen.maybe(0.75, `<div class="snippet">${pen.prose(1, 5)}</div>`)}
    <ul class="stream-meta"><li><time>${pen.date()}</time></li></ul></li>`,
    )}</ol>
    <div class="pages">${pager('page/', pen.say.next)}</div></div></div></main><footer>${links(pen, 4)}</footer>`,
  },

  'homes-for-sale': {
    kind: 'search',
    path: '/for-sale/leeds/three-bedroom-houses-with-garden/',
    html: (pen) => `
    ${head(pen, 'website')}<body><div id="root"><header>${groups(pen, 6, 'nav-panel')}</header><form class="filter-bar">
    ${times(4, () => `<select>${times(8, () => `<option>${pen.price()}</option>`)}</select>`)}</form><div class="srp">
    <h1>${pen.int(80, 400)} ${pen.words(5)}</h1><div class="srp-results">${times(
      pen.int(10, 15),
      (at) => `
    <div class="srp-slot" truth="row"><div class="listing"><ul class="slides">${times(
      pen.int(1, 6),
      () => `<li>${pen.picture(300, 200)}</li>`,
    )}</ul><div class="listing-info"><p class="price">${pen.price()}</p>
    ${pen.link(`<h2>${pen.words(3, 5)}</h2><address>${pen.place()}</address>`, 'details')}<ul class="facts">
    ${times(3, () => `<li>${ICON}${pen.int(1, 4)}</li>`)}</ul><p>${pen.prose(2)}</p><div class="agent">${pen.company()}
    <a href="tel:0100">0100 ${pen.int(1000, 9999)}</a></div></div></div></div>${
      at % 5 === 2
        ? `<div class="srp-slot">
    <div class="promo">${pen.link(pen.words(5), 'mortgages')}</div></div>`
        : ''
    }`,
    )}</div>
    <div class="srp-pages">${pager('?pn=', pen.say.next)}</div><aside>${groups(pen, 4, 'nearby')}</aside>
    <p>${pen.prose(8)}</p></div><footer>${groups(pen, 5, 'links')}</footer></div></body></html>`,
  },

  'dealer-stock': {
    kind: 'search',
    path: '/used-inventory/estate-cars-for-sale-near-denver.htm',
    html: (pen) => `
    ${head(pen, 'website', 'AutoDealer')}<body class="inventory-listing"><div class="page-header">${pen.company()}
    ${groups(pen, 7, 'dropdown')}</div><div class="main"><h1>${pen.words(5, 8)}</h1><div class="facets">
    ${times(
      6,
      () =>
        `<fieldset><legend>${pen.words(1)}</legend>${times(
          pen.int(3, 8),
          () => `<label>
    <input type="checkbox">${pen.brand()} (${pen.int(1, 30)})</label>`,
        )}</fieldset>`,
    )}</div><ul class="vehicle-cards">
    ${times(
      pen.int(5, 12),
      () => `<li class="vehicle-card" truth="row">${pen.picture(320, 240)}
    <h2>${pen.link(`${pen.int(2014, 2024)} ${pen.brand()} ${pen.words(2)}`, 'used')}</h2><ul class="specs">
    ${times(pen.int(6, 8), () => `<li><b>${pen.words(1)}:</b> ${pen.words(1, 2)}</li>`)}</ul><dl class="pricing">
    ${times(3, () => `<dt>${pen.words(1, 2)}</dt><dd>${pen.price()}</dd>`)}</dl><button>${pen.words(2)}</button></li>`,
    )}
    </ul><div class="pagination">${pager('?page=', ICON)}</div><p class="disclaimer">${pen.prose(12)}</p></div>
    <div class="page-footer">${groups(pen, 3, 'links')}</div></body></html>`,
  },

  'coach-departures': {
    kind: 'search',
    path: '/routes/coach-from-lyon-to-valencia',
    html: (pen) => `
    ${head(pen, 'website')}<body><app-root><app-header>${links(pen, 6)}</app-header><main><h1>${pen.words(5)}</h1>
    <form><input value="Lyon"><input value="Valencia"><button>${pen.say.search}</button></form><div class="date-strip">
    ${times(7, () => `<button><span>${pen.date()}</span><span>${pen.price()}</span></button>`)}</div><app-results>
    ${times(
      pen.int(6, 11),
      (at) => `<app-trip class="ng-star-inserted" truth="row"><div class="trip"><div class="legs">
    ${times(
      2,
      (leg) => `<div class="stop"><b>${6 + at + leg * 7}:${pen.int(10, 55)}</b><div>${pen.place()}</div>
    </div>`,
    )}</div><div class="carrier">${pen.picture(60, 20)}${pen.brand()}</div><div class="fare">${pen.price()}</div>
    <button>${pen.words(1)}</button></div></app-trip>`,
    )}<button truth="next">${pen.say.more}</button></app-results>
    <section class="route-info">${times(4, () => `<h3>${pen.words(6)}?</h3><p>${pen.prose(3)}</p>`)}</section>
    ${groups(pen, 3, 'popular-routes')}</main><app-footer>${groups(pen, 4, 'col')}</app-footer></app-root></body>`,
  },
};
