// world/hook.js must run before a page's own scripts, but Chrome registers scripts by URL and not by
// tab. So it is registered for one origin, and only while an agent is navigating there.
import { callScript } from './scripting.js';

const HOOK = 'world/hook.js';
/** Covers the frames of a new page, and spares a run of pages from registering for each. */
const LINGER_MS = 2000;

/** @type {Map<string, { users: number, id: Promise<string> }>} */
const registrations = new Map();
let registered = 0;

export const forgetHooks = () => chrome.scripting.unregisterContentScripts();

/**
 * Runs `work` with the hook in every document that `url`'s origin loads meanwhile.
 * @template T
 * @param {string} url
 * @param {() => Promise<T>} work
 */
export async function withHook(url, work) {
  const { origin } = new URL(url);
  const registration = registrations.get(origin) ?? { users: 0, id: register(origin) };
  registrations.set(origin, registration);
  registration.users++;
  try {
    await registration.id;
    return await work();
  } finally {
    setTimeout(async () => {
      if (--registration.users) return;
      registrations.delete(origin);
      chrome.scripting.unregisterContentScripts({ ids: [await registration.id] }).catch(() => {});
    }, LINGER_MS);
  }
}

/** @param {string} origin */
async function register(origin) {
  const { protocol, hostname, port } = new URL(origin);
  const id = `hook-${++registered}`;
  const matches = [`${protocol}//${hostname}:${port || (protocol === 'https:' ? 443 : 80)}/*`];
  // Without it a page is still read, only with less known about it.
  await chrome.scripting
    .registerContentScripts([
      {
        id,
        matches,
        js: [HOOK],
        runAt: 'document_start',
        world: 'MAIN',
        allFrames: true,
        persistAcrossSessions: false,
      },
    ])
    .catch(() => {});
  return id;
}

/**
 * Calls one of world/hook.js, in the page's own world. The page can forge the answer.
 * @param {import('./frames.js').Frame} frame
 * @param {string} name
 * @param {unknown} input
 * @param {import('./scripting.js').CallOptions} [options]
 */
export const callWorld = (frame, name, input, options) => callScript(frame, 'MAIN', HOOK, name, input, options);
