// Whole pages of shops, property listings, job boards and classifieds, and two pages with no main list.
import { ICON, times } from '../built/words.js';

/** @typedef {import('../built/words.js').Pen} Pen */
/** @type {(p: Pen, count: number, name?: string, folder?: string) => string} */
const items = (p, count, name = '', folder = 'c') =>
  times(count, () => `<li class="${name}">${p.link(p.words(1, 3), folder)}</li>`);
/** @type {(p: Pen, count: number, name: string) => string} */
const mega = (p, count, name) =>
  times(
    count,
    () => `<li class="${name}__item">${p.link(p.words(1, 2), 'c')}
  <div class="${name}__panel">${times(
    p.int(2, 4),
    () => `<div class="${name}__col"><strong>${p.words(1, 2)}</strong>
  <ul>${items(p, p.int(4, 9), `${name}__leaf`)}</ul></div>`,
  )}</div></li>`,
  );
/** @type {(p: Pen, count: number, name: string) => string} */
const columns = (p, count, name) =>
  times(count, () => `<div class="${name}"><h4>${p.words(1, 2)}</h4><ul>${items(p, p.int(4, 8), '', 'p')}</ul></div>`);
/** @type {(p: Pen, count: number, name: string) => string} */
const facets = (p, count, name) =>
  times(
    count,
    (f) => `<fieldset class="${name}"><legend>${p.words(1, 2)}</legend>
  <ul>${times(
    p.int(3, 12),
    (v) => `<li class="${name}-value"><label><input type="checkbox" name="f${f}" value="${v}">
  ${p.words(1, 2)} <span class="count">(${p.int(1, 90)})</span></label></li>`,
  )}</ul></fieldset>`,
  );
/** @type {(p: Pen, type: string, body: string) => string} */
const head = (p, type, body) => `<!doctype html><html lang="${p.language}"><head><meta charset="utf-8">
  <title>${p.words(2, 4)} | ${p.brand()}</title>${type && `<meta property="og:type" content="${type}">`}</head>
  <body class="${body}">`;
/** @type {(p: Pen) => string} */
const cookies = (p) => `<div id="consent-banner" role="dialog"><p>${p.prose(3)}</p><button>${p.words(2)}</button>
  <button>${p.words(1)}</button></div>`;
/** @type {(count: number, query: string) => string} */
const pages = (count, query) => times(count, (at) => `<li><a href="${query}${at + 2}">${at + 2}</a></li>`);

