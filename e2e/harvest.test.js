import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sharedProduct } from './support/product.js';
import { CHALLENGE, SIGN_IN, cards, items, json, layout, redirect, withSite } from './support/site.js';
import { assertShort, assertWhole } from './support/tables.js';
import { sleep, until } from './support/wait.js';

const product = sharedProduct();
const record = { name: 'h2', stock: '.stock' };
const truth = (from, to) => items(from, to).map(({ title }, i) => ({ name: title, stock: `${from + i} left` }));
const detail = (n, stock = `${n} left`, more = '') =>
  layout(`<h2>${items(n, n)[0].title}</h2><p class="stock">${stock}</p>${more}`);
const urlsOf = (origin, count) => items(1, count).map(({ code }) => `${origin}/item/${code}`);
const harvest = (input) => product.agent.finish('page_harvest', { record, pace: 0, ...input });
const resume = ({ resultId }) => product.agent.finish('results', { action: 'resume', resultId });
const openTabs = async (origin) => (await product.chrome.targets()).filter(({ url }) => url.startsWith(origin));

/** A shop whose `item(n, request)` answers each detail page. `use` also gets the items that a tab asked for. */
function withShop(item, use, count = 12) {
  const rendered = [];
  const answer = (request) => {
    const n = Number(request.path.match(/^\/item\/A-(\d+)/)?.[1]);
    if (n && request.headers.accept.includes('image/')) rendered.push(n);
    if (request.path === '/signin') return SIGN_IN;
    if (request.path === '/api')
      return sleep(200, json({ stock: `${request.query.get('n')} left`, token: 'f3Kq9LmZ2xWv' }));
    return request.path === '/' ? layout(cards(items(1, count))) : n ? item(n, request) : undefined;
  };
  return withSite(answer, (origin, hits) => use(origin, rendered, hits));
}

test("a tab's rows keep their columns and their order, and only the first page is rendered", () =>
  withShop(
    (n) => sleep((n % 3) * 40, detail(n)),
    (origin, rendered) =>
      product.onPage(origin, async (tabId) => {
        const result = await harvest({ tabId });
        await assertWhole(
          product.agent,
          result,
          truth(1, 12).map((row, i) => ({ ...row, ...items(1, 12)[i] })),
        );
        assert.deepEqual([rendered, result.sourceComplete], [[1], undefined]);
        await until('the working tabs to close', async () => (await openTabs(origin)).length === 1);

        const limited = await harvest({ tabId, links: '.results a', limit: 2 });
        await assertShort(product.agent, limited, 'limit', truth(1, 2));
        const again = await harvest({ resultId: limited.resultId, record: { name: '.stock' } });
        assert.deepEqual([again.complete, again.sourceComplete], [true, false]);
        assert.deepEqual(
          (await product.agent.table(again)).map((row) => [row.list_name, row.name]),
          truth(1, 2).map(Object.values),
        );
      }),
  ));

test('a value that a script brings is waited for, and its reply can be read by path', () => {
  const script = (n) =>
    `<script>fetch('/api?n=${n}').then((reply) => reply.json()).then(({ stock }) =>
       requestAnimationFrame(() => (document.querySelector('.stock').textContent = stock)))</script>`;
  return withShop(
    (n) => detail(n, '', script(n)),
    async (origin) => {
      const result = await harvest({ urls: urlsOf(origin, 5), record: { ...record, sent: '$.stock', key: '$.token' } });
      await assertWhole(product.agent, result, truth(1, 5));
      const table = await product.agent.table(result);
      assert(table.every(({ stock, sent, key }) => sent === stock && key === '[masked]'));
    },
  );
});

test('a placeholder that is right on the first page does not pass for the others', () =>
  withShop(
    (n) => detail(n, '1 left', `<script>document.querySelector('.stock').textContent = '${n} left'</script>`),
    async (origin) => {
      const result = await harvest({ urls: urlsOf(origin, 12) });
      await assertWhole(product.agent, result, truth(1, 12));
      assert.equal(result.pages, 12);
    },
  ));

