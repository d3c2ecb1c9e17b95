// Lists in pages: each comes back whole, or with the right reason.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { inPlace } from './pages/scripted.js';
import { sharedProduct } from './support/product.js';
import {
  CHALLENGE,
  SIGN_IN,
  card,
  cards,
  items,
  json,
  layout,
  listPage,
  nextLink,
  pageOf,
  redirect,
  withSite,
} from './support/site.js';
import { assertShort, assertWhole } from './support/tables.js';

const product = sharedProduct();

const onlyRoot = (answer) => (request) => (request.path === '/' ? answer(request) : undefined);
const failingAt3 = (reply) => onlyRoot(({ page }) => (page === 3 ? reply : listPage(page, 5)));
const count = (hits, url) => hits.filter((hit) => hit === url).length;

function blockPager(page, last) {
  const first = Math.floor((page - 1) / 5) * 5 + 1;
  const numbers = Array.from({ length: Math.min(5, last - first + 1) }, (_, i) => first + i);
  const links = numbers.map((n) => (n === page ? `<b>${n}</b>` : `<a href="/?page=${n}">${n}</a>`));
  return `<p>${links.join(' ')} ${first + 5 <= last ? `<a href="/?page=${first + 5}">»</a>` : ''}</p>`;
}

function remembering(last) {
  let page = 1;
  return onlyRoot(({ query }) => listPage((page += query.has('go')), last).replace(/page=\d/, 'go=next'));
}

const namesakes = items(1, 26).map((row, i) =>
  i === 2 || i === 20 ? { ...row, title: 'Oak board', price: '$9.50' } : row,
);
const accented = items(1, 20).map((row) => ({ ...row, title: `Café ${row.title} à Genève` }));
const arabic = items(1, 30).map((row, i) => ({ ...row, title: `إبريق نحاسي رقم ${i + 1}` }));
const CURSOR = 'Zp4kW8nR2vTq7LxB5mYc'.repeat(3);
const withClock = (rows) =>
  cards(rows).replaceAll('</li>', `<time>${new Date().toISOString().slice(11, 23)}</time></li>`);

