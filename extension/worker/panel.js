// All that the side panel can ask of the worker. Nothing else may: a content script shares a process with its page.
import { describeFault } from '../common/fault.js';
import { runsOf } from './agents.js';
import { connections } from './connection.js';
import { obstacles, redial } from './discovery.js';
import { frameOf } from './frames.js';
import { clearJournal, entries } from './journal.js';
import { allowKey, describeKeys, forgetKey } from './keys.js';
import { surveyTab } from './lists.js';
import { pairing } from './pairing.js';
import { showBadge } from './person.js';
import { callPage } from './scripting.js';
import { changeSettings, onSettingsChanged, pin, setPin, settings } from './settings.js';
import { takeSnapshot } from './snapshots.js';
import { judge, studyReady } from './study.js';
import { LATE, sleep, within } from './time.js';
import { listAt } from './unmasked.js';
import { notePersonActed } from './upgrade.js';

const ROUND_TRIP_MS = 2000;
const RECONNECT_MS = 5000;

/** @type {Wire.Agent} The person's own reads pass the same gate as an agent's. */
const PERSON = { instance: 'panel', name: 'The side panel', version: '', block: [], allow: [], rules: [] };

export const commands = {
  /** Each agent is asked afresh, so the panel never shows a connection that has silently died. */
  async status() {
    const agents = await Promise.all(
      [...connections.values()].map(async (connection) => {
        const { instance, name, version } = connection.agent;
        return { instance, name, version, answers: (await within(ROUND_TRIP_MS, connection.roundTrip())) !== LATE };
      }),
    );
    return { agents, obstacles: obstacles(), hasSecret: Boolean((await pairing()).secret) };
  },

  state: async () => ({
    settings: await settings(),
    pin: await pin(),
    runs: [...connections.values()].flatMap(({ agent }) => runsOf(agent).map((run) => ({ ...run, agent: agent.name }))),
    journal: await entries(),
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

  /** @param {number} tabId */
  survey: (tabId) => studyReady.then(() => surveyTab(tabId, PERSON)),

  /** @param {{ tabId: number, container: Wire.Handle, on: boolean }} list */
  async highlight({ tabId, container, on }) {
    await callPage(await frameOf(tabId, PERSON, container.frame), 'highlight', { container, on }, { install: false });
  },

  /**
   * The names of each list's columns in which something is masked.
   * @param {{ tabId: number, selectors: string[] }} lists
   */
  async maskedColumns({ tabId, selectors }) {
    const [{ bytes }] = await Promise.all([takeSnapshot(tabId, PERSON, { selectors }), studyReady]);
    return selectors.map((selector) => {
      const { columns = [], rows = [] } = judge('lists.read', listAt(selector), bytes).list ?? {};
      return columns
        .filter((_, at) => rows.some(({ cells }) => cells[at].includes('[masked]')))
        .map(({ name }) => name);
    });
  },

  /** @param {{ tabId: number, selector: string }} list */
  async clip({ tabId, selector }) {
    const [{ bytes }] = await Promise.all([takeSnapshot(tabId, PERSON, { selectors: [selector] }), studyReady]);
    return judge('panel.csv', selector, bytes);
  },
};

export function servePanel() {
  chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
  onSettingsChanged(showBadge);
  showBadge();
  chrome.runtime.onMessage.addListener(({ name, input }, sender, respond) => {
    if (sender.origin !== location.origin || !Object.hasOwn(commands, name)) return false;
    if (name !== 'status' && name !== 'state') notePersonActed();
    const command = /** @type {(input: unknown) => unknown} */ (commands[/** @type {keyof typeof commands} */ (name)]);
    Promise.try(command, input).then(
      (value) => respond({ value }),
      (error) => respond({ fault: describeFault(error) }),
    );
    return true;
  });
}