test('pages that differ only in their fragment are each loaded', () => {
  const app = `<h2></h2><script>document.querySelector('h2').textContent = location.hash.slice(2)</script>`;
  return withSite(
    () => app,
    async (origin) => {
      const names = ['a', 'b', 'c', 'd'];
      const result = await harvest({
        urls: names.map((name) => `${origin}/#/${name}`),
        record: { name: 'h2' },
        lanes: 1,
      });
      await assertWhole(
        product.agent,
        result,
        names.map((name) => ({ name })),
      );
    },
  );
});

test('a failed page is listed and gives no row, and resume puts it in its place', () => {
  const refusals = [{ status: 429, headers: { 'retry-after': '1' } }];
  const broken = { 2: { status: 404, body: detail(2) }, 4: redirect('/'), 5: layout('<p>Something went wrong</p>') };
  return withShop(
    (n) => (n === 6 && refusals.pop()) || (broken[n] ?? detail(n)),
    async (origin) => {
      const result = await harvest({ urls: urlsOf(origin, 7) });
      await assertShort(
        product.agent,
        result,
        'pages_failed',
        truth(1, 7).filter((_, i) => !broken[i + 1]),
      );
      assert.deepEqual(
        result.failed.map(({ url, why }) => `${url.at(-1)} ${why}`),
        ['2 http_error: 404', '4 redirected', '5 no_match'],
      );
      for (const n of Object.keys(broken)) delete broken[n];
      const resumed = await resume(result);
      await assertWhole(product.agent, resumed, truth(1, 7));
      assert.deepEqual([resumed.failed, resumed.pages], [undefined, 7]);
    },
  );
});

for (const [why, wall] of Object.entries({ login: redirect('/signin'), challenge: CHALLENGE })) {
  test(`a ${why} stops every lane, and resume goes on once it is lifted`, () => {
    let barred = true;
    return withShop(
      (n) => (barred && n > 6 ? wall : detail(n)),
      async (origin, _, hits) => {
        const result = await harvest({ urls: urlsOf(origin, 30), lanes: 3, pace: 500 });
        await assertShort(product.agent, result, why, truth(1, 6));
        const walled = hits.filter((url) => url.startsWith('/item') && Number(url.slice(-2)) > 6);
        assert(walled.length <= 3, `asked for ${walled}`);
        barred = false;
        await assertWhole(product.agent, await resume(result), truth(1, 30));
      },
    );
  });
}

test('with no sources a row holds what the page states, and rows gives many a page', () => {
  const page = (n) => {
    const data = { '@type': 'Product', name: `Item ${n}`, offers: { price: `${n}.50` } };
    const reviews = ['Ann', 'Bo']
      .slice(0, n - 1)
      .map((by) => `<p class="review" data-stars="${n}"><b>${by}</b> likes it</p>`);
    return `<script type="application/ld+json">${JSON.stringify(data)}</script><h1>Item ${n}</h1><dl><dt>Made in<dd>Town ${n}</dl>${reviews.join('')}`;
  };
  return withShop(page, async (origin) => {
    const [urls, { table }] = [urlsOf(origin, 3), product.agent];
    const stated = await table(await harvest({ urls, record: null }), { typed: true });
    assert.deepEqual(stated[2], { url: urls[2], name: 'Item 3', price: 3.5, made_in: 'Town 3' });

    const named = await harvest({ urls, record: null, fields: [{ name: 'cost', type: 'money' }, { name: 'colour' }] });
    assert.deepEqual([(await table(named))[0].cost, named.unmatched], [1.5, ['colour']]);

    const reviews = await harvest({
      urls,
      record: null,
      rows: { at: '.review', fields: { by: 'b', stars: ':self@data-stars' } },
    });
    await assertWhole(product.agent, reviews, [
      { by: 'Ann', stars: 2 },
      { by: 'Ann', stars: 3 },
      { by: 'Bo', stars: 3 },
    ]);
    assert.equal(reviews.emptyPages, 1);
    const listed = await harvest({
      urls,
      record: null,
      rows: { at: '.review', fields: [{ name: 'by', selector: 'b' }] },
    });
    assert.equal(listed.rows, 3);
  });
});

