// A copy of the extension that holds no secret, as the zip does.
import assert from 'node:assert/strict';
import { createHash, generateKeyPairSync } from 'node:crypto';
import { cpSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { openPanel } from './support/panel.js';
import { installExtension, startProduct } from './support/product.js';
import { until } from './support/wait.js';
import { dial, greet, secretOf, withPosingServer } from './support/wire.js';

const CODE = /\b[2-9A-Z]{4}-[2-9A-Z]{4}\b/;
const publicKey = () =>
  Buffer.from(generateKeyPairSync('x25519').publicKey.export({ format: 'jwk' }).x, 'base64url').toString('hex');
const offerOf = (key) => ({ type: 'offer', commitment: createHash('sha256').update(key).digest('hex') });

describe('a copy with no secret', () => {
  let product, copy, chrome, panel;
  before(async () => {
    product = await startProduct({ person: false, companion: false });
    copy = join(product.dir, 'copy');
    cpSync(installExtension(product.env), copy, { recursive: true });
    rmSync(join(copy, 'pairing.json'));
    // It must look for servers on this test's ports, and not on those of whoever runs the test.
    const source = readFileSync(join(copy, 'worker/pairing.js'), 'utf8');
    assert.match(source, /port: \d+/);
    writeFileSync(join(copy, 'worker/pairing.js'), source.replace(/port: \d+/, `port: ${product.port}`));
    chrome = await product.newChrome('zip', copy);
    panel = await openPanel(chrome);
  });
  after(() => product?.stop());

  const keysFolder = () => join(product.env.LISTWRIGHT_HOME, 'keys');
  const lastingKeys = () => readdirSync(keysFolder()).filter((name) => !name.includes('.'));
  const works = (agent) => until('the pairing', () => agent.call('tabs_list'));
  const codeFor = (agent) =>
    until('a code', async () => {
      const { error, message } = await agent.attempt('tabs_list');
      return error === 'not_paired' && message.match(CODE)[0];
    });

  test("shows the agent's code, which outlasts that server, and pairs on Allow", async () => {
    const code = await codeFor(product.agent);
    await panel.shows(new RegExp(`Not paired[^]*${code}`));
    await product.agent.client.close();
    product.agent = await product.newAgent();
    assert.equal(await codeFor(product.agent), code);

    await panel.press(`Allow ${code}`);
    await works(product.agent);
    await panel.shows(/1 agent connected/);
    assert(!JSON.stringify(await panel.evaluate('chrome.storage.local.get()')).includes(secretOf(product.env)));
    assert.equal(statSync(join(keysFolder(), lastingKeys()[0])).mode & 0o077, 0);
  });

  test("serves the user's other servers, also after Chrome restarts", async () => {
    await chrome.send('Browser.close');
    await chrome.stop();
    chrome = await product.newChrome('zip', copy);
    const second = await product.newAgent();
    await Promise.all([product.agent, second].map(works));
    await second.client.close();
    panel = await openPanel(chrome);
  });

  test("a program that knows the key's id, but not the key, is turned away", async () => {
    const { wire, proof } = await greet(product.port, 'a guess', { keys: lastingKeys() });
    wire.send(proof);
    await wire.closed();
    assert.deepEqual(
      wire.heard.map(({ type }) => type),
      ['challenge'],
    );
  });

  test('a program that reveals another key than it offered gets none', async () => {
    const earlier = readdirSync(keysFolder());
    const { wire } = await greet(product.port, '');
    wire.send(offerOf(publicKey()));
    await wire.hears('share');
    wire.send({ type: 'reveal', public: publicKey() });
    await wire.closed();
    assert.deepEqual(readdirSync(keysFolder()), earlier);
  });

  test('revoking ends the connection and the key, and pairing again takes a new code', async () => {
    await panel.press('Sites and permissions', 'Enter');
    const [old] = await panel.shows(CODE);
    await panel.press('Revoke');
    const code = await codeFor(product.agent);
    assert.notEqual(code, old);
    assert.deepEqual(lastingKeys(), []);
    await panel.shows(new RegExp(code));
  });

  test("a relay in the middle leaves the panel with a code that is not the agent's", async () => {
    const relay = async (extension) => {
      const server = await dial(product.port);
      // With the ids of the held keys left out, the two ends agree on a new one through the relay.
      server.send({ ...(await extension.hears('hello')), keys: [] });
      extension.send(await server.hears('challenge'));
      server.send(await extension.hears('offer'));
      extension.send(await server.hears('share'));
      server.send(await extension.hears('reveal'));
    };
    const [direct] = await panel.shows(CODE);
    await withPosingServer(product.port + 1, relay, async () => {
      const [, relayed] = await panel.shows(new RegExp(`${direct}[^]*(${CODE.source})`));
      const { message } = await product.agent.attempt('tabs_list');
      assert(message.includes(direct) && !message.includes(relayed), message);
    });
  });
});
