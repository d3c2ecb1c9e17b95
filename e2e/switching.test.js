// A lazy list in a hidden tab of a Chrome whose policy forbids the debugger.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { feed, loadMore } from './pages/scripted.js';
import { sharedProduct } from './support/product.js';
import { SIGN_IN, items, layout, listPage, redirect, withSite } from './support/site.js';
import { assertShort, assertWhole } from './support/tables.js';

const product = sharedProduct({ policy: { DeveloperToolsAvailability: 2 }, companion: true });

/** The person is signed in and looking at another page; anyone else gets `signedOut`. */
function read(signedIn, signedOut, judge, agent = product.agent) {
  const site = (request) => {
    if (request.path === '/account')
      return { headers: { 'set-cookie': 'member=1' }, body: layout('<p>Welcome back.</p>') };
    if (request.path === '/login') return SIGN_IN;
    return request.headers.cookie ? signedIn(request) : signedOut(request);
  };
  return withSite(site, (origin) =>
    product.onPage(`${origin}/account`, async (tabId) => {
      await judge(await agent.finish('list_extract', { url: origin, pace: 0 }), agent);
      assert.equal((await agent.call('current_page')).tabId, tabId);
    }),
  );
}

async function stays(result, agent) {
  await assertShort(agent, result, 'cannot_paint', items(1, 20));
  assert.deepEqual([result.browser, result.switched], ['user', undefined]);
}

test('a public feed is finished by the companion, and the reply says so', () =>
  read(feed(4), feed(4), async (result, agent) => {
    await assertWhole(agent, result, items(1, 80));
    assert.deepEqual([result.browser, result.switched], ['companion', { to: 'companion', why: 'cannot_paint' }]);
  }));

test("a login in the companion gives the person's rows", () => read(feed(4), () => redirect('/login'), stays));

test("a login further down gives the person's rows", () =>
  read(
    feed(4),
    feed(4, (page) => (page === 3 ? { status: 401 } : undefined)),
    stays,
  ));

test("other rows in the companion give the person's rows", () =>
  read(feed(4), async (request) => (await feed(4)(request))?.replaceAll('A-00', 'B-00'), stays));

test('with the companion off, the message gives both fixes', async () => {
  const alone = await product.newAgent({ env: { LISTWRIGHT_COMPANION: '0' } });
  const judge = async (result) => {
    await stays(result, alone);
    assert.match(result.message, /Bring the tab forward.*--install-browser/);
  };
  await read(feed(4), feed(4), judge, alone);
});

test('lists that need no painting are read whole where they are', async () => {
  const inPlace = (rows) => async (result, agent) => {
    await assertWhole(agent, result, items(1, rows));
    assert.equal(result.browser, 'user');
  };
  await read(
    ({ page }) => listPage(page, 3),
    () => redirect('/login'),
    inPlace(30),
  );
  await read(loadMore(3), () => redirect('/login'), inPlace(30));
});
