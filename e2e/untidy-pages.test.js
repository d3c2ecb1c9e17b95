// What real pages do besides showing their list: late scripts, service workers, carousels, streams and reloads.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { sharedProduct } from './support/product.js';
import { card, cards, items, json, layout, listPage, nextLink, pageOf, withSite } from './support/site.js';
import { assertShort, assertWhole } from './support/tables.js';

const product = sharedProduct();
const extract = (url) => product.agent.finish('list_extract', { url, pace: 0 });
const harvest = (urls, input) => product.agent.finish('page_harvest', { urls, pace: 0, lanes: 1, ...input });

const script = (code) => `<script>const card = ${card}; ${code}</script>`;
const code = (body) => ({ headers: { 'content-type': 'text/javascript' }, body });
const PROXY = code(`onactivate = (event) => event.waitUntil(clients.claim());
  onfetch = (event) => event.respondWith(fetch(event.request))`);
const REGISTER = `<script>navigator.serviceWorker.register('/proxy.js')</script>`;
const never = () => new Promise(() => {});
const ADD = `(rows) => document.querySelector('.results').insertAdjacentHTML('beforeend', rows.map(card).join(''))`;
const MORE = `let page = 1; more.addEventListener('click', async () => {
  more.disabled = true;
  (${ADD})(await (await fetch('/rows?page=' + ++page)).json());
  more.disabled = page === 3;
})`;
const withButton = (tail, head) => layout(`${cards(pageOf(1))}<button id="more">Show more</button>${tail}`, head);
const RECORD = { title: 'h2', price: '.price' };
const record = ({ title, price }) => ({ title, price });

/** Next gets its rows by `get(page)`, a script that may use `answer(page)`. */
const turned =
  (get, head) =>
  ({ path, page }) => {
    if (path === '/rows') return json(pageOf(page));
    if (path === '/proxy.js') return PROXY;
    if (path === '/rows.js') return sleep(1200, code(`export default ${JSON.stringify(pageOf(page))}`));
    if (path === '/helper.js') return code(`onmessage = ({ data }) => setTimeout(() => postMessage(data), 1200)`);
    const turning = `const list = document.querySelector('.results'); let page = 1;
      const answer = (page) => fetch('/rows?page=' + page).then((reply) => reply.json());
      const get = ${get};
      next.onclick = async () => {
        const rows = await get(++page);
        if (rows) [list.innerHTML, next.disabled] = [rows.map(card).join(''), page === 3];
      }`;
    return layout(`${cards(pageOf(1))}<button id="next">Next</button>${script(turning)}`, head);
  };
const LATE_ROWS = {
  'an animation': [
    `async (page) => (await Promise.all([answer(page), list.animate({ opacity: 0.5 }, 1200).finished]))[0]`,
  ],
  "a worker's answer": [
    `async (page) => { const helper = new Worker('/helper.js');
    helper.postMessage(await answer(page));
    return new Promise((done) => (helper.onmessage = ({ data }) => done(data))) }`,
  ],
  'a script that comes through a service worker': [
    `async (page) => (await import('/rows.js?page=' + page)).default`,
    REGISTER,
  ],
};

