// Turns what the person points at into a correction: another list, a new column, or the control for the next page.
import { Fault } from '../common/fault.js';
import { frameOf, framesOf } from './frames.js';
import { PERSON, listOf } from './preview.js';
import { callPage } from './scripting.js';
import { selectorFor } from './selectors.js';
import { takeSnapshot } from './snapshots.js';
import { judge } from './study.js';

/** @typedef {import('./preview.js').Draft} Draft */
/** @typedef {import('./frames.js').Frame} Frame */
/** @typedef {'row' | 'value' | 'next'} Target */

/** @param {{ draft: Draft, target: Target, hint: string }} wish */
export async function beginPointing({ draft, target, hint }) {
  const rows = target === 'row' ? [] : (await listOf(draft)).rows;
  const start = rows.at(target === 'next' ? -1 : 0)?.handle ?? null;
  await callPage(await frameOf(draft.tabId, PERSON), 'beginPointing', { hint, start, controls: target === 'next' });
}

/**
 * Keeps the pointing alive, and gives the element once there is one.
 * @param {{ tabId: number, key: import('../page/pointing.js').Key | null }} wish
 * @returns {Promise<{ text: string, element?: Wire.Handle } | null>} `null` once it is over.
 */
export async function followPointing({ tabId, key }) {
  let frame = await frameOf(tabId, PERSON);
  const state = await callPage(frame, 'followPointing', key, { install: false });
  if (!state?.spot) return state ?? null;
  let { spot } = state;
  while ('frameIndex' in spot) {
    frame = await childFrame(frame, spot.frameIndex);
    spot = await callPage(frame, 'spotAt', spot);
  }
  return { text: state.text, element: { ...spot, frame: frame.frameId } };
}

/**
 * @param {Frame} parent
 * @param {number} index
 */
async function childFrame({ tabId, frameId }, index) {
  for (const frame of (await framesOf(tabId, PERSON)).frames)
    if (frame.parentFrameId === frameId && (await callPage(frame, 'indexInParent', null)) === index) return frame;
  throw new Fault('not_usable', 'That part of the page is off limits.');
}

/**
 * Selectors that hold inside the element's own document or shadow root, as they are written from the top of the page.
 * @param {number} tabId
 * @param {Wire.Handle} element
 * @param {'selectorsOfControl' | 'selectorsOfLikeRows'} call
 */
async function fromTheTop(tabId, element, call) {
  const way = (await selectorFor(tabId, PERSON, element)).split(' >>> ').slice(0, -1);
  const selectors = await callPage(await frameOf(tabId, PERSON, element.frame), call, element);
  return selectors.map((own) => ({ ...own, selector: [...way, own.selector].join(' >>> ') }));
}

/**
 * An element may be in several lists, one inside another. Pointing at it again gives the next of them.
 * @param {{ draft: Draft, element: Wire.Handle }} pointed
 */
export async function listAround({ draft: { tabId, selector }, element }) {
  const lists = judge('panel.around', element, (await takeSnapshot(tabId, PERSON)).bytes);
  const found = await Promise.all(lists.map(({ container }) => selectorFor(tabId, PERSON, container)));
  const all = [...found, ...(await fromTheTop(tabId, element, 'selectorsOfLikeRows')).map((own) => own.selector)];
  if (!all.length) throw new Fault('not_usable', 'Nothing else on the page is like that. Point at one of the rows.');
  return all[(all.indexOf(selector ?? '') + 1) % all.length];
}

/**
 * The selector of a column that holds the value, or the name of a column that has it already.
 * @param {{ draft: Draft, element: Wire.Handle }} pointed
 */
export async function columnAt({ draft, element }) {
  const rows = (await listOf(draft)).rows.map(({ handle }) => handle);
  const selector = await callPage(await frameOf(draft.tabId, PERSON, element.frame), 'selectorInRow', {
    element,
    rows,
  });
  if (!selector) throw new Fault('not_usable', 'That is not in one of the rows. Point at a value inside a row.');
  const added = { name: crypto.randomUUID().slice(0, 4), from: null, selector, type: null, drop: false };
  const list = await listOf({ ...draft, edits: [added, ...draft.edits.map((edit) => ({ ...edit, type: null }))] });
  if (list.columns[0]?.name !== added.name || list.rows.every(({ cells }) => !cells[0]))
    throw new Fault('not_usable', 'That has no text or picture to put in a column.');
  const twin = list.columns.find((_, at) => at && list.rows.every(({ cells }) => cells[at] === cells[0]));
  return { selector, twin: twin?.name };
}

/**
 * The steadiest selector by which the study comes to this control.
 * @param {{ draft: Draft, element: Wire.Handle }} pointed
 */
export async function pagerAt({ draft, element }) {
  for (const { selector, mustGive } of await fromTheTop(draft.tabId, element, 'selectorsOfControl')) {
    const { next } = (await listOf({ ...draft, next: selector })).reading.pager;
    if (next && (!mustGive || next.handle.id === mustGive)) return selector;
  }
  throw new Fault('not_usable', 'That does not lead on. Point at the link or button for the next page.');
}
