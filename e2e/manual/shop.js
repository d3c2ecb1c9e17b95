// The site that the manual calls shop.example.
import { cards, items, layout } from '../support/site.js';

const PRODUCTS = items(1, 30);
const PER_PAGE = 10;
const MAKERS = ['Alder Works', 'Brook Pottery', 'Corner Forge'];

export function shop({ path, query, page }) {
  const place = PRODUCTS.findIndex(({ code }) => path === `/item/${code}`);
  if (place >= 0) {
    const facts = `<dl><dt>Maker</dt><dd class="maker">${MAKERS[place % 3]}</dd><dt>Weight</dt><dd>${200 + place * 15} g</dd></dl>`;
    return layout(facts).replace('<h1>Catalogue', `<h1>${PRODUCTS[place].title}`);
  }
  if (path !== '/all' && path !== '/search') return undefined;
  const found = PRODUCTS.filter(({ title }) => title.toLowerCase().includes(query.get('q') ?? ''));
  query.set('page', page + 1);
  const pager = page * PER_PAGE < found.length ? `<nav class="pager"><a href="?${query}">Next</a></nav>` : '';
  return layout(`<p>${found.length} results</p>${cards(found.slice((page - 1) * PER_PAGE, page * PER_PAGE))}${pager}`);
}
