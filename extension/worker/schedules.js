// Runs saved jobs on the schedules that the person has set. They are kept here, where no agent can reach them.
import { Fault, messageOf } from '../common/fault.js';
import { askServer } from './panel-server.js';
import { settings } from './settings.js';

/**
 * @typedef {object} Schedule
 * @property {string} id Tells it from an earlier schedule of the same job.
 * @property {keyof typeof HOURS} every
 * @property {string} fingerprint Of the job as the person allowed it.
 * @property {number} dueAt
 * @property {boolean} [isChanged] A run is waiting, since the job has been edited.
 * @property {string} [runningId] The result of a run whose end has not been seen.
 * @property {{ resultId: string, rows: number, file: string }} [written] The last run whose rows reached the file.
 * @property {{ at: number, text: string, isSound: boolean, resultId?: string }} [last]
 */

const HOURS = { hour: 1, day: 24, week: 168 };
/** For a run that could not reach a server, or whose job has changed and may be changed back. */
const RETRY_MS = 5 * 60_000;

/** @type {Promise<unknown>} */
let changing = Promise.resolve();
let [isRunning, isWanted] = [false, false];

export const schedules = async () =>
  /** @type {[string, Schedule][]} */ ((await chrome.storage.local.get({ schedules: [] })).schedules);

/**
 * One change at a time, so that none undoes another.
 * @param {string} name
 * @param {(schedule: Schedule | undefined) => Schedule | undefined} change
 */
function update(name, change) {
  const work = async () => {
    const all = new Map(await schedules());
    const changed = change(all.get(name));
    if (changed) all.set(name, changed);
    else all.delete(name);
    await chrome.storage.local.set({ schedules: [...all] });
  };
  return (changing = changing.then(work, work));
}

/**
 * A new schedule runs at once, which begins its file. Another period does not allow a changed job.
 * @param {{ name: string, every: Schedule['every'] | '', fingerprint: string }} wish
 */
export const setSchedule = ({ name, every, fingerprint }) =>
  update(name, (own) => {
    if (!every) return undefined;
    if (!own) return { id: crypto.randomUUID(), every, fingerprint, dueAt: Date.now() };
    return { ...own, every, dueAt: own.dueAt + (HOURS[every] - HOURS[own.every]) * 3_600_000 };
  });

/** @param {{ name: string, fingerprint: string }} job */
export const allowChangedJob = ({ name, fingerprint }) =>
  update(name, (own) => own && { ...own, fingerprint, dueAt: own.isChanged ? Date.now() : own.dueAt });

/** @param {Promise<unknown>} linked Resolves once servers can connect. */
export function keepSchedules(linked) {
  const check = () => void linked.then(runWhatIsDue);
  chrome.alarms.create('schedules', { periodInMinutes: 1 });
  chrome.alarms.onAlarm.addListener(({ name }) => name === 'schedules' && check());
  chrome.storage.local.onChanged.addListener((changes) => (changes.schedules || changes.paused) && check());
  check();
}

async function runWhatIsDue() {
  isWanted = true;
  if (isRunning) return;
  isRunning = true;
  try {
    while (isWanted) {
      isWanted = false;
      const due = (await schedules()).find(([, { dueAt }]) => dueAt <= Date.now());
      if (due && !(await settings()).paused) await run(...due);
    }
  } finally {
    isRunning = false;
  }
}

/** @param {Record<string, unknown>} call */
const results = (call) => askServer({ do: 'tool', name: 'results', arguments: call });

/**
 * It stays due until its end has been seen, so a run that Chrome cut short is finished later.
 * @param {string} name
 * @param {Schedule} schedule
 */
async function run(name, schedule) {
  const { id, every, fingerprint, written, last } = schedule;
  const note = (/** @type {Partial<Schedule>} */ news) =>
    update(name, (own) => (own?.id === id ? { ...own, ...news } : own));
  // From now, and not from when it was due: however many runs were missed, one makes up for them.
  const next = () => ({ dueAt: Date.now() + HOURS[every] * 3_600_000, runningId: undefined });
  try {
    let result = schedule.runningId && (await ended(schedule.runningId));
    if (result && !result.complete && result.why !== 'stopped') {
      await results({ action: 'resume', resultId: result.resultId, waitSecs: 0 });
      result = await ended(result.resultId);
    } else if (!result) {
      const [since, file] = written ? [written.resultId, written.file] : [null, `${name}.csv`];
      const { isChanged, resultId } = await askServer({ do: 'run_job', name, fingerprint, since, file });
      if (isChanged) {
        if (!schedule.isChanged)
          notify(name, 'This job has changed, and will not run until you allow it in the side panel.');
        return await note({ isChanged, dueAt: Date.now() + RETRY_MS });
      }
      await note({ runningId: resultId, isChanged });
      result = await ended(resultId);
    }
    const { resultId, rows, path, complete } = result;
    const [text, isSound] = [describe(result, Boolean(written)), Boolean(complete && path)];
    const now = path ? { resultId, rows, file: path } : written;
    await note({ ...next(), written: now, last: { at: Date.now(), text, isSound, resultId } });
    if (rows || !isSound) notify(name, text);
    // The new result knows all that the earlier one did, and an empty one each hour would bury the others.
    if (path && written?.rows === 0) await results({ action: 'delete', resultId: written.resultId }).catch(() => {});
  } catch (error) {
    const code = error instanceof Fault && error.code;
    // With nothing to tell old rows by, the file would get them all again.
    if (code === 'no_result' && written && !schedule.runningId) {
      notify(name, 'Its last result was deleted, so it begins a new file.');
      return await note({ written: undefined });
    }
    const text = `It did not run. ${messageOf(error)}`;
    const when = code === 'disconnected' ? { dueAt: Date.now() + RETRY_MS } : next();
    await note({ ...when, last: { at: Date.now(), text, isSound: false } });
    if (text !== last?.text) notify(name, text);
  }
}

/** @param {string} resultId */
async function ended(resultId) {
  for (;;) {
    const result = await results({ action: 'status', resultId, waitSecs: 30 });
    if (result.state !== 'running') return result;
  }
}

/**
 * @param {{ rows: number, complete: boolean, path?: string, outError?: string }} result
 * @param {boolean} onlyNew
 */
function describe({ rows, complete, path, outError }, onlyNew) {
  if (outError) return 'Its file could not be written. Close it in other programs: the next run adds these rows.';
  const count = `${rows ? rows.toLocaleString('en') : 'No'}${onlyNew ? ' new' : ''} row${rows === 1 ? '' : 's'}`;
  const where = rows && path ? ` in ${path.split(/[\\/]/).at(-1)}` : '';
  return `${count}${where}.${complete ? '' : ' The list was not read whole.'}`;
}

/**
 * @param {string} name
 * @param {string} message
 */
function notify(name, message) {
  const title = `listwright: ${name}`;
  chrome.notifications.create({ type: 'basic', iconUrl: '/icons/128.png', title, message }).catch(() => {});
}
