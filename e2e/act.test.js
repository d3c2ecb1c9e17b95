import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { actsEitherWay, widgetSite } from './act/either-way.js';
import { click, fill, refOf, visit } from './act/support.js';
import { sharedProduct } from './support/product.js';
import { redirect, withSite } from './support/site.js';
import { sleep, until } from './support/wait.js';

const product = sharedProduct();

actsEitherWay(product);

test('bad input gets its own error and changes nothing', () =>
  visit(product, widgetSite, async ({ attempt, evaluate, look }) => {
    const { text } = await look({ view: 'forms' });
    for (const [steps, error, words] of [
      [[fill('Account', 'B2')], 'not_usable', /read-only/],
      [[fill('Tier', 'Lead')], 'not_usable', /disabled/],
      [[fill('Country', 'Guyana')], 'no_match', /Guinea-Bissau \| Guinea/],
      [[fill('City', 'Atlantis')], 'no_match', /no option 'Atlantis'/],
      [[fill('Start', '03/04/2031')], 'bad_argument', /2031-03-25/],
      [[fill('Seats', '12')], 'bad_argument', /up to 9/],
      [[fill('Post code', '1234567')], 'not_usable', /did not take/],
      [[click('Redeem voucher now')], 'no_match', /nearest are .*button Redeem/],
      [[click('e99999')], 'stale_ref', /page_look/],
      [[click('css=p[')], 'bad_argument', /selector/],
      [[fill('Name', 'Ada'), { do: 'fill', target: 'Name' }], 'bad_argument', /Step 2 needs a value/],
    ]) {
      const reply = await attempt(...steps);
      assert.equal(reply.error, error, reply.message);
      assert.match(reply.message, words);
    }
    assert.equal((await look({ view: 'forms' })).text, text);
    assert.deepEqual(await evaluate('Object.entries(state).filter(([, value]) => value !== "11111")'), []);
  }));

test('a ref follows its row through a redraw, and never lands on another', () => {
  const html = `<ul></ul><script>names = ['Ada', 'Bo', 'Cy'];
    const draw = () => (document.querySelector('ul').innerHTML = names.map((name, index) =>
      '<li>' + name + ' <button onclick="names.splice(' + index + ', 1); draw()">Delete</button>').join(''));
    draw()</script>`;
  return visit(product, html, async ({ act, attempt, evaluate }) => {
    const { error, message } = await attempt(click('Delete'));
    const [ada, bo] = message.match(/e\d+/g);
    assert.equal(error, 'ambiguous');
    assert.match((await act(click(ada), click(bo))).changed, /^gone: Ada/);
    assert.equal((await attempt(click(bo))).error, 'stale_ref');
    assert.deepEqual(await evaluate('names'), ['Cy']);
  });
});

