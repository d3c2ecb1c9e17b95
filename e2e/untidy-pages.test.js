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
      if (request.path === '/proxy.js')
        return code(`onactivate = (event) => event.waitUntil(clients.claim());
          onfetch = (event) => event.respondWith(fetch(event.request))`);
      if (request.path === '/rows') return request.page === 3 ? third() : sleep(500, json(pageOf(2)));
      return withButton(script(`navigator.serviceWorker.register('/proxy.js'); ${MORE}`));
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
