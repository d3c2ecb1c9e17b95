// Corrects the table by pointing at the page: with the mouse there, or with the keyboard here.
import { byId, setText } from './dom.js';
import { allEdits, currentDraft, draftOf, editColumns, page, showDraft } from './draft.js';
import { noteOnList, outline } from './lists.js';
import { plainly } from './verdicts.js';
import { ask } from './worker.js';

/** @typedef {import('../worker/pointing.js').Target} Target */
/** @typedef {import('../page/pointing.js').Key} Key */

const POLL_MS = 120;
const HINTS = {
  row: 'Click one row of the list that you want.',
  value: 'Click a value in any row, to make it a column.',
  next: 'Click the link or button that leads to more rows.',
};

/** @type {Key[] | undefined} What the person has pressed, while they point. */
let keys;

for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('[data-point]')))
  button.onclick = () => point(/** @type {Target} */ (button.dataset.point), button);
for (const key of /** @type {const} */ (['back', 'on', 'choose', 'cancel']))
  byId(`pointing-${key}`).onclick = () => keys?.push(key);
addEventListener('keydown', (event) => {
  const key = /** @type {Record<string, Key>} */ ({ ArrowUp: 'back', ArrowDown: 'on', Escape: 'cancel' })[event.key];
  if (key && keys?.push(key)) event.preventDefault();
});

/**
 * @param {Target} target
 * @param {HTMLElement} button
 */
async function point(target, button) {
  if (keys) return;
  const note = (/** @type {string} */ text) => (button.id ? setText(byId('page-note'), text) : noteOnList(text));
  note('');
  try {
    const [before, element] = [page, await pointedElement(target).finally(() => button.focus())];
    if (!element || page !== before) return;
    noteOnList(await CORRECTIONS[target]({ draft: currentDraft(), element }));
    if (button.id) byId('list-preview').focus();
  } catch (error) {
    note(plainly(error));
  }
}

/** @param {Target} target */
async function pointedElement(target) {
  const [before, draft] = [page, currentDraft()];
  keys = [];
  try {
    await ask('beginPointing', { draft, target, hint: HINTS[target] });
    setText(byId('pointing-hint'), `${HINTS[target]} Or move with ↓ and ↑, and press Choose.`);
    byId('pointing').hidden = false;
    byId('pointing-choose').focus();
    byId('list').inert = true;
    outline(false);
    for (;;) {
      const key = page === before ? (keys.shift() ?? null) : 'cancel';
      const state = await ask('followPointing', { tabId: draft.tabId, key });
      if (!state || state.element) return state?.element;
      setText(byId('pointing-at'), state.text);
      if (!keys.length) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  } finally {
    keys = undefined;
    byId('pointing').hidden = true;
    byId('list').inert = false;
    setText(byId('pointing-at'), '');
  }
}

/** @type {Record<Target, (pointed: { draft: import('./draft.js').Draft, element: Wire.Handle }) => Promise<string>>} */
const CORRECTIONS = {
  async row(pointed) {
    const selector = pointed.draft.selector ?? page.lists.find(({ furniture }) => !furniture)?.selector ?? null;
    await showDraft(draftOf(await ask('listAround', { ...pointed, draft: { ...pointed.draft, selector } })));
    setText(byId('page-note'), '');
    byId('point-first').hidden = true;
    return 'If this is not the list, point at the same row again.';
  },

  async value(pointed) {
    const { selector, twin } = await ask('columnAt', pointed);
    if (twin) return `That is the column ${twin} already.`;
    const others = allEdits().filter((edit) => edit.selector !== selector);
    let name = 'new column';
    for (let count = 2; others.some((edit) => edit.name === name); count++) name = `new column ${count}`;
    // First, where the preview shows it without scrolling.
    await editColumns([{ name, from: null, selector, type: null, drop: false }, ...others]);
    // After a click on the page the keys go there, and a side panel cannot take them back.
    if (!document.hasFocus()) return 'Added as the first column. Click its name below to change it.';
    const box = /** @type {HTMLInputElement} */ (byId('columns').querySelector('[data-name]'));
    box.focus();
    box.select();
    return 'Added as the first column. Give it a name.';
  },

  async next(pointed) {
    await showDraft({ ...pointed.draft, next: await ask('pagerAt', pointed) });
    return 'Get all will use that to go on.';
  },
};
