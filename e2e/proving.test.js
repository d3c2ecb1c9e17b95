// Lists whose end is not what it seems, and controls that must be tried, or left alone.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { sharedProduct } from './support/product.js';
import { json, redirect, withSite } from './support/site.js';
import { assertShort, assertWhole } from './support/tables.js';

const product = sharedProduct();

const NAMES = ['Akaasia', 'Haapa', 'Jalava', 'Kataja', 'Koivu', 'Lehmus', 'Pihlaja'];
const trees = (from, to) =>
  Array.from({ length: to - from + 1 }, (_, i) => from + i).map((n) => ({
    name: `${NAMES[n % 7]} ${n}`,
    bed: `Penkki ${(n * 7) % 31}`,
    height: `${(n * 13) % 97} cm`,
  }));
const eight = (page, all = trees(1, 99)) => all.slice(page * 8 - 8, page * 8);
const tile = ({ name, bed, height }) =>
  `<article class="puu"><h2><a href="/puu/${encodeURIComponent(name)}">${name}</a></h2><p class="paikka">${bed}</p><p class="koko">${height}</p></article>`;
const tiles = (rows) => `<div id="puut">${rows.map(tile).join('')}</div>`;
const TOP =
  '<!doctype html><html lang="fi"><title>Taimisto</title><header><a href="/">Taimisto</a> <a href="/ohjeet">Ohjeet</a></header><main>';
const garden = (main) =>
  `${TOP}${main}</main><footer><a href="/ehdot">Ehdot</a> <a href="/yhteys">Yhteystiedot</a></footer>`;
const onward = (page, last) => (page < last ? `<p><a href="/?page=${page + 1}">Seuraava</a></p>` : '');
const sheet = (page, last, rows = eight(page)) => garden(tiles(rows) + onward(page, last));
const icon = (id, path) => `<button id="${id}"><svg width="20" height="20"><path d="${path}"/></svg></button>`;
const ARROWS = `<div>${icon('taakse', 'm13 3-8 7 8 7')}${icon('eteen', 'm7 3 8 7-8 7')}</div>`;

/** Rows come by a POST to one address, which also takes other operations. */
const posted = (operation) => (request) => {
  if (request.method === 'POST') return json({ rivit: eight(Math.min(JSON.parse(request.body).sivu, 3)) });
  const script = `const tile = ${tile}; let sivu = 1;
    async function show(op) {
      const { rivit } = await (await fetch('/api', { method: 'POST', body: JSON.stringify({ op, sivu }) })).json();
      puut.innerHTML = rivit.map(tile).join('');
    }
    eteen.onclick = () => sivu < 3 && (sivu++, show('${operation}')); show('lista')`;
  return garden(`${tiles([])}${ARROWS}<script>${script}</script>`);
};

const feed = (reply) => (request) => {
  if (request.path === '/lisaa') return json(reply(request.page));
  const script = `const tile = ${tile}; let page = 1;
    lisaa.onclick = async () => {
      const { rivit = [] } = await (await fetch('/lisaa?page=' + ++page)).json();
      puut.insertAdjacentHTML('beforeend', rivit.map(tile).join(''));
      if (rivit.length < 8) lisaa.remove();
    }`;
  return garden(`${tiles(eight(1))}<button id="lisaa">Vielä muutama</button><script>${script}</script>`);
};

function shrinking() {
  let all = trees(1, 32);
  return ({ page }) => {
    if (page === 3) all = all.filter(({ name }) => !/ (2|11)$/.test(name));
    const range = `<p>${page * 8 - 7}–${Math.min(page * 8, all.length)} / ${all.length}</p>`;
    return garden(range + tiles(eight(page, all)) + onward(page, 4));
  };
}

