// Which agents are connected, who asks to pair, and the fix when something is in the way.
import { byId, counted, setText, showEach } from './dom.js';
import { command } from './worker.js';

/** @typedef {import('./worker.js').Status} Status */
/** @typedef {import('./worker.js').State} State */

/**
 * @param {Status | undefined} status Absent until a round trip has been made.
 * @param {State} state
 */
export function showStatus(status, state) {
  const [tone, headline] = headlineOf(status, state);
  setText(byId('headline'), headline);
  byId('headline').dataset.tone = tone;

  const { paused } = state.settings;
  setText(byId('pause'), paused ? 'Resume' : 'Pause');
  byId('pause').classList.toggle('primary', paused);
  byId('pause').onclick = () => command('changeSettings', { paused: !paused });

  showEach(
    'agents',
    'agent',
    status?.agents ?? [],
    ({ instance }) => instance,
    ({ name, version, answers }, part) => {
      setText(part('name'), name);
      setText(part('note'), answers ? `listwright ${version}` : 'not answering');
    },
  );
  showEach(
    'requests',
    'request',
    state.requests,
    ({ id }) => id,
    ({ id, code }, part) => {
      setText(part('code'), code);
      part('allow').ariaLabel = `Allow ${code}`;
      part('allow').onclick = () => command('allow', id);
    },
  );

  const { isThere = false, isStarting = true, trouble = '' } = status?.server ?? {};
  document.body.classList.toggle('alone', !isThere && !isStarting);
  byId('no-server').hidden = isThere || isStarting;
  setText(byId('no-server-why'), trouble && `The program did not start: ${trouble}`);

  const troubles = status ? troublesOf(status, state) : [];
  for (const fix of byId('fixes').querySelectorAll('p')) fix.hidden = !troubles.includes(fix.dataset.for ?? '');
}

/**
 * @param {Status | undefined} status
 * @param {State} state
 */
function headlineOf(status, { settings, requests, pairings }) {
  if (settings.paused) return ['warning', 'Paused'];
  if (!status) return ['plain', 'Checking…'];
  const answering = status.agents.filter(({ answers }) => answers).length;
  if (answering) return ['good', `${counted(answering, 'agent')} connected`];
  if (status.agents.length) return ['warning', 'Not answering'];
  if (status.server.isThere) return ['good', 'Ready'];
  if (status.server.isStarting) return ['plain', 'Starting…'];
  const lacksKey = !status.hasSecret && !pairings.length;
  if (requests.length || lacksKey || status.obstacles.includes('other secret')) return ['warning', 'Not paired'];
  return [status.obstacles.length ? 'warning' : 'plain', 'No agent connected'];
}

/**
 * @param {Status} status
 * @param {State} state
 */
function troublesOf({ agents, obstacles, server }, { requests }) {
  if (agents.some(({ answers }) => !answers)) return ['silent', ...obstacles];
  const isQuiet = server.isThere || server.isStarting;
  return isQuiet || agents.length || obstacles.length || requests.length ? obstacles : ['no server'];
}
