// Makes a call of list_extract from the chosen list and the switches under it.
import { byId, inputById } from './dom.js';
import { allEdits, currentDraft, drafts, page, shown } from './draft.js';
import { showResult } from './result.js';
import { stemOf, tool } from './server.js';
import { ask } from './worker.js';

/** About what a sheet holds. The tool's own default suits an agent, which is told when to resume. */
const MOST_ROWS = 1_000_000;

const [format, details, files, fileNames, filesFrom, inputs, pattern] = [
  ...['format', 'with-details', 'with-files', 'file-names', 'files-from', 'inputs', 'pattern'],
].map(inputById);

const lines = () => inputs.value.split('\n').flatMap((line) => line.trim() || []);
const hasTerms = () => lines().some((line) => !/^https?:\/\//i.test(line));

format.value = localStorage.format ?? 'xlsx';
format.onchange = () => (localStorage.format = format.value);

files.onchange = () => {
  byId('file-options').hidden = !files.checked;
  fileNames.value ||= `{${allEdits().find(({ drop }) => !drop)?.name ?? ''}}`;
};

inputs.oninput = async () => {
  byId('pattern-field').hidden = !hasTerms();
  if (hasTerms()) pattern.value ||= withGap((await chrome.tabs.get(page.tabId)).url ?? '');
};
pattern.oninput = () => pattern.setCustomValidity('');

// These switches are out of sight most of the time, and must not follow the person to another list.
let place = '';
drafts.addEventListener('change', () => {
  if (!shown || place === page.place) return;
  place = page.place;
  for (const box of [details, files]) box.checked = false;
  for (const box of [fileNames, filesFrom, inputs, pattern]) box.value = '';
  for (const id of ['file-options', 'pattern-field']) byId(id).hidden = true;
});

/**
 * A first guess, for the person to correct: the first value in the query that is not a number is the search term.
 * @param {string} url
 */
const withGap = (url) => url.replace(/([?&][^=&#]+=)(?!\d*(?:&|#|$))[^&#]+/, '$1{}');

/** @type {Set<number>} The tabs whose run has been started here and is still shown running. */
const busyTabs = new Set();

byId('get-all').onclick = async () => {
  const { tabId } = currentDraft();
  if (busyTabs.has(tabId)) return;
  busyTabs.add(tabId);
  await getAll().finally(() => busyTabs.delete(tabId));
};

async function getAll() {
  pattern.setCustomValidity(hasTerms() && !pattern.value.includes('{}') ? 'Put {} where the term goes.' : '');
  if (!pattern.validity.valid) {
    byId('extras').setAttribute('open', '');
    return pattern.reportValidity();
  }
  const { tabId, selector, next, edits } = currentDraft();
  const [{ title = '' }, { pin }] = await Promise.all([chrome.tabs.get(tabId), ask('state')]);
  const call = {
    ...(lines().length ? { each: lines(), url: hasTerms() ? pattern.value.trim() : null } : { tabId }),
    // With no selector, a pinned list would be read in place of the one that is shown.
    selector: selector ?? (pin?.pane ? page.lists[0].selector : null),
    next,
    edits: edits.map((edit) => ({ ...edit, from: edit.from === edit.name ? null : edit.from })),
    details: details.checked,
    ...(files.checked && { files: fileNames.value, filesFrom: filesFrom.value.trim() || null }),
    maxRows: MOST_ROWS,
    out: `${stemOf(title)}.${format.value}`,
    background: true,
  };
  return showResult({ resultId: (await tool('list_extract', call)).resultId, label: title, call });
}
