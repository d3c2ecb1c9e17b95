// Holds back what a page sends while a control is being tried, where Chrome's rules cannot: a form, whose refusal
// would leave an error page, a message on an open socket, and another operation posted to the rows' own address.
import { patch } from './patch.js';
import { describeRequest } from './replies.js';

/** The guard ends by itself if the worker has gone. */
const LONGEST_MS = 60_000;

/** @typedef {{ url: string, sent: string }} Request */

/** @type {{ sources: Request[], until: number } | undefined} */
let guard;
/** @type {{ url: string, names: string }[]} */
const blocked = [];
let isPassing = false;

export const isGuarding = () => Boolean(guard && !isPassing && performance.now() <= guard.until);

/**
 * Sends what the worker has judged to be harmless.
 * @template T
 * @param {() => T} send
 */
export function pastGuard(send) {
  isPassing = true;
  try {
    return send();
  } finally {
    isPassing = false;
  }
}

/**
 * Every value that a request sends, by name.
 * @param {Request} request
 */
export function parametersOf({ url, sent }) {
  const parameters = new Map(URL.parse(url)?.searchParams);
  try {
    JSON.parse(sent, (name, value) => void (typeof value === 'object' || parameters.set(name, String(value))));
  } catch {
    new URLSearchParams(sent).forEach((value, name) => parameters.set(name, value));
  }
  return parameters;
}

/**
 * Whether two requests differ in numbers and cursors alone. A word that differs may name another operation.
 * @param {Request} source
 * @param {Request} request
 */
function isRepeat(source, request) {
  const [before, now] = [source, request].map(parametersOf);
  const isPosition = (/** @type {string} */ value) => /^\S*[\d=]\S*$|^\S{20,}$|^$/.test(value);
  const changed = [...now].filter(([name, value]) => before.get(name) !== value);
  return (
    source.url.split(/[?#]/)[0] === request.url.split(/[?#]/)[0] &&
    [...before.keys()].every((name) => now.has(name)) &&
    changed.every(([, value]) => isPosition(value))
  );
}

/** @type {(method: unknown, address: unknown, body: unknown) => boolean} */
function blocks(method, address, body) {
  if (!guard || !isGuarding() || /^(get|head|options)$/i.test(String(method))) return false;
  const request = describeRequest(address, body);
  if (/^post$/i.test(String(method)) && guard.sources.some((source) => isRepeat(source, request))) return false;
  blocked.push({ url: request.url, names: [...parametersOf(request).keys()].join(' ').slice(0, 500) });
  return true;
}

export function offerGuard() {
  patch(window, 'fetch', {
    apply(original, self, values) {
      const [input, options] = values;
      const request = input instanceof Request ? input : undefined;
      const isBlocked = blocks(options?.method ?? request?.method ?? 'get', request?.url ?? input, options?.body);
      return isBlocked ? Promise.reject(new TypeError('Failed to fetch')) : Reflect.apply(original, self, values);
    },
  });
  /** @type {WeakMap<XMLHttpRequest, unknown[]>} */
  const opened = new WeakMap();
  patch(XMLHttpRequest.prototype, 'open', {
    apply: (original, self, values) => (opened.set(self, values), Reflect.apply(original, self, values)),
  });
  patch(XMLHttpRequest.prototype, 'send', {
    apply(original, self, values) {
      const [method = 'get', address] = opened.get(self) ?? [];
      if (!blocks(method, address, values[0])) return Reflect.apply(original, self, values);
      queueMicrotask(() => ['error', 'loadend'].forEach((type) => self.dispatchEvent(new ProgressEvent(type))));
    },
  });
  patch(WebSocket.prototype, 'send', {
    apply: (original, self, values) =>
      blocks('socket', self.url, values[0]) ? undefined : Reflect.apply(original, self, values),
  });
  const holdBack = (/** @type {any} */ event) => {
    const { formData, destination } = event;
    // Another page of the list has this one's path, but for its numbers and a word for "page".
    const stem = (/** @type {string} */ url) => url.split(/[?#]/)[0].replace(/\d+|page|index|\.html?|[/_-]/g, '');
    const leaves = !destination.sameDocument && stem(destination.url) !== stem(location.href);
    if ((formData || leaves) && event.cancelable && blocks('form', destination.url, formData)) event.preventDefault();
  };
  return {
    /** @param {Request[] | null} sources The requests that may be repeated; `null` lifts the guard. */
    guard(sources) {
      guard = sources ? { sources, until: performance.now() + LONGEST_MS } : undefined;
      /** @type {any} */ (globalThis).navigation?.addEventListener('navigate', holdBack);
    },
    blocked: () => blocked.splice(0),
  };
}