/** A feed of table rows that loads until it fills the window. Each reply begins with the last row of the one before. */
function overlapping({ path, page }) {
  const lines = (from, to) =>
    trees(from, to)
      .map(({ name, bed, height }) => `<tr><td>${name}</td><td>${bed}</td><td>${height}</td></tr>`)
      .join('');
  if (path === '/lisaa') return page <= 3 ? lines(page * 6 - 6, page * 6) : '';
  const script = `let page = 1;
    const watch = new IntersectionObserver(async () => {
      watch.disconnect();
      const html = await (await fetch('/lisaa?page=' + ++page)).text();
      puut.insertAdjacentHTML('beforeend', html);
      if (html) watch.observe(puut);
    });
    watch.observe(puut)`;
  return garden(
    `<table><thead><tr><th>Nimi<th>Paikka<th>Koko<tbody id="puut">${lines(1, 6)}</table><script>${script}</script>`,
  );
}

const WHOLE = {
  'replies that overlap, loaded before any scrolling': [overlapping, trees(1, 18), 'only_page'],
  'bare arrows that repeat the request for the rows': [posted('lista'), trees(1, 24), 'no_more_rows'],
  'a lone button in unknown words': [
    feed((page) => ({ rivit: eight(page, trees(1, 20)) })),
    trees(1, 20),
    'no_more_rows',
  ],
  'empty pages in the middle': [
    ({ page }) => sheet(page, 5, [eight(1), [], [], eight(2), eight(3)][page - 1]),
    trees(1, 24),
    'last_page',
  ],
  'rows that slide up when others are removed': [shrinking(), trees(1, 32), 'last_page'],
};

const SHORT = {
  'an error in an unknown language, with status 200': [
    ({ page }) => (page === 3 ? garden('<p>Palvelussa on häiriö.</p>') : sheet(page, 4)),
    'http_error',
    16,
  ],
  'a redirect to the first page, after a full one': [
    ({ page }) => (page === 3 ? redirect('/') : sheet(page, 4)),
    'pages_failed',
    16,
  ],
  'a page that stops before its footer': [
    ({ page }) => (page === 2 ? TOP + tiles(eight(2).slice(0, 4)) : sheet(page, 4)),
    'http_error',
    11,
  ],
  "a feed's error, with status 200": [
    feed((page) => (page === 2 ? { rivit: eight(2) } : { virhe: 'Aikakatkaisu' })),
    'http_error',
    16,
  ],
  'data that says that more follow': [
    feed((page) => ({ rivit: eight(page, trees(1, 12)), has_more: true })),
    'short_of_stated',
    12,
  ],
  'a search that the site forgets': [
    ({ page }) =>
      garden(`<p>${page * 8 - 7}–${page * 8} / ${page < 3 ? 24 : 9000}</p>${tiles(eight(page))}${onward(page, 3)}`),
    'changed',
    24,
  ],
  'a notice of a cap': [
    ({ page }) => sheet(page, 2).replace('</main>', '<p>Es werden maximal 16 Treffer angezeigt.</p>$&'),
    'short_of_stated',
    16,
  ],
  'the rest for a sign-in': [
    () => garden(`${tiles(eight(1))}<p>Haluatko nähdä kaikki? <a href="/users/sign_in">Kirjaudu</a></p>`),
    'login',
    8,
  ],
};

const extract = (url, input) => product.agent.finish('list_extract', { url, pace: 0, ...input });