/** @type {Record<string, import('../built/words.js').Site>} */
export const SITES = {
  'hosted-collection': {
    kind: 'shop',
    path: '/collections/table-linen',
    html: (p) => `${head(p, 'website', 'gradient')}
    <cart-drawer class="drawer is-empty"><h2>${p.words(4)}</h2>${p.link(p.words(2))}</cart-drawer>
    <div class="announcement-bar"><p>${p.words(7)}</p></div><sticky-header><header class="header page-width">
    <nav class="menu-drawer"><ul>${mega(p, 4, 'menu-drawer')}</ul></nav><a href="/">${p.picture(120, 40)}</a>
    <nav class="header__inline-menu"><ul>${mega(p, 4, 'mega-menu')}</ul></nav></header></sticky-header>
    <main id="MainContent"><div class="store-section"><div class="collection-hero"><h1>${p.words(2)}</h1>
    <div class="rte"><p>${p.prose(3)}</p></div></div></div><div class="store-section"><aside class="facets-wrapper">
    <form>${facets(p, 4, 'facets__group')}</form></aside><div id="ProductGridContainer"><ul class="grid product-grid">
    ${times(
      p.int(12, 16),
      (at) => `${
        at === 4
          ? `<li class="grid__item grid__item--promo"><div class="promo-tile">
      ${p.picture(280, 320)}<p class="h2">${p.words(4)}</p>${p.link(p.words(2), 'pages')}</div></li>`
          : ''
      }
      <li truth="row" class="grid__item scroll-trigger"><div class="card-wrapper"><div class="card card--media">
      <div class="card__inner"><div class="card__media">${p.picture(280, 280)}${p.maybe(0.7, p.picture(280, 280))}</div>
      ${p.maybe(0.3, `<span class="badge">${p.words(1)}</span>`)}</div><div class="card__content">
      <h3 class="card__heading">${p.link(p.words(2, 5), 'products')}</h3><div class="price"><div class="price__regular">
      <span class="visually-hidden">${p.say.price}</span><span class="price-item">${p.price()}</span></div>
      <div class="price__sale"><s>${p.maybe(0.3, p.price())}</s></div></div>${p.maybe(
        0.6,
        `<ul class="swatches">
      ${times(p.int(2, 7), () => `<li><label><input type="radio" name="c${at}">${p.words(1)}</label></li>`)}</ul>`,
      )}
      <product-form><form action="/cart/add" method="post"><input type="hidden" name="id" value="${at}">
      <button class="quick-add__submit">${p.say.buy}</button></form></product-form></div></div></div></li>`,
    )}</ul>
    <nav class="pagination"><ul><li><a aria-current="page">1</a></li>${pages(2, '?page=')}
    <li><a truth="next" href="?page=2" aria-label="${p.say.next}">${ICON}</a></li></ul></nav></div></div></main>
    <footer class="footer">${columns(p, 3, 'footer-block')}<form><select name="country">
    ${times(30, () => `<option>${p.place()}</option>`)}</select></form></footer>`,
  },
  'plugin-shop-small': {
    kind: 'shop',
    path: '/product-category/gift-boxes/',
    html: (p) => `
    ${head(p, 'article', 'archive tax-product_cat term-41 commerce-page right-sidebar')}<div id="page" class="site">
    <header id="masthead"><p class="site-title">${p.brand()}</p><nav><ul>${items(p, 8, 'menu-item')}</ul></nav></header>
    <nav class="shop-breadcrumb"><a href="/">${p.words(1)}</a> / ${p.words(2)}</nav><div id="content" class="col-full">
    <div id="primary"><main class="site-main"><header><h1 class="page-title">${p.words(2)}</h1>
    <div class="term-description"><p>${p.prose(3)}</p><p>${p.prose(2)}</p></div></header><form class="ordering">
    <select name="orderby">${times(5, () => `<option>${p.words(3)}</option>`)}</select></form>
    <ul class="products columns-4">${times(
      p.int(3, 4),
      (at) => `<li truth="row" class="product type-product
      post-${p.int(100, 999)} ${at ? '' : 'first'} ${p.pick(['instock', 'outofstock'])} product_cat-gift-boxes">
      ${p.link(
        `${p.picture(300, 300)}<h2 class="loop-product__title">${p.words(2, 4)}</h2><span class="price">
      <span class="amount"><bdi>${p.price()}</bdi></span></span>`,
        'product',
      )}
      <a href="?add-to-cart=${at + 60}" rel="nofollow" class="button">${p.say.buy}</a></li>`,
    )}</ul></main></div>
    <div id="secondary" class="widget-area"><div class="widget"><span class="widget-title">${p.words(2)}</span>
    <ul class="product-categories">${items(p, 14, 'cat-item', 'product-category')}</ul></div><div class="widget">
    <span class="widget-title">${p.words(3)}</span><ul class="product_list_widget">${times(
      5,
      () => `<li>
    ${p.link(`${p.picture(50, 50)}<span class="product-title">${p.words(2, 4)}</span>`, 'product')}
    <span class="amount">${p.price()}</span></li>`,
    )}</ul></div></div></div>
    <footer id="colophon">${columns(p, 3, 'block')}</footer></div>${cookies(p)}`,
  },
  'enterprise-category': {
    kind: 'shop',
    path: '/tools/power-tools/drills.html',
    html: (p) => `
    ${head(p, '', 'page-with-filter catalog-category-view page-layout-2columns-left')}${cookies(p)}
    <div class="page-wrapper"><header class="page-header"><ul class="header links">${items(p, 4)}</ul></header>
    <div class="sections nav-sections"><nav class="navigation"><ul>${mega(p, 8, 'level0')}</ul></nav></div>
    <div class="breadcrumbs"><ul>${items(p, 3, 'item')}</ul></div><main id="maincontent"><h1>${p.words(2)}</h1>
    <div class="subcategories">${times(
      6,
      () => `<div class="subcat">${p.link(p.picture(110, 110) + p.words(2), 'c')}
    </div>`,
    )}</div><div class="columns"><div class="column main"><div class="products wrapper grid">
    <ol class="products list items product-items">${times(
      12,
      () => `<li truth="row" class="item product product-item">
      <div class="product-item-info">${p.link(`<span class="product-image-container">${p.picture(240, 300)}</span>`)}
      <div class="product-item-details"><strong class="product-item-name">${p.link(p.words(3, 7))}</strong>
      ${p.maybe(0.5, `<div class="reviews-summary"><span>${p.int(60, 100)}%</span>${p.link(p.say.reviews)}</div>`)}
      <div class="price-box"><span class="price">${p.price()}</span></div><div class="product-item-actions">
      <form method="post"><input type="hidden" name="form_key"><button class="action tocart">${p.say.buy}</button>
      </form><a href="#" class="action towishlist">${p.say.related}</a></div></div></div></li>`,
    )}</ol></div>
    <div class="toolbar"><ul class="pages-items"><li><strong>1</strong></li>${pages(4, '?p=')}<li class="item">
    <a truth="next" class="action next" href="?p=2"><span>${p.say.next}</span></a></li></ul></div>
    <div class="category-cms">${times(5, () => `<h2>${p.words(4, 7)}</h2><p>${p.prose(4, 8)}</p>`)}</div></div>
    <div class="sidebar sidebar-main">${times(
      7,
      () => `<div class="filter-options-item"><div>${p.words(1)}</div>
    <ol class="items">${items(p, p.int(3, 14), 'item')}</ol></div>`,
    )}</div></div></main>
    <footer class="page-footer">${columns(p, 4, 'col-md-3')}</footer></div>`,
  },
  'retailer-search': {
    kind: 'shop',
    path: '/s?query=desk+lamp',
    html: (p) => {
      const tile = () => `<div class="sc-4f1a kQzPe">${p.link(p.picture(160, 160), 'ip')}<div class="sc-77b0 fXa">
      ${p.link(p.words(5, 10), 'ip')}<span>${p.price()}</span></div></div>`;
      return `${head(p, 'website', '')}<div id="__app"><div class="sc-a01 hdr"><form role="search">
    <input name="query" value="desk lamp"></form><ul>${mega(p, 6, 'dept')}</ul></div><div class="sc-b92 jTrw">
    <div class="sc-c11 w-25">${facets(p, 9, 'sc-f3')}</div><div class="sc-c12 w-75"><h1>${p.words(3)} (812)</h1>
    <div class="sc-pill">${times(9, () => `<a href="/s?query=${p.int(1, 99)}">${p.words(2)}</a>`)}</div>
    <section><div class="flex flex-wrap">${times(
      24,
      (at) => `${
        at === 8
          ? `<div class="w-100 sc-9d">
      <h2>${p.words(4)}</h2><div class="sc-rail">${times(6, tile)}</div></div>`
          : ''
      }
      <div truth="row" class="mb0 ph1 w-25"><div role="group" data-item-id="${p.int(1e5, 9e5)}"><div class="h2">
      ${p.maybe(0.3, `<span class="tag">${p.words(2)}</span>`)}</div><div class="relative">${p.picture(220, 220)}
      <button>${ICON}</button></div><div class="b f4">${p.price()}</div><span class="lh-title">
      ${p.link(p.words(8, 18), 'ip')}</span>${p.maybe(
        0.8,
        `<div class="flex">${times(5, () => ICON)}
      <span>${p.int(1, 4000)}</span></div>`,
      )}<div class="f7">${p.words(2)} <b>${p.date()}</b></div>
      <button>${p.say.buy}</button></div></div>`,
    )}</div></section><nav aria-label="pagination"><ul><li>1</li>
    ${pages(4, '/s?query=desk+lamp&page=')}<li><a truth="next" href="/s?query=desk+lamp&page=2">${ICON}</a></li></ul>
    </nav></div></div><section><h2>${p.words(3)}</h2><div class="sc-rail">${times(12, tile)}</div></section>
    <div class="sc-e55">${columns(p, 5, 'sc-e56')}</div></div>`;
    },
  },
  'parts-shop-rows': {
    kind: 'shop',
    path: '/index.php?route=product/category&path=20_27',
    html: (p) => `
    ${head(p, '', 'product-category-20_27')}<nav id="top"><ul class="list-inline">${items(p, 5)}</ul></nav>
    <div class="container"><nav id="menu"><ul class="nav navbar-nav">${mega(p, 5, 'dropdown')}</ul></nav></div>
    <div class="container"><ul class="breadcrumb">${items(p, 3)}</ul><div class="row"><div id="column-left">
    <div class="list-group">${times(22, () => p.link(`${p.words(1, 3)} (${p.int(0, 60)})`, 'c'))}</div></div>
    <div id="content" class="col-sm-9"><h2>${p.words(2)}</h2><div class="row"><div class="col-sm-2">${p.picture(80, 80)}
    </div><div class="col-sm-10"><p>${p.prose(3)}</p></div></div><hr>${times(
      4,
      (line) => `<div class="row">
      ${times(
        line < 3 ? 3 : 2,
        () => `<div truth="row" class="product-layout col-lg-4"><div class="product-thumb">
      <div class="image">${p.link(p.picture(228, 228))}</div><div class="caption"><h4>${p.link(p.words(2, 5))}</h4>
      <p>${p.words(12, 16)}..</p><p class="price">${p.price()} <span class="price-tax">${p.price()}</span></p></div>
      <div class="button-group"><button>${p.say.buy}</button><button>${ICON}</button></div></div></div>`,
      )}</div>`,
    )}
    <div class="row"><div class="col-sm-6 text-right">${p.say.pageOf.replaceAll('#', '1')}</div></div></div></div></div>
    <footer><div class="row">${columns(p, 4, 'col-sm-3')}</div></footer>`,
  },
  'fashion-load-more': {
    kind: 'shop',
    path: '/en-gb/women/knitwear/',
    html: (p) => `${head(p, 'product.group', '')}
    <div class="page" data-action="Search-Show"><header><ul>${mega(p, 7, 'flyout')}</ul></header><div role="main">
    <div class="hero slant-down">${p.picture(1200, 260)}<h1>${p.words(2)}</h1></div><div class="search-results">
    <div class="refinement-bar">${facets(p, 5, 'refinement')}</div><div class="row product-grid">
    ${times(
      18,
      (at) => `${
        at % 7 === 5
          ? `<div class="col-12 col-sm-8 content-slot"><div class="html-slot">
      ${p.link(p.picture(620, 400), 'stories')}<h3>${p.words(3)}</h3><p>${p.prose()}</p></div></div>`
          : ''
      }
      <div truth="row" class="col-6 col-sm-4"><div class="product" data-pid="${at}"><div class="product-tile">
      <ul class="tile-slider">${times(p.int(3, 5), () => `<li class="slide">${p.link(p.picture(300, 400))}</li>`)}</ul>
      <ul class="quick-sizes">${times(6, (size) => `<li><button>${6 + size * 2}</button></li>`)}</ul>
      <div class="tile-body"><div class="pdp-link">${p.link(p.words(3, 5))}</div><span class="sales">${p.price()}</span>
      <div class="swatches">${times(p.int(1, 5), () => p.link(p.picture(18, 18)))}</div></div></div></div></div>`,
    )}
    <div class="col-12 grid-footer"><p>18 / 94</p><button truth="next" class="btn more">${p.say.more}</button></div>
    </div></div><div class="seo-faq">${times(
      6,
      () => `<details><summary>${p.words(6)}?</summary><p>${p.prose(3)}</p>
    </details>`,
    )}</div></div><footer id="footercontent">${columns(p, 4, 'footer-item')}</footer></div>${cookies(p)}`,
  },
  'estate-agent': {
    kind: 'directory',
    path: '/property-for-sale/northside/',
    html: (p) => `${head(p, 'website', 'srp')}
    <div class="site-head"><ul>${mega(p, 4, 'nav')}</ul></div><form class="search-bar">${times(
      5,
      () => `<select>
    ${times(12, () => `<option>${p.price()}</option>`)}</select>`,
    )}</form><div class="l-container"><div class="l-main">
    <h1>${p.words(5)}</h1><div id="results">${times(
      10,
      (at) => `${
        at % 4 === 3
          ? `<div class="l-result-ad">
      <p>${p.words(8)}</p>${p.link(p.words(3), 'valuation')}</div>`
          : ''
      }
      <div truth="row" class="l-result ${at ? '' : 'is-featured'}"><div class="homeCard"><div class="homeCard-photos">
      ${times(at ? 1 : 3, () => p.picture(320, 210))}<span>1/${p.int(6, 30)}</span></div><div class="homeCard-price">
      £${p.int(150, 900)},000</div>${p.link(`<h2>${p.words(4)}</h2><address>${p.words(2)}, ${p.place()}</address>`)}
      <ul class="homeCard-facts">${times(3, () => `<li>${ICON} ${p.int(1, 5)}</li>`)}</ul><p>${p.prose(2)}</p>
      <div class="homeCard-branch">${p.date()} ${p.say.by} ${p.company()} <a href="tel:0100">0100 ${p.int(1e5, 9e5)}</a>
      </div></div></div>`,
    )}</div><div class="pagination"><button disabled>${p.say.previous}</button><select>
    <option>1<option>2<option>3</select><button truth="next">${p.say.next}</button></div></div><div class="l-side">
    ${p.picture(300, 200)}${columns(p, 3, 'side-links')}</div></div><div class="area-guide"><h2>${p.words(4)}</h2>
    <p>${p.prose(7)}</p><table>${times(5, () => `<tr><td>${p.words(2)}<td>${p.price()}`)}</table></div>
    <div class="site-foot">${columns(p, 6, 'foot-col')}</div>`,
  },
  'jobs-with-preview': {
    kind: 'directory',
    path: '/jobs?q=technician&l=Leeds',
    html: (p) => `${head(p, '', 'serp')}
    <header><nav><ul>${items(p, 6, 'gnav-item')}</ul></nav></header><main><form><input name="q"><input name="l">
    <button>${p.say.search}</button></form><div class="pills">${facets(p, 6, 'pill-menu')}</div><div class="two-pane">
    <div class="left-pane"><h1>${p.words(4)}</h1><ul class="css-zu9c">${times(
      15,
      (at) => `
      ${at % 6 === 5 ? '<li class="css-5lfs"><div class="zone-empty"></div></li>' : ''}
      <li truth="row" class="css-5lfs"><div class="cardOutline result job_${p.int(1e4, 9e4)}">
      <table role="presentation">
      <tr><td class="resultContent"><h2>${p.link(p.words(2, 6), 'viewjob')}</h2><div><span>${p.company()}</span>
      <div>${p.place()}</div></div>${p.maybe(0.6, `<div class="salary">${p.price()}</div>`)}</td></tr></table>
      <div class="snippet"><ul>${times(p.int(1, 3), () => `<li>${p.prose()}</li>`)}</ul></div><span>${p.date()}</span>
      </div></li>`,
    )}</ul><nav><ul><li><b>1</b></li>${pages(4, '/jobs?q=technician&l=Leeds&p=')}<li>
    <a truth="next" aria-label="${p.say.next}" href="/jobs?q=technician&l=Leeds&p=2">${ICON}</a></li></ul></nav></div>
    <div class="right-pane"><h2>${p.words(4)}</h2><button>${p.words(2)}</button><div id="jobDescription">
    ${times(
      4,
      () => `<p><b>${p.words(2)}</b></p><p>${p.prose(3)}</p><ul>${times(6, () => `<li>${p.prose()}</li>`)}
    </ul>`,
    )}</div></div></div></main><footer><ul>${items(p, 14)}</ul></footer>${cookies(p)}`,
  },
  'careers-by-team': {
    kind: 'directory',
    path: '/careers/open-roles',
    html: (p) => `${head(p, 'website', 'body')}
    <div class="navbar w-nav"><ul>${mega(p, 3, 'w-dropdown')}</ul></div><div class="section"><h1>${p.words(3)}</h1>
    <p>${p.prose(3)}</p></div><div class="section"><div class="postings-wrapper">${times(
      5,
      () => `
      <div class="postings-group"><div class="group-title">${p.words(1, 2)}</div>${times(
        p.int(1, 5),
        () => `
      <div truth="row" class="posting">${p.link(
        `<h5>${p.words(2, 5)}</h5><div class="posting-categories">
      <span class="location">${p.place()}</span><span class="commitment">${p.words(1)}</span></div>`,
        'careers',
      )}
      </div>`,
      )}</div>`,
    )}</div></div><div class="section perks"><h2>${p.words(3)}</h2><div class="w-layout-grid">
    ${times(4, () => `<div class="perk">${ICON}<h3>${p.words(2)}</h3><p>${p.prose(2)}</p></div>`)}</div></div>
    <div class="footer">${columns(p, 4, 'footer-column')}</div>`,
  },
  'small-ads-table': {
    kind: 'directory',
    path: '/ads/browse.php?cat=14',
    html: (p) => `${head(p, '', '')}<center>
    <table width="980"><tr><td colspan="2"><a href="/">${p.picture(240, 60)}</a>${p.picture(468, 60)}</td></tr><tr>
    <td width="180" valign="top" class="leftnav">${times(28, () => `${p.link(p.words(1, 2), 'cat')}<br>`)}</td>
    <td valign="top"><form><input name="kw"><input type="submit" value="${p.say.search}"></form><h1>${p.words(2)}</h1>
    <table class="postlisting" width="100%">${times(
      4,
      () => `<tr><td colspan="4" class="datehead">${p.date()}</td></tr>
      ${times(
        p.int(2, 7),
        (at) => `<tr truth="row" class="post${at % 2}"><td>${p.maybe(0.6, p.picture(80, 60))}</td>
      <td>${p.link(`<b>${p.words(2, 7)}</b>`, 'ad')}<br><small>${p.words(8, 20)}...</small></td><td>${p.place()}</td>
      <td align="right">${p.maybe(0.8, p.price())}</td></tr>`,
      )}`,
    )}</table><p align="right"><b>1</b>
    <a href="?cat=14&amp;page=2">2</a> <a href="?cat=14&amp;page=3">3</a>
    <a truth="next" href="?cat=14&amp;page=2">&raquo;</a></p></td></tr></table>
    <font size="1">${times(7, () => `${p.link(p.words(2), 'help')} | `)}</font></center>`,
  },
  'product-with-reviews': {
    kind: 'product',
    path: '/products/stoneware-teapot',
    html: (p) => `
    ${head(p, 'product', 'template-product')}<script type="application/ld+json">{"@type":"Product"}</script>
    <header><nav><ul>${mega(p, 5, 'site-nav')}</ul></nav></header><main><ol class="crumbs">${items(p, 3)}</ol>
    <section class="product-single"><ul class="gallery">${times(6, () => `<li>${p.picture(420, 420)}</li>`)}</ul>
    <div class="product-single__meta"><h1>${p.words(3, 5)}</h1><span class="price">${p.price()}</span>
    <form action="/cart/add">${facets(p, 1, 'variant')}<input type="number" value="1"><button>${p.say.buy}</button>
    </form><div class="rte"><p>${p.prose(4)}</p><ul>${times(5, () => `<li>${p.words(4, 8)}</li>`)}</ul></div>
    <table>${times(7, () => `<tr><th>${p.words(1)}<td>${p.words(1, 3)}`)}</table></div></section>
    <section class="recommendations"><h2>${p.say.related}</h2><div class="grid">${times(
      4,
      () => `
    <div class="grid-product">${p.link(
      `${p.picture(250, 250)}<div>${p.words(3)}</div><div>${p.price()}</div>`,
      'products',
    )}</div>`,
    )}</div></section><section id="reviews"><h2>${p.say.reviews}</h2>${times(
      5,
      () => `
    <div class="rev"><div>${times(5, () => ICON)}<span>${p.date()}</span></div><span>${p.person()}</span>
    <b>${p.words(3)}</b><p>${p.prose(1, 3)}</p></div>`,
    )}</section></main><footer>${columns(p, 4, 'f-col')}</footer>`,
  },
  'roofing-firm': {
    kind: 'service',
    path: '/roof-repairs-northside/',
    html: (p) => {
      const band = (
        /** @type {string} */ html,
      ) => `<section class="pb-section pb-top-section"><div class="pb-container">
      ${html}</div></section>`;
      const cell = (/** @type {string} */ html) => `<div class="pb-column"><div class="pb-widget-wrap">
      <div class="pb-widget-container">${html}</div></div></div>`;
      return `${head(p, 'article', 'page page-id-88 pb-default')}<header><a href="tel:0100">0100 555 010</a>
    <nav><ul>${items(p, 9, 'menu-item')}</ul></nav></header><div class="pb pb-88">
    ${band(
      cell(`<h1>${p.words(6)}</h1><p>${p.prose(2)}</p>${p.link(p.words(3), 'quote')}`) +
        cell(`<form>
    ${times(4, () => `<label>${p.words(1)}<input></label>`)}<button>${p.words(2)}</button></form>`),
    )}
    ${band(times(3, () => cell(`${ICON}<h3>${p.words(2, 3)}</h3><p>${p.prose(2)}</p>`)))}
    ${times(2, () => band(cell(p.picture(520, 360)) + cell(`<h2>${p.words(5)}</h2><p>${p.prose(5)}</p>`)))}
    ${band(times(4, () => cell(`<b>${p.int(10, 900)}+</b><div>${p.words(2)}</div>`)))}
    ${band(times(3, () => cell(`<blockquote>${p.prose(2)}</blockquote><cite>${p.person()}</cite>`)))}
    ${band(cell(times(5, () => `<div class="pb-accordion-item"><h4>${p.words(6)}?</h4><p>${p.prose(2)}</p></div>`)))}
    </div><footer>${columns(p, 3, 'pb-column')}</footer>${cookies(p)}`;
    },
  },
};
