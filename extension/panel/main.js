// The side panel. It keeps no state of its own that matters: it shows the worker's, and sends it the person's wishes.
import { showJournal, showRuns } from './activity.js';
import './columns.js';
import { showControl } from './control.js';
import { byId, setText } from './dom.js';
import './get-all.js';
import { loadJobs, showJobs } from './jobs.js';
import { followTabs, showPin } from './page.js';
import { showPast } from './past.js';
import './pointing.js';
import { restoreResult, showProgress } from './result.js';
import { showStatus } from './status.js';
import { plainly } from './verdicts.js';
import { ask, worker } from './worker.js';

const REFRESH_MS = 500;
const STORED_MS = 2000;

/** @type {import('./worker.js').Status | undefined} */
let status;

async function refresh() {
  const state = await ask('state');
  showStatus(status, state);
  showRuns(state);
  showProgress(state);
  showJobs(state);
  showControl(state);
  showJournal(state);
  await showPin(state);
}

async function checkAgents() {
  status = await ask('status').catch(() => undefined);
}

/** Agents and the command line add to both at any time. */
async function refreshStored() {
  if (!status?.server.isThere) return;
  await Promise.all([byId('past').matches('[open]') && showPast(), byId('saved').matches('[open]') && loadJobs()]);
}

/**
 * Asking again and again needs no care for a worker that Chrome has ended: the next message starts another.
 * @param {() => Promise<unknown>} work
 */
async function repeat(work, everyMs = REFRESH_MS) {
  if (!document.hidden) await work().catch(() => {});
  setTimeout(repeat, everyMs, work, everyMs);
}

// A setting that could not be changed must not pass for one that was.
addEventListener('unhandledrejection', ({ reason }) => {
  setText(byId('problem'), `That did not work. ${plainly(reason)}`);
  byId('problem').hidden = false;
});
addEventListener('click', () => (byId('problem').hidden = true), { capture: true });
worker.addEventListener('change', refresh);
worker.addEventListener('stored', refreshStored);
for (const id of ['past', 'saved']) byId(id).ontoggle = refreshStored;

repeat(checkAgents);
repeat(refresh);
repeat(refreshStored, STORED_MS);
restoreResult();
const { settings, schedules } = await ask('state');
byId('saved').toggleAttribute('open', schedules.length > 0);
followTabs({ readFirst: !settings.paused });