describe('in a hidden tab', { concurrency: 3 }, () => {
  for (const [name, [site, truth, endedBy]] of Object.entries(WHOLE)) {
    test(`${endedBy}: ${name}`, () =>
      withSite(site, async (url) => {
        const result = await extract(url);
        await assertWhole(product.agent, result, truth);
        assert.equal(result.endedBy, endedBy);
      }));
  }
  for (const [name, [site, why, rows]] of Object.entries(SHORT)) {
    test(`${why}: ${name}`, () =>
      withSite(site, async (url) => assertShort(product.agent, await extract(url), why, trees(1, rows))));
  }

  test('an arrow that posts another operation is blocked, and named', () => {
    const [site, sent] = [posted('tuhoa'), []];
    return withSite(
      (request) => (sent.push(request.body), site(request)),
      async (url) => {
        const result = await extract(url);
        await assertShort(product.agent, result, 'pages_failed', trees(1, 8));
        assert.match(result.message, /with an icon.*blocked/);
        assert(!sent.join().includes('tuhoa'));
      },
    );
  });

  test('a button that only sends a beacon is blocked, and leaves the list complete', () =>
    withSite(
      () => garden(`${tiles(eight(1))}<button onclick="navigator.sendBeacon('/kastele')">Kastele nämä</button>`),
      async (url, hits) => {
        const result = await extract(url);
        await assertWhole(product.agent, result, trees(1, 8));
        assert.deepEqual([result.endedBy, hits.includes('/kastele')], ['only_page', false]);
      },
    ));

  test('an index is read from its first letter, with the pages of each', () => {
    const letters = [...'AHJKL'];
    const under = (letter) => trees(1, 42).filter(({ name }) => name.startsWith(letter));
    const site = ({ path, page }) => {
      const link = (letter) => (path === `/${letter}` ? `<em>${letter}</em>` : `<a href="/${letter}">${letter}</a>`);
      const rows = under(path[1]);
      const next = page * 8 < rows.length ? `<a href="${path}?page=${page + 1}">Seuraava</a>` : '';
      return garden(`<p>${letters.map(link).join(' · ')}</p>${tiles(eight(page, rows))}${next}`);
    };
    return withSite(site, async (url) => assertWhole(product.agent, await extract(`${url}/J`), letters.flatMap(under)));
  });

  test('fields chooses columns, and drops no row that differs in another', () => {
    const rows = trees(1, 24).map((row) => ({ ...row, bed: 'Varasto' }));
    const table = (page) =>
      `<table><tr><th>Nimi<th>Paikka<th>Koko${eight(page, rows)
        .map((row) => `<tr><td>${Object.values(row).join('<td>')}`)
        .join('')}</table>`;
    return withSite(
      ({ page }) => garden(table(page) + onward(page, 3)),
      async (url) =>
        assertWhole(
          product.agent,
          await extract(url, { fields: [{ name: 'Paikka' }] }),
          rows.map(({ bed }) => ({ bed })),
        ),
    );
  });

  test('pages that are left while a picture still loads are all read', () => {
    const drawn = (page) =>
      garden(`<div id="tila"></div>${onward(page, 8)}<img src="/kuva?${page}">
        <script>tila.outerHTML = ${JSON.stringify(tiles(eight(page)))}</script>`);
    return withSite(
      ({ path, page }) => (path === '/kuva' ? sleep(500) : drawn(page)),
      async (url) => assertWhole(product.agent, await extract(url), trees(1, 64)),
    );
  });

  test('resume remembers that reading began after the first page', () =>
    withSite(
      ({ page }) => sheet(page, 4),
      async (url) => {
        const { resultId } = await extract(`${url}/?page=3`, { pages: 1 });
        const resumed = await product.agent.finish('results', { action: 'resume', resultId });
        await assertShort(product.agent, resumed, 'limit', trees(17, 32));
      },
    ));

  test('a detail page that is an error in an unknown language fails, and gives no row', () => {
    const detail = (n) =>
      garden(`<h1>Puu ${n}</h1><dl><dt>Korkeus<dd>${n} m<dt>Paikka<dd>Penkki ${n}</dl><ul><li>Hoito-ohje ${n}</ul>`);
    return withSite(
      ({ path }) => (path === '/puu/3' ? garden('<h1>Häiriö</h1><p>Yritä myöhemmin.</p>') : detail(path.at(-1))),
      async (url) => {
        const urls = [1, 2, 3, 4, 5].map((n) => `${url}/puu/${n}`);
        const result = await product.agent.finish('page_harvest', { urls, record: { name: 'h1' }, pace: 0 });
        await assertShort(
          product.agent,
          result,
          'pages_failed',
          [1, 2, 4, 5].map((n) => ({ name: `Puu ${n}` })),
        );
      },
    );
  });
});