describe('a page that is not tidy', { concurrency: 4 }, () => {
  test('a page whose rows never come is not passed over as empty', () =>
    withSite(
      ({ path, page }) => {
        if (path === '/rows') return page === 2 ? never() : json(pageOf(page));
        const draw = script(`fetch('/rows?page=${page}').then((reply) => reply.json()).then(${ADD})`);
        return layout(cards([]) + (page < 3 ? nextLink(page) : '') + draw);
      },
      async (url) => assertShort(product.agent, await extract(url), 'still_loading', pageOf(1)),
    ));

  test('a list whose own script never comes is not called whole', () =>
    withSite(
      ({ path }) =>
        path === '/list.js' ? never() : layout(cards(pageOf(1)), '<script async src="/list.js"></script>'),
      async (url) => assertShort(product.agent, await extract(url), 'still_loading', pageOf(1)),
    ));

  for (const [cause, way] of Object.entries(LATE_ROWS))
    test(`rows that wait for ${cause} are waited for`, () =>
      withSite(turned(...way), async (url) => assertWhole(product.agent, await extract(url), items(1, 30))));

  test('an XMLHttpRequest that a service worker cannot answer is no end', () => {
    const asking = `let page = 1; more.onclick = () => {
      const request = Object.assign(new XMLHttpRequest(), { responseType: 'json' });
      request.open('GET', '/rows?page=' + ++page);
      request.onload = () => ((${ADD})(request.response), (more.hidden = false));
      more.hidden = true;
      request.send();
    }`;
    const site = ({ path, page, response }) => {
      if (path === '/rows') return page < 3 ? sleep(500, json(pageOf(page))) : response.destroy();
      return path === '/proxy.js' ? PROXY : withButton(script(asking), REGISTER);
    };
    return withSite(site, async (url) => assertShort(product.agent, await extract(url), 'http_error', items(1, 20)));
  });

  test('rows that are fetched and never drawn are told', () =>
    withSite(
      turned(`async (page) => void (page < 4 && (await answer(page)))`, `<script>fetch('/rows?page=1')</script>`),
      async (url) => assertShort(product.agent, await extract(url), 'short_of_stated', pageOf(1)),
    ));

  test('a jump to the fragment that the tab shows already arrives', () =>
    withSite(
      () => listPage(1, 1),
      async (origin) => {
        const url = `${origin}/#rows`;
        const { tabId } = await product.agent.call('tab_here', { url });
        assert.equal((await product.agent.call('tab_here', { url, tabId })).tabId, tabId);
      },
    ));

  test('a pager that is drawn at the load event is waited for', () =>
    withSite(
      ({ path, page }) => {
        if (path === '/banner.png') return sleep(900);
        const draw = `addEventListener('load', () => (pager.innerHTML = '${page < 2 ? nextLink(page) : ''}'))`;
        return layout(`<img src="/banner.png?${page}">${cards(pageOf(page))}<div id="pager"></div>${script(draw)}`);
      },
      async (url) => assertWhole(product.agent, await extract(url), items(1, 20)),
    ));

  test('a slow answer through a service worker is waited for, and a failed one is told', async () => {
    const site = (third) => (request) => {
      if (request.path === '/proxy.js') return PROXY;
      if (request.path === '/rows') return request.page === 3 ? third() : sleep(500, json(pageOf(2)));
      return withButton(script(MORE), REGISTER);
    };
    await withSite(
      site(() => sleep(2500, json(pageOf(3)))),
      async (url) => assertWhole(product.agent, await extract(url), items(1, 30)),
    );
    await withSite(
      site(() => ({ status: 403 })),
      async (url) => assertShort(product.agent, await extract(url), 'http_error', items(1, 20)),
    );
  });

  test('a page that turns its own fragment is not taken for the slow one after it', () =>
    withSite(
      async ({ path }) => {
        const [item] = items(Number(path.at(-1)), Number(path.at(-1)));
        if (path === '/2') await sleep(7500);
        const draw = `main.innerHTML = '<h2>${item.title}</h2><b class="price">${item.price}</b>';
          setInterval(() => (location.hash = 'photo' + Date.now()), 700)`;
        return layout(`<div id="main"></div>${script(draw)}`);
      },
      async (url) => {
        const result = await harvest([`${url}/1`, `${url}/2`], { record: RECORD });
        await assertWhole(product.agent, result, items(1, 2).map(record));
      },
    ));

  test('a detail page that stalls in the middle of a value gives no row', () =>
    withSite(
      ({ response }) => {
        response.writeHead(200, { 'content-type': 'text/html' }).write(layout('').split('</main>')[0]);
        response.write('<h2>Slate clock</h2><b class="price">$11');
      },
      async (url) => {
        const { rows, failed } = await harvest([url], { record: RECORD });
        assert.deepEqual([rows, failed.map(({ why }) => why)], [0, ['still_loading']]);
      },
    ));

  test('a page that reloads while it loads more is not at its end', () =>
    withSite(
      ({ path, page }) =>
        path === '/rows'
          ? page === 2
            ? json(pageOf(2))
            : never()
          : withButton(
              script(
                `${MORE}; more.addEventListener('click', () => page === 3 && setTimeout(() => location.reload(), 300))`,
              ),
            ),
      async (url) => assertShort(product.agent, await extract(url), 'changed', items(1, 20)),
    ));

  test('a refresh that names its own address is no redirect', () =>
    withSite(
      ({ page }) => `${listPage(page, 2)}<meta http-equiv="refresh" content="5; URL='/?page=${page}'">`,
      async (url) => assertWhole(product.agent, await extract(`${url}/?page=1`), items(1, 20)),
    ));
});
