// Correcting a table from the side panel.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { connect } from './support/agent.js';
import { chrome, home, onPage, output, panel, saveJob, withoutAgent } from './support/alone.js';
import { listwright } from './support/command.js';
import { card, cards, layout, pageOf, withSite } from './support/site.js';
import { until } from './support/wait.js';

/** Counts whatever a click could set off. */
const HANDLERS = `<script>heard = []; for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'])
  addEventListener(type, () => heard.push(type), true)</script>`;

/** Presses one of the panel's buttons for pointing, and clicks an element of the page with the mouse. */
async function point(page, target, css) {
  await panel.unfold('Correct the table');
  await panel.press(`Point at ${target}`);
  await panel.shows(/Or move with/);
  const { x, y } = await page.evaluate(`(() => { const own = document.querySelector(${JSON.stringify(css)});
    own.scrollIntoView({ block: 'center' });
    const { x, y, height } = own.getBoundingClientRect();
    return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done({ x: x + 4, y: y + height / 2 })))); })()`);
  await chrome.inTarget(page.targetId, async (send) => {
    for (const type of ['mouseMoved', 'mousePressed', 'mouseReleased'])
      await send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1 });
  });
  await until('the pointing to end', async () => !/Or move with/.test(await panel.text()));
}

const previewBecomes = (names) =>
  until(`the columns ${names}`, async () => {
    const table = await panel.table('list-preview');
    return assert.deepEqual(table[0], names) ?? table;
  });

describe('pointing with no agent', () => {
  withoutAgent();

  test('what is corrected by pointing is saved in the job, and runs the same from an agent and a terminal', () => {
    const post = (n) =>
      `<div class="post"><h4>Notice ${n} on the roof</h4><p>Put up by <span>Clerk ${n}</span> in the hall</p><b>$${n}.25</b> <i>Pinned ${n}</i></div>`;
    const posts = (page) => [1, 2, 3, 4].map((n) => post(4 * page - 4 + n)).join('');
    const onward = (page) => (page < 3 ? `<a class="go" href="/board/${'abc'[page]}">Yonder</a>` : '');
    const site = ({ path }) => {
      const page = 'abc'.indexOf(path.at(-1)) + 1;
      const board = `<aside><div id="board">${posts(page)}</div><p><a href="/help">Help</a> ${onward(page)}</p></aside>`;
      return {
        headers: { 'content-security-policy': "default-src 'none'; script-src 'unsafe-inline'" },
        body: layout(cards(pageOf(1)) + board, HANDLERS),
      };
    };
    return withSite(site, (origin, hits) =>
      onPage(`${origin}/board/a`, async (page) => {
        await point(page, 'a row', '.post:nth-child(2) h4');
        await panel.shows(/4 rows[^]*Notice 1 on/);
        await point(page, 'a value', 'h1');
        await panel.shows(/not in one of the rows/);
        await point(page, 'a value', '.post:nth-child(3) h4');
        await panel.shows(/That is the column \S+ already/);
        await point(page, 'a value', '.post:nth-child(3) p');
        await panel.shows(/Give it a name/);
        await panel.send('Input.insertText', { text: 'Line' });
        await point(page, 'Next', '.go');
        await panel.shows(/will use that to go on/);
        assert.deepEqual([await page.evaluate('heard'), hits], [[], ['/board/a']]);

        const [names, first] = await panel.table('list-preview');
        const [title, price] = ['Notice 1 on the roof', '$1.25'].map((cell) => names[first.indexOf(cell)]);
        for (const name of names.filter((own) => !['Line', title, price].includes(own)))
          await panel.press(`Keep ${name}`);
        await panel.type(`Name of ${title}`, 'Notice');
        await panel.choose(`Type of ${price}`, 'Number');
        await panel.press('Move Notice up');
        assert.deepEqual((await previewBecomes(['Notice', 'Line', price]))[2], [
          'Notice 2 on the roof',
          'Put up by Clerk 2 in the hall',
          '2.25',
        ]);
        assert.doesNotMatch(await panel.text(), /#board|a\.go/);
        await panel.press('Show selectors');
        await panel.shows(/List: #board\s+Next: a\.go/);

        await panel.choose('File format', 'JSON');
        await panel.press('Get all');
        const [, file] = await panel.shows(/Complete: 12 rows[^]*?(shop\S+\.json)/);
        const truth = Array.from({ length: 12 }, (_, at) => ({
          Notice: `Notice ${at + 1} on the roof`,
          Line: `Put up by Clerk ${at + 1} in the hall`,
          [price]: at + 1.25,
        }));
        const isTruth = (rows) => assert.equal(JSON.stringify(rows), JSON.stringify(truth));
        isTruth(JSON.parse(readFileSync(output(file), 'utf8')));
        await saveJob('board');

        const agent = await connect(home.env, home.dir);
        try {
          await until('the extension', () => agent.call('tabs_list'));
          isTruth(await agent.table(await agent.finish('results', { action: 'rerun', name: 'board' })));
        } finally {
          await agent.client.close();
        }
        const { code, stderr } = await listwright(home, ['run', 'board', '-o', 'board.json']);
        assert.equal(code, 0, stderr);
        isTruth(JSON.parse(readFileSync(join(home.dir, 'board.json'), 'utf8')));
      }),
    );
  });

  test('pointing works by keyboard, and in a frame', () => {
    const row = (item) => card(item).replace('</li>', `<p>Sent from <em>Depot ${item.code}</em> by van</p></li>`);
    const list = layout(`<ul>${pageOf(1).map(row).join('')}</ul>`, HANDLERS);
    const framed = '<body style="margin:40px"><iframe src="/list" width="700" height="700"></iframe>';
    return withSite(
      ({ path }) => (path === '/list' ? list : framed),
      async (origin) => {
        await onPage(`${origin}/list`, async (page) => {
          await panel.unfold('Correct the table');
          await panel.press('Point at a value');
          await panel.shows(/Or move with/);
          await panel.key('Escape');
          await until('the cover to go', () => page.evaluate(`!document.querySelector('iframe')`));
          await panel.press('Point at a value');
          await panel.shows(/Or move with/);
          for (let presses = 0; presses < 5; presses++) await panel.key('ArrowDown');
          await panel.shows(/Choose\.\s+Depot A-0001\n/);
          await panel.key('Enter');
          await panel.shows(/Give it a name/);
          assert.equal((await panel.table('list-preview'))[3][0], 'Depot A-0003');
        });
        await onPage(origin, async (page) => {
          await panel.press('Point at a value');
          await panel.shows(/Or move with/);
          const { x, y } = await page.evaluate(
            `frames[0].document.querySelector('em').getBoundingClientRect().toJSON()`,
          );
          await chrome.inTarget(page.targetId, async (send) => {
            for (const type of ['mousePressed', 'mouseReleased'])
              await send('Input.dispatchMouseEvent', { type, x: x + 50, y: y + 50, button: 'left', clickCount: 1 });
          });
          await panel.shows(/Give it a name/);
          assert.equal((await panel.table('list-preview'))[2][0], 'Depot A-0002');
          assert.deepEqual(await page.evaluate('frames[0].heard'), []);
        });
      },
    );
  });
});
