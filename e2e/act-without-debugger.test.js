import assert from 'node:assert/strict';
import { test } from 'node:test';
import { actsEitherWay } from './act/either-way.js';
import { click, fill, visit } from './act/support.js';
import { sharedProduct } from './support/product.js';
import { withSite } from './support/site.js';

const product = sharedProduct({ policy: { DeveloperToolsAvailability: 2 } });

actsEitherWay(product);

test('a dialog that no step answers is dismissed and told of', () =>
  visit(product, `<button onclick="this.textContent = confirm('Sure?')">Remove</button>`, async ({ act }) => {
    const { dialog, changed } = await act(click('Remove'));
    assert.deepEqual(dialog, { kind: 'confirm', text: 'Sure?', open: false });
    assert.match(changed, /button false/);
  }));

test('a hidden tab can be acted on but not pictured', () =>
  withSite(
    () => '<input aria-label=Name onfocus="document.title = `Focused`">',
    async (url) => {
      const { tabId } = await product.agent.call('tab_here', { url });
      await product.agent.call('page_act', { steps: [fill('Name', 'Ada')] });
      assert.equal((await product.agent.call('page_look', { tabId })).title, 'Focused');
      assert.equal((await product.agent.attempt('page_screenshot', { tabId })).error, 'cannot_paint');
    },
  ));
