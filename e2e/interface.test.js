// What programs may rely on. interface/promised.txt only ever gains lines: UPDATE=1 adds the new ones.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { before, describe, test } from 'node:test';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { argumentsOf, reference } from './interface/reference.js';
import { BINARY } from './support/agent.js';
import { listwright } from './support/command.js';
import { sharedProduct } from './support/product.js';
import { layout, listPage, withSite } from './support/site.js';

const inProject = (path) => new URL(`../${path}`, import.meta.url);

describe('the public interface', () => {
  const product = sharedProduct({ person: false });
  let tools;
  const replies = {};

  before(async () => {
    ({ tools } = await product.agent.client.listTools());
    const site = ({ path, page }) =>
      path === '/'
        ? listPage(page, 2).replace('</h1>', '</h1><p>20 results</p><button>Like</button>')
        : layout('<dl><dt>Colour</dt><dd>Red</dd></dl>');
    await withSite(site, async (url) => {
      const call = async (name, input) => (replies[name] = await product.agent.finish(name, input));
      const { tabId } = await call('tab_here', { url });
      const { resultId } = await call('list_extract', { tabId, pace: 0, out: 'rows.csv' });
      await call('page_harvest', { resultId, limit: 2, record: { colour: 'dd' }, pace: 0 });
      await call('results', { action: 'get', resultId });
      for (const name of ['current_page', 'tabs_list']) await call(name);
      for (const name of ['page_study', 'page_state', 'page_look', 'page_screenshot', 'page_grow'])
        await call(name, { tabId });
      await call('page_query', { tabId, sql: 'select count(*) from dom' });
      await call('page_inspect', { tabId, what: 'cookies' });
      await call('page_unsafe', { tabId, evaluate: '1 + 1' });
      await call('page_act', { tabId, steps: [{ do: 'click', target: 'Like' }] });
    });
  });

  /** The flags, variables and subcommands in a command's help, and in theirs. */
  async function commandLine(words = []) {
    const { stdout } = await listwright(product, [...words, '--help']);
    const own = words.length ? stdout.split('\nSettings:')[0] : stdout;
    const commands = [...(own.match(/^Commands:\n(.+\n)+/m)?.[0].matchAll(/^ {2}(?!help)([a-z-]+)/gm) ?? [])].map(
      ([, name]) => [...words, name],
    );
    const flags = [...own.matchAll(/^ +(?:-\w, )?(--[a-z-]+)/gm)].map(
      ([, flag]) => `flag ${[...words, flag].join(' ')}`,
    );
    const variables = [...own.matchAll(/\[env: (\w+)/g)].map(([, name]) => `variable ${name}`);
    return [
      ...flags,
      ...variables,
      ...commands.map((path) => `command ${path.join(' ')}`),
      ...(await Promise.all(commands.map(commandLine))).flat(),
    ];
  }

  function fieldsOf(value, path) {
    if (Array.isArray(value)) return value.length ? fieldsOf(value[0], `${path}[]`) : [];
    if (typeof value !== 'object' || value === null || path.endsWith('.sample[]')) return [];
    const kind = (member) => (Array.isArray(member) ? 'array' : typeof member);
    return Object.entries(value).flatMap(([name, member]) => [
      `reply ${path}.${name} ${kind(member)}`,
      ...fieldsOf(member, `${path}.${name}`),
    ]);
  }

  test('nothing that was promised has gone', async () => {
    const ofTool = ({ name, inputSchema }) =>
      argumentsOf(inputSchema).flatMap(({ path, property, required }) => [
        `argument ${name}.${path} ${property.type}`,
        ...(required ? [] : [`optional ${name}.${path}`]),
        ...(property.enum ?? []).map((choice) => `choice ${name}.${path} ${choice}`),
      ]);
    const exitCode = async (name, words) => `exit ${name} ${(await listwright(product, words)).code}`;
    const codes = readFileSync(inProject('extension/types/fault.d.ts'), 'utf8').match(/(?<=")[a-z_]+(?=")/g);
    const offered = new Set([
      ...tools.flatMap((tool) => [`tool ${tool.name}`, ...ofTool(tool), ...fieldsOf(replies[tool.name], tool.name)]),
      ...codes.map((code) => `error ${code}`),
      ...(await commandLine()),
      await exitCode('wrong-usage', ['try', 'nothing']),
      ...(await withSite(
        ({ page }) => listPage(page, 2),
        async (url) => [
          await exitCode('complete', ['try', 'extract', url, '--in', 'companion']),
          await exitCode('incomplete', ['try', 'extract', url, '--in', 'companion', '--pages', '1']),
        ],
      )),
      await exitCode('failed', ['try', 'extract', 'file:///']),
    ]);
    const file = inProject('e2e/interface/promised.txt');
    const promised = readFileSync(file, 'utf8').split('\n').filter(Boolean);
    assert.deepEqual(
      promised.filter((line) => !offered.has(line)),
      [],
      'these were promised, and are gone',
    );

    const isKnownTool = (name) => promised.includes(`tool ${name}`);
    const required = tools.flatMap(({ name, inputSchema }) =>
      (isKnownTool(name) ? (inputSchema.required ?? []) : []).map((own) => `argument ${name}.${own} `),
    );
    assert.deepEqual(
      required.filter((start) => !promised.some((line) => line.startsWith(start))),
      [],
      'a new argument may not be required',
    );

    if (process.env.UPDATE) writeFileSync(file, `${[...offered].sort().join('\n')}\n`);
    else
      assert.deepEqual(
        [...offered].filter((line) => !promised.includes(line)),
        [],
        'record these with UPDATE=1',
      );
  });

  test('the tool reference is current', () => {
    const text = reference(
      tools,
      Object.fromEntries(Object.entries(replies).map(([name, reply]) => [name, Object.keys(reply)])),
    );
    if (process.env.UPDATE) writeFileSync(inProject('docs/tools.md'), text);
    assert.equal(readFileSync(inProject('docs/tools.md'), 'utf8'), text);
  });

  test('schemas are flat, and the tool list is within its budget', () => {
    assert(countTokens(JSON.stringify(tools)) <= 4500);
    assert(product.agent.client.getInstructions().length < 2000);
    for (const { name, description, inputSchema } of tools) {
      assert(description.length < 1000, name);
      assert.doesNotMatch(JSON.stringify(inputSchema), /"(\$ref|\$schema|anyOf|oneOf|allOf)":|"format":"/, name);
      for (const { path, property } of argumentsOf(inputSchema)) {
        assert(
          typeof property.type === 'string' && (property.type !== 'array' || property.items.type),
          `${name}.${path}`,
        );
      }
    }
  });

  test('LISTWRIGHT_TOOLS=lists offers only the tools that read lists', async () => {
    const agent = await product.newAgent({ env: { LISTWRIGHT_TOOLS: 'lists' } });
    const { tools: few } = await agent.client.listTools();
    assert(countTokens(JSON.stringify(few)) < 2500);
    assert(few.some(({ name }) => name === 'list_extract') && few.every(({ name }) => name !== 'page_act'));
    assert.match((await agent.attempt('page_act', { steps: [] })).message, /no tool page_act/);
    assert.doesNotMatch(agent.client.getInstructions(), /page_act/);
  });

  test('a client of the 2026-07-28 revision gets the tools with their cache hints', async () => {
    const server = spawn(BINARY, { env: product.env, stdio: ['pipe', 'pipe', 'ignore'] });
    const _meta = {
      'io.modelcontextprotocol/protocolVersion': '2026-07-28',
      'io.modelcontextprotocol/clientInfo': { name: 'test', version: '1' },
      'io.modelcontextprotocol/clientCapabilities': {},
    };
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list', params: { _meta } })}\n`);
    const [line] = await once(createInterface(server.stdout), 'line');
    server.stdin.end();
    const { result } = JSON.parse(line);
    assert.deepEqual(
      [result.tools.length, typeof result.ttlMs, result.cacheScope],
      [tools.length, 'number', 'private'],
    );
    assert.deepEqual(await once(server, 'exit'), [0, null]);
  });
});
