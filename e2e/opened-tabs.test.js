// Tabs that an agent's clicks open: they never come to the front, and they end with the agent.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { click, visit } from './act/support.js';
import { sharedProduct, withProduct } from './support/product.js';
import { withSite } from './support/site.js';
import { until } from './support/wait.js';

const product = sharedProduct();

const OPENERS = `<a href=/link target=_blank onclick="event.stopPropagation()">Link</a> <a href=/named target=help>Named</a>
  <button onclick="setTimeout(() => window.open('/late'), 100)">Late</button>
  <button onclick="Object.assign(document.createElement('a'), { href: '/loose', target: '_blank' }).click()">Loose</button>
  <button onclick="const tab = window.open(); setTimeout(() => (tab.location = '/blank'), 50)">Blank</button>
  <form method=post action=/form target=_blank onsubmit="setTimeout(() => reset())"><input name=q><button name=go value=1>Form</button></form>
  <form action=/search target=_blank><input name=q value="thé vert"><button>Search</button></form>
  <button onclick="popup = window.open('/signin', 'auth', 'width=400,height=400'); popup.focus()">Sign in</button><p id=who></p>
  <script>document.forms[0].q.value = 'tea'; onmessage = ({ source, data }) => source === popup && (who.textContent = data)</script>`;

function site({ path, query, headers, body }) {
  if (path === '/') return OPENERS;
  if (path === '/signin')
    return `<button onclick="opener.postMessage('Hello Ada', '*'); window.close()">Allow</button>`;
  return `<title>${path} ${body || query} from ${headers.referer}</title>`;
}

const paths = async (chrome) =>
  (await chrome.inWorker('chrome.tabs.query({})'))
    .map((tab) => URL.parse(tab.url)?.pathname)
    .filter((path) => path?.[0] === '/');

test('each way to open a tab leaves the person in theirs, and a sign-in reaches its opener', () =>
  visit(product, site, async ({ act, tabId, origin }) => {
    const { agent, chrome } = product;
    await chrome.inWorker('activated = []; chrome.tabs.onActivated.addListener((tab) => activated.push(tab))');
    for (const [name, title] of [
      ...['Link', 'Named', 'Late', 'Loose', 'Blank'].map((name) => [name, `/${name.toLowerCase()} from ${origin}/`]),
      ['Form', `/form q=tea&go=1 from ${origin}/`],
      ['Search', `/search q=th%C3%A9+vert from ${origin}/`],
    ]) {
      assert.equal((await act(click(name))).newTabs?.length, 1, name);
      await until(title, async () => (await agent.call('tabs_list')).tabs.some((tab) => tab.title === title));
    }
    const [popup] = (await act(click('Sign in'))).newTabs;
    await agent.call('page_act', { tabId: popup.tabId, steps: [click('Allow')] });
    await act({ do: 'wait', target: 'Hello Ada' });
    assert.deepEqual(await chrome.inWorker('activated'), []);
    assert.equal((await chrome.inWorker('chrome.windows.getAll()')).length, 1);
    assert.equal((await agent.call('current_page')).tabId, tabId);
  }));

test('a click in the front tab of a window that lacks the focus sends no real press, which would take it', () =>
  visit(
    product,
    `<button onmousedown="real = event.isTrusted" onclick="active = navigator.userActivation.isActive">Go</button>`,
    async ({ act, global, tabId }) => {
      const { chrome } = product;
      const { windowId } = await chrome.inWorker(`chrome.tabs.get(${tabId})`);
      const setState = (state) => chrome.inWorker(`chrome.windows.update(${windowId}, { state: '${state}' })`);
      await setState('minimized');
      await until('the window to lose the focus', () =>
        chrome.inWorker(`chrome.windows.get(${windowId}).then((own) => !own.focused)`),
      );
      await act(click('Go'));
      await setState('normal');
      assert.deepEqual([await global('real'), await global('active')], [false, true]);
    },
  ));

test('the tabs close with their agent, but for one that the person has turned to or pinned', () =>
  withProduct({}, (own) =>
    visit(own, site, async ({ act, tabId }) => {
      const [seen, pinned] = (await act(click('Link'), click('Named'), click('Late'), click('Loose'))).newTabs;
      const update = (id, change) => own.chrome.inWorker(`chrome.tabs.update(${id}, { ${change}: true })`);
      await update(seen.tabId, 'active');
      await update(tabId, 'active');
      await update(pinned.tabId, 'pinned');
      await own.agent.client.close();
      await until('the tabs to close', async () => (await paths(own.chrome)).length === 3);
      assert.deepEqual((await paths(own.chrome)).sort(), ['/', '/link', '/named']);
      assert.deepEqual(await own.chrome.inWorker('chrome.tabGroups.query({})'), []);
    }),
  ));

test("an agent's tabs that Chrome restores are closed, and the person's stay", () =>
  withSite(site, (origin) =>
    withProduct({ flags: ['--restore-last-session'] }, async (own) => {
      await own.chrome.open(`${origin}/mine`);
      await own.agent.call('tab_here', { url: `${origin}/work` });
      await until('the group', async () => (await own.chrome.inWorker('chrome.tabGroups.query({})'))[0]?.title);
      await own.chrome.send('Browser.close').catch(() => {});
      await own.chrome.exited;
      const chrome = await own.newChrome('person-0');
      await until("only the person's tab", async () => String(await paths(chrome)) === '/mine');
    }),
  ));
