// What the person has set in the side panel. An agent can edit its own config, so all that widens access lives here.

/**
 * @typedef {object} Settings
 * @property {boolean} paused
 * @property {boolean} scripts Whether page_unsafe may run in this browser.
 * @property {string[]} blocked Hosts, subdomains included.
 * @property {string[]} allowed If not empty, the only hosts.
 */

/** @typedef {{ tabId: number, pane: string | null }} Pin */

/** @type {Settings} */
const DEFAULTS = { paused: false, scripts: false, blocked: [], allowed: [] };

/** @type {Promise<Settings> | undefined} */
let cached;

// Content scripts share a process with the page, and have no need of storage.
chrome.storage.local.setAccessLevel({ accessLevel: 'TRUSTED_CONTEXTS' });
chrome.storage.local.onChanged.addListener(() => (cached = undefined));

export function settings() {
  return (cached ??= /** @type {Promise<Settings>} */ (chrome.storage.local.get(DEFAULTS)));
}

/** Tab ids last only as long as the browser, and so does the pin. */
export async function pin() {
  return /** @type {Pin | undefined} */ ((await chrome.storage.session.get('pin')).pin);
}