const WHOLE = {
  'a Next that is never disabled, with a clock in each row': [
    onlyRoot(({ page }) => layout(withClock(pageOf(Math.min(page, 3))) + nextLink(page))),
    items(1, 30),
  ],
  'a Next that wraps round': [onlyRoot(({ page }) => layout(cards(pageOf(page)) + nextLink(page % 3))), items(1, 30)],
  'numbers in blocks, with no Next': [
    onlyRoot(({ page }) => layout(cards(pageOf(page)) + blockPager(page, 12))),
    items(1, 120),
  ],
  'a Next in another language': [
    onlyRoot(({ page }) => listPage(page, 3).replace('Next', 'Nächste Seite')),
    items(1, 30),
  ],
  'a right-to-left page, whose arrow to the next page points left': [
    onlyRoot(({ page }) => {
      const link = (to, words) => (to >= 1 && to <= 3 ? `<a href="/?page=${to}">${words}</a>` : '');
      const pager = `<nav>${link(page - 1, '→ السابق')} ${link(page + 1, 'التالي ←')}</nav>`;
      return layout(cards(arabic.slice((page - 1) * 10, page * 10)) + pager, '<html dir="rtl" lang="ar">');
    }),
    arabic,
  ],
  'a Next that posts a form': [
    ({ body }) => {
      const page = Number(new URLSearchParams(body).get('p') ?? 1);
      return layout(
        cards(pageOf(page)) +
          (page < 3 ? `<form method="post"><button name="p" value="${page + 1}">Next</button></form>` : ''),
      );
    },
    items(1, 30),
  ],
  'a Next whose address is a script': [
    onlyRoot(({ page }) => listPage(page, 3).replace(/"(\/\?page=\d)"/, `"javascript:location.assign('$1')"`)),
    items(1, 30),
  ],
  'a Next with one address, whose server remembers the page': [remembering(4), items(1, 40)],
  'a list behind a page that only sends on': [
    ({ path, page }) =>
      path === '/'
        ? '<meta http-equiv="refresh" content="1;url=/list">One moment'
        : listPage(page, 2).replace('/?page', '/list?page'),
    items(1, 20),
  ],
  'pages in a sandbox that forbids scripts': [
    onlyRoot(({ page }) => ({ headers: { 'content-security-policy': 'sandbox' }, body: listPage(page, 3) })),
    items(1, 30),
  ],
  'icon buttons that redraw in place': [inPlace(4), items(1, 40)],
  'pages that overlap, with namesakes': [
    onlyRoot(({ page }) => listPage(page, 3, namesakes.slice((page - 1) * 8).slice(0, 10))),
    namesakes,
  ],
  'another list past the end': [
    onlyRoot(({ page }) => {
      const tiles = items(90, 99).map(({ title }) => `<div class="tile"><a href="/x">${title}</a><i>Popular</i></div>`);
      return layout(
        page <= 2 ? cards(pageOf(page)) + nextLink(page) : `<p>No results.</p><div>${tiles.join('')}</div>`,
      );
    }),
    items(1, 20),
  ],
  'a legacy charset': [
    onlyRoot(({ page }) => ({
      headers: { 'content-type': 'text/html; charset=windows-1252' },
      body: Buffer.from(listPage(page, 2, accented.slice((page - 1) * 10, page * 10)), 'latin1'),
    })),
    accented,
  ],
  'cells that a script fills in late': [
    ({ path, page }) => {
      if (path === '/prices') return json(pageOf(page).map(({ price }) => price));
      const fill = `(prices) => document.querySelectorAll('.price').forEach((cell, i) => (cell.textContent = prices[i]))`;
      const script = `<script>setTimeout(() => fetch('/prices?page=${page}').then((reply) => reply.json()).then(${fill}), 300)</script>`;
      return (
        listPage(
          page,
          3,
          pageOf(page).map((row) => ({ ...row, price: '' })),
        ) + script
      );
    },
    items(1, 30),
  ],
  'cells that a timer rewrites on every page': [
    onlyRoot(({ page }) => {
      const rewrite = `document.querySelectorAll('.price').forEach((cell, i) => (cell.textContent = ${JSON.stringify(pageOf(page))}[i].price))`;
      return `${listPage(
        page,
        4,
        pageOf(page).map((row) => ({ ...row, price: '$0.00' })),
      )}<script>setTimeout(() => ${rewrite}, 500)</script>`;
    }),
    items(1, 40),
  ],
  'rows that a style hides on a later page': [
    onlyRoot(({ page }) => {
      const decoy = page === 2 ? card(items(99, 99)[0]).replace('"item"', '"item withdrawn"') : '';
      return listPage(page, 3).replace('<ul class="results">', `<style>.withdrawn{display:none}</style>$&${decoy}`);
    }),
    items(1, 30),
  ],
  'a later page whose rows a script draws': [
    onlyRoot(({ page }) => {
      const script = `<script>document.querySelector('.results').innerHTML = ${JSON.stringify(pageOf(2).map(card).join(''))}</script>`;
      return page === 2 ? listPage(2, 3, []) + script : listPage(page, 3);
    }),
    items(1, 30),
  ],
  'half a surrogate pair': [
    () =>
      layout(
        `${cards(items(1, 10))}<script>document.title += '\\ud83d'; document.querySelector('h3 a').append('\\ud83d')</script>`,
      ),
    items(1, 10).map((row, i) => (i ? row : { ...row, title: `${row.title}\ufffd` })),
  ],
  'a closed shadow root': [
    () =>
      layout(
        `<div id="host"></div><script>host.attachShadow({ mode: 'closed' }).innerHTML = ${JSON.stringify(cards(items(1, 12)))}</script>`,
      ),
    items(1, 12),
  ],
  'a page whose scrolling sets off a request that is refused': [
    ({ path, page }) =>
      path === '/wishes'
        ? { status: 401 }
        : `${listPage(page, 2)}<script>onscroll = () => ((onscroll = null), fetch('/wishes'))</script>`,
    items(1, 20),
  ],
  'a page that polls for ever': [
    ({ path }) =>
      path === '/ping'
        ? 'ok'
        : layout(`${cards(items(1, 10))}<script>setInterval(() => fetch('/ping?at=' + Date.now()), 100)</script>`),
    items(1, 10),
  ],
};

