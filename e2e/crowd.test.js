// Four agents and two Chrome profiles at once.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { withHeldList } from './support/held-list.js';
import { startProduct } from './support/product.js';
import { items, listPage, withSite } from './support/site.js';
import { assertWhole } from './support/tables.js';
import { until } from './support/wait.js';

const listOf =
  (last) =>
  ({ page }) =>
    page <= last ? listPage(page, last) : undefined;

describe('many at once', () => {
  let product, agents;
  before(async () => {
    product = await startProduct();
    agents = [product.agent, ...(await Promise.all(['Bea', 'Cy', 'Di'].map((name) => product.newAgent({ name }))))];
  });
  after(() => product?.stop());

  const tabsOf = async (agent) => (await agent.call('tabs_list')).tabs;

  test('four agents each read their own list whole, and leave no tab behind', async () => {
    const read = (agent, index) =>
      withSite(listOf(2 + index), async (url) =>
        assertWhole(agent, await agent.finish('list_extract', { url, pace: 0 }), items(1, 20 + 10 * index)),
      );
    await Promise.all(agents.map(read));
    await until('the working tabs to close', async () => !(await tabsOf(product.agent)).length);
  });

  test("an agent's working tab is in a group of its name and closes when it leaves, but a newTab tab stays", () =>
    withSite(listOf(3), async (origin) => {
      const [first, bea, cy] = agents;
      const { tabId } = await bea.call('tab_here', { url: `${origin}/?page=1` });
      await bea.call('tab_here', { url: `${origin}/?page=2`, newTab: true });
      await cy.call('tab_here', { url: `${origin}/?page=3` });
      const groups = () =>
        product.chrome.inWorker(
          'chrome.tabGroups.query({}).then((all) => all.map(({ title }) => title).sort().join())',
        );
      await until('the groups', async () => (await groups()) === 'listwright: Bea,listwright: Cy');
      assert.equal((await first.attempt('tab_here', { tabId, go: 'close' })).error, 'tab_busy');

      // The worker ends just as Chrome has opened one more tab for Bea, and never learns its id.
      await product.chrome.inWorker(
        'self.create = chrome.tabs.create; chrome.tabs.create = (tab) => create(tab).then(() => new Promise(() => {})); 0',
      );
      const lost = bea.attempt('list_extract', { url: `${origin}/?page=4` }).catch(() => {});
      await until('the last tab', async () => (await tabsOf(first)).length === 4);
      await product.chrome.endWorker();
      process.kill(bea.pid, 'SIGKILL');
      await lost;
      await until("Bea's tabs to close", async () => (await tabsOf(first)).length === 2);
      assert.deepEqual((await tabsOf(first)).map(({ url }) => url.at(-1)).sort(), ['2', '3']);
    }));

  test('a second agent is told who has the tab, until that one dies', () =>
    withHeldList(({ url, reached, letGo }) =>
      product.onPage(url, async (tabId) => {
        const [first, , , di] = agents;
        await di.call('list_extract', { tabId, background: true });
        await reached();
        const busy = await first.attempt('list_extract', { tabId });
        assert.equal(busy.error, 'tab_busy');
        assert.match(busy.message, /\bDi\b/);
        process.kill(di.pid, 'SIGKILL');
        letGo();
        await until('the lease to end', () => first.call('tab_here', { tabId, url }));
        await assertWhole(first, await first.finish('list_extract', { tabId, pace: 0 }), items(1, 50));
      }),
    ));

  test('both profiles are listed, and a call goes to the one that owns the tab', () =>
    withSite(
      ({ query }) => listPage(1, 1, items(1, Number(query.get('rows')))),
      async (origin) => {
        const second = await product.newChrome();
        await Promise.all([product.chrome.open(`${origin}/?rows=7`), second.open(`${origin}/?rows=9`)]);
        for (const agent of [agents[0], agents[2]]) {
          const tabs = await until('both tabs', async () => {
            const own = (await tabsOf(agent)).filter(({ url }) => url.startsWith(origin));
            return own.length === 2 && own;
          });
          assert.notEqual(tabs[0].profile, tabs[1].profile);
          for (const { tabId, url } of tabs)
            assert.equal((await agent.finish('list_extract', { tabId })).rows, Number(url.at(-1)));
        }
        const newcomer = await product.newAgent({ wait: false });
        const profiles = async () => new Set((await tabsOf(newcomer)).map(({ profile }) => profile)).size;
        await until('a new server to list both', async () => (await profiles()) === 2);
      },
    ));
});
