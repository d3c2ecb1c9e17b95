// A card for each list of the page: its first rows, Copy as CSV, and its pin.
import { messageOf } from '../common/fault.js';
import { byId, counted, setText, showEach } from './dom.js';
import { offerUnmasking } from './unmasked.js';
import { ask, command } from './worker.js';

/** Sooner than page/highlight.js lets an outline end. */
const RENEW_MS = 1000;

/** @type {ReturnType<typeof setInterval> | undefined} */
let renewing;

/**
 * @param {number} tabId
 * @param {Wire.Survey | undefined} survey
 */
export function showLists(tabId, survey) {
  clearInterval(renewing);
  const lists = survey?.lists.filter(({ selector }) => selector) ?? [];
  const { main = [], furniture = [] } = Object.groupBy(lists, (list) => (list.furniture ? 'furniture' : 'main'));
  byId('more-lists').hidden = !furniture.length;
  /** @type {Parameters<typeof offerUnmasking>[1]} */
  const cards = [];
  for (const [id, own] of /** @type {const} */ ([
    ['lists', main],
    ['furniture', furniture],
  ])) {
    showEach(
      id,
      'list',
      own,
      (list) => String(lists.indexOf(list)),
      (list, part, card) => {
        const more = survey && list === main[0] ? moreOf(survey) : '';
        setText(part('rows'), counted(list.rows, 'row'));
        setText(part('more'), more);
        part('head').replaceChildren(tableRow('th', list.columns));
        part('body').replaceChildren(...list.sample.map((cells) => tableRow('td', cells)));
        part('copy').onclick = () => copy(tabId, list, Boolean(more), part('note'));
        part('pin').dataset.pin = list.selector;
        part('pin').onclick = () =>
          command('setPin', part('pin').ariaPressed === 'true' ? null : { tabId, pane: list.selector });
        outlineWhileAt(card, tabId, list.container);
        if (!list.furniture) cards.push({ selector: list.selector, place: part('masked'), note: part('note') });
      },
    );
  }
  // The page may have changed since, and then Refresh offers them.
  if (cards.length) offerUnmasking(tabId, cards).catch(() => {});
}

/** @param {string | null} selector */
export function markPinned(selector) {
  for (const pin of document.querySelectorAll('[data-pin]'))
    pin.ariaPressed = String(pin.getAttribute('data-pin') === selector);
}

/** @param {Wire.Survey} survey */
function moreOf({ lists, stated, pager }) {
  if (stated && stated > lists[0].rows) return `of ${stated.toLocaleString('en')}`;
  if (pager.kind === 'none') return '';
  return pager.kind === 'link' || pager.kind === 'button' ? 'on this page' : 'so far';
}

/**
 * @param {'th' | 'td'} tag
 * @param {string[]} cells
 */
function tableRow(tag, cells) {
  const row = document.createElement('tr');
  for (const text of cells) {
    const cell = row.appendChild(document.createElement(tag));
    cell.dir = 'auto';
    setText(cell, text.slice(0, 200));
  }
  return row;
}

/**
 * @param {HTMLElement} card
 * @param {number} tabId
 * @param {Wire.Handle} container
 */
function outlineWhileAt(card, tabId, container) {
  // The list may have left the page, and then there is nothing to outline.
  const send = (/** @type {boolean} */ on) => ask('highlight', { tabId, container, on }).catch(() => {});
  const set = (/** @type {boolean} */ on) => () => {
    clearInterval(renewing);
    if (on) renewing = setInterval(send, RENEW_MS, true);
    send(on);
  };
  for (const event of ['pointerenter', 'focusin']) card.addEventListener(event, set(true));
  for (const event of ['pointerleave', 'focusout']) card.addEventListener(event, set(false));
}

/**
 * @param {number} tabId
 * @param {Wire.Candidate} list
 * @param {boolean} hasMore
 * @param {HTMLElement} note
 */
async function copy(tabId, { selector }, hasMore, note) {
  setText(note, 'Copying…');
  try {
    const { csv, rows, cut } = await ask('clip', { tabId, selector });
    await navigator.clipboard.writeText(csv);
    const rest = hasMore || cut ? ' The list has more: ask your agent for all of it.' : '';
    setText(note, `Copied the ${counted(rows, 'row')} that the page holds now.${rest}`);
  } catch (error) {
    const isGone = /** @type {Wire.Fault} */ (error).code === 'no_match';
    setText(note, `Nothing was copied. ${isGone ? 'The page has changed: press Refresh.' : messageOf(error)}`);
  }
}
