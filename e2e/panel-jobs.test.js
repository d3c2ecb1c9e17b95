// Saved jobs and their schedules in the side panel.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import {
  chrome,
  home,
  hosts,
  inHome,
  linesOf,
  onPage,
  panel,
  saveJob,
  startChrome,
  withoutAgent,
} from './support/alone.js';
import { listwright } from './support/command.js';
import { cards, items, layout, withSite } from './support/site.js';
import { until } from './support/wait.js';

describe('jobs with no agent', () => {
  withoutAgent();

  test("a terminal's job runs here and shows what is new, and its result can be opened and deleted", () => {
    let last = 6;
    return withSite(
      () => layout(cards(items(1, last))),
      async (origin) => {
        const made = await listwright(home, ['extract', `${origin}/stock`, '--save', 'stock', '-o', 'stock.csv']);
        assert.equal(made.code, 0, made.stderr);
        last = 8;
        // The reply with all rows is held back until the new ones are on show.
        await panel.evaluate(`{ const send = chrome.runtime.sendMessage;
          const held = new Promise((resolve) => (self.letGo = resolve));
          chrome.runtime.sendMessage = (message) => {
            const { action, only } = message.input?.arguments ?? {};
            return action === 'get' && !only ? (self.late = held.then(() => send(message))) : send(message);
          } }`);
        await panel.unfold('Saved jobs');
        await panel.press('Run stock');
        await panel.shows(/Complete: 8 rows[^]*2 new, 0 changed, 0 removed/);
        await panel.choose('Rows to show', '2 new');
        const titles = async () => (await panel.table('result-preview')).slice(1).map(([title]) => title);
        const areNew = async () => `${await titles()}` === `${items(7, 8).map(({ title }) => title)}`;
        await until('the new rows', areNew);
        await panel.evaluate('letGo(), late');
        assert(await areNew());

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
