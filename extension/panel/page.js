// The tab in front, and the pin. Opening the panel asks for that one page to be read; any later page waits for a press.
import { suggestSite } from './control.js';
import { byId, setText } from './dom.js';
import { drafts, page as found, showPage, shown } from './draft.js';
import { plainly } from './verdicts.js';
import { ask, command } from './worker.js';

/** @type {{ tabId: number, url: string } | undefined} Replaced whenever another page comes in front. */
let page;
/** @type {import('./worker.js').State['pin']} */
let latestPin;

drafts.addEventListener('change', showListPin);

/** @param {{ readFirst: boolean }} options */
export async function followTabs({ readFirst }) {
  const { id: windowId } = await chrome.windows.getCurrent();
  const look = async (isNewDocument = false) => {
    const [{ id: tabId = -1, url = '', title = '' } = {}] = await chrome.tabs.query({ active: true, windowId });
    setText(byId('tab-title'), title || url);
    if (page?.tabId === tabId && page.url === url && !isNewDocument) return;
    page = { tabId, url };
    suggestSite(/^https?:/.test(url) ? new URL(url).hostname : '');
    show(undefined, 'Nothing on this page is read until you, or an agent, ask.');
  };
  chrome.tabs.onActivated.addListener(() => look());
  chrome.tabs.onUpdated.addListener((_, __, { active }) => void (active && look()));
  chrome.webNavigation.onCommitted.addListener(
    ({ tabId, frameId }) => void (tabId === page?.tabId && !frameId && look(true)),
  );
  byId('find').onclick = findLists;
  await look();
  if (readFirst) await findLists();
}

/**
 * @param {Wire.Survey | undefined} survey
 * @param {string} note
 */
function show(survey, note) {
  setText(byId('page-note'), note);
  setText(byId('find'), survey ? 'Refresh' : 'Find lists');
  byId('point-first').hidden = true;
  const lists = survey?.lists.filter(({ selector }) => selector);
  return showPage(page?.tabId ?? -1, page?.url ?? '', lists);
}

async function findLists() {
  const asked = page;
  if (!asked) return;
  show(undefined, 'Looking…');
  try {
    const survey = await ask('survey', asked.tabId);
    const none = survey.lists.every(({ furniture }) => furniture) ? 'No list on this page.' : '';
    if (page !== asked) return;
    await show(survey, survey.cut ? 'This page is very large, so only a part of it was read.' : none);
    if (page === asked) byId('point-first').hidden = Boolean(shown);
  } catch (error) {
    if (page === asked) show(undefined, plainly(error));
  }
}

/** @param {import('./worker.js').State} state */
export async function showPin({ pin }) {
  const tab = pin && (await chrome.tabs.get(pin.tabId).catch(() => undefined));
  const isHere = pin !== undefined && pin.tabId === page?.tabId;
  byId('pinned').hidden = !tab;
  setText(byId('pinned-what'), `Agents use ${pin?.pane ? 'one list of ' : ''}${isHere ? 'this tab' : tab?.title}`);
  byId('unpin').onclick = () => {
    byId('find').focus();
    return command('setPin', null);
  };
  byId('pin-tab').ariaPressed = String(isHere);
  byId('pin-tab').onclick = () => command('setPin', isHere || !page ? null : { tabId: page.tabId, pane: null });
  latestPin = pin;
  showListPin();
}

function showListPin() {
  const pane = shown && (shown.draft.selector ?? found.lists[0].selector);
  const isPinned = latestPin?.tabId === page?.tabId && latestPin?.pane === pane;
  byId('pin-list').hidden = !pane;
  byId('pin-list').ariaPressed = String(isPinned);
  byId('pin-list').onclick = () => command('setPin', isPinned || !pane ? null : { tabId: found.tabId, pane });
}
