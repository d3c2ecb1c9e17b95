import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { sharedProduct } from './support/product.js';
import { cards, items, json, layout, nextLink, withSite } from './support/site.js';
import { until } from './support/wait.js';

const product = sharedProduct({ env: { LISTWRIGHT_BLOCK: 'localhost' } });

const LIBRARIES = {
  '/react.js': 'react/umd/react.production.min.js',
  '/react-dom.js': 'react-dom/umd/react-dom.production.min.js',
  '/redux.js': 'redux/dist/redux.min.js',
  '/vue.js': 'vue/dist/vue.global.prod.js',
  '/pinia.js': 'pinia/dist/pinia.iife.prod.js',
  '/vuex.js': 'vuex/dist/vuex.global.prod.js',
};
const script = (body) => ({ headers: { 'content-type': 'text/javascript' }, body });
const list = (from, to) => JSON.stringify(items(from, to));

/** A page under a strict CSP that runs `code` as a module, so that nothing of it is on `window`. */
function withApp({ code = '', libraries = [], body = '', api }, use) {
  const tags = libraries.map((name) => `<script src="/${name}.js"></script>`).join('');
  const site = (request) => {
    const { path } = request;
    if (LIBRARIES[path]) return script(readFileSync(new URL(`../node_modules/${LIBRARIES[path]}`, import.meta.url)));
    if (path === '/app.js') return script(`${code}\n;document.title = 'Ready';`);
    if (path !== '/') return api?.(request);
    const headers = { 'content-security-policy': "script-src 'self'" };
    return { headers, body: layout(`<div id="app"></div>${body}${tags}<script type="module" src="/app.js"></script>`) };
  };
  return withSite(site, use);
}

const ready = (tabId) =>
  until('the app', async () => {
    const { tabs } = await product.agent.call('tabs_list');
    return tabs.find((tab) => tab.tabId === tabId).title === 'Ready';
  });

/** `use` gets a function that calls page_state on the app's tab. */
const inApp = (app, use) =>
  withApp(app, async (url) => {
    const { tabId } = await product.agent.call('tab_here', { url });
    await ready(tabId);
    return use((input) => product.agent.attempt('page_state', { tabId, ...input }), tabId);
  });

const rowsByPath = ({ sources }) => Object.fromEntries(sources.map(({ path, rows }) => [path, rows]));

test('a Redux store and the state of React components are found off window', () => {
  const code = `
    const store = Redux.createStore(() => ({ auth: { token: 'plain', user: 'Ada' }, shop: { goods: ${list(1, 300)} } }));
    const Store = React.createContext(null);
    function Basket() {
      const [lines] = React.useState(${list(400, 407)});
      return lines.map(({ code }) => React.createElement('p', { key: code }, code));
    }
    const app = React.createElement(Store.Provider, { value: { store } }, React.createElement(Basket));
    ReactDOM.flushSync(() => ReactDOM.createRoot(document.querySelector('#app')).render(app));`;
  return inApp({ code, libraries: ['react', 'react-dom', 'redux'] }, async (state) => {
    const found = await state();
    assert.deepEqual(found.sources[0], { path: 'redux.shop.goods', rows: 300, keys: ['code', 'title', 'price'] });
    assert.equal(rowsByPath(found)['react.Basket.state.0'], 8);

    const some = await state({ path: 'redux.shop.goods', keys: ['code'], offset: 298 });
    assert.deepEqual([some.data, some.total], [[{ code: 'A-0299' }, { code: 'A-0300' }], 300]);
    assert.deepEqual((await state({ path: 'redux.auth' })).data, { token: '[masked]', user: 'Ada' });

    const result = await state({ path: 'redux.shop.goods', save: true });
    assert.equal(result.complete, true);
    assert.deepEqual(await product.agent.table(result), items(1, 300));
    assert.equal((await state({ path: 'redux.shop.goods', save: true, limit: 5 })).why, 'limit');

    await product.agent.call('tab_here', { go: 'close' });
    const again = await product.agent.finish('results', { action: 'rerun', resultId: result.resultId });
    assert.deepEqual([again.rows, again.complete], [300, true]);
  });
});

