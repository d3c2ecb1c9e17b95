import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { assertSafePicture, pictureSite } from './act/pictures.js';
import { click, refOf, visit } from './act/support.js';
import { sharedProduct } from './support/product.js';
import { cards, items, json, layout, nextLink, withSite } from './support/site.js';
import { until } from './support/wait.js';

const product = sharedProduct();
const SECRET = `sk_fake_${'9fKq2LmZ'.repeat(4)}`;
const SHOP = layout(`<input type=search aria-label=Search><p>Key: ${SECRET}</p>${cards(items(1, 60))}${nextLink(1)}`);

test('an outline folds the list and keeps the pager; task and ask reach into it', () =>
  visit(product, SHOP, async ({ look, act, tabId }) => {
    const outline = await look();
    assert(countTokens(JSON.stringify(outline)) < 500);
    assert.match(outline.text, /# Catalogue.*searchbox Search[^]*list, 60 rows[^]*link Next/);
    assert.equal((await look({ ask: 'price of Copper kettle no. 43' })).answer, items(43, 43)[0].price);
    assert.equal((await product.agent.attempt('page_look', { tabId, ask: 'battery life' })).error, 'no_match');
    for (const view of ['full', 'text', 'forms']) await look({ view });
    assert(!product.agent.replies.join().includes(SECRET));
    const ref = refOf((await look({ task: 'open kettle 43' })).text, 'link Copper kettle no. 43');
    assert.match((await act(click(ref))).url, /A-0043$/);
  }));

test('a mark of a hidden tab can be clicked, and a credential is painted over', () =>
  withSite(
    () => `<p>${SECRET}</p><a href=/2>2</a> <button onclick="this.textContent = 'Saved'">Save</button>`,
    async (url) => {
      const { agent } = product;
      const { tabId } = await agent.call('tab_here', { url });
      const { content } = await agent.client.callTool({
        name: 'page_screenshot',
        arguments: { tabId, marks: true, out: 'shot.png' },
      });
      const { marks, masked, path, width } = JSON.parse(content[0].text);
      assert.deepEqual([marks, masked, content[1].mimeType], [{ 1: 'link 2', 2: 'button Save' }, 1, 'image/jpeg']);
      assert.equal(readFileSync(path).readUInt32BE(16), width);
      assert.match((await agent.call('page_act', { steps: [click(2)] })).changed, /button Saved/);
      assert((await agent.call('page_screenshot', { tabId, selector: 'button' })).width < 100);
    },
  ));

test('a picture of a hidden tab shows no secret', () =>
  withSite(pictureSite, async (url) => {
    const { tabId } = await product.agent.call('tab_here', { url });
    for (const fullPage of [false, true]) await assertSafePicture(product.agent, { tabId, fullPage });
  }));

test('a model writes the outline only when turned on, from masked text, and any failure falls back', () => {
  const [requests, answers] = [[], []];
  const api = (request) => (requests.push(request), answers.shift()(request));
  const failure = (status, type, headers) => () => ({
    status,
    headers,
    body: JSON.stringify({ type: 'error', error: { type, message: 'No' } }),
  });
  const success = ({ body }) => {
    const text = `A shop. Go on with [${refOf(body, 'link Next')}] or [e9999 button Pay].`;
    return json({ type: 'message', role: 'assistant', content: [{ type: 'text', text }], stop_reason: 'end_turn' });
  };
  return withSite(api, (ANTHROPIC_BASE_URL) =>
    visit(product, SHOP, async ({ tabId }) => {
      const env = { ANTHROPIC_BASE_URL, ANTHROPIC_API_KEY: 'test-key' };
      await (await product.newAgent({ env })).call('page_look', { tabId });
      assert.equal(requests.length, 0);

      const agent = await product.newAgent({ env: { ...env, LISTWRIGHT_SUMMARY: '1' } });
      answers.push(failure(429, 'rate_limit_error', { 'retry-after': '0' }), success);
      assert.match((await agent.call('page_look', { tabId })).text, /^A shop\. Go on with \[e\d+ link Next\] or \.$/);
      const { path, headers, body } = requests[1];
      assert.deepEqual(
        [path, headers['x-api-key'], headers['anthropic-version']],
        ['/v1/messages', 'test-key', '2023-06-01'],
      );
      assert(body.includes('[masked]') && !body.includes(SECRET) && JSON.parse(body).max_tokens);

      answers.push(() => new Promise(() => {}));
      const unanswered = agent.call('page_look', { tabId });
      await until('the request', () => !answers.length);
      for (const [answer, why] of [
        [failure(401, 'authentication_error'), /401 \(authentication_error\)/],
        [failure(429, 'rate_limit_error', { 'retry-after': '60' }), /429/],
        [() => '<html>', /not JSON/],
        [() => json({ content: [], stop_reason: 'refusal' }), /did not finish/],
        [({ response }) => void response.destroy(), /could not be reached/],
      ]) {
        answers.push(answer);
        const { note, text } = await agent.call('page_look', { tabId });
        assert.match(note, why);
        assert.match(text, /list, 60 rows/);
      }
      assert.match((await unanswered).note, /did not answer in 10 s/);
    }),
  );
});
