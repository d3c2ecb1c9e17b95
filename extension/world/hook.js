// Runs in the page's own world, to see what the isolated world cannot. Another tab of the same origin
// may get it by chance, so it takes itself out again unless the worker speaks to it.
import { ENTRY, serve } from '../common/serve.js';
import { watchActivity } from './activity.js';
import { takeClicks } from './clicks.js';
import { watchConsole } from './console.js';
import { watchDialogs } from './dialogs.js';
import { offerGuard } from './guard.js';
import { unpatchAll } from './patch.js';
import { watchPopups } from './popups.js';
import { watchReplies } from './replies.js';
import { catchSequels } from './sequels.js';
import { offerState } from './state.js';

const ADOPTION_MS = 10_000;
const ADOPTED = Symbol.for('listwright adopted');

/** Each part patches what it needs, and gives its calls. */
const PARTS = [
  watchActivity,
  watchReplies,
  watchConsole,
  offerState,
  watchDialogs,
  watchPopups,
  takeClicks,
  offerGuard,
  catchSequels,
];

function isAdopted() {
  try {
    return ADOPTED in globalThis || ADOPTED in (window.top ?? {});
  } catch {
    return false;
  }
}

if (!(ENTRY in globalThis)) {
  setTimeout(() => {
    if (isAdopted()) return;
    unpatchAll();
    Reflect.deleteProperty(globalThis, ENTRY);
  }, ADOPTION_MS);
  const adopt = () => void Object.defineProperty(globalThis, ADOPTED, { value: true });
  /** @type {Record<string, (input: any) => unknown>} */
  const calls = Object.assign({ adopt }, ...PARTS.map((part) => part()));
  serve(Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, (input) => (adopt(), call(input))])));
}
