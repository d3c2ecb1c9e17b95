// The manual's commands work, print what it shows, and its links lead somewhere.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { test } from 'node:test';
import { argumentsOf } from './interface/reference.js';
import { PAGES, ROOT, readPage, sessionOf } from './manual/pages.js';
import { shop } from './manual/shop.js';
import { BINARY, connect } from './support/agent.js';
import { listwright, start, withHome } from './support/command.js';
import { withProduct } from './support/product.js';
import { withSite } from './support/site.js';

/** Runs lines in bash, with the binary on the path as `listwright`. */
function shellIn({ dir, env }) {
  mkdirSync(join(dir, 'bin'));
  symlinkSync(resolve(BINARY), join(dir, 'bin/listwright'));
  const home = { dir, env: { ...env, PATH: `${join(dir, 'bin')}:${env.PATH}` } };
  return (line) => start(['bash', '-o', 'pipefail', '-c', `exec 2>&1; ${line}`], home).ended;
}

/** A table's width follows the length of its URLs. */
const squeezed = (text) => text.replace(/([ ─═])\1+/g, '$1');

function patternOf(output) {
  const literal = (line) => line.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const lines = squeezed(output).split(/(?<=\n)/);
  return new RegExp(`^${lines.map((line) => (line === '…\n' ? '(.*\\n)*?' : literal(line))).join('')}$`);
}

for (const page of PAGES.filter((own) => sessionOf(own).length)) {
  test(`the commands of ${page.name} print what it shows`, () =>
    withProduct({}, (product) =>
      withSite(shop, async (origin) => {
        const shell = shellIn(product);
        for (const { command, output } of sessionOf(page)) {
          const { code, stdout } = await shell(command.replace(/(https:\/\/)?shop\.example/g, origin));
          const shown = stdout.replaceAll(origin, 'https://shop.example').replaceAll(product.dir, '/home/me');
          assert.match(squeezed(shown), patternOf(output), command);
          assert.equal(code, 0, command);
        }
      }),
    ));
}

test('every example in the manual, the help and the skill is a valid command line', () =>
  withHome({}, async (home) => {
    const helps = [[], ['extract'], ['harvest'], ['run'], ['results']].map((words) => [...words, '--help']);
    const printed = await Promise.all(
      [...helps, ['skill']].map(async (words) => (await listwright(home, words)).stdout),
    );
    const text = [...PAGES.flatMap((page) => page.code('sh')), ...printed].join('\n');
    const examples = new Set(text.match(/(?<=^ *)listwright (?:'[^'\n]*'|"[^"\n]*"|[^'"|#>\n])+/gm));
    assert(examples.size > 25, `only ${examples.size} examples were found`);
    const shell = shellIn(home);
    // The arguments before --help are parsed, and nothing is run.
    for (const example of examples) {
      const { code, stdout } = await shell(`${example} --help`);
      assert.equal(code, 0, `${example}\n${stdout}`);
    }
    assert.equal((await shell('listwright extract shop.example --colour red --help')).code, 2);
  }));

test("every tool call in the manual uses the tool's own arguments", () =>
  withHome({}, async ({ env, dir }) => {
    const { client } = await connect(env, dir);
    const { tools } = await client.listTools().finally(() => client.close());
    const calls = PAGES.flatMap((page) => [
      ...page
        .code('json')
        .join('')
        .matchAll(/^([a-z_]+) (\{.*\})$/gm),
    ]);
    assert(calls.length > 10, `only ${calls.length} calls were found`);
    for (const [call, name, input] of calls) {
      const tool = tools.find((own) => own.name === name) ?? assert.fail(`no such tool: ${call}`);
      const known = new Map(argumentsOf(tool.inputSchema).map(({ path, property }) => [path, property]));
      for (const [key, value] of Object.entries(JSON.parse(input))) {
        assert(known.has(key), `${key} in ${call}`);
        assert(known.get(key).enum?.includes(value) ?? true, `${value} in ${call}`);
      }
    }
  }));

test('every link leads to a file and a heading that exist', () => {
  const isSound = (page, link) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(page.name), file) : page.name;
    return existsSync(join(ROOT, target)) && (!anchor || readPage(target).anchors.includes(anchor));
  };
  assert.deepEqual(
    PAGES.flatMap((page) => page.links.filter((link) => !isSound(page, link)).map((link) => `${page.name}: ${link}`)),
    [],
  );
});
