// One result: its progress while it runs, then its verdict, its file and all that can be done with it.
import { Fault } from '../common/fault.js';
import { byId, counted, deleteOnSecondPress, inputById, setText, showTable } from './dom.js';
import { currentDraft, shown } from './draft.js';
import { results, stemOf, tool } from './server.js';
import { BUTTONS, headlineOf, plainly, reasonOf } from './verdicts.js';
import { ask, worker } from './worker.js';

/** @typedef {import('./server.js').Result} Result */
/** @typedef {{ resultId: string, label: string, call?: import('./server.js').Arguments }} Subject */

const SHOWN_ROWS = 5;
const MOST_NEW_ROWS = 50;

const [only, jobName] = ['only', 'job-name'].map(inputById);
const note = (/** @type {string} */ text) => setText(byId('result-note'), text);
const changed = () => worker.dispatchEvent(new Event('stored'));

/** @type {Subject | undefined} */
let subject;

const isInFront = (/** @type {Subject | undefined} */ own) => Boolean(shown && own?.call?.tabId === shown.draft.tabId);

export const shownResultId = () => subject?.resultId;

/** A run outlasts the panel, so the panel opens on the result that it last showed. */
export async function restoreResult() {
  const { shownResult } = await chrome.storage.session.get('shownResult');
  if (shownResult && !subject) await showResult(/** @type {Subject} */ (shownResult), false).catch(close);
}

function close() {
  subject = undefined;
  byId('result').hidden = true;
  chrome.storage.session.remove('shownResult');
}

byId('result-close').onclick = () => (close(), byId('find').focus());
byId('result-stop').onclick = () => (byId('result-title').focus(), results('stop', { resultId: subject?.resultId }));

/** @param {Subject} wanted */
export async function showResult(wanted, takesFocus = true) {
  const own = (subject = { ...wanted });
  chrome.storage.session.set({ shownResult: own });
  for (let waitSecs = 0; subject === own; waitSecs = 20) {
    /** @type {Result} */
    const result = await results('status', { resultId: own.resultId, waitSecs }).catch((error) => {
      // The next server to start knows what has become of the run.
      if (waitSecs && error instanceof Fault && error.code === 'disconnected') return pause();
      throw error;
    });
    if (subject !== own || !result) continue;
    show(own, result);
    if (takesFocus && !waitSecs) byId('result-title').focus({ preventScroll: true });
    if (result.state !== 'running') await showEnd(own, result);
    if (takesFocus && (!waitSecs || document.activeElement === byId('result-title')))
      byId('result').scrollIntoView({ block: 'nearest' });
    if (result.state !== 'running') return changed();
  }
}

const pause = () => new Promise((resolve) => setTimeout(resolve, 1000));

/**
 * @param {Subject} own
 * @param {Result} result
 */
function show({ label }, result) {
  const [isRunning, { tone, text }] = [result.state === 'running', headlineOf(result)];
  byId('result').hidden = false;
  setText(byId('result-label'), label);
  setText(byId('verdict'), result.waitingFor ? 'Waiting for you to sign in, or to pass a check' : text);
  byId('verdict').dataset.tone = tone;
  for (const id of ['result-stop', 'result-bar']) byId(id).hidden = !isRunning;
  byId('result-end').hidden = isRunning;
  showCount({ ...result, total: result.stated ?? null }, isRunning);
}

/** @param {import('./worker.js').State} state */
export function showProgress({ runs }) {
  const run = runs.find(({ resultId }) => resultId === subject?.resultId);
  if (run && !byId('result-bar').hidden) showCount(run, true);
}

/**
 * @param {{ rows: number, pages: number, total: number | null }} progress
 * @param {boolean} isRunning
 */
function showCount({ rows, pages, total }, isRunning) {
  const done = total ? `${rows.toLocaleString('en')} of ${counted(total, 'row')}` : counted(rows, 'row');
  const says = total && total !== rows ? [`the site says ${counted(total, 'row')}`] : [];
  const parts = isRunning ? [done, counted(pages, 'page')] : [counted(pages, 'page'), ...says];
  setText(byId('result-count'), parts.join(' · '));
  if (total) Object.assign(byId('result-bar'), { max: total, value: rows });
  else byId('result-bar').removeAttribute('value');
}

/**
 * @param {Subject} own
 * @param {Result} result
 */