test('a bad source or argument is named, and leaves no result', () =>
  withShop(detail, async (origin) => {
    const { total } = await product.agent.call('results', { action: 'list' });
    const urls = urlsOf(origin, 2);
    for (const [input, named] of [
      [{ record: { a: 'p[[' } }, 'p[['],
      [{ record: { a: '$.x[' } }, '$.x['],
      [{ lanes: 0 }, 'lanes'],
      [{ tabId: 1 }, 'only one'],
    ]) {
      const { error, message } = await product.agent.attempt('page_harvest', { urls, ...input });
      assert.deepEqual([error, message.includes(named)], ['bad_argument', true], message);
    }
    assert.equal((await product.agent.call('results', { action: 'list' })).total, total);
  }));

test("a public site's links, redirects and scripts reach no private address", () =>
  withSite(
    () => detail(99),
    (inside, reached) => {
      const ways = {
        2: redirect(`${inside}/redirect`),
        3: redirect(`${inside.replace('127.0.0.1', 'localhost')}/name`),
        4: `<script>location = '${inside}/script'</script>`,
        5: detail(5, '5 left', `<iframe src="${inside}/frame"></iframe>`),
      };
      const links = `${cards(items(1, 6))}<p class="item"><a href="${inside}/link">More</a></p>`;
      const answer = ({ path }) => (path === '/' ? layout(links) : (ways[path.at(-1)] ?? detail(Number(path.at(-1)))));
      return withSite(answer, (origin) =>
        product.onPage(origin.replace('127.0.0.1', 'shop.test'), async (tabId) => {
          const result = await harvest({ tabId, links: '.item a' });
          await assertShort(product.agent, result, 'pages_failed', [...truth(1, 1), ...truth(5, 6)]);
          const { rows } = await product.agent.call('results', {
            action: 'get',
            resultId: result.resultId,
            failed: true,
          });
          assert.deepEqual(
            rows.map(([, why]) => why),
            Array(4).fill('restricted: a private address'),
          );
          assert.deepEqual(reached, []);
        }),
      );
    },
  ));

/** Cookies are shared among a host's ports, so a test of them needs a host of its own. */
const on = (host, origin) => origin.replace('127.0.0.1', host);

test('on a site with no cookies, pages are downloaded while the first renders, and only the first is asked for again', () => {
  const asked = [];
  let askedBefore;
  const answer = async ({ path }) => {
    if (path === '/late.js') {
      await until('the downloads', () => asked.includes(12), 5000).catch(() => {});
      askedBefore = Math.max(...asked);
      return '';
    }
    asked.push(Number(path.slice(-4)));
    return detail(asked.at(-1), undefined, '<script src="/late.js"></script>');
  };
  return withSite(answer, async (origin) => {
    const result = await harvest({ urls: urlsOf(on('plain.test', origin), 20), lanes: 3 });
    await assertWhole(product.agent, result, truth(1, 20));
    assert.deepEqual([askedBefore, asked.length], [12, 22]);
  });
});

for (const lanes of [1, 3])
  test(`downloads are dropped where the proof fails, with ${lanes} lanes`, () => {
    const fill = (n) => `<script>document.querySelector('.stock').innerText = '${n} left'</script>`;
    return withShop(
      (n) => detail(n, '0 left', fill(n)),
      async (origin) => {
        const result = await harvest({ urls: urlsOf(on('filled.test', origin), 8), lanes });
        await assertWhole(product.agent, result, truth(1, 8));
      },
    );
  });

const wayOf = ({ headers }) => (headers.accept.includes('image/') ? 'tab' : headers.referer ? 'request' : 'download');

for (const [name, way, spoilt] of [
  ['a challenge', 'download', () => CHALLENGE],
  ['other cells', 'download', (n) => detail(n, 'Ask in store')],
  ['other cells after an error page', 'download', (n) => (n === 1 ? CHALLENGE : detail(n, 'Ask in store'))],
  ['other cells', 'request', (n) => detail(n, 'Ask in store')],
])
  test(`a ${way} that gets ${name} is not used, whatever the other way gets`, () =>
    withShop(
      (n, request) => (wayOf(request) === way ? spoilt(n) : detail(n)),
      async (origin, rendered) => {
        const result = await harvest({ urls: urlsOf(on('wary.test', origin), 12), lanes: 2 });
        await assertWhole(product.agent, result, truth(1, 12));
        assert.equal(rendered.length > 1, way === 'request');
      },
    ));

