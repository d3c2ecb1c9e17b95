// Without the debugger a dialog can be neither read nor answered once it is open.
// So this tells the worker of each, and while an agent acts it answers dialogs in Chrome's place.
import { NOTICE } from '../common/notice.js';
import { patch } from './patch.js';

/** No call takes longer, so the person never meets a dialog that is answered for them. */
const STAND_IN_MS = 45_000;

export function watchDialogs() {
  let until = 0;
  /** @type {Wire.DialogAnswer | null} */
  let planned = null;
  const tell = (/** @type {import('../common/notice.js').Notice} */ detail) =>
    dispatchEvent(new CustomEvent(NOTICE, { detail }));

  for (const kind of /** @type {const} */ (['alert', 'confirm', 'prompt'])) {
    patch(window, kind, {
      apply(original, self, values) {
        const text = String(values[0] ?? '');
        if (Date.now() > until) {
          tell({ kind, text, state: 'open' });
          const answer = Reflect.apply(original, self, values);
          tell({ kind, text, state: 'closed' });
          return answer;
        }
        const answer = planned;
        planned = null;
        tell({ kind, text, state: answer ? 'answered' : 'dismissed' });
        const typed = answer?.accept ? (answer.text ?? String(values[1] ?? '')) : null;
        return { alert: undefined, confirm: Boolean(answer?.accept), prompt: typed }[kind];
      },
    });
  }

  return {
    /** @param {Wire.DialogAnswer | null} answer */
    standIn(answer) {
      [until, planned] = [Date.now() + STAND_IN_MS, answer];
    },
    standDown() {
      until = 0;
    },
  };
}