test('a target is waited for, scrolled to and pressed once, as a person would', () => {
  const html = `<style>li:not(:hover) a { display: none }</style><li>Menu <a href=#deep>Deep link</a></li>
    <button onclick="setTimeout(() => (pay.disabled = false), 400)">Check</button><div style="height:3000px"></div>
    <button id=pay disabled onclick="log.push(event.isTrusted); this.replaceWith(this.cloneNode(true), 'Paid')">Pay</button>
    <script>log = []</script>`;
  return visit(product, html, async ({ act, evaluate }) => {
    const { url } = await act({ do: 'hover', target: 'Menu' }, click('Deep link'), click('Check'), click('Pay'), {
      do: 'wait',
      target: 'Paid',
    });
    assert.deepEqual(await evaluate('log'), [true]);
    assert.match(url, /#deep$/);
  });
});

test('an overlay that can only be accepted is left to the person', () => {
  const html = `<button>Go</button><div style="position:fixed;inset:0;background:#fff">We use cookies
    <button onclick="this.parentNode.remove()">Accept all</button></div>`;
  return visit(product, html, async ({ attempt }) => {
    const { error, message, changed } = await attempt(click('Go'));
    assert.equal(error, 'not_usable');
    assert.match(message, /We use cookies.*\[e\d+ button Accept all\]/);
    assert.equal(changed, 'Nothing on the page changed.');
  });
});

test('an open dialog is told of by every tool until it is answered', () => {
  const html = `<button onclick="this.textContent = confirm('Really?')">Remove</button> <a href=/away>Away</a>
    <script>onbeforeunload = () => true</script>`;
  return visit(product, html, async ({ act, tabId }) => {
    assert.deepEqual((await act(click('Remove'))).dialog, { kind: 'confirm', text: 'Really?', open: true });
    for (const tool of ['page_look', 'page_study']) {
      const { error, message } = await product.agent.attempt(tool, { tabId });
      assert(error === 'dialog_open' && message.includes('Really?'), message);
    }
    assert.match((await act({ do: 'dialog', value: 'accept' })).changed, /^now: \[e\d+ button true\]$/);
    assert.equal((await act(click('Away'))).dialog.kind, 'beforeunload');
    assert.match((await act({ do: 'dialog', value: 'accept' })).changed, /^A new page/);
  });
});

test('a dialog that the page opens by itself is told of, with its text once the page has been looked at', async () => {
  const html = `<script>fetch('/later').then(() => alert('Time is up'))</script>`;
  for (const looked of [true, false]) {
    const later = {};
    later.promise = new Promise((resolve) => (later.resolve = resolve));
    await visit(
      product,
      ({ path }) => (path === '/later' ? later.promise : html),
      async ({ look, tabId }) => {
        if (looked) await look();
        later.resolve('');
        const { error, message } = await until('the dialog', async () => {
          const reply = await product.agent.attempt('page_study', { tabId });
          return reply.error && reply;
        });
        assert.equal(error, 'dialog_open');
        assert.equal(message.includes('Time is up'), looked);
      },
    );
  }
});

test('login takes two steps, says when it failed, and never repeats the password', () => {
  const site = ({ path, query, body }) => {
    const password = new URLSearchParams(body).get('pw');
    if (path === '/') return '<a href=/in>Log in</a><form><input type=email><button>Subscribe</button></form>';
    if (path === '/home') return '<h1>Welcome back</h1>';
    if (!query.has('who'))
      return '<h1>Sign in</h1><form><input name=who placeholder=Email><button>Next</button></form>';
    if (password === 'right horse 9') return redirect('/home');
    return `${password ? `<p role=alert>${password} is wrong</p>` : ''}<form method=post><input type=password name=pw><button>Go</button></form>`;
  };
  return visit(product, site, async ({ act, attempt, look }) => {
    const refused = await attempt({ do: 'login', username: 'ada@example.test', password: 'wrong horse 9' });
    assert.equal(refused.error, 'login');
    assert.match((await look()).text, /\[masked\] is wrong/);
    assert.match((await act({ do: 'login', password: 'right horse 9' })).changed, /Welcome back/);
    assert(!product.agent.replies.join().includes('horse'));
  });
});

test('upload takes files from the output folder alone', () => {
  const html = `<div><button type=button>Attach</button><input type=file hidden onchange="files[0].text().then((text) => (seen.textContent = text))"></div><p id=seen>`;
  mkdirSync(join(product.dir, 'out'), { recursive: true });
  for (const path of ['out/note.txt', 'other.txt']) writeFileSync(join(product.dir, path), 'Dear Ada');
  return visit(product, html, async ({ act, attempt }) => {
    assert.equal((await attempt({ do: 'upload', target: 'Attach', value: '../other.txt' })).error, 'not_allowed');
    const { steps } = await act(
      { do: 'upload', target: 'Attach', value: 'note.txt' },
      { do: 'wait', target: 'Dear Ada' },
    );
    assert.equal(steps[0].value, 'note.txt');
  });
});

test('submit says which field keeps the form from being sent', () =>
  visit(
    product,
    '<form><label>Name <input name=n required></label><button>Send</button></form>',
    async ({ act, attempt, look }) => {
      assert.match((await attempt({ do: 'submit' })).message, /not sent\. Name: /);
      assert.match(
        (await act(fill(refOf((await look()).text, 'textbox Name'), 'Ada'), { do: 'submit' })).url,
        /\?n=Ada$/,
      );
    },
  ));

test('a slow site is not taken for a dialog', () =>
  withSite(
    () => sleep(4500, '<title>Late</title>'),
    async (url) => assert.equal((await product.agent.call('tab_here', { url })).title, 'Late'),
  ));

test('a page whose sandbox forbids scripts is refused with the reason', () =>
  visit(
    product,
    () => ({ headers: { 'content-security-policy': 'sandbox' }, body: '<a href=/two>Two</a>' }),
    async ({ attempt }) => assert.match((await attempt(click('Two'))).message, /forbids scripts/),
  ));
