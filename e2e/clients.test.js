// The ways in which the main MCP clients differ. The wire is spoken by hand, since the SDK would refuse most of this.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { BINARY } from './support/agent.js';
import { sharedProduct } from './support/product.js';
import { items, withSite } from './support/site.js';

describe('real clients', () => {
  const product = sharedProduct({ person: false });
  const dataPage = (rows) => `<script type="application/ld+json">${JSON.stringify({ rows })}</script>`;
  const harvest = (urls) => ({ urls, rows: { at: '$.rows' }, pace: 0 });
  let project, resultId;

  before(async () => {
    mkdirSync((project = join(product.dir, 'my project')));
    ({ resultId } = await withSite(
      () => dataPage(items(1, 400)),
      (origin) => product.agent.finish('page_harvest', harvest([origin])),
    ));
  });

  /** `modern` is revision 2026-07-28. `roots` are the URIs that the client names, and `meta` goes with each call. */
  async function withClient({ name = 'client', modern, roots, meta, env, cwd = '/' }, use) {
    const server = spawn(BINARY, { env: { ...product.env, ...env }, cwd, stdio: ['pipe', 'pipe', 'ignore'] });
    const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    const [heard, waiting] = [[], []];
    const listed = { roots: roots?.map((uri) => ({ uri })) };
    createInterface(server.stdout).on('line', (line) => {
      const message = JSON.parse(line);
      heard.push(message);
      if (message.method === 'roots/list') send({ id: message.id, result: listed });
      else if (!message.method) waiting[message.id](message.result);
    });
    const request = (method, params) =>
      new Promise((resolve) => send({ id: waiting.push(resolve) - 1, method, params }));
    const [clientInfo, capabilities] = [{ name, version: '1' }, roots ? { roots: {} } : {}];
    const _meta = modern
      ? {
          'io.modelcontextprotocol/protocolVersion': '2026-07-28',
          'io.modelcontextprotocol/clientInfo': clientInfo,
          'io.modelcontextprotocol/clientCapabilities': capabilities,
        }
      : meta;
    if (!modern) {
      await request('initialize', { protocolVersion: '2025-06-18', clientInfo, capabilities });
      send({ method: 'notifications/initialized' });
    }
    async function call(tool, input) {
      const params = { name: tool, arguments: input, _meta };
      let result = await request('tools/call', params);
      if (result.resultType === 'input_required') {
        const inputResponses = Object.fromEntries(Object.keys(result.inputRequests).map((key) => [key, listed]));
        result = await request('tools/call', { ...params, inputResponses, requestState: result.requestState });
      }
      return JSON.parse(result.content[0].text);
    }
    try {
      await use(call, heard);
    } finally {
      server.stdin.end();
      await once(server, 'exit');
    }
  }

  const save = (call, path) => call('results', { action: 'export', resultId, path, overwrite: true });

  test('a path inside the project can be written, however the client names the project', async () => {
    const uri = pathToFileURL(project).href;
    for (const [kind, client] of Object.entries({
      variable: { modern: true, env: { CLAUDE_PROJECT_DIR: project } },
      retry: { modern: true, roots: [uri] },
      bare: { roots: [project] },
      started: { cwd: project },
      state: { meta: { 'codex/sandbox-state-meta': { sandboxCwd: uri } } },
    })) {
      await withClient(client, async (call) => {
        assert.equal((await save(call, join(project, `${kind}.csv`))).rows, 400, kind);
        assert.equal((await save(call, `${kind}.csv`)).path, join(product.env.LISTWRIGHT_OUTPUT_DIR, `${kind}.csv`));
        assert.match((await save(call, join(product.dir, 'beside.csv'))).message, /workspace \(.*my project\)/, kind);
      });
    }
  });

  test('the home folder and the top of the disk are never a workspace', async () => {
    const home = product.env.HOME;
    for (const client of [{}, { cwd: home }, { roots: [home, 'file:///'] }, { env: { CLAUDE_PROJECT_DIR: home } }]) {
      await withClient(client, async (call) =>
        assert.equal((await save(call, join(home, 'a.csv'))).error, 'not_allowed'),
      );
    }
    assert(!existsSync(join(home, 'a.csv')));
  });

  test('Codex is never sent more than it shows, and paging gives every row', () =>
    withClient({ name: 'codex-mcp-client' }, async (call, heard) => {
      const rows = [];
      for (let cut = 'offset 0'; cut;) {
        const offset = Number(cut.match(/offset (\d+)/)[1]);
        const page = await call('results', { action: 'get', resultId, offset, limit: 400, columns: ['code', 'title'] });
        assert(Buffer.byteLength(JSON.stringify(heard.at(-1).result.content)) < 10_000);
        rows.push(...page.rows);
        ({ cut } = page);
      }
      assert.deepEqual(
        rows,
        items(1, 400).map(({ code, title }) => [code, title]),
      );
    }));

  test('no progress notice follows its reply', () =>
    withSite(
      ({ page }) => dataPage(items(page, page)),
      async (origin) => {
        let seen;
        await withClient({ meta: { progressToken: 'p' } }, async (call, heard) => {
          const urls = Array.from({ length: 12 }, (_, i) => `${origin}/?page=${i + 1}`);
          await call('page_harvest', { ...harvest(urls), pace: 10 });
          seen = heard;
        });
        assert(seen.some(({ method }) => method === 'notifications/progress'));
        assert.match(seen.at(-1).result.content[0].text, /"rows":12/);
      },
    ));
});
