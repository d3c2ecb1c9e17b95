// The arguments of list_extract that make a job.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { test } from 'node:test';
import { sharedProduct } from './support/product.js';
import { SIGN_IN, card, cards, items, layout, listPage, redirect, withSite } from './support/site.js';
import { assertTable, assertWhole } from './support/tables.js';

const product = sharedProduct();
const extract = (input) => product.agent.finish('list_extract', { pace: 0, ...input });
const resume = ({ resultId }) => product.agent.finish('results', { action: 'resume', resultId });
const whole = async (result, truth) => assertWhole(product.agent, await result, truth);

function paged(rows, { path, query, page }, { draw = cards, around = '' } = {}) {
  const next = new URLSearchParams({ ...Object.fromEntries(query), page: page + 1 });
  const pager = page * 10 < rows.length ? `<nav class="pager"><a href="${path}?${next}">Next</a></nav>` : '';
  return layout(around + draw(rows.slice(page * 10 - 10, page * 10)) + pager);
}
const matching = (word) => items(1, 90).filter(({ title }) => title.includes(word));
const found = (words) => words.flatMap((input) => matching(input).map((row) => ({ input, ...row })));
const weight = ({ code }) => `${Number(code.slice(2)) * 3} g`;
const facts = (row) => `<h2>${row.title}</h2><dl><dt>Gewicht<dd>${weight(row)}<dt>Nummer<dd>${row.code}</dl>`;
const weighed = (rows) => rows.map((row) => ({ title: row.title, weight: weight(row) }));

test('each input has its own verdict, and a resume reads only the one that failed', () => {
  let isDown = true;
  const words = ['nothing', 'Cork', 'Slate', 'no. 77'];
  const site = (request) =>
    isDown && request.query.get('q') === 'Slate' ? { status: 410 } : paged(matching(request.query.get('q')), request);
  return withSite(site, async (origin, hits) => {
    const first = await extract({ url: `${origin}/?q={}`, each: words });
    assert.deepEqual([first.complete, first.inputs], [false, { done: 2, empty: 1, failed: 1 }]);
    assert.equal(first.failed[0].input, 'Slate');
    [isDown, hits.length] = [false, 0];
    await whole(resume(first), found(words));
    assert(hits.every((hit) => hit.includes('Slate')));
  });
});

test('a notice in the place of the rows is not a row', () => {
  const notice =
    '<ul class="results"><li class="item"><h3>Keine Treffer</h3><p>Bitte ändern Sie die Suche.</p></li></ul>';
  return withSite(
    ({ query }) => layout(query.get('q') === 'Cork' ? cards(matching('Cork')) : notice),
    async (origin) => {
      const result = await extract({ url: `${origin}/?q={}`, each: ['Cork', 'Zinc'] });
      await whole(result, found(['Cork']));
      assert.equal(result.inputs.empty, 1);
    },
  );
});

test('a list of lists gets its details, and keeps a row whose page fails', () => {
  let isDown = true;
  const shelves = ['Pantry', 'Porch', 'Attic'];
  const site = ({ path }) => {
    const n = Number(path.match(/\d+/)?.[0]);
    if (path.endsWith('/all')) return layout(cards(items(n * 10 + 1, n * 10 + 4)));
    if (path.startsWith('/item/')) return isDown && n === 12 ? undefined : layout(facts(items(n, n)[0]));
    return layout(
      shelves.map((name, i) => `<article><h3><a href="/s/${i}">${name}</a></h3><p>Floor ${i}</p></article>`).join(''),
    );
  };
  return withSite(site, async (url) => {
    const first = await extract({ resultId: (await extract({ url })).resultId, url: '{link}/all', details: true });
    assert.deepEqual([first.complete, first.rows, first.failed.length], [false, 12, 1]);
    isDown = false;
    await whole(
      resume(first),
      shelves.flatMap((shelf, i) => weighed(items(i * 10 + 1, i * 10 + 4)).map((row) => ({ shelf, ...row }))),
    );
  });
});

