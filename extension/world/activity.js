// Whether the page is waiting on a timer or a request, and whether it has anything that could react to scrolling.
import { awaitedAnswers, watchChannels } from './channels.js';
import { patch } from './patch.js';
import { hasServiceWorker, takeRelayed, watchRegistrations } from './relayed.js';
import { notePrompt } from './replies.js';

const LONGEST_TIMER_MS = 3000;
const LONGEST_INTERVAL_MS = 1000;
const YOUNG_REQUEST_MS = 1000;
/** A delay that has come round this often since the last motion belongs to a clock or a poll. */
const REPEATS = 2;

export function watchActivity() {
  const fromStart = document.readyState === 'loading' && !document.body && document.scripts.length === 0;
  /** @type {Set<unknown>} */
  const timers = new Set();
  /** @type {Map<number, number>} */
  const firings = new Map();
  /** @type {Map<unknown, boolean>} Whether each short interval has fired since the last motion. */
  const intervals = new Map();
  let lazy = false;

  patch(window, 'setTimeout', {
    apply(original, self, [callback, delay, ...rest]) {
      const ms = Number(delay) || 0;
      const isRepeating = (firings.get(ms) ?? 0) >= REPEATS;
      // A page that polls may be polling its scroll position.
      lazy ||= isRepeating;
      if (typeof callback !== 'function' || ms > LONGEST_TIMER_MS || isRepeating) {
        return Reflect.apply(original, self, [callback, delay, ...rest]);
      }
      const fire = (/** @type {unknown[]} */ ...values) => {
        timers.delete(id);
        firings.set(ms, (firings.get(ms) ?? 0) + 1);
        return Reflect.apply(callback, window, values);
      };
      /** @type {unknown} */
      const id = Reflect.apply(original, self, [fire, delay, ...rest]);
      timers.add(id);
      return id;
    },
  });
  for (const name of ['clearTimeout', 'clearInterval']) {
    patch(window, name, {
      apply: (original, self, values) => (
        timers.delete(values[0]),
        intervals.delete(values[0]),
        Reflect.apply(original, self, values)
      ),
    });
  }

  patch(window, 'setInterval', {
    apply(original, self, [callback, delay, ...rest]) {
      lazy = true;
      if (typeof callback !== 'function' || delay > LONGEST_INTERVAL_MS)
        return Reflect.apply(original, self, [callback, delay, ...rest]);
      const fire = (/** @type {unknown[]} */ ...values) => (
        intervals.set(id, true),
        Reflect.apply(callback, window, values)
      );
      /** @type {unknown} */
      const id = Reflect.apply(original, self, [fire, delay, ...rest]);
      intervals.set(id, false);
      return id;
    },
  });
  patch(window, 'requestAnimationFrame', {
    apply: (original, self, values) => ((lazy = true), Reflect.apply(original, self, values)),
  });
  for (const name of ['IntersectionObserver', 'ResizeObserver']) {
    patch(window, name, {
      construct: (original, values, target) => ((lazy = true), Reflect.construct(original, values, target)),
    });
  }
  /** @type {Set<unknown>} What waits for the page's last picture. */
  const loadListeners = new Set();
  /** @type {(target: unknown, type: unknown) => boolean} */
  const isPageLoad = (target, type) =>
    target === document
      ? type === 'readystatechange'
      : (target ?? window) === window && (type === 'load' || type === 'pageshow');
  patch(EventTarget.prototype, 'addEventListener', {
    apply(original, self, values) {
      lazy ||= /^(scroll|scrollend|wheel|visibilitychange)$/.test(values[0]);
      if (isPageLoad(self, values[0])) loadListeners.add(values[1]);
      return Reflect.apply(original, self, values);
    },
  });
  patch(EventTarget.prototype, 'removeEventListener', {
    apply(original, self, values) {
      if (isPageLoad(self, values[0])) loadListeners.delete(values[1]);
      return Reflect.apply(original, self, values);
    },
  });

  // The worker hears of a request a moment after it begins, and before its body has been read.
  /** @type {Set<{ at: number }>} */
  const requests = new Set();
  const begin = () => {
    const request = { at: performance.now() };
    requests.add(request);
    return () => void requests.delete(request);
  };
  for (const [owner, name] of /** @type {const} */ ([
    [window, 'fetch'],
    [Response.prototype, 'json'],
    [Response.prototype, 'text'],
  ])) {
    patch(owner, name, {
      apply: (original, self, values) =>
        /** @type {Promise<unknown>} */ (Reflect.apply(original, self, values)).finally(begin()),
    });
  }
  patch(XMLHttpRequest.prototype, 'send', {
    apply: (original, self, values) => (
      self.addEventListener('loadend', begin(), { once: true }),
      Reflect.apply(original, self, values)
    ),
  });

  watchChannels();
  watchRegistrations();

  const hasScrollProperty = () =>
    [window, document, ...document.querySelectorAll('body, div, main, section, aside, ul, ol, tbody')].some(
      (own) => /** @type {any} */ (own).onscroll,
    );
  return {
    activity() {
      lazy ||= hasScrollProperty();
      const young = [...requests].filter(({ at }) => performance.now() - at < YOUNG_REQUEST_MS);
      return {
        fromStart,
        lazy,
        hearsLoad: Boolean(loadListeners.size || onload || onpageshow || document.onreadystatechange),
        hasServiceWorker: hasServiceWorker(),
        relayed: takeRelayed(),
        requests: young.length,
        timers: timers.size + awaitedAnswers() + [...intervals.values()].filter((fired) => !fired).length,
      };
    },
    noteMotion() {
      notePrompt();
      firings.clear();
      for (const id of intervals.keys()) intervals.set(id, false);
    },
  };
}
