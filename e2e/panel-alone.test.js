// The whole job from the side panel, with no agent.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import {
  home,
  hosts,
  inHome,
  linesOf,
  onPage,
  output,
  panel,
  reopenPanel,
  saveJob,
  withoutAgent,
} from './support/alone.js';
import { EXTENSION_ID } from './support/chrome.js';
import { listwright } from './support/command.js';
import { withHeldList } from './support/held-list.js';
import { SIGN_IN, card, items, layout, listPage, pageOf, withSite } from './support/site.js';
import { assertTable } from './support/tables.js';
import { until } from './support/wait.js';

describe('the side panel with no agent', () => {
  withoutAgent();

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
        await reopenPanel();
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
});
