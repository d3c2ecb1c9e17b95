// What the soak's agents do, on a site whose every row is known.
import { readFileSync } from 'node:fs';
import { card, cards, items, layout, pageOf } from '../../e2e/support/site.js';
import { sleep } from '../../e2e/support/wait.js';
import { count, tally } from './member.js';

const RUN_LIMIT_MS = 120_000;
const MOST_RESUMES = 4;

const FEED = `<div id="end" style="height:1px"></div><script>let page = 1, busy;
const watcher = new IntersectionObserver(async ([{ isIntersecting }]) => {
  if (!isIntersecting || busy) return;
  busy = true;
  const rows = await (await fetch(location.pathname + '/rows?page=' + ++page)).text();
  document.querySelector('.results').insertAdjacentHTML('beforeend', rows);
  watcher.disconnect();
  busy = false;
  if (rows) watcher.observe(end);
});
watcher.observe(end)</script>`;

const fileOf = (code) => `%PDF-1.4 ${code} `.padEnd(100_000, 'x');

/**
 * `/list/N` and `/feed/N` have N pages of ten rows, and no stated total that would give a loss away.
 * `/shelf/N` has the Nth eight rows, on two pages, each with a file.
 */
export async function site({ path, page }) {
  await sleep(30);
  const [, kind, size, part] = path.split('/');
  if (kind === 'item') return layout(`<dl><dt>Code</dt><dd>${size}</dd><dt>Made of</dt><dd>Oak</dd></dl>`);
  if (kind === 'file') return { headers: { 'content-type': 'application/pdf' }, body: fileOf(size) };
  if (kind === 'shelf') {
    const row = (item) => card(item).replace('</li>', ` <a href="/file/${item.code}">Download</a></li>`);
    const next = page < 2 ? '<nav><a href="?page=2">Next</a></nav>' : '';
    return layout(
      `<ul class="results">${pageOf(2 * size + page, 4)
        .map(row)
        .join('')}</ul>${next}`,
    );
  }
  if (part === 'rows') return page <= size ? pageOf(page).map(card).join('') : '';
  if (kind === 'feed') return layout(cards(pageOf(1)) + FEED);
  const next = page < size ? `<nav><a href="?page=${page + 1}">Next</a></nav>` : '';
  return page <= size ? layout(cards(pageOf(page)) + next) : undefined;
}

/** Makes a few calls, of which about one set in six is a run. */
export async function work(member, origin, roll) {
  const browser = roll(5) ? 'user' : 'companion';
  const size = 2 + roll(5);
  const codes = (rows) => items(1, rows).map(({ code }) => code);
  const extract = (kind) =>
    run(member, 'list_extract', { url: `${origin}/${kind}/${size}`, browser }, codes(10 * size));
  const urls = codes(2 * size).map((code) => `${origin}/item/${code}`);
  const shelves = { url: `${origin}/shelf/{}`, each: [...Array(size).keys()].map(String), browser };
  const runs = [
    () => run(member, 'list_extract', shelves, codes(8 * size)),
    () => run(member, 'list_extract', { ...shelves, details: true, files: 'files/{code}' }, codes(8 * size)),
    () => extract('list'),
    () => extract('list'),
    () => extract('feed'),
    () => run(member, 'page_harvest', { urls, browser }, codes(2 * size)),
  ];
  if (!roll(6)) return runs[roll(runs.length)]();
  if (roll(3)) return member.call(...[['tabs_list'], ['current_page'], ['results', { action: 'list' }]][roll(3)]);

  const { tabId } = await member.call('tab_here', { url: `${origin}/list/${size}`, browser });
  if (tabId === undefined) return undefined;
  const { lists } = await member.call('page_study', { tabId });
  if (lists && lists[0]?.rows !== 10) tally.faults.push(`page_study saw ${lists[0]?.rows} rows of 10`);
  await member.call('page_look', { tabId });
  return member.call('page_state', { tabId });
}

/** Follows a run through every kill, resuming it, and checks its rows each time that it ends. */
async function run(member, tool, input, truth) {
  let result = await member.call(tool, { ...input, pace: 0, background: true });
  const { resultId } = result;
  if (!resultId) return count(tally.runs, 'not started');
  const fault = (text) =>
    void tally.faults.push(`${tool} ${resultId} of ${input.url ?? 'urls'} in ${input.browser}: ${text}`);
  let [reported, resumes] = [0, 0];
  for (const deadline = Date.now() + RUN_LIMIT_MS; Date.now() < deadline;) {
    if (result.error || result.state === 'running') {
      reported = Math.max(reported, result.rows ?? 0);
      result = await member.call('results', { action: 'status', resultId, waitSecs: 20 });
      continue;
    }
    const { path } = await member.call('results', { action: 'export', resultId, format: 'json' });
    if (!path) continue;
    const rows = JSON.parse(readFileSync(path, 'utf8'));
    const got = rows.map((row) => JSON.stringify(row).match(/A-\d{4}/)?.[0]);
    const isDone = (row, i) =>
      row.file?.endsWith(`/${got[i]}.pdf`) &&
      readFileSync(row.file, 'utf8') === fileOf(got[i]) &&
      Object.values(row).includes('Oak');
    if (input.files && result.complete && !rows.every(isDone)) return fault('a row lacks its details or its one file');
    // A list may stop early but has no gaps. A harvest or a job may have gaps until it is complete.
    const part =
      tool === 'list_extract' && !input.each ? truth.slice(0, got.length) : truth.filter((code) => got.includes(code));
    if (got.length < reported) return fault(`${reported} rows were reported, and ${got.length} are left`);
    if (got.join() !== (result.complete ? truth : part).join())
      return fault(
        `complete: ${result.complete} after ${resumes} resumes, with ${got.length} of ${truth.length} rows: ${got}`,
      );
    if (result.complete) return count(tally.runs, resumes ? 'whole after resume' : 'whole');
    if (++resumes > MOST_RESUMES) return fault(`still ${result.why} after ${MOST_RESUMES} resumes: ${result.message}`);
    reported = got.length;
    result = await member.call('results', { action: 'resume', resultId });
  }
  return fault('does not end');
}