async function showEnd(own, result) {
  const { resultId, rows, path, message, failed = [], masked } = result;
  const [reason, way] = reasonOf(result, own.call, isInFront(own));
  setText(byId('reason'), reason);
  /** @type {HTMLElement} */ (byId('go-on').parentElement).hidden = !way;
  setText(byId('go-on'), way ? BUTTONS[way] : '');
  byId('go-on').onclick = () => way && goOn(own, way);
  byId('result-rerun').onclick = () => goOn(own, 'rerun');
  showFile(path);
  const secrets = masked && `${counted(masked, 'cell')} looked secret, and became [masked].`;
  const unwritten = result.outError && 'The file could not be written. Save the rows with a button above.';
  note([unwritten, result.outCut, result.note, secrets].filter(Boolean).join(' '));
  const failures = failed.map(({ url, input, why }) => `${input ?? url}: ${why}`);
  setText(
    byId('result-facts'),
    [`Result ${resultId}`, path, message, result.outError, ...failures].filter(Boolean).join('\n'),
  );
  deleteOnSecondPress(byId('result-delete'), 'this result', async () => {
    await results('delete', { resultId });
    close();
    changed();
    byId('find').focus();
  });
  jobName.value = stemOf(own.label);
  jobName.dispatchEvent(new Event('input'));
  byId('job-form').hidden = !rows;

  const { added, changed: edited = 0, removed = 0 } = result;
  const counts = { added: `${added} new`, changed: `${edited} changed`, removed: `${removed} removed` };
  const options = Object.entries(counts).map(([value, text]) => new Option(`Only the ${text}`, value));
  only.replaceChildren(new Option(`All ${counted(rows, 'row')}`, ''), ...options);
  only.hidden = added === undefined;
  if (!only.hidden) setText(byId('reason'), `${reason} Since the last run: ${Object.values(counts).join(', ')}.`);
  byId('exports').hidden = !rows && only.hidden;
  await showRows();
}

const chosenRows = () => ({ resultId: subject?.resultId, only: only.value || null });

only.onchange = showRows;

async function showRows() {
  const [own, choice] = [subject, only.value];
  const limit = choice ? MOST_NEW_ROWS : SHOWN_ROWS;
  const { call } = own ?? {};
  // The list's own card already shows these very rows.
  const isPlain = isInFront(own) && !call?.details && !call?.files && only.hidden;
  const { columns = [], rows = [] } = isPlain ? {} : await results('get', { ...chosenRows(), limit });
  // The reply for an earlier choice may come last.
  if (subject !== own || only.value !== choice) return;
  byId('result-preview').hidden = !rows.length;
  showTable('result-preview', columns, rows);
}

/** @param {string | undefined} path */
function showFile(path) {
  byId('file').hidden = !path;
  setText(byId('file-name'), path?.split(/[\\/]/).at(-1) ?? '');
  byId('file-name').title = path ?? '';
  byId('open-file').onclick = () => ask('askServer', { do: 'open', path: path ?? null });
  byId('open-folder').onclick = () => ask('askServer', { do: 'open', path: null });
}

/**
 * @param {Subject} own
 * @param {import('./verdicts.js').Way} way
 */
async function goOn(own, way) {
  if (way === 'point') {
    byId('correct').setAttribute('open', '');
    return /** @type {HTMLElement} */ (document.querySelector('[data-point=next]')).click();
  }
  const isNewCall = way === 'expand' || way === 'split';
  const call = isNewCall ? { ...own.call, [way]: true } : own.call;
  const again = { resultId: own.resultId, waitSecs: 0, path: way === 'rerun' ? call?.out : null };
  const { resultId } = await (isNewCall ? tool('list_extract', call ?? {}) : results(way, again));
  return showResult({ ...own, resultId, call });
}

for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('[data-format]'))) {
  button.onclick = async () => {
    const name = [stemOf(subject?.label ?? ''), only.value].filter(Boolean).join('-');
    const { path, rows, cut } = await results('export', { ...chosenRows(), path: `${name}.${button.dataset.format}` });
    showFile(path);
    note(`Saved ${counted(rows, 'row')}. ${cut ?? ''}`);
  };
}

byId('copy-all').onclick = async () => {
  try {
    const call = { action: 'export', ...chosenRows(), bom: false };
    const { text, rows } = await ask('askServer', { do: 'copy', arguments: call });
    await navigator.clipboard.writeText(text);
    note(`Copied ${counted(rows, 'row')}. Paste them into a spreadsheet.`);
  } catch (error) {
    note(`Nothing was copied. ${plainly(error)}`);
  }
};

/** A job is the call that made the result. */
function hasNewCorrections() {
  const said = (/** @type {Pick<import('./draft.js').Draft, 'next' | 'edits'>} */ { next, edits }) =>
    JSON.stringify([next, edits.map(({ name, selector, type, drop }) => [name, selector, type, drop])]);
  return isInFront(subject) && said(/** @type {any} */ (subject?.call)) !== said(currentDraft());
}

jobName.oninput = () => setText(byId('job-save'), 'Save job');

byId('job-form').onsubmit = async (event) => {
  event.preventDefault();
  if (hasNewCorrections()) return note('The job would lack your latest corrections. Press Get all, then save it.');
  const [name, { jobs }] = [jobName.value.trim(), await results('jobs')];
  const isTaken = jobs.some((/** @type {{ name: string }} */ job) => job.name.toLowerCase() === name.toLowerCase());
  if (isTaken && byId('job-save').textContent !== 'Replace job') {
    setText(byId('job-save'), 'Replace job');
    return note(`There is a job called ${name} already.`);
  }
  await results('save', { resultId: subject?.resultId, name });
  setText(byId('job-save'), 'Save job');
  note(`Saved as the job ${name}.`);
  byId('saved').setAttribute('open', '');
  changed();
};
