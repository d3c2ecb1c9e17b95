// Tells the person that a run waits for them at a login or a challenge, without taking their focus.
import { passGate } from './gate.js';
import { settings } from './settings.js';
import { within } from './time.js';
import { domainOf } from './traffic.js';
import { ownerOf } from './working-tabs.js';

/** The notice goes by itself if its server stops renewing it. */
const FORGET_MS = 60_000;

/** @type {Map<string, ReturnType<typeof setTimeout>>} By the address at which the wall stands. */
const waiting = new Map();

export async function showBadge() {
  await chrome.action.setBadgeText({ text: (await settings()).paused ? 'off' : waiting.size ? '!' : '' });
}

/** @param {string} url */
async function withdraw(url) {
  clearTimeout(waiting.get(url));
  waiting.delete(url);
  await Promise.allSettled([chrome.notifications.clear(url), showBadge()]);
}

chrome.notifications.onClicked.addListener((url) => void (waiting.has(url) && chrome.tabs.create({ url })));

/** @type {Handlers} */
export const personHandlers = {
  async 'person.wait'({ address: { $whole: url }, wall, limitMs }, agent) {
    await passGate(url, agent);
    if (!waiting.has(url)) {
      const title = `${new URL(url).hostname} ${wall === 'login' ? 'asks you to sign in' : 'shows a challenge'}`;
      const message = 'Click to open it. listwright continues once you are through.';
      chrome.notifications.create(url, { type: 'basic', iconUrl: '/icons/128.png', title, message }).catch(() => {});
    }
    clearTimeout(waiting.get(url));
    waiting.set(url, setTimeout(withdraw, FORGET_MS, url));
    await showBadge();

    const acted = /** @type {PromiseWithResolvers<void>} */ (Promise.withResolvers());
    const onPage = (/** @type {{ tabId: number, url: string }} */ page) =>
      void (!ownerOf(page.tabId) && domainOf(page.url) === domainOf(url) && acted.resolve());
    const events = [chrome.webNavigation.onCompleted, chrome.webNavigation.onHistoryStateUpdated];
    events.forEach((event) => event.addListener(onPage));
    await within(limitMs, acted.promise);
    events.forEach((event) => event.removeListener(onPage));
  },

  'person.done': ({ address }) => withdraw(address.$whole),
};
