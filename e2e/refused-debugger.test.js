// Hidden tabs whose debugger is refused by something other than a policy.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { feed } from './pages/scripted.js';
import { heldAnswer } from './support/held-answer.js';
import { installExtension, withProduct } from './support/product.js';
import { items, listPage, withSite } from './support/site.js';
import { assertShort, assertWhole } from './support/tables.js';

/** An extension that puts a frame of its own into every page, as password managers do. */
function writeFramingExtension(folder) {
  const manifest = {
    manifest_version: 3,
    name: 'Framer',
    version: '1',
    content_scripts: [{ matches: ['http://*/*'], js: ['frame.js'], run_at: 'document_end' }],
    web_accessible_resources: [{ matches: ['http://*/*'], resources: ['frame.html'] }],
  };
  mkdirSync(folder);
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify(manifest));
  writeFileSync(join(folder, 'frame.html'), '<p>Unlock</p>');
  writeFileSync(
    join(folder, 'frame.js'),
    `document.body.appendChild(document.createElement('iframe')).src = chrome.runtime.getURL('frame.html')`,
  );
  return folder;
}

test("with another extension's frame in the page, pages are read and a feed is finished by the companion", () =>
  withProduct({ person: false, companion: true }, async ({ dir, env, newChrome, newAgent }) => {
    await newChrome('person', `${installExtension(env)},${writeFramingExtension(join(dir, 'framer'))}`);
    const agent = await newAgent({ wait: true });
    const extract = (url) => agent.finish('list_extract', { url, pace: 0, browser: 'user' });
    await withSite(
      ({ page }) => listPage(page, 3),
      async (url) => {
        const result = await extract(url);
        await assertWhole(agent, result, items(1, 30));
        assert.equal(result.browser, 'user');
      },
    );
    await withSite(feed(3), async (url) => assertWhole(agent, await extract(url), items(1, 60)));
  }));

test('after Cancel on the debugging bar, nothing attaches again and the run says cannot_paint', () =>
  withProduct({}, ({ agent, chrome }) => {
    const gate = heldAnswer();
    // A headless browser has no bar, so this does what its button does.
    const cancel = `(async () => {
      const { tabId } = (await chrome.debugger.getTargets()).find(({ attached, tabId }) => attached && tabId);
      await chrome.debugger.detach({ tabId });
      chrome.debugger.onDetach.dispatch({ tabId }, 'canceled_by_user');
      self.attached = 0;
      chrome.debugger.attach = async () => void attached++;
    })()`;
    return withSite(
      feed(9, (page) => (page === 3 ? gate.wait() : undefined)),
      async (url) => {
        const result = await gate.during(agent, { url }, () => chrome.inWorker(cancel));
        await assertShort(agent, result, 'cannot_paint', items(1, 60));
        assert.equal(await chrome.inWorker('attached'), 0);
      },
    );
  }));
