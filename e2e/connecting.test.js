// The real extension, and what it meets on its ports.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { connect } from './support/agent.js';
import { openPanel } from './support/panel.js';
import { startProduct } from './support/product.js';
import { withSite } from './support/site.js';
import { until } from './support/wait.js';
import { challenge, frame, secretOf, welcome, withPosingServer } from './support/wire.js';

const LIST_TABS = { type: 'call', id: 1, method: 'tabs.list', params: {} };

describe('the extension', () => {
  let product;
  before(async () => (product = await startProduct()));
  after(() => product?.stop());

  /** A server of this user's, played by hand. */
  const paired = (port, versions) => async (wire) => {
    await challenge(wire, port, secretOf(product.env), versions);
    await wire.hears('proof');
    welcome(wire, 'later agent', '9.0.0');
  };

  test('serves the very next call after Chrome ends its worker, and after the server restarts', async () => {
    await product.chrome.endWorker();
    await product.agent.call('tabs_list');
    process.kill(product.agent.pid, 'SIGKILL');
    await product.agent.client.close();
    product.agent = await product.newAgent({ wait: false });
    await product.agent.call('tabs_list');
  });

  test('gives a program that squats on a port no proof, no cookie and no answer', () =>
    withSite(
      () => ({ headers: { 'set-cookie': 'sid=private' }, body: 'Signed in' }),
      async (url) => {
        await product.agent.call('tab_here', { url });
        const tricks = [
          async (wire, port) => {
            await challenge(wire, port, 'a guess');
            await wire.hears('unpaired');
          },
          // A real server's proof, as a relay would pass it on.
          async (wire) => {
            await challenge(wire, product.port, secretOf(product.env));
            await wire.hears('unpaired');
          },
          (wire) => wire.hears('hello'),
        ];
        const squat = (trick, index) => {
          const port = product.port + 1 + index;
          const meet = (wire) => trick(wire, port).then(() => (welcome(wire, 'squatter'), wire.send(LIST_TABS)));
          return withPosingServer(port, meet, async (wires, requests) => {
            const wire = await until('the extension to dial', () => wires[0]);
            await wire.closed();
            assert.deepEqual(
              wire.heard.filter(({ type }) => type !== 'hello' && type !== 'unpaired'),
              [],
            );
            assert.deepEqual(
              requests.flatMap(({ headers }) => headers.cookie ?? []),
              [],
            );
          });
        };
        await Promise.all(tricks.map(squat));
        await product.agent.call('tabs_list');
      },
    ));

  test('serves a newer server beside this one, and drops it alone for a malformed frame', () => {
    const port = product.port + 4;
    return withPosingServer(port, paired(port, { min: 1, max: 7 }), async (wires) => {
      const wire = await until('the extension to dial', () => wires[0]);
      await wire.hears('rules');
      wire.send({ type: 'news_from_a_later_version' });
      wire.send({ ...LIST_TABS, method: 'tabs.foretell' });
      assert.equal((await wire.hears('failure')).fault.code, 'version_mismatch');
      wire.send(LIST_TABS);
      assert.equal((await wire.hears('reply')).result.length, (await product.agent.call('tabs_list')).tabs.length);
      wire.socket.write(frame('{"type":', { masked: false }));
      await wire.closed();
      await product.agent.call('tabs_list');
    });
  });

  test('says in its panel, as the agent is told, why a server is not served', async () => {
    const stranger = await connect({ ...product.env, LISTWRIGHT_HOME: join(product.dir, 'other') }, product.dir);
    const port = product.port + 5;
    await withPosingServer(port, paired(port, { min: 7, max: 7 }), async () => {
      const panel = await openPanel(product.chrome);
      await panel.shows(/1 agent connected[^]*holds another secret[^]*too new for this extension/);
      assert.equal((await stranger.attempt('tabs_list')).error, 'not_paired');
    }).finally(() => stranger.client.close());
  });

  test('is missed while Chrome is closed, and serves again once it is back', async () => {
    await product.chrome.stop();
    assert.equal((await product.agent.attempt('tabs_list')).error, 'no_browser');
    await product.newChrome('person-0');
    await until('the extension', () => product.agent.call('tabs_list'));
  });
});
