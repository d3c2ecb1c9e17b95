import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { withHeldList } from './support/held-list.js';
import { openPanel } from './support/panel.js';
import { startProduct } from './support/product.js';
import { cards, items, layout, listPage, withSite } from './support/site.js';
import { until } from './support/wait.js';

const TOKEN = `sk_live_${'7hQw3RtZ'.repeat(4)}`;
const MARKUP = '<img src=x onerror=alert(1)>';
const TITLES = ['=SUM(A1:A9) tray', MARKUP.replace('<', '&lt;'), `Key ${TOKEN}`, 'Jug, "large"'];
const AWKWARD = layout(cards(items(1, 10).map((row, i) => ({ ...row, title: TITLES[i] ?? row.title }))));
const MEMBERS = Array.from(
  { length: 6 },
  (_, i) => `<tr><td>Member ${i}</td><td>Room ${i}</td><td>${30 + i}</td></tr>`,
);
const TWO_LISTS = layout(`${cards(items(1, 12))}<table><tr><th>Name<th>Room<th>Age</tr>${MEMBERS.join('')}</table>`);
const locker = (_, i) => `<tr><td>Locker ${i}<td>${'Made7Up9'.repeat(4)}x${i}<td>swordfish${i}`;
const LOCKERS = layout(
  `<table><tr><th>Name<th>Serial<th>Password${Array.from({ length: 6 }, locker).join('')}</table>`,
);
const site = ({ path, page }) =>
  ({ '/lockers': LOCKERS, '/awkward': AWKWARD, '/two': TWO_LISTS })[path] ?? listPage(page, 3);