test('steps search, and press nothing that changes data', () => {
  const page = `<div><input id=q aria-label=Artikel><button onclick="setTimeout(async () => (out.innerHTML = await (await fetch('/api?q=' + q.value)).text()), 200)">Suchen</button></div>
    <p><button onclick="fetch('/harm')">Löschen</button></p><div id=out>${cards(items(1, 8))}</div>`;
  return withSite(
    ({ path, query }) => (path === '/api' ? cards(matching(query.get('q'))) : layout(page)),
    async (url, hits) => {
      const steps = [
        { do: 'fill', target: 'Artikel', value: '{}' },
        { do: 'click', target: 'Suchen' },
      ];
      await whole(extract({ url, each: ['Cork', 'Slate'], steps }), found(['Cork', 'Slate']));
      const refused = await product.agent.attempt('list_extract', { url, steps: [{ do: 'click', target: 'Löschen' }] });
      assert.match(refused.message, /page_act/);
      assert(!hits.includes('/harm'));
    },
  );
});

test('a side pane that fills late gives each row its own details', () => {
  const row = ({ code, title, price }) =>
    `<tr data-n=${code.slice(2)}><td>${title}<td>${price}<td><button onclick="fetch('/harm')">Supprimer</button> <button onclick="show(this)">Voir</button>`;
  const page = `<table><tr><th>Objet<th>Prix<th>${items(1, 5).map(row).join('')}</table><aside id=pane>${facts(items(1, 1)[0])}</aside>
    <script>const show = (button) => setTimeout(async () => (pane.innerHTML = await (await fetch('/facts?page=' + button.closest('tr').dataset.n)).text()), 200)</script>`;
  return withSite(
    ({ path, page: n }) => (path === '/facts' ? facts(items(n, n)[0]) : layout(page)),
    async (url, hits) => {
      await whole(extract({ url, details: true }), weighed(items(1, 5)));
      assert(!hits.includes('/harm'));
    },
  );
});

test('a page or a cut body is no file, and a resume fetches only those', () => {
  let isDown = true;
  const pdf = (n) => `%PDF-1.4 ${n} ${'x'.repeat(700_000)}`;
  const row = ({ title, price }, i) =>
    `<tr><td>${title}<td>../a:b<td>${price}<td><a href="/get?page=${i + 1}">Herunterladen</a>`;
  const site = ({ path, page, headers, response }) => {
    if (path === '/get') return redirect(`/blob?page=${page}`);
    if (path !== '/blob')
      return {
        headers: { 'set-cookie': 'id=1; HttpOnly' },
        body: layout(`<table><tr><th>Item<th>Client<th>Price<th>${items(1, 5).map(row).join('')}</table>`),
      };
    if (!headers.cookie || (isDown && page === 2)) return layout('<p>Not now</p>');
    if (isDown && page === 3)
      return void response
        .writeHead(200, { 'content-type': 'application/pdf', 'content-length': 9999 })
        .write('%PDF', () => response.destroy());
    return { headers: { 'content-type': 'application/pdf' }, body: pdf(page) };
  };
  return withSite(site, async (url, hits) => {
    const first = await extract({ url, files: 'bills/{Client}' });
    assert.deepEqual([first.complete, first.failed.length], [false, 2], JSON.stringify(first));
    [isDown, hits.length] = [false, 0];
    const result = await resume(first);
    const files = (await product.agent.table(result)).map(({ file }) => file);
    assert(result.complete && hits.length === 4, hits.join());
    files.forEach((file, i) =>
      assert(readFileSync(file, 'utf8') === pdf(i + 1) && /^_a_b(-\d)?\.pdf$/.test(basename(file)), file),
    );
    assert.equal(readdirSync(dirname(files[0])).length, 5);
  });
});