test('an app that renders into the document itself is found too', () => {
  const code = `
    const h = React.createElement;
    const Shop = () => (React.useState(${list(1, 6)}), h('html', null, h('head'), h('body')));
    ReactDOM.flushSync(() => ReactDOM.createRoot(document).render(h(Shop)));`;
  return inApp({ code, libraries: ['react', 'react-dom'] }, async (state) =>
    assert.equal(rowsByPath(await state())['react.Shop.state.0'], 6),
  );
});

test('data that is embedded as a flat array of indexes is read as the tree that it spells', () => {
  const secret = '0a1b2c3d4e5f6a7b8c9d0a1b2c3d4e5f';
  const flat = [
    ['Reactive', 1],
    { goods: 2, token: 8 },
    [3, 6],
    { name: 4, price: 5 },
    'Mug',
    14,
    { name: 7, price: 5 },
  ];
  const body = `<script type="application/json" id="boot">${JSON.stringify([...flat, 'Jug', secret])}</script>`;
  return inApp({ body }, async (state) => {
    const goods = ['Mug', 'Jug'].map((name) => ({ name, price: 14 }));
    assert.deepEqual((await state({ path: 'embedded.boot' })).data, { goods, token: '[masked]' });
  });
});

test('pages that are posted as form data are one source, and a resume that finds fewer keeps the stored rows', () => {
  const api = ({ body }) => json({ rows: body.includes('second') ? items(11, 20) : items(1, 10), hasMore: true });
  const code = `
    for (const cursor of sessionStorage.seen ? [''] : ['', 'second']) {
      const body = new FormData();
      body.set('cursor', cursor);
      await (await fetch('/goods', { method: 'POST', body })).json();
    }
    sessionStorage.seen = true;`;
  return inApp({ code, api }, async (state, tabId) => {
    const path = 'replies["/goods"].rows';
    await until('both pages', async () => rowsByPath(await state())[path] === 20);
    const { resultId } = await state({ path, save: true });
    await product.agent.call('tab_here', { tabId, go: 'reload' });
    await until('the first page', async () => rowsByPath(await state())[path] === 10);
    const resumed = await product.agent.finish('results', { action: 'resume', resultId });
    assert.deepEqual(await product.agent.table(resumed), items(1, 20));
  });
});

test('Pinia, Vuex and the state of Vue components are found off window', () => {
  const code = `
    const useStock = Pinia.defineStore('stock', { state: () => ({ goods: ${list(1, 30)} }) });
    const Shelf = { name: 'Shelf', data: () => ({ shown: ${list(50, 56)} }), render: () => Vue.h('p', 'Shelf') };
    const app = Vue.createApp({ setup: () => (useStock(), () => Vue.h('div', [Vue.h(Shelf)])) });
    app.use(Pinia.createPinia()).use(Vuex.createStore({ state: { sold: ${list(70, 81)} } })).mount('#app');`;
  return inApp({ code, libraries: ['vue', 'pinia', 'vuex'] }, async (state) => {
    const best = Object.entries(rowsByPath(await state())).slice(0, 3);
    assert.deepEqual(Object.fromEntries(best), {
      'pinia.stock.goods': 30,
      'vuex.sold': 12,
      'vue.Shelf.state.shown': 7,
    });
  });
});

test('embedded JSON, storage, frames and the rendered page are read by path', () => {
  const body = `<script type="application/json" id="boot">{"id":1234567890123456789,"rows":${list(1, 9)}}</script>
    ${cards(items(1, 2))}<iframe src="/inner"></iframe>`;
  const api = () => `<script>var inner = ${list(20, 25)}</script>`;
  const code = `localStorage.cart = JSON.stringify({ lines: JSON.stringify(${list(30, 33)}) });
    if (document.readyState !== 'complete') await new Promise((done) => addEventListener('load', done));`;
  return inApp({ body, code, api }, async (state) => {
    const found = await state();
    assert.equal(rowsByPath(found)['embedded.boot.rows'], 9);
    assert.equal(rowsByPath(found)['localStorage.cart.lines'], 4);
    const framed = found.sources.find(({ path }) => path.endsWith('.window.inner'));
    assert.deepEqual((await state({ path: framed.path })).data, items(20, 25));
    assert.equal((await state({ path: 'embedded.boot.id' })).data, '1234567890123456789');
    assert.deepEqual((await state({ path: '@dom(.item .code)[*].text' })).data, ['A-0001', 'A-0002']);

    assert.equal((await state({ path: 'alert(1)' })).error, 'bad_argument');
    assert.equal((await state({ path: '@dom(li[)' })).error, 'bad_argument');
    assert.equal((await state({ path: 'document.cookie' })).error, 'no_match');
    assert.match((await state({ path: 'embedded.boot.row' })).message, /id, rows/);
  });
});

