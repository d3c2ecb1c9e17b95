// A newer binary rewrites the extension's folder. The extension then reloads itself, once that disturbs nobody.
import { BUILD } from '../generated/build.js';
import { runsOf } from './agents.js';
import { connections } from './connection.js';

/** An agent between two calls still holds refs and recordings, which a reload would lose. */
const QUIET_MS = 30_000;
/** A stored session that is older than this is not from the reload that has just happened. */
const HANDOVER_MS = 60_000;

let personActedAt = 0;

/** A reload closes the side panel. */
export const notePersonActed = () => void (personActedAt = Date.now());

function isIdle() {
  const all = [...connections.values()];
  const lastAt = Math.max(personActedAt, ...all.map(({ workedAt }) => workedAt));
  return Date.now() - lastAt > QUIET_MS && all.every(({ working, agent }) => !working && !runsOf(agent).length);
}

/**
 * @param {string} build That of the files which are in the folder now; empty in a copy that no binary wrote.
 * @returns {Promise<boolean>} Whether a reload has begun.
 */
export async function reloadIfOutdated(build) {
  if (!build || build === BUILD || !isIdle()) return false;
  // If a reload did not bring that build, another would not either.
  const attempt = `${BUILD} to ${build}`;
  if ((await chrome.storage.local.get('reloaded')).reloaded === attempt) return false;
  const handover = { at: Date.now(), session: await chrome.storage.session.get(null) };
  await chrome.storage.local.set({ reloaded: attempt, handover });
  chrome.runtime.reload();
  return true;
}

/** A reload empties session storage, which holds the pin, the log and the owners of working tabs. */
export async function restoreSession() {
  const stored = await chrome.storage.local.get(['handover', 'reloaded']);
  const handover = /** @type {{ at: number, session: {} } | undefined} */ (stored.handover);
  if (!handover) return;
  if (Date.now() - handover.at < HANDOVER_MS) await chrome.storage.session.set(handover.session);
  const hasArrived = String(stored.reloaded).endsWith(BUILD);
  await chrome.storage.local.remove(hasArrived ? ['handover', 'reloaded'] : ['handover']);
}
