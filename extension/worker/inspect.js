// A page's elements, console, timings and cookies.
import { frameOf } from './frames.js';
import { passing } from './gated-requests.js';
import { callWorld } from './hooks.js';
import { acrossNavigation, callPage } from './scripting.js';
import { takeSnapshot } from './snapshots.js';
import { judge } from './study.js';

/**
 * The cookies that the tab's page can be sent, on any path. A private window has a jar of its own.
 * @param {import('./frames.js').Frame} frame
 */
export async function cookiesOf({ tabId, url }) {
  const { hostname } = new URL(url);
  const all = await chrome.cookies.getAll({ storeId: await jarOf(tabId) });
  return all.filter(({ domain, hostOnly }) => (hostOnly ? domain === hostname : `.${hostname}`.endsWith(domain)));
}

/** @param {number} tabId */
export async function jarOf(tabId) {
  return (await chrome.cookies.getAllCookieStores()).find(({ tabIds }) => tabIds.includes(tabId))?.id;
}

/**
 * @param {chrome.cookies.Cookie} cookie
 * @returns {Wire.CookieInfo}
 */
export function withoutValue({ name, domain, path, expirationDate, secure, httpOnly, sameSite }) {
  const expires = expirationDate ? new Date(Math.floor(expirationDate) * 1000).toISOString() : null;
  return { name, domain, path, expires, secure, httpOnly, sameSite };
}

/** @type {Handlers} */
export const inspectHandlers = {
  'inspect.dom': async ({ tabId }, agent) => judge('inspect.dom', null, (await takeSnapshot(tabId, agent)).bytes),

  'inspect.console': ({ tabId }, agent) =>
    acrossNavigation(async () => {
      const { calls, partial } = await callWorld(await frameOf(tabId, agent), 'consoleLog', null);
      return { lines: judge('inspect.console', calls), partial: partial === true };
    }),

  'inspect.timings': ({ tabId }, agent) =>
    acrossNavigation(async () => {
      const timings = await callPage(await frameOf(tabId, agent), 'timings', null);
      return { ...timings, resources: await passing(timings.resources, agent) };
    }),

  'inspect.cookies': async ({ tabId }, agent) => (await cookiesOf(await frameOf(tabId, agent))).map(withoutValue),
};