const SHORT = {
  'a bounce to a login': [
    ({ path, page }) => (path === '/login' ? SIGN_IN : page < 3 ? listPage(page, 5) : redirect('/login')),
    'login',
    20,
  ],
  'an HTTP password': [
    failingAt3({ status: 401, headers: { 'www-authenticate': 'Basic realm="x"' }, body: 'Who?' }),
    'login',
    20,
  ],
  'a page that keeps failing': [failingAt3({ status: 500, body: 'Internal error' }), 'http_error', 20],
  'an error page that comes with 200': [
    failingAt3(layout('<p>Something went wrong. Please try again later.</p>')),
    'http_error',
    20,
  ],
  'a button whose request keeps failing': [
    inPlace(4, (page) => (page === 3 ? { status: 500 } : undefined)),
    'http_error',
    20,
  ],
  'a page that leads back to the first while the pager names more': [
    onlyRoot(({ page }) => (page === 3 ? redirect('/') : layout(cards(pageOf(page)) + blockPager(page, 5)))),
    'pages_failed',
    20,
  ],
  'fewer rows than stated': [
    onlyRoot(({ page }) =>
      listPage(page, 2).replace('</h1>', `</h1><p>Showing ${page * 10 - 9}–${page * 10} of 1,250 results</p>`),
    ),
    'short_of_stated',
    20,
  ],
  'no more rows than a total that is only a floor': [
    onlyRoot(({ page }) => listPage(page, 2).replace('</h1>', '</h1><p>20+ results</p>')),
    'short_of_stated',
    20,
  ],
  'a response that never ends': [
    ({ response }) =>
      void response
        .writeHead(200, { 'content-type': 'text/html' })
        .write(layout(cards(items(1, 40))).split('</main>')[0]),
    'still_loading',
    40,
  ],
  'the limit on pages': [failingAt3(), 'limit', 20, { pages: 2 }],
  'the limit on rows': [failingAt3(), 'limit', 15, { maxRows: 15 }],
};

const extract = (url, input) => product.agent.finish('list_extract', { url, pace: 0, ...input });

