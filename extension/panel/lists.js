// The card of the chosen list: its first rows, the menu of the others, and copying one page.
import { byId, counted, inputById, setText, showTable } from './dom.js';
import { allEdits, currentDraft, draftOf, drafts, page, selectorOf, showDraft, shown } from './draft.js';
import { offerUnmasking } from './unmasked.js';
import { plainly } from './verdicts.js';
import { ask } from './worker.js';

/** Sooner than page/highlight.js lets an outline end. */
const RENEW_MS = 1000;

const menu = inputById('lists');

/** @type {ReturnType<typeof setInterval> | undefined} */
let renewing;

/** @param {string} text */
export const noteOnList = (text) => setText(byId('list-note'), text);

menu.onchange = () => showDraft(draftOf(selectorOf(page.lists[Number(menu.value)])));
byId('copy-page').onclick = copy;
for (const event of ['pointerenter', 'focusin']) byId('list').addEventListener(event, () => outline(true));
for (const event of ['pointerleave', 'focusout']) byId('list').addEventListener(event, () => outline(false));

drafts.addEventListener('change', () => {
  byId('list').hidden = !shown && !page.lists.length;
  byId('list').classList.toggle('unchosen', !shown);
  showMenu();
  if (!shown) return (outline(false), noteOnList(''));
  const { draft, preview } = shown;
  setText(byId('list-rows'), counted(preview.rows, 'row'));
  setText(byId('list-more'), moreOf(preview));
  const names = preview.columns.map(({ name }) => name);
  showTable('list-preview', names, preview.sample);
  const isMasked = (/** @type {string} */ name) => preview.columns.some((own) => own.isMasked && own.name === name);
  const masked = allEdits().flatMap(({ name, from }) => (from && isMasked(name) ? [from] : []));
  offerUnmasking(page.place, masked, (note) => showDraft(draft).then(() => noteOnList(note)));
});

function showMenu() {
  const options = page.lists.map(({ rows, sample, furniture }, at) => {
    const first = sample[0]?.find((cell) => cell && !cell.startsWith('http')) ?? '';
    return new Option(`${furniture ? 'Small list' : 'List'} of ${rows}: ${first.slice(0, 40)}`, String(at));
  });
  const chosen = page.lists.findIndex((list) => selectorOf(list) === shown?.draft.selector);
  if (chosen < 0) {
    const text = shown ? 'The list that you pointed at' : 'Choose a menu or another small list';
    options.push(Object.assign(new Option(text), { disabled: true }));
  }
  menu.replaceChildren(...options);
  options[chosen < 0 ? options.length - 1 : chosen].selected = true;
  // Beside a main list the small ones would be clutter, and pointing reaches them.
  menu.hidden =
    options.length < 2 || (shown?.draft.selector === null && page.lists.slice(1).every(({ furniture }) => furniture));
}

/** @param {import('./draft.js').Preview} preview */
function moreOf({ rows, stated, pager }) {
  if (stated && stated > rows) return `of ${stated.toLocaleString('en')}`;
  if (pager === 'none') return '';
  return pager === 'link' || pager === 'button' ? 'on this page' : 'so far';
}

/** @type {{ tabId: number, container: Wire.Handle } | undefined} */
let outlined;

/** @param {boolean} on */
export function outline(on) {
  const send = () => {
    if (on && shown) outlined = { tabId: shown.draft.tabId, container: shown.preview.container };
    // The list may have left the page, and then there is nothing to outline.
    if (outlined) ask('highlight', { ...outlined, on }).catch(() => {});
    if (!on) outlined = undefined;
  };
  clearInterval(renewing);
  if (on) renewing = setInterval(send, RENEW_MS);
  send();
}

async function copy() {
  noteOnList('Copying…');
  try {
    const { csv, rows, cut } = await ask('clip', currentDraft());
    await navigator.clipboard.writeText(csv);
    const rest = cut || (shown && moreOf(shown.preview)) ? ' The list has more.' : '';
    noteOnList(`Copied the ${counted(rows, 'row')} that the page holds now, as CSV.${rest}`);
  } catch (error) {
    noteOnList(`Nothing was copied. ${plainly(error)}`);
  }
}
