// All that the side panel can ask of the worker. Nothing else may: a content script shares a process with its page.
import { Fault, describeFault } from '../common/fault.js';
import { runsOf } from './agents.js';
import { connections } from './connection.js';
import { obstacles, redial } from './discovery.js';
import { frameOf } from './frames.js';
import { clearJournal, entries } from './journal.js';
import { allowKey, describeKeys, forgetKey } from './keys.js';
import { surveyTab } from './lists.js';
import { pairing } from './pairing.js';
import { askServer, serverStatus } from './panel-server.js';
import { showBadge } from './person.js';
import { beginPointing, columnAt, followPointing, listAround, pagerAt } from './pointing.js';
import { PERSON, preview, readDraft } from './preview.js';
import { allowChangedJob, schedules, setSchedule } from './schedules.js';
import { callPage } from './scripting.js';
import { changeSettings, onSettingsChanged, pin, setPin, settings } from './settings.js';
import { studyReady } from './study.js';
import { LATE, sleep, within } from './time.js';
import { notePersonActed } from './upgrade.js';

const ROUND_TRIP_MS = 2000;
const RECONNECT_MS = 5000;
/** An open panel asks these by itself. */
const POLLED = ['status', 'state', 'askServer'];

export const commands = {
  /** Each agent is asked afresh, so the panel never shows a connection that has silently died. */
  async status() {
    const agents = await Promise.all(
      [...connections.values().filter(({ agent }) => agent.starter !== 'panel')].map(async (connection) => {
        const { instance, name, version } = connection.agent;
        return { instance, name, version, answers: (await within(ROUND_TRIP_MS, connection.roundTrip())) !== LATE };
      }),
    );
    return { agents, server: serverStatus(), obstacles: obstacles(), hasSecret: Boolean((await pairing()).secret) };
  },

  state: async () => ({
    settings: await settings(),
    pin: await pin(),
    runs: [...connections.values()].flatMap(({ agent }) => runsOf(agent).map((run) => ({ ...run, agent: agent.name }))),
    journal: await entries(),
    schedules: await schedules(),
    ...(await describeKeys()),
  }),

  changeSettings,
  setPin,
  clearJournal,

  /** @param {string} id */
  allow: (id) => allowKey(id).then(redial),

  /** @param {string} id */
  async revoke(id) {
    await forgetKey(id);
    for (const connection of connections.values().filter(({ keyId }) => keyId === id)) {
      connection.send({ type: 'revoke' });
      connection.end();
    }
  },

  /** @param {string} resultId */
  async stopRun(resultId) {
    // A worker that this very call has woken is yet to find its servers.
    for (const deadline = Date.now() + RECONNECT_MS; Date.now() < deadline; await sleep(50)) {
      const owner = connections.values().find(({ agent }) => runsOf(agent).some((run) => run.resultId === resultId));
      if (owner) return owner.send({ type: 'stop_run', resultId });
    }
  },

  askServer,
  setSchedule,
  allowChangedJob,

  survey: unlessPaused((/** @type {number} */ tabId) => studyReady.then(() => surveyTab(tabId, PERSON))),
  preview: unlessPaused(preview),
  clip: unlessPaused((/** @type {import('./preview.js').Draft} */ draft) => readDraft('panel.csv', draft)),
  beginPointing: unlessPaused(beginPointing),
  followPointing: unlessPaused(followPointing),
  listAround: unlessPaused(listAround),
  columnAt: unlessPaused(columnAt),
  pagerAt: unlessPaused(pagerAt),

  /** @param {{ tabId: number, container: Wire.Handle, on: boolean }} list */
  async highlight({ tabId, container, on }) {
    await callPage(await frameOf(tabId, PERSON, container.frame), 'highlight', { container, on }, { install: false });
  },
};

/**
 * @template I, O
 * @param {(input: I) => Promise<O>} read
 * @returns {(input: I) => Promise<O>}
 */
function unlessPaused(read) {
  return async (input) => {
    if ((await settings()).paused) throw new Fault('not_allowed', 'listwright is paused. Press Resume.');
    return read(input);
  };
}

export function servePanel() {
  chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
  onSettingsChanged(showBadge);
  showBadge();
  chrome.runtime.onMessage.addListener(({ name, input }, sender, respond) => {
    if (sender.origin !== location.origin || !Object.hasOwn(commands, name)) return false;
    if (!POLLED.includes(name)) notePersonActed();
    const command = /** @type {(input: unknown) => unknown} */ (commands[/** @type {keyof typeof commands} */ (name)]);
    Promise.try(command, input).then(
      (value) => respond({ value }),
      (error) => respond({ fault: describeFault(error) }),
    );
    return true;
  });
}
