// What agents are doing, and have done.
import { byId, counted, setText, showEach } from './dom.js';
import { shownResultId } from './result.js';
import { command } from './worker.js';

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });

byId('clear').onclick = () => command('clearJournal');

/** @param {import('./worker.js').State} state */
export function showRuns(state) {
  const runs = state.runs.filter(({ resultId }) => resultId !== shownResultId());
  byId('running').hidden = !runs.length;
  showEach(
    'runs',
    'run',
    runs,
    ({ resultId }) => resultId,
    ({ resultId, label, agent, rows, pages, total }, part) => {
      const done = total ? `${rows.toLocaleString('en')} of ${counted(total, 'row')}` : counted(rows, 'row');
      setText(part('label'), label);
      setText(part('count'), [done, counted(pages, 'page'), agent].join(' · '));
      part('bar').hidden = !total;
      Object.assign(part('bar'), { max: total || 1, value: rows, ariaLabel: label });
      part('stop').ariaLabel = `Stop ${label}`;
      part('stop').onclick = () => {
        setText(part('stop'), 'Stopping…');
        return command('stopRun', resultId);
      };
    },
  );
}

/** @param {import('./worker.js').State} state */
export function showJournal({ journal }) {
  byId('no-activity').hidden = journal.length > 0;
  byId('clear').hidden = !journal.length;
  showEach(
    'journal',
    'entry',
    journal,
    ({ id }) => id,
    ({ at, agent, deed, host, refused }, part) => {
      setText(part('deed'), deed);
      setText(part('where'), host ? `${host} · ${agent}` : agent);
      setText(part('time'), CLOCK.format(at));
      part('refused').hidden = !refused;
    },
  );
}
