import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { withHeldList } from './support/held-list.js';
import { installExtension, withProduct } from './support/product.js';
import { items } from './support/site.js';
import { assertWhole } from './support/tables.js';
import { sleep, until } from './support/wait.js';

const edit = (path, pattern, text) => writeFileSync(path, readFileSync(path, 'utf8').replace(pattern, text));

/** Resolves once this very worker has read pairing.json twice more, and so has decided at least once not to reload. */
const STAYS = `new Promise((resolve) => {
  const real = fetch;
  let reads = 0;
  self.fetch = (url, options) => (url === '/pairing.json' && ++reads === 2 && resolve(true), real(url, options));
})`;

test('a newer binary updates the extension with no clicks, once it is idle, and never in a loop', () =>
  withProduct({ person: false, companion: false }, (product) =>
    withHeldList(async ({ url, reached, letGo }) => {
      const folder = installExtension(product.env);
      const setBuild = (name) => edit(join(folder, 'pairing.json'), /"build":"\w+"/, `"build":"${name}"`);
      setBuild('old');
      edit(join(folder, 'generated/build.js'), /'\w+'/, "'old'");
      edit(join(folder, 'manifest.json'), /"version": "[^"]+"/, '"version": "0.0.1"');
      const chrome = await product.newChrome('person', folder);
      // As for anyone who pressed Load unpacked. Without it, Chrome turns off an extension that reloads.
      const settings = await chrome.open('chrome://extensions');
      const turnOn = 'chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true }).then(() => true)';
      await until('Developer mode', () => settings.evaluate(turnOn));
      // A worker that is reloading never answers.
      const peek = (expression) => Promise.race([chrome.inWorker(expression), sleep(1000)]);
      const version = () => peek('chrome.runtime.getManifest().version');
      await until('the extension', () => product.agent.call('tabs_list'));
      await chrome.inWorker(`chrome.storage.session.set({ kept: 'yes' })`);
      const run = await product.agent.call('list_extract', { url, background: true });
      await reached();

      const newer = await product.newAgent();
      await until('the new folder', () => !readFileSync(join(folder, 'pairing.json'), 'utf8').includes('"old"'));
      assert(await chrome.inWorker(STAYS));
      letGo();
      const result = await product.agent.finish('results', { action: 'status', resultId: run.resultId });
      await assertWhole(product.agent, result, items(1, 50));
      assert.equal(await until('the version', version), '0.0.1');

      await product.agent.client.close();
      await until('the reload', async () => (await version()) === newer.client.getServerVersion().version);
      await until('the session', () => peek(`chrome.storage.session.get('kept').then(({ kept }) => kept)`));

      await chrome.inWorker('self.isEarlier = true');
      setBuild('that_no_reload_brings');
      await until('one more reload', () => peek('!self.isEarlier'));
      assert(await chrome.inWorker(STAYS));
      assert.equal((await newer.finish('list_extract', { url })).rows, 50);
    }),
  ));