test('since stops early only in a list that runs newest first', () => {
  let last = 50;
  return withSite(
    (request) => paged(request.path === '/new' ? items(1, last).reverse() : items(1, last), request),
    async (origin) => {
      const [newest, oldest] = [`${origin}/new`, `${origin}/old`];
      const before = [await extract({ url: newest }), await extract({ url: oldest })];
      last = 53;
      const early = await extract({ url: newest, since: before[0].resultId });
      assert.deepEqual([early.endedBy, early.pages], ['known_rows', 1]);
      await whole(early, items(51, 53).reverse());
      await whole(extract({ url: oldest, since: before[1].resultId }), items(51, 53));
      last = 54;
      await whole(extract({ url: newest, since: early.resultId }), items(54, 54));
    },
  );
});

test('split goes on to a second filter where a part is still capped', () => {
  const choice = (name, values) =>
    `<select name=${name}><option value="">Alle</option>${values.map((value) => `<option>${value}</option>`).join('')}</select>`;
  const site = (request) => {
    const fits = (name, value) => [null, String(value)].includes(request.query.get(name));
    const rows = items(1, 36).filter((_, i) => fits('art', i % 2) && fits('jahr', i % 3));
    const around = `<form>${choice('art', [0, 1])}${choice('jahr', [0, 1, 2])}<button>Filtern</button></form><p>${rows.length} results</p>`;
    return paged(rows.slice(0, 10), request, { around });
  };
  return withSite(site, async (url) => {
    const result = await extract({ url, split: true });
    const codeOf = (row) => JSON.stringify(row).match(/A-\d+/)[0];
    assertTable(
      (await product.agent.table(result)).toSorted((a, b) => codeOf(a).localeCompare(codeOf(b))),
      items(1, 36),
    );
    assert.equal(result.endedBy, 'stated_total');
  });
});

const STOCK = items(1, 24).map((row, i) => ({ ...row, cost: (i * 37) % 190, day: `2023-0${1 + (i % 9)}-1${i % 10}` }));
const capped = (rows, form) => layout(`${form}<p>${rows.length} results</p>${cards(rows.slice(0, 10))}`);
for (const [name, site] of Object.entries({
  'a range of numbers': ({ query }) =>
    capped(
      STOCK.filter(({ cost }) => cost >= (query.get('ab') || -1) && cost < (query.get('bis') || 999)),
      '<form>Preis <input name=ab> – <input name=bis><button>Los</button></form>',
    ),
  'a range of dates': ({ query }) =>
    capped(
      STOCK.filter(({ day }) => day >= (query.get('d1') || '') && day <= (query.get('d2') || '9')),
      '<form><input type=date name=d1 min=2023-01-01> <input type=date name=d2 max=2023-12-31><button>Los</button></form>',
    ),
  'choices that are posted': ({ body }) =>
    capped(
      STOCK.filter((_, i) => ['', `Saal ${i % 3}`].includes(new URLSearchParams(body).get('ort') ?? '')),
      '<form method=post><select name=ort><option value="">Alle<option>Saal 0<option>Saal 1<option>Saal 2</select><button>Filtern</button></form>',
    ),
})) {
  test(`split cuts by ${name}`, () =>
    withSite(site, async (url) => {
      const result = await extract({ url, split: true });
      const codes = (await product.agent.table(result)).map((row) => JSON.stringify(row).match(/A-\d+/)[0]);
      assert.deepEqual([codes.sort(), result.complete], [STOCK.map(({ code }) => code), true], result.message);
    }));
}

test("since takes a date or a job's name, and remembers what it passed over", () => {
  let last = 20;
  const day = (n) => `${String(n).padStart(2, '0')}.01.2025`;
  const draw = (rows) =>
    `<table lang=de><tr><th>Titel<th>Datum${rows.map(({ title, code }) => `<tr><td>${title}<td>${day(Number(code.slice(2)))}`).join('')}</table>`;
  const titles = (from, to) =>
    items(from, to)
      .reverse()
      .map(({ title }) => ({ title }));
  return withSite(
    (request) => paged(items(1, last).reverse(), request, { draw }),
    async (url) => {
      const first = await extract({ url, since: '2025-01-17' });
      await whole(first, titles(17, 20));
      await product.agent.call('results', { action: 'save', resultId: first.resultId, name: 'news' });
      last = 22;
      await whole(extract({ url, since: 'news' }), titles(21, 22));
    },
  );
});

