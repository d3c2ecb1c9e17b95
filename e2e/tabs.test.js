import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sharedProduct } from './support/product.js';
import { SIGN_IN, layout, listPage, redirect, withSite } from './support/site.js';
import { until } from './support/wait.js';

const product = sharedProduct();

const SEARCH = '<form role="search" action="/found"><input name="q"></form>';
function site({ path, query, page }) {
  if (path === '/private') return redirect('/login');
  if (path === '/login') return SIGN_IN;
  if (path === '/basic')
    return { status: 401, headers: { 'www-authenticate': 'Basic realm="staff"' }, body: 'Who are you?' };
  if (path === '/found') return `<title>Found ${query.get('q')}</title>`;
  if (path === '/file.pdf') return { headers: { 'content-type': 'application/pdf' }, body: '%PDF-1.4\n%%EOF' };
  return path === '/' ? listPage(page, 3) + SEARCH : undefined;
}

test("tab_here works in the agent's own tab, and leaves the person's in front", () =>
  withSite(site, (origin) =>
    product.onPage(origin, async (theirs) => {
      const { agent } = product;
      const first = await agent.call('tab_here', { url: `${origin.replace('http://', '')}/?page=2` });
      assert.deepEqual(
        [first.url, first.status, first.arrived, first.browser],
        [`${origin}/?page=2`, 200, true, 'user'],
      );
      const second = await agent.call('tab_here', { url: `${origin}/?page=3` });
      assert.equal(second.tabId, first.tabId);
      assert.equal((await agent.call('tab_here', { go: 'back' })).url, first.url);
      assert.equal((await agent.call('tab_here', { go: 'forward' })).url, second.url);
      assert.equal((await agent.call('tab_here', { go: 'reload' })).status, 200);
      assert.equal((await agent.call('current_page')).tabId, theirs);

      await agent.call('tab_here', { go: 'show' });
      assert.equal((await agent.call('current_page')).tabId, first.tabId);
      await agent.call('tab_here', { go: 'close' });
      assert.deepEqual(
        (await agent.call('tabs_list')).tabs.map(({ tabId }) => tabId),
        [theirs],
      );
    }),
  ));

test("tab_here searches through the site's own box", () =>
  withSite(site, async (url) => {
    assert.equal((await product.agent.call('tab_here', { url, search: 'oak & tin' })).title, 'Found oak & tin');
  }));

test('a bounce, a missing page and an HTTP password are not arrivals', () =>
  withSite(site, async (origin) => {
    const visit = (path) => product.agent.call('tab_here', { url: origin + path });
    assert.equal((await visit('/private')).arrived, false);
    const missing = await visit('/nothing');
    assert.deepEqual([missing.status, missing.arrived], [404, false]);
    const basic = await visit('/basic');
    assert.deepEqual([basic.status, basic.why], [401, 'login']);
  }));

test('each kind of bad input has its own code', async () => {
  const code = async (tool, input) => (await product.agent.attempt(tool, input)).error;
  assert.equal(await code('page_study', { tabId: 987654321 }), 'tab_gone');
  assert.equal(await code('page_study', { tabId: -4 }), 'tab_gone');
  assert.equal(await code('page_study', { tab: 1 }), 'bad_argument');
  assert.equal(await code('tab_here', {}), 'bad_argument');
  assert.equal(await code('tab_here', { url: 'two words' }), 'bad_url');
  assert.equal(await code('tab_here', { url: 'chrome://settings' }), 'restricted');
  assert.equal(await code('tab_here', { url: 'https://m.youtube.com/' }), 'restricted');
  assert.equal(await code('tab_here', { url: 'https://chromewebstore.google.com/' }), 'restricted');
  const closed = await withSite(site, async (origin) => origin);
  assert.equal(await code('tab_here', { url: closed }), 'http_error');
});

