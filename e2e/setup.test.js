import assert from 'node:assert/strict';
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { listwright, start, withHome } from './support/command.js';

const read = (path) => readFileSync(path, 'utf8');
const fromJson = (key) => (text) => JSON.parse(text)[key].listwright;

/** TOML's basic strings and arrays are also JSON. */
function fromToml(text) {
  const [server, env] = text
    .split('[mcp_servers.listwright.env]')
    .map((part) =>
      Object.fromEntries([...part.matchAll(/^(\w+) = (.*)$/gm)].map(([, key, value]) => [key, JSON.parse(value)])),
    );
  return { ...server, env };
}

const CLIENTS = {
  'claude-code': ['.claude.json', fromJson('mcpServers')],
  'claude-desktop': ['.config/Claude/claude_desktop_config.json', fromJson('mcpServers')],
  cursor: ['.cursor/mcp.json', fromJson('mcpServers')],
  vscode: ['.config/Code/User/mcp.json', fromJson('servers')],
  windsurf: ['.codeium/windsurf/mcp_config.json', fromJson('mcpServers')],
  codex: ['.codex/config.toml', fromToml],
  gemini: ['.gemini/settings.json', fromJson('mcpServers')],
};

test("each client's entry starts the server, with the settings in force but no key", () =>
  withHome({ env: { ANTHROPIC_API_KEY: 'not-for-configs' } }, async (home) => {
    for (const [name, [file, parse]] of Object.entries(CLIENTS)) {
      const { code, stderr } = await listwright(home, ['setup', name, '--block', 'bank.test', '--home', 'relative']);
      assert.equal(code, 0, stderr);
      const text = read(join(home.dir, file));
      assert(!text.includes('not-for-configs'));
      const { command, args, env } = parse(text);
      assert.equal(command, join(home.dir, 'relative/bin/listwright'));
      assert.deepEqual([env.LISTWRIGHT_BLOCK, env.LISTWRIGHT_HOME], ['bank.test', join(home.dir, 'relative')]);

      const client = new Client({ name, version: '1.0.0' });
      await client.connect(new StdioClientTransport({ command, args, env, stderr: 'ignore' }));
      assert((await client.listTools()).tools.some((tool) => tool.name === 'tabs_list'));
      await client.close();
    }
  }));

test('a config keeps all that it had, gets one backup, and does not change again', () =>
  withHome({}, async (home) => {
    const [real, link] = [join(home.dir, 'dotfiles/mcp.json'), join(home.dir, '.cursor/mcp.json')];
    const before = '\ufeff{\r\n  // café\r\n  "mcpServers": {\r\n    "other": { "command": "other" },\r\n  }\r\n}\r\n';
    for (const path of [real, link]) mkdirSync(dirname(path));
    writeFileSync(real, before);
    chmodSync(real, 0o640);
    symlinkSync(real, link);

    await listwright(home, ['setup', 'cursor', '--npx']);
    const after = read(real);
    assert(after.startsWith(before.slice(0, before.indexOf('  }\r\n}'))) && after.includes('"npx"'), after);
    assert(lstatSync(link).isSymbolicLink());
    assert.equal(statSync(real).mode & 0o777, 0o640);

    assert.match((await listwright(home, ['setup', 'cursor', '--npx'])).stdout, /already has/);
    assert.deepEqual([read(real), readdirSync(dirname(real)).length], [after, 2]);

    await listwright(home, ['setup', 'cursor']);
    assert(!read(real).includes('npx') && !read(real).includes('--no-install'));
    assert.deepEqual([read(`${real}.backup`), read(`${real}.backup-2`)], [before, after]);
  }));

test('a config that cannot be read, and any under --print, is left untouched', () =>
  withHome({}, async (home) => {
    const file = join(home.dir, 'config');
    for (const [client, content, why] of [
      ['cursor', Buffer.from('{"mcpServers": {"other": '), /not valid JSON/],
      ['cursor', Buffer.from('\ufeff{}', 'utf16le'), /not UTF-8/],
      ['codex', Buffer.from('[mcp_servers'), /not valid TOML/],
    ]) {
      writeFileSync(file, content);
      const { code, stderr } = await listwright(home, ['setup', client, '--file', file]);
      assert.equal(code, 1);
      assert.match(stderr, why);
      assert.deepEqual(readFileSync(file), content);
    }
    const printed = await listwright(home, ['setup', 'vscode', '--print']);
    assert.equal(fromJson('servers')(printed.stdout).type, 'stdio');
    assert.deepEqual(readdirSync(home.dir).sort(), ['chromium', 'config']);
  }));

test('doctor names the fix for the first broken link', () =>
  withHome({ companion: true, env: { LISTWRIGHT_BROWSER: 'missing/chrome' } }, async (home) => {
    const fresh = await listwright(home, ['doctor']);
    assert.equal(fresh.code, 1);
    assert.match(fresh.stdout, /^companion +BROKEN/m);
    assert.match(fresh.stdout, /Fix the extension first.*--install-extension/);

    const underAFile = { LISTWRIGHT_OUTPUT_DIR: join(home.dir, 'chromium/out') };
    assert.match(
      (await listwright(home, ['doctor'], underAFile)).stdout,
      /Fix the folder first.*LISTWRIGHT_OUTPUT_DIR/,
    );

    mkdirSync(join(home.env.LISTWRIGHT_HOME, 'bin'));
    writeFileSync(join(home.env.LISTWRIGHT_HOME, 'bin/listwright'), '#!/bin/sh\necho listwright 0.0.1\n', {
      mode: 0o755,
    });
    assert.match((await listwright(home, ['doctor'])).stdout, /Fix the binary first.*0\.0\.1.*setup/);
    assert(!existsSync(join(home.env.LISTWRIGHT_HOME, 'extension')), 'it installs nothing');
  }));

test('setup and doctor say when a client will not pass the key for outlines on', () =>
  withHome({}, async (home) => {
    assert.match((await listwright(home, ['setup', 'codex', '--summary'])).stdout, /will not work in Codex.*env_vars/);
    assert.match((await listwright(home, ['doctor'])).stdout, /^outlines +BROKEN.*Codex.*config\.toml/m);
  }));

test('bash completes a client from the generated script', () =>
  withHome({}, async (home) => {
    const { stdout: script } = await listwright(home, ['completions', 'bash']);
    const input = `${script}\nCOMP_WORDS=(listwright setup cu); COMP_CWORD=2; _listwright listwright cu setup; echo "$COMPREPLY"`;
    assert.equal((await start(['bash'], { ...home, input }).ended).stdout, 'cursor\n');
  }));
