// A lazy list in a hidden tab of a Chrome whose policy forbids the debugger.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { feed, loadMore } from './pages/scripted.js';
import { sharedProduct } from './support/product.js';
import { CHALLENGE, SIGN_IN, items, layout, listPage, redirect, withSite } from './support/site.js';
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

test("a challenge in the companion gives the person's rows", () => read(feed(4), () => CHALLENGE, stays));

test('a harvest of a list that switched still reads its pages as the person', () => {
  const site = (seen) => (request) =>
    request.path.startsWith('/item/') ? layout(`<p class="for">${seen}</p>`) : feed(2)(request);
  return read(site('members'), site('guests'), async ({ resultId, switched }, agent) => {
    assert(switched);
    const harvest = await agent.finish('page_harvest', { resultId, record: { for: '.for' }, limit: 2, pace: 0 });
    assert.deepEqual(
      (await agent.table(harvest)).map((row) => row.for),
      ['members', 'members'],
    );
  });
});

test("other rows in the companion give the person's rows", () =>
  read(feed(4), async (request) => (await feed(4)(request))?.replaceAll('A-00', 'B-00'), stays));

const WITHOUT_COMPANION = { off: { LISTWRIGHT_COMPANION: '0' }, missing: { LISTWRIGHT_BROWSER: 'no-such-browser' } };
for (const [how, env] of Object.entries(WITHOUT_COMPANION)) {
  test(`with the companion ${how}, the message gives both fixes`, async () => {
    const alone = await product.newAgent({ env });
    const judge = async (result) => {
      await stays(result, alone);
      assert.match(result.message, /Bring the tab forward.*--install-browser/);
    };
    await read(feed(4), feed(4), judge, alone);
  });
}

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

test('a harvest switches only where the site cannot know the person', async () => {
  const drawn = ({ path }) =>
    layout(
      `<p class="code"></p><script>requestAnimationFrame(() => (document.querySelector('.code').textContent = '${path}'))</script>`,
    );
  const harvest = (origin) =>
    product.agent.finish('page_harvest', { urls: [`${origin}/a`, `${origin}/b`], record: { code: '.code' }, pace: 0 });
  // Cookies go by host, whatever the port, so each site has a name of its own.
  await withSite(drawn, async (origin) => {
    const result = await harvest(origin.replace('127.0.0.1', 'localhost'));
    await assertWhole(product.agent, result, [{ code: '/a' }, { code: '/b' }]);
    assert.deepEqual(result.switched, { to: 'companion', why: 'cannot_paint' });
  });
  await withSite(
    (request) => ({ headers: { 'set-cookie': 'member=1' }, body: drawn(request) }),
    async (origin) => {
      const result = await harvest(origin);
      assert.deepEqual([result.why, result.rows, result.switched], ['cannot_paint', 0, undefined]);
    },
  );
});
