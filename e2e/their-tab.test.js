// What a run does to the person's own tab, and what it does when they act meanwhile.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { accordion, feed, fittedList, inPlace, loadMore, virtualList, wheeled } from './pages/scripted.js';
import { heldAnswer } from './support/held-answer.js';
import { sharedProduct } from './support/product.js';
import { cards, items, layout, listPage, withSite } from './support/site.js';
import { assertShort, assertWhole } from './support/tables.js';
import { until } from './support/wait.js';

const product = sharedProduct();

const onSite = (site, work) =>
  withSite(site, (origin, hits) => product.onPage(origin, (tabId, page) => work(tabId, page, hits, origin)));
const extract = (tabId, input) => product.agent.finish('list_extract', { tabId, pace: 0, ...input });
const FIRST_CODE = `document.querySelector('.code').textContent`;

const whileHeld = (gate, tabId, meanwhile) => gate.during(product.agent, { tabId }, meanwhile);

test('linked pages are read without moving the tab, and working tabs are closed', () =>
  onSite(
    ({ page }) => listPage(page, 3),
    async (tabId, page, hits, origin) => {
      await assertWhole(product.agent, await extract(tabId), items(1, 30));
      await assertWhole(
        product.agent,
        await product.agent.finish('list_extract', { url: origin, pace: 0 }),
        items(1, 30),
      );
      await until('only their tab', async () => (await product.agent.call('tabs_list')).tabs.length === 1);
      assert.equal(await page.evaluate('location.search'), '');
    },
  ));

test('a list that redraws in place ends on the page where it began', () =>
  onSite(inPlace(4), async (tabId, page) => {
    await product.agent.call('page_grow', { tabId, mode: 'walk' });
    assert.equal(await page.evaluate(FIRST_CODE), 'A-0011');
    await assertWhole(product.agent, await extract(tabId), items(1, 40));
    assert.equal(await page.evaluate(FIRST_CODE), 'A-0011');
  }));

test('a virtual list is read from its top and scrolled back, with no debugger', () => {
  const rows = items(1, 80).map(({ title, price }) => ({ title, price }));
  return onSite(virtualList(rows), async (tabId, page) => {
    await page.evaluate('pane.scrollTop = 1000');
    await product.chrome.inWorker(
      'self.attached = 0; self.attach ??= chrome.debugger.attach; chrome.debugger.attach = (...all) => (attached++, attach(...all))',
    );
    await assertWhole(product.agent, await extract(tabId), rows);
    assert.equal(await page.evaluate('pane.scrollTop'), 1000);
    assert.equal(await product.chrome.inWorker('attached'), 0);
  });
});

test('a long virtual list is read in a tall pane, which gets its own height back', () => {
  const rows = items(1, 1200).map(({ title, price }) => ({ title, price }));
  return onSite(fittedList(rows), async (tabId, page, hits) => {
    await assertWhole(product.agent, await extract(tabId), rows);
    assert(hits.includes('/tall'));
    assert.deepEqual(await page.evaluate('[pane.offsetHeight, pane.scrollTop, scrollY]'), [300, 0, 0]);
  });
});

test('a list that moves only with the wheel is read from its top and turned back', () =>
  onSite(wheeled(items(1, 12), 4), async (tabId, page) => {
    await assertWhole(product.agent, await extract(tabId), items(1, 12));
    assert.equal(await page.evaluate(FIRST_CODE), 'A-0005');
  }));

test('work stays on its tab when the person turns to another', () => {
  const gate = heldAnswer();
  return onSite(
    feed(5, (page) => (page === 3 ? gate.wait() : undefined)),
    (tabId) =>
      withSite(
        () => layout('<p>Mail</p>'),
        async (elsewhere) => {
          let other;
          const result = await whileHeld(gate, tabId, async () => (other = await product.chrome.open(elsewhere)));
          await assertWhole(product.agent, result, items(1, 100));
          assert.equal((await product.agent.call('current_page')).url, `${elsewhere}/`);
          await other.close();
        },
      ),
  );
});

const MISHAPS = {
  closes: (page) => page.close(),
  crashes: (page) => void product.chrome.inTarget(page.targetId, (send) => send('Page.crash')).catch(() => {}),
  'navigates away': (page) =>
    product.chrome.inTarget(page.targetId, (send) => send('Page.navigate', { url: 'about:blank#' }).then(() => {})),
};
for (const [name, mishap] of Object.entries(MISHAPS)) {
  test(`a tab that ${name} mid-run is tab_gone, with the rows so far`, () => {
    const gate = heldAnswer();
    return onSite(
      feed(5, (page) => (page === 3 ? gate.wait() : undefined)),
      async (tabId, page) => {
        const ends = async (resultId) => (
          await mishap(page),
          product.agent.finish('results', { action: 'status', resultId, waitSecs: 30 })
        );
        await assertShort(product.agent, await whileHeld(gate, tabId, ends), 'tab_gone', items(1, 40));
      },
    );
  });
}

test('an app that goes to another route mid-run is tab_gone, and its other rows are left out', () => {
  const gate = heldAnswer();
  const leave = `history.pushState(null, '', '/offers'); end.remove();
    document.querySelector('.results').outerHTML = ${JSON.stringify(cards(items(901, 920)))}`;
  return onSite(
    feed(5, (page) => (page === 3 ? gate.wait().then(() => ({ status: 204 })) : undefined)),
    async (tabId, page) => {
      const result = await whileHeld(gate, tabId, () => page.evaluate(leave));
      await assertShort(product.agent, result, 'tab_gone', items(1, 40));
    },
  );
});

test('a stopped run keeps its rows', () => {
  const gate = heldAnswer();
  return onSite(
    feed(5, (page) => (page === 3 ? gate.wait() : undefined)),
    async (tabId) => {
      const result = await whileHeld(gate, tabId, (resultId) =>
        product.agent.call('results', { action: 'stop', resultId }),
      );
      await assertShort(product.agent, result, 'stopped', items(1, 40));
    },
  );
});

test('page_grow scrolls, loads more and opens rows, and says what came of it', async () => {
  const grow = (tabId, input) => product.agent.call('page_grow', { tabId, ...input });
  await onSite(feed(3), async (tabId) => {
    const { grew, rowsBefore, rowsAfter, how } = await grow(tabId, { steps: 2 });
    assert.deepEqual([grew, rowsBefore, rowsAfter, how], [true, 20, 60, 'scroll']);
    assert.equal((await grow(tabId)).grew, false);
  });
  await onSite(loadMore(3), async (tabId) => {
    assert.equal((await grow(tabId)).how, 'more');
    assert.equal((await grow(tabId, { text: 'load more' })).rowsAfter, 30);
  });
  await onSite(accordion, async (tabId) => {
    assert.match((await grow(tabId, { mode: 'explore', steps: 1 })).opened[0], /Notes on A-0001/);
  });
});
