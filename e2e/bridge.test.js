// The server's door, with no browser: the extension's part is played by hand.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { describe, test } from 'node:test';
import { EXTENSION_ID } from './support/chrome.js';
import { processesUsing, withProduct } from './support/product.js';
import { until } from './support/wait.js';
import { VERSIONS, dial, frame, greet, secretOf } from './support/wire.js';

const withServer = (use) => withProduct({ person: false, companion: false }, use);

async function join(port, env) {
  const { wire, proof } = await greet(port, secretOf(env));
  wire.send(proof);
  await wire.hears('welcome');
  return wire;
}

/** Answers the next listing of tabs, which shows that the server uses this connection. */
async function assertServes(wire, listing) {
  const { id } = await until('the call', () => wire.heard.splice(0).find(({ method }) => method === 'tabs.list'));
  wire.send({ type: 'reply', id, result: [] });
  assert.deepEqual((await listing).tabs, []);
}

describe('the bridge', { concurrency: true }, () => {
  test('refuses every web Origin and every other Host', () =>
    withServer(async ({ port }) => {
      const others = ['null', `http://127.0.0.1:${port}`, 'https://shop.test', `chrome-extension://${'a'.repeat(32)}`];
      for (const origin of others) assert.equal(await dial(port, { origin }), 403, origin);
      assert.equal(await dial(port, {}), 403);
      assert.equal(await dial(port, { origin: `chrome-extension://${EXTENSION_ID}`, host: `shop.test:${port}` }), 403);
    }));

  test('gives nothing for a wrong secret, a replayed proof or its own proof sent back', () =>
    withServer(async ({ port, env }) => {
      const honest = await greet(port, secretOf(env));
      honest.wire.send(honest.proof);
      await honest.wire.hears('welcome');
      const forgeries = [
        ({ proof }) => proof,
        () => honest.proof,
        ({ wire, proof }) => ({ ...proof, proof: wire.heard[0].proof }),
        () => ({ type: 'reply', id: 1, result: [] }),
      ];
      for (const forge of forgeries) {
        const attempt = await greet(port, 'another secret');
        attempt.wire.send(forge(attempt));
        await attempt.wire.closed();
        assert.deepEqual(
          attempt.wire.heard.map(({ type }) => type),
          ['challenge'],
        );
        assert(!JSON.stringify(attempt.wire.heard).includes(secretOf(env)));
      }
    }));

  test('closes only the connection that sends a malformed or oversized frame', () =>
    withServer(async ({ port, env, agent }) => {
      const good = await join(port, env);
      const malformed = [
        frame('{"type":'),
        frame('{"type":"reply"}'),
        frame('{}', { masked: false }),
        Buffer.alloc(32, 255),
      ];
      for (const bytes of [...malformed, frame('', { length: 200 << 20 })]) {
        for (const bad of [await dial(port), await join(port, env)]) {
          bad.socket.write(bytes);
          await bad.closed();
        }
      }
      const stranger = await dial(port);
      stranger.send({ type: 'hello', versions: VERSIONS, nonce: 'n'.repeat(5000) });
      await stranger.closed();
      good.send({ type: 'news_from_a_later_version' });
      await assertServes(good, agent.call('tabs_list'));
    }));

  test('holds a call that comes before the extension does', () =>
    withServer(async ({ port, env, agent }) => {
      const listing = agent.call('tabs_list');
      await agent.client.ping();
      await assertServes(await join(port, env), listing);
    }));

  test('takes the next port when its own is held, and leaves the holder alone', () =>
    withServer(async ({ port, env, newAgent }) => {
      const holder = createServer((socket) => socket.destroy());
      await once(holder.listen(port + 1, '127.0.0.1'), 'listening');
      try {
        const second = await newAgent();
        await assertServes(await join(port + 2, env), second.call('tabs_list'));
        assert(holder.listening && (await join(port, env)).isOpen);
      } finally {
        holder.close();
      }
    }));

  test('tells apart no extension, another secret, one too old and one too new', async () => {
    const errorAfter = (visit) =>
      withServer(async ({ port, agent }) => {
        await visit(port);
        const { error, message } = await agent.attempt('tabs_list');
        return `${error}: ${message}`;
      });
    const speaking = (version) => (port) => greet(port, '', { versions: { min: version, max: version } });
    const unpaired = async (port) => (await greet(port, '')).wire.send({ type: 'unpaired' });
    const [none, other, old, ahead] = await Promise.all(
      [() => {}, unpaired, speaking(0), speaking(99)].map(errorAfter),
    );
    assert.match(none, /^no_browser: No Chrome has.*--install-extension/);
    assert.match(other, /^not_paired: .*different pairing secret.*--install-extension/);
    assert.match(old, /^version_mismatch: The extension is too old.*Reload/);
    assert.match(ahead, /^version_mismatch: This server is too old.*Update/);
  });

  test('answers its client at once, in text alone, and starts no browser for that', () =>
    withProduct({ person: false }, async ({ agent, dir }) => {
      assert((await agent.client.listTools()).tools.length > 0);
      const reply = await agent.client.callTool({ name: 'results', arguments: { action: 'list' } });
      assert.deepEqual([reply.content.map(({ type }) => type), reply.structuredContent], [['text'], undefined]);
      assert.deepEqual(processesUsing(dir), []);
    }));
});