test('a tab that closes just as it is sent somewhere is tab_gone', () =>
  withSite(site, async (url) => {
    const { agent, chrome } = product;
    const { tabId } = await agent.call('tab_here', { url, newTab: true });
    await chrome.inWorker(`{
      const { update } = chrome.tabs;
      chrome.tabs.update = (id, change) => ((chrome.tabs.update = update), chrome.tabs.remove(id).then(() => update(id, change)));
    }`);
    assert.equal((await agent.attempt('tab_here', { tabId, url: `${url}/?page=2` })).error, 'tab_gone');
  }));

test('a worker that is being ended gives no false answer', async () => {
  await product.chrome.inWorker(`{
    const [{ query }, { getPlatformInfo }] = [chrome.tabs, chrome.runtime];
    const refuse = () => Promise.reject(new Error('No SW'));
    chrome.tabs.query = () => {
      [chrome.tabs.query, chrome.runtime.getPlatformInfo] = [query, refuse];
      setTimeout(() => (chrome.runtime.getPlatformInfo = getPlatformInfo));
      return refuse();
    };
  }`);
  assert.equal((await product.agent.attempt('tabs_list')).error, undefined);
});

test('a browser page and a PDF are not readable, with the reason', () =>
  withSite(site, async (origin) => {
    for (const [url, reason] of [
      ['chrome://version', /browser page/],
      [`${origin}/file.pdf`, /PDF/],
    ]) {
      const page = await product.chrome.open(url);
      await until(`${reason}`, async () => reason.test((await product.agent.call('current_page')).reason));
      assert.equal((await product.agent.call('current_page')).readable, false);
      assert.equal((await product.agent.attempt('page_study')).error, 'restricted');
      await page.close();
    }
  }));

test('listing leaves a discarded tab asleep, and reading wakes it', () =>
  withSite(site, async (origin, hits) => {
    const { agent, chrome } = product;
    const opened = await agent.call('tab_here', { url: `${origin}/?page=2`, newTab: true });
    await chrome.inWorker(`chrome.tabs.discard(${opened.tabId})`);
    const { tabId } = (await agent.call('tabs_list')).tabs.find(({ url }) => url === opened.url);
    assert.equal(hits.length, 1);
    assert.equal((await agent.call('page_study', { tabId })).lists[0].rows, 10);
    await agent.call('tab_here', { tabId, go: 'close' });
  }));

test('listing leaves a frozen tab asleep, and reading wakes it with no reload', () =>
  withSite(site, async (origin, hits) => {
    const { agent, chrome } = product;
    const { tabId, url } = await agent.call('tab_here', { url: `${origin}/?page=2`, newTab: true });
    const { targetId } = (await chrome.targets()).find((target) => target.url === url);
    const isFrozen = () => chrome.inWorker(`chrome.tabs.get(${tabId}).then(({ frozen }) => frozen)`);
    await chrome.inTarget(targetId, (send) => send('Page.setWebLifecycleState', { state: 'frozen' }));
    await until('the tab to freeze', isFrozen);
    await agent.call('tabs_list');
    assert.equal(await isFrozen(), true);
    assert.equal((await agent.call('page_study', { tabId })).lists[0].rows, 10);
    assert.equal(hits.length, 1);
    await agent.call('tab_here', { tabId, go: 'close' });
  }));

test('page_study gives the list, its pager and a selector that reaches into frames', () =>
  withSite(site, (inner) =>
    withSite(
      () => layout(`<iframe width="900" height="700" src="${inner.replace('127.0.0.1', 'localhost')}"></iframe>`),
      (outer) =>
        product.onPage(outer, async (tabId) => {
          const { lists, pagination } = await product.agent.call('page_study', { tabId });
          assert.deepEqual(
            [lists[0].selector, lists[0].rows, lists[0].furniture],
            ['iframe >>> ul.results', 10, false],
          );
          assert(lists.some(({ furniture }) => furniture));
          assert.match(pagination.next, /localhost.*page=2$/);
        }),
    ),
  ));
