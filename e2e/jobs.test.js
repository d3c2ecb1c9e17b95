// Whole jobs, as an agent would do them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { click, fill, refOf, visit } from './act/support.js';
import { BINARY } from './support/agent.js';
import { sharedProduct } from './support/product.js';
import { cards, items, json, layout, listPage, redirect, withSite } from './support/site.js';
import { assertWhole } from './support/tables.js';

const product = sharedProduct();

test('open a shop and get fields by name', () =>
  withSite(
    ({ page }) => listPage(page, 3),
    async (url) => {
      const { agent } = product;
      const { tabId } = await agent.call('tab_here', { url });
      assert.match((await agent.call('page_look', { tabId })).text, /link Next/);
      const fields = [{ name: 'title' }, { name: 'price', type: 'money' }, { name: 'weight' }];
      const result = await agent.finish('list_extract', { tabId, fields, pace: 0 });
      const rows = await agent.table(result);
      assert.deepEqual([result.complete, result.unmatched, rows.length], [true, ['weight'], 30]);
      assert.deepEqual([rows[0].title, rows[0].price], ['Copper kettle no. 1', 42.5]);
    },
  ));

test("inspect a page's forms, capture its network, search and extract", () => {
  const matching = (words) => items(1, 60).filter(({ title }) => title.includes(words));
  const search = `<form role=search onsubmit="fetch('/api/search?q=' + q.value).then((reply) => reply.json()).then(({ html }) => (found.innerHTML = html)); return false">
    <input id=q name=q placeholder="Search products"><button>Go</button></form><div id=found></div>`;
  const site = ({ path, query }) =>
    path === '/api/search' ? json({ html: cards(matching(query.get('q'))) }) : layout(search);
  return visit(product, site, async ({ tabId, look, act }) => {
    const { agent } = product;
    const box = refOf((await look({ view: 'forms' })).text, 'textbox Search products');
    await agent.call('page_inspect', { tabId, what: 'network_start' });
    assert.match((await act(fill(box, 'kettle'), { do: 'submit' })).changed, /Copper kettle no\. 1/);
    assert.match(
      JSON.stringify(await agent.call('page_inspect', { tabId, what: 'network_stop', filter: 'api' })),
      /api\/search\?q=kettle/,
    );
    await assertWhole(agent, await agent.finish('list_extract', { tabId }), matching('kettle'));
  });
});

test('sign in, then list the API calls and load times', () => {
  const site = ({ path, body, headers }) => {
    if (body === 'user=ada&pw=Tr0ub4dor') return { status: 302, headers: { location: '/', 'set-cookie': 'sid=1' } };
    if (path === '/in')
      return '<form method=post><p>User <input name=user><p>Password <input type=password name=pw><p><input type=submit value="Log in"></form>';
    if (!headers.cookie?.includes('sid=1')) return redirect('/in');
    return path.startsWith('/api')
      ? json([])
      : `<h1>Dashboard</h1><script>fetch('/api/me'), fetch('/api/orders')</script>`;
  };
  return visit(product, site, async ({ tabId, act }) => {
    const inspect = async (what) => JSON.stringify(await product.agent.call('page_inspect', { tabId, what }));
    await inspect('network_start');
    assert.match((await act({ do: 'login', username: 'ada', password: 'Tr0ub4dor' })).changed, /# Dashboard/);
    const calls = await inspect('network_stop');
    assert(calls.includes('/api/me') && calls.includes('/api/orders'), calls);
    assert.match(await inspect('performance'), /load\w*":\d/i);
    assert(!product.agent.replies.join().includes('Tr0ub4dor'));
  });
});

test('send a form behind a cookie banner, then again after its markup has changed', () => {
  const banner = `<div style="position:fixed;inset:0;background:#0008"></div><div style="position:fixed;bottom:0;background:#fff">We use cookies.
    <button onclick="answer('accepted')">Accept all</button> <button onclick="answer('declined')">Only necessary</button></div>
    <script>const answer = (word) => (fetch('/' + word), document.querySelectorAll('[style*=fixed]').forEach((layer) => layer.remove()))</script>`;
  const versions = [
    '<label for=a>Email</label><input id=a class=old name=mail><label>Message <textarea name=text></textarea></label><button class=go>Send</button>',
    '<div><textarea id=x9 name=text placeholder=Message></textarea></div><div><input id=x7 class=new name=mail aria-label="Where we reach you"></div><p><button>Deliver</button>',
    '<label>Phone <input name=phone></label><button>Call me</button>',
  ];
  const sent = [];
  const site = ({ method, body }) => {
    if (method === 'POST') sent.push(Object.fromEntries(new URLSearchParams(body)));
    return `<form method=post>${versions[sent.length]}</form>${banner}`;
  };
  return visit(product, site, async ({ act, attempt, hits, origin }) => {
    const memory = (action) => execFileSync(BINARY, ['memory', action, origin], { env: product.env, encoding: 'utf8' });
    const form = { mail: 'ada@example.test', text: 'Hello there' };
    const steps = [fill('Email', form.mail), fill('Message', form.text), click('Send')];
    assert.equal((await act(...steps)).steps[0].cleared, 'button Only necessary');
    assert.equal((await act(...steps)).steps[0].remembered, true);
    assert.deepEqual(sent, [form, form]);
    assert(hits.includes('/declined') && !hits.includes('/accepted'));

    assert.match(memory('list'), /\temail\ttextbox/);
    assert.equal((await attempt(steps[0])).error, 'no_match');
    assert.doesNotMatch(memory('list'), /email|ada|Hello/);
    assert.match(memory('clear'), /Forgot 2/);
  });
});
