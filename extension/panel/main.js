// The side panel. It keeps no state of its own that matters: it shows the worker's, and sends it the person's wishes.
import { messageOf } from '../common/fault.js';
import { showJournal, showRuns } from './activity.js';
import { showControl } from './control.js';
import { byId, setText } from './dom.js';
import { followTabs, showPin } from './page.js';
import { showStatus } from './status.js';
import { ask, worker } from './worker.js';

const REFRESH_MS = 500;

/** @type {import('./worker.js').Status | undefined} */
let status;

async function refresh() {
  const state = await ask('state');
  showStatus(status, state);
  showRuns(state);
  showControl(state);
  showJournal(state);
  await showPin(state);
}

async function checkAgents() {
  status = await ask('status').catch(() => undefined);
}

/**
 * Asking again and again needs no care for a worker that Chrome has ended: the next message starts another.
 * @param {() => Promise<unknown>} work
 */
async function repeat(work) {
  if (!document.hidden) await work().catch(() => {});
  setTimeout(repeat, REFRESH_MS, work);
}

// A setting that could not be changed must not pass for one that was.
addEventListener('unhandledrejection', ({ reason }) => {
  setText(byId('problem'), `That did not work. ${messageOf(reason)}`);
  byId('problem').hidden = false;
});
addEventListener('click', () => (byId('problem').hidden = true), { capture: true });
worker.addEventListener('change', refresh);

repeat(checkAgents);
repeat(refresh);
followTabs({ readFirst: !(await ask('state')).settings.paused });
