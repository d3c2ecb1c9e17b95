import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sharedProduct } from './support/product.js';
import { cards, items, json, layout, withSite } from './support/site.js';
import { until } from './support/wait.js';

const product = sharedProduct({ companion: true, env: { LISTWRIGHT_BLOCK: 'localhost' } });

const SCRIPT = `
  window.answer = 42;
  console.warn('Low stock', { left: 2 });
  fetch(location.origin.replace('127.0.0.1', 'localhost') + '/elsewhere').catch(() => {});
  fetch('/api/goods', { method: 'POST', headers: { authorization: 'plain' } }).then((reply) => reply.json());
  missing();`;

function site({ path, headers }) {
  if (path === '/app.js') return { headers: { 'content-type': 'text/javascript' }, body: SCRIPT };
  if (path === '/cookie') return json(headers.cookie);
  if (path !== '/') return json([]);
  return {
    headers: { 'content-security-policy': "script-src 'self'", 'set-cookie': 'visit=plain; HttpOnly' },
    body: layout(`${cards(items(1, 40))}<script src="/app.js"></script>`, '<link rel="icon" href="data:,">'),
  };
}

const inTab = (use, browser) =>
  withSite(site, async (url) => {
    const { tabId } = await product.agent.call('tab_here', { url, browser });
    return use((tool, input) => product.agent.attempt(tool, { tabId, ...input }));
  });

test('page_query answers SQL over the elements, and only reads', () =>
  inTab(async (call) => {
    const sql = `select a.text, a.box ->> 'width' > 0 from dom a join dom h on h.node = a.parent
      where h.tag = 'h3' and a.href like '%A-0002'`;
    assert.deepEqual((await call('page_query', { sql })).rows, [[items(2, 2)[0].title, 1]]);
    const all = await call('page_query', { sql: 'select * from dom' });
    assert.ok(all.total > 200 && all.cut && JSON.stringify(all).length < 10_000);
    assert.equal((await call('page_query', { sql: 'delete from dom' })).error, 'not_allowed');
    assert.match((await call('page_query', { sql: 'select colour from dom' })).message, /colour/);
  }));

test("page_inspect logs requests across a reload, without auth headers or a blocked host's", () =>
  inTab(async (call) => {
    assert.match((await call('page_inspect', { what: 'network_stop' })).message, /network_start/);
    const log = await until('a finished request', async () => {
      await call('page_inspect', { what: 'network_start' });
      await call('tab_here', { go: 'reload' });
      const reply = await call('page_inspect', { what: 'network_stop' });
      return reply.requests.some(({ method, status }) => method === 'POST' && status) && reply;
    });
    assert.equal(log.requests[0].type, 'document');
    assert.doesNotMatch(JSON.stringify(log), /elsewhere/);
    const { requests } = await call('page_inspect', { what: 'network_stop', filter: 'post /API' });
    assert.deepEqual(
      requests.map(({ status, requestHeaders }) => [status, requestHeaders.authorization]),
      [[200, '[masked]']],
    );
  }));

test('page_inspect gives the console, load times and cookies', () =>
  inTab(async (call) => {
    const { lines } = await call('page_inspect', { what: 'console' });
    assert.deepEqual(lines[0], { level: 'warn', text: 'Low stock {"left":2}' });
    assert.match(lines[1].text, /missing is not defined/);

    const times = await call('page_inspect', { what: 'performance', filter: 'app.js' });
    assert.ok(times.domReadyMs >= times.firstByteMs && times.elements > 200);
    assert.equal(times.resources[0].kind, 'script');

    const [cookie] = (await call('page_inspect', { what: 'cookies' })).cookies;
    assert.deepEqual([cookie.name, cookie.value, cookie.httpOnly], ['visit', '[masked]', true]);
  }));

test("page_unsafe waits for the person's switch in their own Chrome", () =>
  inTab(async (call) => {
    for (const input of [{ evaluate: 'answer' }, { setCookie: { name: 'a', value: 'b' } }]) {
      assert.equal((await call('page_unsafe', input)).error, 'not_allowed');
    }
    await product.chrome.inWorker('chrome.storage.local.set({ scripts: true })');
    await until('the switch', async () => (await call('page_unsafe', { evaluate: 'answer' })).value === 42);
    await product.chrome.inWorker('chrome.storage.local.set({ scripts: false })');
    await until('the switch', async () => (await call('page_unsafe', { evaluate: 'answer' })).error === 'not_allowed');
  }));

test('page_unsafe works in the companion, under a strict CSP', () =>
  inTab(async (call) => {
    const run = (evaluate) => call('page_unsafe', { evaluate });
    assert.deepEqual((await run('const o = { answer, token: "plain" }; o.self = o; o')).value, {
      answer: 42,
      token: '[masked]',
      self: '[circular]',
    });
    assert.equal((await run('return await Promise.resolve(answer + 1)')).value, 43);
    assert.equal((await run('document.querySelector("h1")')).value, '<h1>Catalogue</h1>');
    assert.match((await run('nothing.here')).message, /nothing is not defined/);
    assert.ok((await run('"word ".repeat(50000)')).cut);

    await call('page_unsafe', { setCookie: { name: 'size', value: 'large' } });
    assert.match((await run('fetch("/cookie").then((reply) => reply.json())')).value, /size=large/);
    assert.equal((await call('page_unsafe', { setCookie: { name: 'a;b', value: 'c' } })).error, 'bad_argument');
    assert.equal((await call('page_unsafe', {})).error, 'bad_argument');
  }, 'companion'));
