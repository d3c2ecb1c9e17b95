// One page with a secret in every place that a page can put one, through the tools that read it and every export.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import { sharedProduct } from './support/product.js';
import { items, json, layout, withSite } from './support/site.js';

const product = sharedProduct({ person: false, env: { LISTWRIGHT_LOG: 'trace' } });

/** Each secret's telling part, by the place where it was planted. */
const planted = new Map();
/** Hexadecimal has no shape of its own, so only its name gives it away. */
function named(place) {
  planted.set(place, createHash('sha1').update(place).digest('hex'));
  return planted.get(place);
}
const shaped = (place) => `sk_demo_${named(place)}`;

const COMMIT = '9fceb02d0ae598e95dc970b74767f19372d61af8';

function row({ code, title }) {
  const link = `/item/${code}?signature=${named('row link')}`;
  return `<tr data-auth-token="${named('attribute')}"><td><a href="${link}">${title}</a></td><td>${COMMIT}</td>
    <td>${named(`cell ${code}`)}</td><td>Replaces ${shaped(`prose ${code}`)}</td></tr>`;
}

const SCRIPT = `
  localStorage.apiKey = '${named('storage')}';
  sessionStorage.app = JSON.stringify({ user: JSON.stringify({ refresh_token: '${named('nested storage')}' }) });
  window.app = {
    $whole: '${shaped('dollar key')}',
    author: 'Ada Quill',
    users: [1, 2, 3].map((id) => ({ id, password: '${named('record')}', home: '/u?token=${named('record link')}' })),
    byKey: { '${shaped('object key')}': 1 },
  };
  console.log('token', '${named('console')}', { secret: '${named('console object')}' });
  fetch('/api?access_token=${named('request')}', { headers: { 'x-shop-key': '${named('header')}' } });
  throw new Error('Refused: api_key=${named('error')}');`;

const home = (page) =>
  layout(
    `<table><thead><tr><th>Name<th>Commit<th>API key<th>Notes</thead><tbody>${items(page * 5 - 4, page * 5)
      .map(row)
      .join('')}</table>
    ${page < 2 ? `<nav class="pager"><a href="/?page=2&amp;pageToken=${named('next link')}">Next</a></nav>` : ''}
    <dl><dt>Client secret</dt><dd>${named('labelled text')}</dd></dl>
    <p>Split <b>sk_demo_</b><i>${named('split text')}</i></p>
    <form><input type="hidden" name="state" value="${named('hidden field')}">
      <label>Password <input type="password" value="${named('password field')}"></label>
      <label>Access token <input value="${named('text field')}"></label><button type="button">Check</button></form>
    <script>${SCRIPT}</script>`,
    `<meta name="csrf-token" content="${named('meta')}">`,
  ).replace('<title>Catalogue', `<title>Keys ${shaped('title')}`);

function site({ path, page }) {
  if (path === '/api') return json({ session: { jwt: named('reply') }, rows: items(1, 3) });
  return { headers: { 'set-cookie': `visit=${named('cookie')}` }, body: home(page) };
}

const leaksIn = (text) =>
  [...planted].filter(([, secret]) => text.includes(secret.slice(0, 12))).map(([place]) => place);

function readable(path) {
  const bytes = readFileSync(path);
  return path.endsWith('.xlsx')
    ? Object.values(unzipSync(bytes))
        .map((part) => strFromU8(part))
        .join()
    : String(bytes);
}

test('no tool, export or log gives a secret away, and ordinary values stay whole', () =>
  withSite(site, async (origin) => {
    const { agent, env } = product;
    const leaks = [];
    const call = async (tool, input, how = 'call') => {
      const reply = await agent[how](tool, input);
      const found = leaksIn(agent.replies.at(-1));
      if (found.length) leaks.push(`${tool} ${JSON.stringify(input)}: ${found}`);
      return reply;
    };
    const { tabId } = await call('tab_here', {
      url: `${origin}/?api_key=${named('address')}#id_token=${named('fragment')}`,
    });
    await call('page_inspect', { tabId, what: 'network_start' });
    await call('tab_here', { tabId, go: 'reload' });
    await call('tabs_list');
    await call('current_page');
    await call('page_study', { tabId, all: true });
    for (const filter of ['', '/api']) await call('page_inspect', { tabId, what: 'network_stop', filter });
    for (const what of ['console', 'performance', 'cookies']) await call('page_inspect', { tabId, what });
    for (const view of ['outline', 'full', 'text', 'forms']) await call('page_look', { tabId, view });
    for (const ask of ['Client secret', 'Access token']) await call('page_look', { tabId, ask }, 'attempt');
    await call('page_act', { tabId, steps: [{ do: 'click', target: 'Check' }] });
    for (const tags of ["'input', 'meta', 'title', 'a', 'tr'", "'td', 'dd', 'p', 'i', 'dl', 'main', 'body'"]) {
      await call('page_query', { tabId, sql: `select text, attributes from dom where tag in (${tags})` });
    }
    for (const evaluate of [
      'app',
      'localStorage',
      'localStorage.apiKey',
      'document.cookie',
      'location',
      'throw location.href',
    ]) {
      await call('page_unsafe', { tabId, evaluate }, 'attempt');
    }
    const { sources } = await call('page_state', { tabId });
    for (const path of [...sources.map((source) => source.path), '@dom(main, td, input)', 'app.users[*].password']) {
      await call('page_state', { tabId, path });
    }
    await call('page_state', { tabId, path: 'app.byKey.missing' }, 'attempt');

    const list = await call('list_extract', { tabId, pace: 0 }, 'finish');
    const results = [
      list,
      await call('page_state', { tabId, path: 'app.users', save: true }),
      await call('page_harvest', { resultId: list.resultId, limit: 5, pace: 0 }, 'finish'),
      await call(
        'page_harvest',
        { urls: [origin], record: { all: ':self', first: 'dd', to: '.item a@href' } },
        'finish',
      ),
    ];
    await call('results', { action: 'list' });
    for (const { resultId } of results) {
      await call('results', { action: 'get', resultId, source: true });
      await call('results', { action: 'query', resultId, sql: 'select * from rows' });
      for (const format of ['csv', 'tsv', 'json', 'jsonl', 'md', 'xlsx']) {
        const { path } = await call('results', { action: 'export', resultId, format, source: true });
        leaks.push(...leaksIn(readable(path)).map((place) => `${format} of ${resultId}: ${place}`));
      }
    }
    const logs = readdirSync(env.LISTWRIGHT_HOME, { recursive: true }).filter((name) =>
      /listwright[^/]*\.log$/.test(name),
    );
    assert.ok(logs.length);
    leaks.push(
      ...logs.flatMap((name) => leaksIn(readable(join(env.LISTWRIGHT_HOME, name)))).map((place) => `log: ${place}`),
    );

    assert.deepEqual(leaks, []);
    assert.deepEqual([list.rows, list.complete], [10, true]);
    const table = JSON.stringify(await agent.table(list));
    for (const whole of [COMMIT, '/item/A-0010?signature=[masked]']) assert.ok(table.includes(whole), whole);
    assert.ok(agent.replies.join().includes('Ada Quill'));
  }));
