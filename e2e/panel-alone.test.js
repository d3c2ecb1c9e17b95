// The whole job from the side panel, with no agent: Chromium starts the server by native messaging.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { after, afterEach, before, describe, test } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import { connect } from './support/agent.js';
import { EXTENSION_ID, launchChrome } from './support/chrome.js';
import { listwright } from './support/command.js';
import { withHeldList } from './support/held-list.js';
import { openPanel } from './support/panel.js';
import { installExtension, makeHome, processesUsing } from './support/product.js';
import { SIGN_IN, card, cards, items, layout, listPage, pageOf, withSite } from './support/site.js';
import { assertTable } from './support/tables.js';
import { until } from './support/wait.js';

/** Counts whatever a click could set off. */
const HANDLERS = `<script>heard = []; for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'])
  addEventListener(type, () => heard.push(type), true)</script>`;

describe('the side panel with no agent', () => {
  let home, extension, chrome, panel;
  const inHome = (...parts) => join(home.env.LISTWRIGHT_HOME, ...parts);
  const output = (name) => join(home.env.LISTWRIGHT_OUTPUT_DIR, name);
  const hosts = () => processesUsing(inHome('bin'));
  const linesOf = (name) => readFileSync(output(name), 'utf8').trimEnd().split(/\r?\n/);

  async function startChrome() {
    const env = { HOME: home.dir, PATH: `${join(home.dir, 'programs')}:${process.env.PATH}` };
    chrome = await launchChrome(extension, join(home.dir, '.config/chromium'), { env });
    await chrome.send('Browser.grantPermissions', { permissions: ['clipboardReadWrite', 'clipboardSanitizedWrite'] });
    panel = await openPanel(chrome);
  }

  before(async () => {
    home = makeHome({ env: { LISTWRIGHT_BLOCK: 'bank.test' } });
    mkdirSync(join(home.dir, 'programs'));
    writeFileSync(join(home.dir, 'programs/xdg-open'), '#!/bin/sh\necho "$1" >"$HOME/opened"\n', { mode: 0o755 });
    extension = installExtension(home.env, { withHost: true });
    await startChrome();
  });
  afterEach(() => panel.evaluate(`document.getElementById('result-close').click()`));
  after(async () => {
    await chrome?.stop();
    await until('the browser to exit', () => !processesUsing(home.dir).length, 10_000).catch(() => {});
    await rm(home.dir, { recursive: true, force: true }).catch(() => {});
  });

  async function onPage(url, use) {
    const page = await chrome.open(url);
    try {
      await until('the page', () =>
        page.evaluate(`location.href !== 'about:blank' && document.readyState === 'complete'`),
      );
      await page.evaluate(`document.title = 'Shop ${new URL(url).port}'`);
      await panel.shows(new RegExp(`Shop ${new URL(url).port}\\s+Find lists`));
      await panel.press('Find lists');
      await panel.shows(/Refresh[^]*(Get all|Point at a row)/);
      return await use(page, `shop-${new URL(url).port}`);
    } finally {
      await page.close();
    }
  }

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

  async function saveJob(name) {
    await panel.type('Job name', name);
    await panel.press('Save job');
    await panel.shows(new RegExp(`Saved as the job ${name}`));
  }

  test('the host is registered for our extension alone, as a copy, and doctor checks it', async () => {
    const files = ['google-chrome', 'chromium', 'microsoft-edge'].map((browser) =>
      join(home.dir, '.config', browser, 'NativeMessagingHosts/listwright.panel.json'),
    );
    for (const { path, allowed_origins } of files.map((file) => JSON.parse(readFileSync(file, 'utf8'))))
      assert.deepEqual([path, allowed_origins], [inHome('bin/listwright'), [`chrome-extension://${EXTENSION_ID}/`]]);
    await panel.shows(/^Ready/);
    assert.equal(hosts().length, 1);
    assert.match((await listwright(home, ['doctor'])).stdout, /^host +ok/m);
    rmSync(files[2]);
    assert.match((await listwright(home, ['doctor'])).stdout, /^host +BROKEN.*microsoft-edge.*--install-extension/m);
  });

  test('Get all shows its progress, stops, goes on, and gives the table in each form', () =>
    withHeldList(({ url, letGo }) =>
      onPage(url, async (_, stem) => {
        await panel.press('Get all');
        await panel.press('Get all');
        await panel.shows(/Reading…\s+20 rows · 2 pages/);
        await panel.close();
        panel = await openPanel(chrome);
        await panel.press('Stop');
        await panel.shows(/Not complete: 20 rows[^]*stopped before the end/);
        letGo();
        await panel.press('Get the rest');
        const [, workbook] = await panel.shows(/Complete: 50 rows[^]*last page[^]*?(shop\S+\.xlsx)/);
        const sheets = strFromU8(unzipSync(readFileSync(output(workbook)))['xl/worksheets/sheet1.xml']);
        assert(items(1, 50).every(({ title }) => sheets.includes(`>${title}<`)));
        await panel.press('Open the file');
        await until('the opener', () => readFileSync(join(home.dir, 'opened'), 'utf8').includes(output(workbook)));

        await panel.press('Save as JSON');
        await panel.shows(new RegExp(`${stem}.json`));
        assertTable(JSON.parse(readFileSync(output(`${stem}.json`), 'utf8')), items(1, 50));
        for (const name of [`${stem}.csv`, `${stem}-2.csv`]) {
          await panel.press('Save as CSV');
          await panel.shows(new RegExp(name));
          assert.equal(linesOf(name).length, 51);
        }
        await panel.press('Copy all rows');
        await panel.shows(/Copied 50 rows/);
        const copied = (await panel.evaluate('navigator.clipboard.readText()')).trimEnd().split('\n');
        assert.deepEqual([copied.length, copied[50].split('\t')[0]], [51, items(50, 50)[0].title]);
      }),
    ));

  test('a login is told in plain words, and the run goes on after it', () => {
    let isSignedIn = false;
    return withSite(
      ({ page }) => (page < 2 || isSignedIn ? listPage(page, 2) : { status: 401, body: SIGN_IN }),
      (origin) =>
        onPage(origin, async () => {
          await panel.press('Get all');
          await panel.shows(/Not complete: 10 rows[^]*asks you to sign in/);
          isSignedIn = true;
          await panel.press('Get the rest');
          await panel.shows(/Complete: 20 rows/);
        }),
    );
  });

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

  test('many searches, with details and files, make one table that keeps its corrections', () => {
    const hits = { jug: items(1, 3), tray: items(11, 13) };
    const withSheet = (item) => card(item).replace('</li>', ` <a href="/sheet/${item.code}.pdf">PDF</a></li>`);
    const site = ({ path, query }) => {
      const code = path.match(/A-\d+/)?.[0];
      if (path.endsWith('.pdf')) return { headers: { 'content-type': 'application/pdf' }, body: `%PDF ${code}` };
      if (code) return layout(`<h2>${code}</h2><dl><dt>Maker<dd>Works of ${code}<dt>Colour<dd>Green</dl>`);
      return layout(`<ul>${(hits[query.get('q')] ?? pageOf(3)).map(withSheet).join('')}</ul>`);
    };
    return withSite(site, (origin) =>
      onPage(`${origin}/search?page=1&q=all`, async () => {
        const [names, first] = await panel.table('list-preview');
        await panel.unfold('Correct the table');
        await panel.type(`Name of ${names[first.indexOf('A-0021')]}`, 'Article');
        await panel.unfold('Details, files');
        await panel.press('Details Add');
        await panel.press('Files Save');
        await panel.type('Name them', 'sheets/{Article}');
        await panel.type('Many lists', 'jug\ntray');
        await until('the address', () =>
          panel.evaluate(`document.getElementById('pattern').value.endsWith('page=1&q={}')`),
        );
        await panel.choose('File format', 'JSON');
        await panel.press('Get all');
        const [, file] = await panel.shows(/Complete: 6 rows[^]*?(shop\S+\.json)/);
        const rows = JSON.parse(readFileSync(output(file), 'utf8'));
        const truth = Object.entries(hits).flatMap(([input, own]) =>
          own.map(({ code }) => [input, code, `Works of ${code}`]),
        );
        assert.deepEqual(
          rows.map((row) => [row.input, row.Article, row.maker]),
          truth,
        );
        assert.deepEqual(
          readdirSync(output('sheets')),
          truth.map(([, code]) => `${code}.pdf`),
        );
      }),
    );
  });

  test("a terminal's job runs here and shows what is new, and its result can be opened and deleted", () => {
    let last = 6;
    return withSite(
      () => layout(cards(items(1, last))),
      async (origin) => {
        const made = await listwright(home, ['extract', `${origin}/stock`, '--save', 'stock', '-o', 'stock.csv']);
        assert.equal(made.code, 0, made.stderr);
        last = 8;
        await panel.unfold('Saved jobs');
        await panel.press('Run stock');
        await panel.shows(/Complete: 8 rows[^]*2 new, 0 changed, 0 removed/);
        await panel.choose('Rows to show', '2 new');
        const titles = async () => (await panel.table('result-preview')).slice(1).map(([title]) => title);
        await until('the new rows', async () => `${await titles()}` === `${items(7, 8).map(({ title }) => title)}`);

        await panel.unfold('Past results');
        await panel.shows(/stock\s+Complete: 6 rows/);
        await panel.evaluate(
          `[...document.querySelectorAll('#results button')].find((own) => /stock\\s+Complete: 6/.test(own.innerText)).click()`,
        );
        await panel.shows(/stock\s+Complete: 6 rows\s+1 page/);
        await panel.unfold('More about this result');
        await panel.press('Delete: this result');
        await panel.press('Delete for good');
        await until('the result to go', async () => !/stock\s+Complete: 6 rows/.test(await panel.text()));
        await panel.unfold('Settings of stock');
        await panel.press('Delete: stock');
        await panel.press('Delete for good');
        await until('the job to go', () => !existsSync(inHome('jobs/stock.json')));
      },
    );
  });

  test('Pause, the site lists and the variables of the installation bind it', () =>
    withSite(
      ({ page }) => listPage(page, 2),
      (origin, hits) =>
        onPage(origin.replace('127.0.0.1', 'shop.test'), async () => {
          await panel.press('Pause');
          await panel.shows(/Paused/);
          await panel.press('Copy this page');
          await panel.shows(/Nothing was copied.*paused/);
          await panel.press('Get all');
          await panel.shows(/did not work.*paused/);
          await panel.press('Resume');
          await panel.unfold('Sites and permissions');
          await panel.press('Block');
          await panel.shows(/Blocked\s+shop.test/);
          await panel.press('Get all');
          await panel.shows(/did not work.*sites that you block/);
          await panel.press('Remove shop.test');
          await panel.unfold('Details, files');
          await panel.type('Many lists', origin.replace('127.0.0.1', 'bank.test'));
          await panel.press('Get all');
          await panel.shows(/Not complete: 0 rows[^]*may not use a site/);
          assert.deepEqual(hits, ['/']);
        }),
    ));

  test('every control has a name and is in reach of the Tab key, at 320 px', () =>
    withSite(
      ({ page }) => listPage(page, 1),
      (origin) =>
        onPage(origin, async () => {
          await panel.press('Get all');
          await panel.shows(/Complete: 10 rows\s+1 page[^]*Save job/);
          await saveJob('narrow');
          await panel.shows(/No schedule/);
          await panel.evaluate(`document.querySelectorAll('details').forEach((own) => (own.open = true))`);
          await panel.shows(/Complete: 10 rows · /);
          await panel.send('Emulation.setDeviceMetricsOverride', {
            width: 320,
            height: 700,
            deviceScaleFactor: 1,
            mobile: false,
          });
          assert(await panel.evaluate('document.documentElement.scrollWidth <= 320'));
          const { nodes } = await panel.send('Accessibility.getFullAXTree');
          const controls = nodes.filter(({ role }) => /^(button|textbox|combobox|checkbox|switch)$/.test(role?.value));
          assert(controls.length > 40);
          assert.deepEqual(
            controls.filter(({ name }) => !/\p{L}{2}/u.test(name?.value ?? '')),
            [],
          );
          await panel.evaluate(`(self.unvisited = new Set([...document.querySelectorAll('button, input, select, textarea, summary')]
            .filter((own) => own.checkVisibility())), addEventListener('focusin', ({ target }) => unvisited.delete(target)),
            document.getElementById('pause').focus())`);
          // One round of the panel. Results that are still being listed add stops to it, so they cannot be counted ahead.
          const goesOn = `unvisited.size > 0 && document.activeElement.id !== 'pause'`;
          for (let presses = 0; presses < 1000 && (presses === 0 || (await panel.evaluate(goesOn))); presses++)
            await panel.key('Tab');
          assert.deepEqual(await panel.evaluate('[...unvisited].map((own) => own.outerHTML)'), []);
        }),
    ));

  test('a schedule appends what is new, waits while paused or changed, and finishes a run that Chrome cut short', () => {
    let [newest, held] = [5, undefined];
    const site = async () => (await held, layout(cards(items(1, newest).toReversed())));
    const codes = () =>
      linesOf('news.csv')
        .slice(1)
        .map((line) => Number(line.match(/A-(\d+)/)[1]));
    const stored = async () => (await panel.evaluate(`chrome.storage.local.get('schedules')`)).schedules[0][1];
    const missRuns = () =>
      panel.evaluate(`chrome.storage.local.get('schedules').then(({ schedules }) => {
        schedules[0][1].dueAt = Date.now() - 5 * 3_600_000;
        return chrome.storage.local.set({ schedules }); })`);
    return withSite(site, async (origin, hits) => {
      await onPage(origin, async () => {
        await panel.press('Get all');
        await panel.shows(/Complete: 5 rows\s+1 page[^]*Save job/);
        await saveJob('news');
      });
      await chrome.inWorker(`self.told = []; chrome.notifications.create = async ({ message }) => told.push(message)`);
      await panel.choose('Schedule of news', 'Every hour');
      await panel.shows(/5 rows in news.csv/);

      // A run by hand must not hide its rows from the schedule.
      newest = 7;
      await panel.press('Run news');
      await panel.shows(/Complete: 7 rows[^]*2 new/);
      await panel.press('Pause');
      await panel.shows(/Paused/);
      const asked = hits.length;
      await missRuns();
      await panel.press('Resume');
      await panel.shows(/2 new rows in news.csv/);
      assert.deepEqual([codes(), hits.length - asked], [[5, 4, 3, 2, 1, 7, 6], 1]);
      assert((await stored()).dueAt > Date.now() + 3_000_000);

      newest = 8;
      const file = inHome('jobs/news.json');
      writeFileSync(file, readFileSync(file, 'utf8').replace(`${origin}/`, `${origin}/?edited`));
      await missRuns();
      await until('the schedule to wait', async () => (await stored()).isChanged);
      assert(!hits.includes('/?edited'));
      assert.deepEqual(await chrome.inWorker('told'), [
        '5 rows in news.csv.',
        '2 new rows in news.csv.',
        'This job has changed, and will not run until you allow it in the side panel.',
      ]);

      let letGo;
      held = new Promise((resolve) => (letGo = resolve));
      await panel.press('Allow news as it is now');
      await until('the run', async () => hits.includes('/?edited') && (await stored()).runningId);
      await chrome.send('Browser.close').catch(() => {});
      await chrome.exited;
      await until('the host to end with Chrome', () => !hosts().length);
      letGo();
      await startChrome();
      await panel.shows(/1 new row in news.csv/);
      assert.deepEqual(codes(), [5, 4, 3, 2, 1, 7, 6, 8]);
    });
  });
});