test('a download that is told to wait is not asked for again sooner', () => {
  const times = [];
  return withShop(
    (n) => (n === 3 && times.push(Date.now()) === 1 ? { status: 429, headers: { 'retry-after': '2' } } : detail(n)),
    async (origin) => {
      await assertWhole(product.agent, await harvest({ urls: urlsOf(on('busy.test', origin), 6) }), truth(1, 6));
      assert(times[1] - times[0] >= 1900, `asked at ${times}`);
    },
  );
});

test("a page that was downloaded before the first page's script set a cookie is fetched again", () => {
  const answer = ({ path, headers }) => {
    if (path === '/store.js') return sleep(300, { headers: { 'set-cookie': 'store=north; HttpOnly; Path=/' } });
    const n = Number(path.slice(-4));
    const isKnown = n === 1 || headers.cookie?.includes('store=north');
    return detail(n, isKnown ? undefined : 'Choose a store', '<script async src="/store.js"></script>');
  };
  return withSite(answer, async (origin) =>
    assertWhole(product.agent, await harvest({ urls: urlsOf(on('stores.test', origin), 8) }), truth(1, 8)),
  );
});

/** A shop whose pages say "In stock" until a script has asked for the count, and that refuses what `isRefused`. */
function withCounts(isRefused, use) {
  const answer = ({ path, query }) => {
    if (isRefused(path)) return { status: 429, body: 'Slow down' };
    if (path === '/metrics') return json({});
    if (path === '/count') return json(`${query.get('n')} left`);
    const n = Number(path.slice(-4));
    const fill = `.then((reply) => reply.json()).then((count) => (document.querySelector('.stock').innerText = count))`;
    return detail(n, 'In stock', `<script>fetch('/count?n=${n}')${fill}; fetch('/metrics')</script>`);
  };
  return withSite(answer, use);
}

test('a placeholder that a refused request left is not kept, and proves nothing of fetching', () => {
  let counts = 0;
  return withCounts(
    (path) => path === '/count' && counts++ === 0,
    async (origin) => assertWhole(product.agent, await harvest({ urls: urlsOf(origin, 6) }), truth(1, 6)),
  );
});

test('a request that always fails and changes no field has only two pages read again', () =>
  withCounts(
    (path) => path === '/metrics',
    async (origin, hits) => {
      await assertWhole(product.agent, await harvest({ urls: urlsOf(origin, 6), lanes: 1 }), truth(1, 6));
      assert.equal(hits.filter((url) => url.startsWith('/count')).length, 8);
    },
  ));

test('when fetching stops serving halfway, no more tabs open than there are lanes', () => {
  const late = (n) => detail(n, '', `<script>document.querySelector('.stock').append('${n} left')</script>`);
  let most = 0;
  return withShop(
    async (n, { headers }) => {
      if (n <= 12) return detail(n);
      most = Math.max(most, (await openTabs(`http://${headers.host}`)).length);
      return sleep(headers.accept.includes('image/') ? 200 : 0, late(n));
    },
    async (origin) => {
      await assertWhole(product.agent, await harvest({ urls: urlsOf(origin, 30), lanes: 3 }), truth(1, 30));
      assert(most <= 4, `${most} tabs, of which one is for fetching`);
    },
  );
});

for (const lanes of [4, 6])
  test(`the site never has more requests under way than its ${lanes} lanes`, () => {
    let [underWay, most] = [0, 0];
    const slowly = async (n) => {
      most = Math.max(most, ++underWay);
      await sleep(30);
      underWay--;
      return detail(n);
    };
    return withShop(slowly, async (origin) => {
      await assertWhole(product.agent, await harvest({ urls: urlsOf(origin, 40), lanes }), truth(1, 40));
      assert(most <= lanes, `${most} at once`);
    });
  });