describe('in a hidden tab', { concurrency: 3 }, () => {
  for (const [name, [site, truth]] of Object.entries(WHOLE)) {
    test(`whole: ${name}`, () => withSite(site, async (url) => assertWhole(product.agent, await extract(url), truth)));
  }
  for (const [name, [site, why, rows, input]] of Object.entries(SHORT)) {
    test(`${why}: ${name}`, () =>
      withSite(site, async (url) => assertShort(product.agent, await extract(url, input), why, items(1, rows))));
  }

  test('a challenge is reported and never retried, and resume goes on once it is gone', () => {
    let challenged = true;
    return withSite(
      onlyRoot(({ page }) => (challenged && page === 3 ? CHALLENGE : listPage(page, 5))),
      async (url, hits) => {
        const result = await extract(url, { pace: 10 });
        await assertShort(product.agent, result, 'challenge', items(1, 20));
        assert.equal(count(hits, '/?page=3'), 1);
        challenged = false;
        const resumed = await product.agent.finish('results', { action: 'resume', resultId: result.resultId });
        await assertWhole(product.agent, resumed, items(1, 50));
        assert.equal(resumed.pages, 5);
      },
    );
  });

  test('one letter of an A–Z index is not the whole list, but all the letters in pages are', () => {
    const index = [...'ABCDEFGHIJKL'].map((letter) => `<a href="/${letter}">${letter}</a>`).join(' ');
    const named = (names) => names.map((title, i) => ({ ...items(i, i)[0], code: title.toUpperCase(), title }));
    const pages = [named(['Acorn', 'Alder', 'Apple', 'Ash']), named(['Beech', 'Birch', 'Box', 'Broom'])];
    const site = ({ path, page }) =>
      listPage(page, path === '/' ? 2 : 1, pages[page - 1]).replace('</h1>', `</h1><p>${index}</p>`);
    return withSite(site, async (url) => {
      const result = await extract(`${url}/A`);
      await assertShort(product.agent, result, 'limit', pages[0]);
      assert.match(result.message, /under A/);
      await assertWhole(product.agent, await extract(url), pages.flat());
    });
  });

  test('Retry-After is honoured', () => {
    const asked = [];
    const site = onlyRoot(({ page }) =>
      page === 3 && asked.push(Date.now()) === 1 ? { status: 429, headers: { 'retry-after': '2' } } : listPage(page, 4),
    );
    return withSite(site, async (url) => {
      await assertWhole(product.agent, await extract(url), items(1, 40));
      assert(asked.length === 2 && asked[1] - asked[0] >= 2000, `asked at ${asked}`);
    });
  });

  test('a token in the next link is followed whole, also on resume, and shown masked', () => {
    const site = onlyRoot(({ query }) => {
      const page = query.has('pageToken') ? [2, 3].find((n) => query.get('pageToken') === CURSOR + n) : 1;
      return page && listPage(page, 3).replace(`page=${page + 1}`, `pageToken=${CURSOR}${page + 1}`);
    });
    return withSite(site, async (url) => {
      const { agent } = product;
      const { resultId } = await extract(url, { pages: 2 });
      await assertWhole(agent, await agent.finish('results', { action: 'resume', resultId }), items(1, 30));
      const told = agent.replies.join() + JSON.stringify(await agent.table({ resultId }, { source: true }));
      assert(!told.includes(CURSOR) && told.includes('pageToken=[masked]'));
    });
  });

  test('a list opened in its middle is read from its start, unless pages is given', () => {
    const site = onlyRoot(({ page }) =>
      listPage(page, 4).replace(
        '</main>',
        page > 1 ? `<a rel="prev" href="/?page=${page - 1}">Previous</a></main>` : '</main>',
      ),
    );
    return withSite(site, async (origin) => {
      await assertWhole(product.agent, await extract(`${origin}/?page=3`), items(1, 40));
      await assertShort(product.agent, await extract(`${origin}/?page=3`, { pages: 9 }), 'limit', items(21, 40));
    });
  });

  test('a page that was fetched ahead is kept only if the one before links there', () => {
    const order = [1, 2, 3, 7, 8];
    const site = onlyRoot(({ page }) => {
      const next = order[order.indexOf(page) + 1];
      return layout(`<p>50 results</p>${cards(pageOf(page))}${next ? nextLink(next - 1) : ''}`);
    });
    return withSite(site, async (url) =>
      assertWhole(
        product.agent,
        await extract(url),
        order.flatMap((page) => pageOf(page)),
      ),
    );
  });

  test('pace spaces the pages of one site', () => {
    const times = [];
    return withSite(
      onlyRoot(({ page }) => (times.push(Date.now()), listPage(page, 6))),
      async (url) => {
        const started = Date.now();
        await assertWhole(product.agent, await extract(url, { pace: 3 }), items(1, 60));
        assert(
          times.every((time, i) => time - started >= i * 330),
          `${times}`,
        );
      },
    );
  });

  test('a pager in a frame of another origin', () =>
    withSite(
      onlyRoot(({ page }) => listPage(page, 3)),
      (inner) =>
        withSite(
          () => layout(`<iframe width="900" height="700" src="${inner.replace('127.0.0.1', 'localhost')}"></iframe>`),
          async (url) => assertWhole(product.agent, await extract(url), items(1, 30)),
        ),
    ));

  test('fields picks and types columns, and names what is nowhere on the page', () =>
    withSite(
      onlyRoot(({ page }) => listPage(page, 2)),
      async (url) => {
        const result = await extract(url, {
          fields: [{ name: 'title' }, { name: 'cost', type: 'money' }, { name: 'colour' }],
        });
        assert.deepEqual(result.unmatched, ['colour']);
        const table = await product.agent.table(result);
        assert.deepEqual(
          table.map(({ title, cost }) => [title, cost]),
          items(1, 20).map(({ title, price }) => [title, Number(price.slice(1))]),
        );
      },
    ));

  test('a cell of 1 MB leaves the reply small and the file whole', () => {
    const rows = items(1, 10).map((row, i) => (i ? row : { ...row, title: 'long text '.repeat(100_000).trim() }));
    return withSite(
      () => layout(cards(rows)),
      async (url) => {
        const result = await extract(url);
        assert(JSON.stringify(result).length < 3000);
        await assertWhole(product.agent, result, rows);
      },
    );
  });

  test('10,000 rows leave the reply small and the file whole', () =>
    withSite(
      onlyRoot(({ page }) => listPage(page, 20, pageOf(page, 500))),
      async (url) => {
        const result = await extract(url);
        assert(JSON.stringify(result).length < 2000);
        await assertWhole(product.agent, result, items(1, 10_000));
      },
    ));

  test('a page past the limit on depth is too_large, with the rows that were read', () => {
    const script = `let node = document.querySelector('.item'); for (let i = 0; i < 450; i++) node = node.appendChild(document.createElement('span'))`;
    return withSite(
      () => layout(`${cards(items(1, 10))}<script>${script}</script>`),
      async (url) => assertShort(product.agent, await extract(url), 'too_large', items(1, 10)),
    );
  });

  test('a selector that matches nothing, a broken one and a page with no list each have their own code', () =>
    withSite(
      ({ path }) => (path === '/' ? listPage(1, 1) : layout('<p>About us.</p>')),
      async (url) => {
        const missed = await product.agent.attempt('list_extract', { url, selector: '.nowhere' });
        assert.deepEqual([missed.error, missed.message.includes('.nowhere')], ['no_match', true]);
        assert.equal((await product.agent.attempt('list_extract', { url, selector: 'ul[' })).error, 'bad_argument');
        assert.equal((await product.agent.attempt('list_extract', { url: `${url}/about` })).error, 'no_list');
      },
    ));
});
