// What the person has set in the side panel. An agent can edit its own config, so all that widens access lives here.

/**
 * @typedef {object} Settings
 * @property {boolean} paused
 * @property {boolean} scripts Whether page_unsafe may run in this browser.
 * @property {string[]} blocked Hosts, subdomains included.
 * @property {string[]} allowed If not empty, the only hosts.
 * @property {Wire.UnmaskedColumn[]} unmasked
 */

/** @typedef {{ tabId: number, pane: string | null, origin: string }} Pin A pane is a selector that holds on `origin`. */

/** @type {Settings} */
const DEFAULTS = { paused: false, scripts: false, blocked: [], allowed: [], unmasked: [] };

/** @type {Promise<Settings> | undefined} */
let cached;

// Content scripts share a process with the page, and have no need of storage.
chrome.storage.local.setAccessLevel({ accessLevel: 'TRUSTED_CONTEXTS' });
onSettingsChanged(() => (cached = undefined));

/** @param {() => void} listener */
export function onSettingsChanged(listener) {
  chrome.storage.local.onChanged.addListener(
    (changes) => Object.keys(changes).some((name) => name in DEFAULTS) && listener(),
  );
}

/** @param {Partial<Settings>} changes */
export async function changeSettings(changes) {
  await chrome.storage.local.set(changes);
  cached = undefined;
}

export function settings() {
  return (cached ??= /** @type {Promise<Settings>} */ (chrome.storage.local.get(DEFAULTS)));
}

/** Tab ids last only as long as the browser, and so does the pin. */
export async function pin() {
  const stored = /** @type {Pin | null | undefined} */ ((await chrome.storage.session.get('pin')).pin);
  const tab = stored && (await chrome.tabs.get(stored.tabId).catch(() => undefined));
  if (!tab) return undefined;
  return URL.parse(tab.url ?? '')?.origin === stored.origin ? stored : { ...stored, pane: null };
}

/** @param {Pick<Pin, 'tabId' | 'pane'> | null} wanted */
export async function setPin(wanted) {
  const origin = wanted && URL.parse((await chrome.tabs.get(wanted.tabId)).url ?? '')?.origin;
  await chrome.storage.session.set({ pin: wanted && { ...wanted, origin } });
}
