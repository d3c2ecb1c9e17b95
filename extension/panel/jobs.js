// The saved jobs, whoever saved them, and their schedules.
import { byId, deleteOnSecondPress, inputById, setText, showEach } from './dom.js';
import { MOMENT } from './past.js';
import { showResult } from './result.js';
import { results } from './server.js';
import { ask, command } from './worker.js';

/** @typedef {import('../worker/schedules.js').Schedule} Schedule */
/** @typedef {{ name: string, url: string, text: string, fingerprint?: string }} Job One that cannot be read has no fingerprint. */

/** @type {Job[]} */
let jobs = [];

export async function loadJobs() {
  const [{ jobs: saved }, { schedules }] = await Promise.all([results('jobs'), ask('state')]);
  // A schedule whose job has gone must still be there to switch off.
  const lost = schedules.filter(([name]) => !saved.some((/** @type {Job} */ job) => job.name === name));
  jobs = await Promise.all(
    [...saved, ...lost.map(([name]) => ({ name, url: '' }))].map(async (job) => ({
      ...job,
      ...(await ask('askServer', { do: 'read_job', name: job.name }).catch(({ message }) => ({ text: message }))),
    })),
  );
  showJobs(await ask('state'));
}

/** @param {import('./worker.js').State} state */
export function showJobs({ schedules }) {
  byId('no-jobs').hidden = jobs.length > 0;
  const byName = new Map(schedules);
  showEach(
    'jobs',
    'job',
    jobs,
    ({ name }) => name,
    (job, part) => {
      showJob(job, part);
      showSchedule(job, byName.get(job.name), part);
    },
  );
}

/**
 * @param {Job} job
 * @param {import('./dom.js').Parts} part
 */
function showJob({ name, url, text, fingerprint }, part) {
  setText(part('name'), name);
  setText(part('url'), url);
  setText(part('text'), text);
  part('settings').ariaLabel = `Settings of ${name}`;
  part('run').ariaLabel = `Run ${name}`;
  part('run').onclick = async () => {
    const out = `${name}.${inputById('format').value}`;
    const { resultId } = await results('rerun', { name, path: out, waitSecs: 0 });
    return showResult({ resultId, label: name });
  };
  deleteOnSecondPress(part('delete'), name, async () => {
    await command('setSchedule', { name, every: '', fingerprint: '' });
    await ask('askServer', { do: 'delete_job', name }).catch((error) => fingerprint && Promise.reject(error));
    byId('saved').querySelector('summary')?.focus();
    await loadJobs();
  });
}

/**
 * What the person allows is the job as it is shown.
 * @param {Job} job
 * @param {Schedule | undefined} schedule
 * @param {import('./dom.js').Parts} part
 */
function showSchedule({ name, fingerprint = '' }, schedule, part) {
  const every = /** @type {HTMLSelectElement} */ (part('every'));
  every.ariaLabel = `Schedule of ${name}`;
  // Setting it would undo a choice that is under way in the open menu.
  if (!every.matches(':open')) every.value = schedule?.every ?? '';
  every.onchange = () =>
    command('setSchedule', { name, every: /** @type {Schedule['every']} */ (every.value), fingerprint });

  const isChanged = Boolean(schedule && fingerprint && schedule.fingerprint !== fingerprint);
  part('changed').hidden = !isChanged;
  part('allow').ariaLabel = `Allow ${name} as it is now`;
  part('allow').onclick = () => (every.focus(), command('allowChangedJob', { name, fingerprint }));

  const { last, runningId, dueAt = 0 } = schedule ?? {};
  part('schedule').hidden = !schedule;
  setText(part('last'), runningId ? 'Running now.' : last ? last.text : 'Not run yet.');
  part('last').dataset.tone = runningId || !last ? 'plain' : last.isSound ? 'good' : 'warning';
  const times = [
    last && `Last: ${MOMENT.format(last.at)}`,
    !runningId && !isChanged && `Next: ${MOMENT.format(Math.max(dueAt, Date.now()))}`,
  ];
  setText(part('due'), times.filter(Boolean).join('\n'));
  const resultId = runningId ?? last?.resultId;
  part('show').hidden = !resultId;
  part('show').ariaLabel = `Show the last run of ${name}`;
  part('show').onclick = () => resultId && showResult({ resultId, label: name });
}
