// The log of what agents did: who, what kind of thing, and on which host. Never a path, a page's text or a typed value.
import { Fault } from '../common/fault.js';

/** @typedef {{ id: string, at: number, agent: string, deed: string, host: string, refused: boolean }} Entry */

const MOST_ENTRIES = 200;
const SAVE_MS = 500;
/** A deed that is repeated within this time stays one entry, so that a long run does not push out all else. */
const SAME_DEED_MS = 60_000;

/** The parts of other deeds, which are logged only when they are refused. */
const PLUMBING =
  /^(link\.|sites\.|files\.(read|close)$|person\.done$|tabs\.(claim|get|known|paint|release|settle)$|act\.(begin|end)$)/;

/** @type {Record<string, string>} By method, or else by its family. */
const DEEDS = {
  'tabs.list': 'Listed your tabs',
  'tabs.current': 'Checked which tab is in front',
  'tabs.open': 'Opened a tab',
  'tabs.close': 'Closed a tab',
  'tabs.search': 'Searched',
  'tabs.navigate': 'Went to a page',
  'tabs.go': 'Went to a page',
  'lists.study': 'Looked for lists',
  'lists.snapshot': 'Took a masked copy of the page',
  lists: 'Read a list',
  harvest: 'Read pages',
  jobs: 'Read a list',
  files: 'Saved a file',
  person: 'Waited for you',
  'look.screenshot': 'Took a screenshot',
  look: 'Looked at a page',
  'act.answer': 'Answered a dialog',
  act: 'Used a control',
  state: "Read a page's data",
  'inspect.cookies': 'Listed cookie names',
  inspect: 'Inspected a page',
  'unsafe.cookie': 'Set a cookie',
  unsafe: 'Ran a script',
};

/** @type {Record<string, string>} */
const INPUTS = {
  type: 'Typed',
  type_part: 'Typed',
  key: 'Pressed a key',
  attach: 'Uploaded a file',
  send: 'Sent a form',
};

/** @type {Promise<Entry[]> | undefined} */
let kept;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let saving;

/** The latest first. They last until the browser closes. */
export const entries = () =>
  (kept ??= chrome.storage.session.get({ journal: [] }).then(({ journal }) => /** @type {Entry[]} */ (journal)));

export async function clearJournal() {
  (await entries()).length = 0;
  save();
}

/**
 * Does `work`, which answers a call, and logs it.
 * @template T
 * @param {string} method
 * @param {any} input
 * @param {Wire.Agent} agent
 * @param {() => Promise<T>} work
 */
export async function journal(method, input, agent, work) {
  const isDeed = !PLUMBING.test(method);
  // Now, since the work may close the tab or send it elsewhere.
  const place = isDeed ? hostOf(input) : undefined;
  let refused = false;
  try {
    return await work();
  } catch (error) {
    refused = error instanceof Fault && (error.code === 'restricted' || error.code === 'not_allowed');
    throw error;
  } finally {
    if (isDeed || refused) {
      const deed = INPUTS[input?.input?.do] ?? DEEDS[method] ?? DEEDS[method.split('.')[0]] ?? 'Used a tab';
      (place ?? hostOf(input)).then((host) => add({ agent: agent.name, deed, host, refused }));
    }
  }
}

/** @param {{ address?: Wire.Address, tabId?: number } | null} input */
async function hostOf(input) {
  const { address, tabId } = input ?? {};
  try {
    const url = new URL(address?.$whole ?? (tabId === undefined ? '' : String((await chrome.tabs.get(tabId)).url)));
    return url.hostname;
  } catch {
    return '';
  }
}

/** @param {Omit<Entry, 'id' | 'at'>} deed */
async function add(deed) {
  const [all, at] = [await entries(), Date.now()];
  const fields = /** @type {(keyof typeof deed)[]} */ (Object.keys(deed));
  const same = all.findIndex(
    (entry) => at - entry.at < SAME_DEED_MS && fields.every((name) => entry[name] === deed[name]),
  );
  const [earlier] = same < 0 ? [] : all.splice(same, 1);
  all.unshift({ ...deed, id: earlier?.id ?? crypto.randomUUID(), at });
  all.splice(MOST_ENTRIES);
  save();
}

function save() {
  saving ??= setTimeout(async () => {
    saving = undefined;
    chrome.storage.session.set({ journal: await entries() });
  }, SAVE_MS);
}