describe('the side panel', () => {
  let product, panel;
  before(async () => {
    product = await startProduct({ companion: true });
    panel = await openPanel(product.chrome);
  });
  after(() => product?.stop());

  const errorOf = async (tool, input) => (await product.agent.attempt(tool, input)).error;
  /** Opens a page in front, and tells no agent. */
  const inFront = (path, use) =>
    withSite(
      (request) => site(request).replace('<title>', `$&At ${request.headers.host} `),
      async (origin) => {
        const page = await product.chrome.open(origin + path);
        await panel.shows(new RegExp(`At ${new URL(origin).host} Catalogue`));
        await use(page, origin).finally(page.close);
      },
    );
  const inIsolatedWorld = (func) =>
    product.chrome.inWorker(`chrome.tabs.query({ active: true }).then(([{ id }]) =>
      chrome.scripting.executeScript({ target: { tabId: id }, func: ${func} })).then(([{ result }]) => result)`);

  test('opens from the toolbar button', async () => {
    assert.deepEqual(await panel.evaluate('chrome.sidePanel.getPanelBehavior()'), { openPanelOnActionClick: true });
  });

  test("lets one of a site's columns through the mask, in the companion too, until that is undone", () =>
    inFront('/lockers', async (_, origin) => {
      const read = (options) => product.agent.finish('list_extract', { url: `${origin}/lockers`, ...options });
      assert.deepEqual((await read()).maskedColumns, ['Serial', 'Password']);
      await panel.press('Find lists');
      await panel.press('Unmask Serial');
      await panel.shows(/agents now get Serial on 127.0.0.1/);
      for (const browser of ['user', 'companion']) {
        const result = await read({ browser });
        assert.deepEqual(result.maskedColumns, ['Password']);
        assert.match((await product.agent.table(result))[5].Serial, /^Made7Up9.*x5$/);
      }
      await panel.press('Sites and permissions');
      await panel.press('Mask Serial on 127.0.0.1 again');
      await until('the mask', async () => (await read()).maskedColumns.length === 2);
      await panel.press('Sites and permissions');
    }));

  test('calls an agent connected only while it answers', async () => {
    await panel.shows(/1 agent connected[^]*test agent/);
    process.kill(product.agent.pid, 'SIGSTOP');
    await panel.shows(/Not answering[^]*Restart that agent/).finally(() => process.kill(product.agent.pid, 'SIGCONT'));
    await panel.shows(/1 agent connected/);
  });

  test('runs nothing in a page that comes in front until it is asked to, then outlines a list under the pointer', () =>
    inFront('/', async (page) => {
      await panel.shows(/Nothing on this page is read/);
      assert.equal(await inIsolatedWorld(`() => Symbol.for('listwright') in globalThis`), false);
      await panel.press('Find lists');
      await panel.shows(/10 rows on this page[^]*Copper kettle no. 1/);

      const outline = () => page.evaluate(`getComputedStyle(document.querySelector('.results')).outlineStyle`);
      await panel.pointAt('Copy this page');
      await until('the outline', async () => (await outline()) === 'solid');
      await panel.pointAt('Pause');
      await until('the outline to go', async () => (await outline()) === 'none');
    }));

  test('fits 320 px, and the Tab key reaches every control', () =>
    inFront('/awkward', async () => {
      await panel.press('Find lists');
      await panel.shows(/10 rows/);
      await panel.press('Sites and permissions', 'Enter');
      await panel.send('Emulation.setDeviceMetricsOverride', {
        width: 320,
        height: 700,
        deviceScaleFactor: 1,
        mobile: false,
      });
      assert(await panel.evaluate('document.documentElement.scrollWidth <= 320'));
      const count =
        await panel.evaluate(`(self.unvisited = new Set([...document.querySelectorAll('button, input, summary, select, [tabindex="0"]')]
        .filter((own) => own.checkVisibility())), addEventListener('focusin', ({ target }) => unvisited.delete(target)),
        document.getElementById('pause').focus(), unvisited.size)`);
      assert(count >= 10);
      for (let presses = 0; presses <= count && (await panel.evaluate('unvisited.size')); presses++)
        await panel.key('Tab');
      assert.deepEqual(await panel.evaluate('[...unvisited].map((own) => own.outerHTML)'), []);
    }));

  test('follows the dark scheme', async () => {
    const ground = async (value) => {
      await panel.send('Emulation.setEmulatedMedia', { features: [{ name: 'prefers-color-scheme', value }] });
      return Number((await panel.evaluate('getComputedStyle(document.body).backgroundColor')).match(/\d+/));
    };
    assert((await ground('dark')) < 60 && (await ground('light')) > 200);
  });

  test('a pinned list is what the agent reads, whichever tab is in front', () =>
    inFront('/two', async (_, origin) => {
      await panel.press('Find lists');
      await panel.choose('List', 'Member 0');
      await panel.shows(/6 rows/);
      await panel.unfold('Sites and permissions');
      await panel.press('Pin list');
      await panel.shows(/Agents use one list of this tab/);
      const other = await product.chrome.open(origin);
      const current = await product.agent.call('current_page');
      assert.deepEqual([current.url, current.pinned], [`${origin}/two`, true]);
      assert.equal((await product.agent.finish('list_extract', {})).rows, 6);
      await panel.press('Unpin');
      await until('the tab in front', async () => (await product.agent.call('current_page')).url === `${origin}/`);
      await other.close();
    }));

  test("with no host of its own, it gets a whole list through an agent's server", () =>
    inFront('/', async () => {
      await panel.press('Find lists');
      await panel.press('Get all');
      await panel.shows(/Complete: 30 rows/);
      await panel.press('Close the result');
    }));

  test('shows a run as it goes, and stops it', () =>
    withHeldList(async ({ url }) => {
      const { resultId } = await product.agent.call('list_extract', { url, background: true });
      await panel.shows(/20 rows · 2 pages · test agent/);
      await product.chrome.endWorker();
      await product.agent.call('tabs_list');
      const state = () => panel.evaluate(`chrome.runtime.sendMessage({ name: 'state' })`);
      await until('the new worker to know the run', async () => JSON.stringify(await state()).includes(resultId));
      // In one step, since the card is drawn anew around now.
      const stop = `[...document.querySelectorAll('button')].find((own) => own.innerText === 'Stop').click() ?? true`;
      await panel.shows(/20 rows · 2 pages · test agent/);
      await until('the Stop button', () => panel.evaluate(stop));
      const result = await product.agent.finish('results', { action: 'status', resultId, waitSecs: 20 });
      assert.deepEqual([result.complete, result.why, result.rows], [false, 'stopped', 20]);
      await until('the run to leave the panel', async () => !/20 rows/.test(await panel.text()));
    }));

  test('pausing and blocking hold in the companion too', () =>
    withSite(site, async (origin) => {
      const url = origin.replace('127.0.0.1', 'www.shop.test');
      const errors = () => Promise.all(['user', 'companion'].map((browser) => errorOf('tab_here', { url, browser })));
      const becomes = (code) => until(`${code}`, async () => (await errors()).every((own) => own === code));
      await panel.press('Pause');
      await panel.shows(/Paused/);
      await becomes('not_allowed');
      await panel.press('Resume');
      await becomes(undefined);

      await panel.type('Site', 'https://www.Shop.test/basket');
      await panel.press('Block');
      await becomes('restricted');
      await panel.press('Remove shop.test');
      await becomes(undefined);
    }));

  test("an allowed site shuts out the others, whatever the agent's own config says", () =>
    withSite(site, async (origin) => {
      await panel.type('Site', 'not a site');
      await panel.press('Allow');
      assert.match(await panel.evaluate(`document.getElementById('site').validationMessage`), /example\.com/);
      await panel.type('Site', 'shop.test');
      await panel.press('Allow');
      await panel.shows(/only the allowed sites/);
      const agent = await product.newAgent({ env: { LISTWRIGHT_ALLOW: 'other.test,shop.test' } });
      const visit = (host) => agent.attempt('tab_here', { url: origin.replace('127.0.0.1', host) });
      assert.equal((await visit('other.test')).error, 'restricted');
      assert.equal((await visit('shop.test')).arrived, true);
      await agent.client.close();
      await panel.press('Remove shop.test');
      await panel.shows(/any site that is not blocked/);
    }));

  test('scripts run only behind their switch, which a content script cannot reach', () =>
    withSite(site, (origin) =>
      product.onPage(origin, async (tabId) => {
        const outcomes = await inIsolatedWorld(`() => Promise.allSettled([
          chrome.runtime.sendMessage({ name: 'changeSettings', input: { scripts: true } }).then((reply) => reply ?? Promise.reject()),
          Promise.try(() => chrome.storage.local.set({ scripts: true })),
          Promise.try(() => chrome.storage.local.get('keys')),
        ]).then((all) => all.map(({ status }) => status))`);
        assert.deepEqual(outcomes, ['rejected', 'rejected', 'rejected']);
        const run = () => errorOf('page_unsafe', { tabId, evaluate: '6 * 7' });
        assert.equal(await run(), 'not_allowed');
        await panel.press('Let agents run scripts');
        await until('the script to run', async () => !(await run()));
        await panel.press('Let agents run scripts');
        await until('the script to be refused', async () => (await run()) === 'not_allowed');
      }),
    ));

  test('logs what agents did and were refused, with no path and no typed value', () =>
    withSite(
      () => layout('<label>Note <input></label>'),
      async (origin) => {
        await panel.unfold('Activity');
        await panel.press('Clear');
        await panel.shows(/will show here/);
        const { tabId } = await product.agent.call('tab_here', { url: `${origin}/diary?access_token=${TOKEN}` });
        await product.agent.call('page_act', { tabId, steps: [{ do: 'fill', target: 'Note', value: 'marmalade' }] });
        await errorOf('tab_here', { url: 'https://www.youtube.com/' });
        await panel.shows(/Refused\s+www.youtube.com · test agent[^]*Typed\s+127.0.0.1 · test agent/);
        const kept = JSON.stringify(await panel.evaluate(`chrome.runtime.sendMessage({ name: 'state' })`));
        assert.doesNotMatch(kept, /marmalade|diary|sk_live/);
      },
    ));

  test('with no server it names the fix, reads the page that it is opened on, and copies a safe CSV', () =>
    inFront('/awkward', async () => {
      await product.agent.client.close();
      await panel.close();
      panel = await openPanel(product.chrome);
      await panel.shows(/No agent connected[^]*listwright setup/);
      await panel.shows(/10 rows[^]*<img src=x onerror=alert\(1\)>[^]*To get every page.*--install-extension/);
      assert.doesNotMatch(await panel.text(), /Get all/);
      assert.equal(await panel.evaluate('document.images.length'), 0);
      assert(!(await panel.text()).includes(TOKEN));

      await panel.press('Copy this page');
      await panel.shows(/Copied the 10 rows/);
      await product.chrome.send('Browser.grantPermissions', { permissions: ['clipboardReadWrite'] });
      const lines = (await panel.evaluate('navigator.clipboard.readText()')).trimEnd().split('\n');
      assert.equal(lines.length, 11);
      ["'=SUM(A1:A9) tray,", `${MARKUP},`, 'Key [masked],', '"Jug, ""large""",'].forEach((cell, row) =>
        assert(lines[row + 1].startsWith(cell), lines[row + 1]),
      );
    }));
});
