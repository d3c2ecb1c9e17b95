// Verdicts and errors in a person's words. The server's own messages speak to an agent.
import { Fault, messageOf } from '../common/fault.js';
import { counted } from './dom.js';

/** @typedef {import('./server.js').Result} Result */
/** @typedef {'resume' | 'rerun' | 'expand' | 'split' | 'point'} Way How to go on from a result that is not whole. */

/** @type {Record<string, string>} */
const EVIDENCE = {
  stated_total: 'That is as many as the site says it has.',
  last_page: 'It was read to its last page.',
  no_more_rows: 'It was read until no more rows came.',
  bottom: 'It was read to the bottom.',
  only_page: 'The list has only this page.',
  known_rows: 'The rest had been read before.',
  all_given: 'Each list was read to its end.',
};

/** @type {Record<string, [reason: string, way: Way]>} */
const REASONS = {
  stopped: ['It was stopped before the end.', 'resume'],
  interrupted: ['It was cut short, as when Chrome closes.', 'resume'],
  limit: ['It reached the limit for one run.', 'resume'],
  login: ['The site asks you to sign in. Do that in a tab, then go on.', 'resume'],
  challenge: ['The site checks that you are a person. Pass that check in a tab, then go on.', 'resume'],
  http_error: ['The site answered with an error. It may work in a moment.', 'resume'],
  tab_gone: ['Its tab was closed, or went to another page.', 'resume'],
  restricted: ['listwright is paused, or may not use a site that the list is on.', 'resume'],
  cannot_paint: ['This list loads only while its tab is in front.', 'rerun'],
  still_loading: ['The page was still loading, so more rows may follow.', 'rerun'],
  short_of_stated: ['The site says it has more rows than it showed.', 'rerun'],
  pages_failed: ['Some rows may have been missed.', 'rerun'],
  too_large: ['The page is too large to be read whole. Narrow the list on the site.', 'rerun'],
  changed: ['The list changed while it was read, or no longer looks as it did.', 'rerun'],
  damaged: ['Some of the stored rows are damaged.', 'rerun'],
};

/** @type {Record<Way, string>} */
export const BUTTONS = {
  resume: 'Get the rest',
  rerun: 'Read it again',
  expand: 'Open the groups too',
  split: 'Read it in parts',
  point: 'Point at Next',
};

/** @param {Pick<Result, 'state' | 'complete' | 'rows'>} result */
export function headlineOf({ state, complete, rows }) {
  if (state === 'running') return { tone: 'plain', text: 'Reading…' };
  if (complete) return { tone: 'good', text: `Complete: ${counted(rows, 'row')}` };
  return { tone: 'warning', text: `Not complete: ${counted(rows, 'row')}` };
}

/**
 * @param {Result} result One that has ended.
 * @param {import('./server.js').Arguments} [call] What the panel asked for, if it was the panel.
 * @param {boolean} [isInFront] Its page is the one that the panel shows.
 * @returns {[reason: string, way?: Way]}
 */
export function reasonOf(
  { complete, endedBy = '', why = '', cause, message = '', failed, rows },
  call,
  isInFront = false,
) {
  if (complete) return [EVIDENCE[endedBy] ?? ''];
  if (cause === 'no_list' || cause === 'no_match') return ['The list was not found on the page.', 'rerun'];
  if (cause === 'tab_busy') return ['An agent or another run is using that tab.', 'rerun'];
  if (cause && why === 'interrupted') return [message, rows ? 'resume' : 'rerun'];
  if (why === 'pages_failed' && failed?.length) return ['Some pages or files could not be read.', 'resume'];
  // A message names the argument that would help.
  if (call && !call.expand && message.includes('`expand`')) return ['Some groups of the list are collapsed.', 'expand'];
  if (isInFront && message.includes('`next`')) return ['It is not clear what leads to the next page.', 'point'];
  if (call && !call.split && why === 'short_of_stated') return [REASONS[why][0], 'split'];
  return REASONS[why] ?? [message, 'rerun'];
}

/** @type {Partial<Record<Wire.Code, string>>} */
const EXCUSES = {
  restricted:
    'listwright keeps off this page, as it does all browser pages, PDFs, streaming sites and sites that you block.',
  http_error: 'This page did not load.',
  tab_gone: 'This tab has crashed. Reload it.',
  dialog_open: 'Answer the dialog on this page first.',
  timeout: 'This page does not answer.',
  no_match: 'The page has changed. Press Refresh.',
  stale_ref: 'The page has changed. Press Refresh.',
  no_result: 'That result, or the one that it is compared with, has been deleted.',
};

/** @param {unknown} error */
export function plainly(error) {
  if (!(error instanceof Fault)) return messageOf(error);
  if (error.code === 'not_allowed' && /paused/.test(error.message)) return 'listwright is paused. Press Resume.';
  return EXCUSES[error.code] ?? error.message;
}
