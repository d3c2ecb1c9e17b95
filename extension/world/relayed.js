// The requests that go through a site's service worker. Chrome reports them as belonging to no tab.
import { patch } from './patch.js';

const MOST_KEPT = 500;

/**
 * @typedef {object} Relayed
 * @property {string} id
 * @property {string} url
 * @property {string} sent
 * @property {number} at
 * @property {boolean} isNew
 * @property {{ status: number, retryAfter: string | null } | 'dropped'} [outcome] Status 0 where no answer came.
 */

/** @type {Map<object, Relayed>} */
const requests = new Map();

function isControlled() {
  try {
    return Boolean(navigator.serviceWorker?.controller);
  } catch {
    // A sandboxed page may not ask.
    return false;
  }
}

let hasRegistered = false;

export function watchRegistrations() {
  if (!('ServiceWorkerContainer' in window)) return;
  patch(ServiceWorkerContainer.prototype, 'register', {
    apply: (original, self, values) => ((hasRegistered = true), Reflect.apply(original, self, values)),
  });
}

/** One that has just been registered may take the page over at any moment. */
export const hasServiceWorker = () => hasRegistered || isControlled();

/** @param {{ url: string, sent: string }} request */
export function beginRelayed(request) {
  if (!isControlled()) return;
  const { url, sent } = request;
  requests.set(request, { id: String(Math.random()), url, sent, at: Date.now(), isNew: true });
  for (const oldest of requests.keys()) if (requests.size > MOST_KEPT) requests.delete(oldest);
}

/** @type {(request: object, outcome: Relayed['outcome']) => void} */
export function endRelayed(request, outcome) {
  const relayed = requests.get(request);
  if (relayed) relayed.outcome ??= outcome;
}

/** Those that are under way, and those that have ended since the last call. */
export function takeRelayed() {
  const all = [...requests.values()].map((relayed) => ({ ...relayed }));
  for (const [request, relayed] of requests) {
    relayed.isNew = false;
    if (relayed.outcome) requests.delete(request);
  }
  return all;
}
