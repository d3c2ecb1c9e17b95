// Hosts that are off limits stay so on every route. Only they serve the rows A-07xx.
import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import { sharedProduct, withProduct } from './support/product.js';
import { cards, items, layout, listPage, pageOf, redirect, withSite } from './support/site.js';
import { assertShort } from './support/tables.js';
import { until } from './support/wait.js';

const product = sharedProduct({ env: { LISTWRIGHT_BLOCK: 'bank.test' } });
const PRIVATE = /A-07|Balance|statements/;

function site({ path, page, headers: { host } }) {
  const bank = `http://my.bank.test:${host.split(':')[1]}/statements`;
  if (path === '/preview')
    return `<script>location = URL.createObjectURL(new Blob([${JSON.stringify(cards(items(700, 720)))}], { type: 'text/html' }))</script>`;
  if (/\bbank\.test/.test(host))
    return `<title>Balance</title>${cards(items(700, 720))}<script>window.__STATE__ = ${JSON.stringify(items(700, 720))}</script>`;
  if (path === '/framed')
    return layout(
      `${cards(pageOf(1))}<iframe width="900" height="900" src="${bank.replace('statements', '')}"></iframe>
      <iframe width="900" height="900" src="${bank.replace('statements', 'preview')}"></iframe>`,
    );
  if (path === '/away' || path === '/item/A-0002' || page === 3) return redirect(bank);
  return path === '/'
    ? listPage(page, 5)
    : layout(`<dl><dt>Code</dt><dd>${path.slice(6)}</dd><dt>Made of</dt><dd>Oak</dd></dl>`);
}
const on = (host, origin) => origin.replace('127.0.0.1', host);
const errorOf = async (agent, tool, input) => (await agent.attempt(tool, input)).error;

/** Every tool that reads a tab, with arguments that would give its content. */
const READS = [
  ['page_study', { all: true }],
  ['page_state', {}],
  ['page_state', { path: '@dom(body)' }],
  ['page_look', { view: 'full' }],
  ['page_look', { view: 'text' }],
  ['page_query', { sql: 'select text from dom' }],
  ['page_inspect', { what: 'cookies' }],
  ['page_inspect', { what: 'console' }],
  ['list_extract', { pages: 1 }],
];

afterEach(() => assert.doesNotMatch(product.agent.replies.join('\n'), PRIVATE));

test('a blocked host is refused however it is written, and at the end of a redirect', () =>
  withSite(site, async (origin, hits) => {
    for (const host of ['bank.test', 'MY.Bank.test', 'bank.test.', 'shop.test@bank.test'])
      assert.equal(await errorOf(product.agent, 'tab_here', { url: on(host, origin) }), 'restricted', host);
    assert.deepEqual(hits, []);
    for (const tool of ['tab_here', 'list_extract'])
      assert.equal(await errorOf(product.agent, tool, { url: `${origin}/away` }), 'restricted', tool);
    assert.equal((await product.agent.call('tab_here', { url: on('riverbank.test', origin) })).arrived, true);
  }));

test("the person's tab on a blocked host is not listed, read, pressed or closed", () =>
  withSite(site, async (origin) => {
    const { agent, chrome } = product;
    const page = await chrome.open(`${on('bank.test', origin)}/statements`);
    await until('the page', () => page.evaluate(`document.title === 'Balance'`));
    const { tabId, readable } = await agent.call('current_page');
    assert.equal(readable, false);
    assert((await agent.call('tabs_list')).tabs.every((tab) => tab.tabId !== tabId));
    const acts = [
      ['page_screenshot', {}],
      ['page_grow', {}],
      ['page_harvest', {}],
      ['page_act', { steps: [{ do: 'click', target: 'css=a' }] }],
      ['tab_here', { url: origin }],
      ['tab_here', { go: 'reload' }],
      ['tab_here', { go: 'close' }],
    ];
    for (const [tool, input] of [...READS, ...acts])
      assert.equal(await errorOf(agent, tool, { tabId, ...input }), 'restricted', `${tool} ${JSON.stringify(input)}`);
    await page.close();
  }));

test('a frame of a blocked host is left out of every read, and painted over in a screenshot', () =>
  withSite(site, (origin) =>
    product.onPage(`${origin}/framed`, async (tabId, page) => {
      await until('the frame', () => page.evaluate(`document.readyState === 'complete'`));
      for (const [tool, input] of READS) await product.agent.call(tool, { tabId, ...input });
      assert((await product.agent.call('page_screenshot', { tabId, fullPage: true })).masked >= 1);
    }),
  ));

test('a list or a harvest that is redirected to a blocked host says so', () =>
  withSite(site, async (url) => {
    const { agent } = product;
    const list = await agent.finish('list_extract', { url, pace: 0 });
    await assertShort(agent, list, 'restricted', items(1, 20));
    const harvest = await agent.finish('page_harvest', { resultId: list.resultId, limit: 4, pace: 0 });
    assert.deepEqual([harvest.complete, harvest.failed.map(({ why }) => why)], [false, ['restricted']]);
    assert.doesNotMatch(JSON.stringify(await agent.table(harvest)), PRIVATE);
  }));

test('LISTWRIGHT_ALLOW narrows one agent only, and opens nothing that is off limits', () =>
  withSite(site, async (origin) => {
    const env = { LISTWRIGHT_ALLOW: 'shop.test,bank.test,youtube.com' };
    const narrow = await product.newAgent({ env });
    const visit = (agent, host) => errorOf(agent, 'tab_here', { url: on(host, origin) });
    assert.equal(await visit(narrow, 'www.shop.test'), undefined);
    for (const host of ['other.test', 'workshop.test', 'bank.test', 'youtube.com'])
      assert.equal(await visit(narrow, host), 'restricted', host);
    assert.equal(await visit(product.agent, 'other.test'), undefined);
  }));

test("a host that an administrator's policy blocks is restricted, and the companion is not tried", () => {
  const policy = {
    URLBlocklist: ['closed.bank.test'],
    ExtensionSettings: { '*': { runtime_blocked_hosts: ['*://my.bank.test'] } },
  };
  return withSite(site, (origin) =>
    withProduct({ policy, companion: true }, async ({ agent }) => {
      for (const url of [on('closed.bank.test', origin), on('my.bank.test', origin), `${origin}/away`])
        assert.equal(await errorOf(agent, 'list_extract', { url }), 'restricted', url);
      const harvest = await agent.attempt('page_harvest', { urls: [on('my.bank.test', origin)] });
      assert.equal(harvest.error ?? harvest.failed[0].why, 'restricted');
      assert.doesNotMatch(agent.replies.join('\n'), /A-07|Balance|"companion"/);
    }),
  );
});
