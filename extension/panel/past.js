// The stored results, whoever made them.
import { byId, setText, showEach } from './dom.js';
import { showResult } from './result.js';
import { results } from './server.js';
import { headlineOf } from './verdicts.js';

/** @typedef {import('./server.js').Result & { label?: string, created?: string }} Entry */

const AT_ONCE = 10;
export const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

let offset = 0;

byId('older').onclick = () => turn(AT_ONCE);
byId('newer').onclick = () => turn(-AT_ONCE);

/** @param {number} by */
async function turn(by) {
  offset = Math.max(0, offset + by);
  await showPast();
  byId('results').querySelector('button')?.focus();
}

export async function showPast() {
  const asked = offset;
  /** @type {{ results: Entry[], total: number }} */
  const { results: entries, total } = await results('list', { offset, limit: AT_ONCE });
  if (asked !== offset) return;
  byId('no-results').hidden = total > 0;
  byId('newer').hidden = !offset;
  byId('older').hidden = offset + AT_ONCE >= total;
  showEach(
    'results',
    'past-result',
    entries,
    ({ resultId }) => resultId,
    (entry, part) => {
      const [{ resultId, created }, { tone, text }] = [entry, headlineOf(entry)];
      const label = entry.label?.replace(/^https?:\/\/(www\.)?/, '') ?? resultId;
      setText(part('label'), label);
      setText(part('state'), created ? `${text} · ${MOMENT.format(new Date(created))}` : text);
      part('state').dataset.tone = tone;
      part('open').onclick = () => showResult({ resultId, label });
    },
  );
}
