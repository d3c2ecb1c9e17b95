// The person's own reads of the page in front. They need no server, and pass the same gate as an agent's.
import { Fault } from '../common/fault.js';
import { selectorsOf } from './lists.js';
import { takeSnapshot } from './snapshots.js';
import { judge, studyReady } from './study.js';
import { listAt } from './unmasked.js';

/** @typedef {Pick<Wire.ListQuery, 'selector' | 'next' | 'edits'> & { tabId: number }} Draft A list with its corrections. */

const SHOWN_ROWS = 5;

/** @type {Wire.Agent} */
export const PERSON = {
  instance: 'panel',
  name: 'The side panel',
  version: '',
  block: [],
  allow: [],
  rules: [],
  starter: null,
};

/**
 * @template {'panel.preview' | 'panel.csv'} N
 * @param {N} judgment
 * @param {Draft} draft
 */
export async function readDraft(judgment, { tabId, selector, next, edits }) {
  const query = { ...listAt(selector), next, edits };
  const [{ bytes }] = await Promise.all([takeSnapshot(tabId, PERSON, selectorsOf(query)), studyReady]);
  return judge(judgment, query, bytes);
}

/** @param {Draft} draft */
export async function listOf(draft) {
  const { list, ...reading } = await readDraft('panel.preview', draft);
  if (!list) throw new Fault('no_match', 'That list is no longer on the page.');
  return { ...list, reading };
}

/** @param {Draft} draft */
export async function preview(draft) {
  const { columns, rows, container, reading } = await listOf(draft);
  const isMasked = (/** @type {number} */ at) => rows.some(({ cells }) => cells[at].includes('[masked]'));
  return {
    container,
    columns: columns.map(({ name }, at) => ({ name, isMasked: isMasked(at) })),
    rows: rows.length,
    sample: rows.slice(0, SHOWN_ROWS).map(({ cells }) => cells),
    stated: reading.stated,
    pager: reading.pager.next || reading.pager.kind === 'scroll' ? reading.pager.kind : 'none',
  };
}