test("fetched pages are one source, whole only once the last has come, and a person's tab needs a reload", () => {
  const api = ({ page }) => json({ rows: items(page * 10 - 9, page * 10), hasMore: page < 3 });
  const code = `
    await (await fetch('/goods?page=1')).json();
    window.more = (page) => new Promise((done) => {
      const request = new XMLHttpRequest();
      request.open('GET', '/goods?page=' + page);
      request.onload = () => done(true);
      request.send();
    });`;
  return withApp({ code, api }, (url) =>
    product.onPage(url, async (tabId, page) => {
      const state = (input) => product.agent.call('page_state', { tabId, ...input });
      const path = 'replies["/goods"].rows';
      await ready(tabId);
      assert.match((await state()).message, /reload/);
      for (const number of [2, 3]) await page.evaluate(`more(${number})`);
      assert.equal((await state({ path, save: true })).why, 'pages_failed');

      await state({ reload: true });
      await until('the first page', async () => rowsByPath(await state())[path] === 10);
      assert.equal((await state({ path, save: true })).why, 'still_loading');
      await ready(tabId);
      for (const number of [2, 3]) await page.evaluate(`more(${number})`);
      const result = await state({ path, save: true });
      assert.equal(result.complete, true);
      assert.deepEqual(await product.agent.table(result), items(1, 30));
    }),
  );
});

test('data that holds one page of the list on show is not complete', () => {
  const body = `${cards(items(1, 10))}${nextLink(1)}<script type="application/json" id="boot">${list(1, 10)}</script>`;
  return inApp({ body }, async (state) => {
    assert.equal((await state({ path: 'embedded.boot', save: true })).why, 'still_loading');
  });
});

test('a blocked host gives neither its frame nor its replies', () => {
  const api = ({ path }) =>
    path === '/frame'
      ? `<script>var hidden = ${list(1, 9)}</script>`
      : { headers: { 'content-type': 'application/json', 'access-control-allow-origin': '*' }, body: list(1, 9) };
  const code = `
    const blocked = location.origin.replace('127.0.0.1', 'localhost');
    const frame = Object.assign(document.createElement('iframe'), { src: blocked + '/frame' });
    await new Promise((done) => ((frame.onload = done), document.body.append(frame)));
    for (const url of [blocked + '/theirs', '/ours']) await (await fetch(url)).json();`;
  return inApp({ code, api }, async (state) => {
    const paths = await until('the reply', async () => {
      const found = Object.keys(rowsByPath(await state()));
      return found.includes('replies["/ours"]') && found;
    });
    assert.doesNotMatch(paths.join(), /theirs|hidden/);
  });
});

test('cycles, throwing getters, proxies and a huge store do no harm, and a cut is said', () => {
  const code = `
    const revoked = Proxy.revocable({}, {});
    revoked.revoke();
    const endless = () => ({ get next() { return endless(); } });
    const rows = ${list(1, 5)};
    window.odd = { rows, get bad() { throw new Error('no'); }, gone: revoked.proxy, endless: endless(), node: document.body };
    Object.assign(odd, { self: odd, big: 10n ** 20n, half: '\\ud83d', map: new Map([['a', new Set([1])]]) });
    window.huge = Array.from({ length: 250_000 }, (_, n) => n % 10);`;
  return inApp({ code }, async (state) => {
    const found = rowsByPath(await state());
    assert.deepEqual([found['window.odd.rows'], found['window.huge']], [5, 250_000]);
    const { data } = await state({ path: 'odd', keys: ['self', 'big', 'half', 'map', 'bad', 'node'] });
    assert.deepEqual(data, { self: '[circular]', big: `1${'0'.repeat(20)}`, half: '\ufffd', map: { a: [1] } });
    assert.equal((await state({ path: 'odd.rows', save: true })).complete, true);
    assert.match((await state({ path: 'odd.endless' })).cut, /too large/);
    assert.equal((await state({ path: 'huge', save: true, limit: 10 })).why, 'too_large');
  });
});
