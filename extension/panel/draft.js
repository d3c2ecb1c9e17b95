// The list that the person has chosen on the page in front, with their corrections and its preview.
import { ask } from './worker.js';

/** @typedef {import('../worker/preview.js').Draft} Draft */
/** @typedef {Awaited<ReturnType<import('./worker.js').Commands['preview']>>} Preview */

/** Has a `change` event whenever `shown` has changed. */
export const drafts = new EventTarget();

/** @type {{ draft: Draft, preview: Preview } | undefined} */
export let shown;

/** @type {{ tabId: number, place: string, lists: Wire.Candidate[] }} The page, with the lists that were found on it. */
export let page = { tabId: -1, place: '', lists: [] };

/** @type {Map<string, Draft>} By address without its query, so that corrections outlast a turn of the page. */
const corrected = new Map();
/** @type {Draft | undefined} What was last asked for, which the preview may not show yet. */
let latest;

/** @param {string | null} selector */
export const draftOf = (selector) => ({ tabId: page.tabId, selector, next: null, edits: [] });

/** The page's main list goes without a selector, so that a saved job finds it again after a redesign. */
export const selectorOf = (/** @type {Wire.Candidate} */ list) =>
  list === page.lists[0] && !list.furniture ? null : list.selector;

/**
 * @param {number} tabId
 * @param {string} url
 * @param {Wire.Candidate[]} [lists]
 */
export async function showPage(tabId, url, lists) {
  page = { tabId, place: url.split('?')[0], lists: lists ?? [] };
  [shown, latest] = [undefined, undefined];
  drafts.dispatchEvent(new Event('change'));
  if (!lists) return;
  const [earlier, own] = [corrected.get(page.place), page];
  if (earlier) await showDraft({ ...earlier, tabId }).catch(() => {});
  if (!shown && page === own && lists[0] && !lists[0].furniture) await showDraft(draftOf(null));
}

/**
 * A draft that cannot be read fails, and leaves the one before it.
 * @param {Draft} draft
 */
export async function showDraft(draft) {
  latest = draft;
  try {
    const preview = await ask('preview', draft);
    if (latest !== draft) return;
    shown = { draft, preview };
    corrected.set(page.place, draft);
  } finally {
    if (latest === draft) {
      latest = shown?.draft;
      drafts.dispatchEvent(new Event('change'));
    }
  }
}

/** With a change that is still on its way to the preview. */
export const currentDraft = () => latest ?? draftOf(null);

/** @returns {Wire.ColumnEdit[]} One for every column, in order. */
export function allEdits() {
  if (!shown) return [];
  const known = new Set([...currentDraft().edits, ...shown.draft.edits].flatMap(({ name, from }) => [name, from]));
  const rest = shown.preview.columns.filter(({ name }) => !known.has(name));
  const untouched = rest.map(({ name }) => ({ name, from: name, selector: null, type: null, drop: false }));
  return [...currentDraft().edits, ...untouched];
}

/** @param {Wire.ColumnEdit[]} edits */
export const editColumns = (edits) => showDraft({ ...currentDraft(), edits });