test('later inputs are fetched only where that gives the whole list', () => {
  const more = `<script>onscroll = () => { onscroll = null; document.querySelector('.results').insertAdjacentHTML('beforeend', ${JSON.stringify(items(900, 904).map(card).join(''))}) }</script>`;
  const rowsOf = (n) => items(n * 20, n * 20 + (n === 13 ? 18 : 6 - Math.min(n, 2)));
  let fetches = 0;
  const site = ({ query, headers }) => {
    fetches += Number(headers['sec-fetch-mode'] !== 'navigate' && query.get('n') > 9);
    return layout(cards(rowsOf(Number(query.get('n')))) + (query.get('n') === '13' ? more : ''));
  };
  return withSite(site, async (origin) => {
    const each = [...Array(14).keys()];
    await whole(extract({ url: `${origin}/?n={}`, each: each.map(String) }), [
      ...each.flatMap(rowsOf),
      ...items(900, 904),
    ]);
    assert(fetches > 0);
  });
});

test('a run waits at a login, and goes on once the way is clear', () => {
  let isIn = false;
  return withSite(
    ({ path, page }) => (path === '/login' ? SIGN_IN : page < 2 || isIn ? listPage(page, 3) : redirect('/login')),
    async (url) => {
      const { resultId, waitingFor } = await product.agent.call('list_extract', { url, waitForPerson: 4, pace: 0 });
      assert.equal(waitingFor, 'login');
      isIn = true;
      await whole(product.agent.finish('results', { action: 'status', resultId }), items(1, 30));
    },
  );
});

test('a saved job finds its columns after a redesign, or ends as changed', () => {
  let draw = cards;
  const tiles = (cell) => (rows) =>
    `<section>${rows.map((row) => `<div class=t>${cell(row)}<a href="/item/${row.code}"><h4>${row.title}</h4></a><small>${row.code}</small></div>`).join('')}</section>`;
  return withSite(
    (request) => paged(items(1, 8), request, { draw }),
    async (url) => {
      const { agent } = product;
      const first = await extract({ url });
      const { path } = await agent.call('results', { action: 'save', resultId: first.resultId, name: 'shop' });
      assert.equal((await agent.call('results', { action: 'jobs' })).jobs.at(-1).name, 'shop');
      const rerun = { action: 'rerun', name: 'shop', path: 'shop.csv' };
      draw = tiles(({ price }) => `<em>${price}</em>`);
      assert.deepEqual(await agent.table(await agent.finish('results', rerun)), await agent.table(first));
      draw = tiles(() => '');
      const changed = await agent.finish('results', rerun);
      assert.deepEqual([changed.why, changed.path], ['changed', undefined]);
      writeFileSync(path, readFileSync(path, 'utf8').replace('"pace"', '"paec"'));
      assert.match((await agent.attempt('results', rerun)).message, /paec/);
    },
  );
});

test('a job that cannot work is refused before any page is loaded', () =>
  withSite(
    () => listPage(1, 1),
    async (url, hits) => {
      for (const [input, fix] of [
        [{ url: `${url}/?q={}` }, /each/],
        [{ url: `${url}/?q={}`, each: [] }, /empty/],
        [{ url, each: ['a'] }, /\{\}/],
        [{ url, since: 'yesterday' }, /date/],
        [{ url, files: '../{title}' }, /column names/],
        [{ url, steps: [{ do: 'login' }] }, /page_act/],
      ]) {
        assert.match((await product.agent.attempt('list_extract', input)).message, fix);
      }
      assert.deepEqual(hits, []);
    },
  ));
