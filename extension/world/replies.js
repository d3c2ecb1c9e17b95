// Keeps the JSON replies that the page fetches, as text and within a bound.
import { PAST_THE_END } from '../common/retry-after.js';
import { patch } from './patch.js';
import { beginRelayed, endRelayed } from './relayed.js';

const LARGEST_REPLY = 8 << 20;
const ALL_REPLIES = 16 << 20;
const MOST_REPLIES = 2000;
const LONGEST_SENT = 20_000;
/** Servers label JSON in many ways, or not at all. */
const MAY_BE_JSON = /json|javascript|text\/plain|text\/html|^$/i;
const BEGINS_AS_JSON = /^\s*(?:[{[]|\)\]\}'|for\s*\(;;\);|while\s*\(1\);)/;

/** Of replies that are no JSON, the start of the latest few is kept: a feed may get its rows, or an error, as HTML. */
const MOST_OTHERS = 12;
const LONGEST_OTHER = 200_000;

/**
 * @typedef {object} Exchange
 * @property {string} url
 * @property {string} sent
 * @property {number} at When it was asked for.
 * @property {string} [text] Absent while it is under way.
 * @property {boolean} [failed]
 */

/** @type {Set<Exchange>} In the order in which they were asked for. */
const exchanges = new Set();
/** @type {Set<string>} */
const missed = new Set();
let held = 0;
/** @type {Exchange[]} */
const others = [];
let firstPromptAt = Infinity;

/** An agent is about to scroll or press. */
export const notePrompt = () => void (firstPromptAt = Math.min(firstPromptAt, performance.now()));

/** @returns {Wire.Exchange[]} */
function keptExchanges() {
  const inOrder = [...exchanges, ...others].sort((one, other) => one.at - other.at);
  return inOrder.flatMap(({ url, sent, text, at, failed = false }) =>
    text === undefined ? [] : [{ url, sent, text, prompted: at >= firstPromptAt, failed }],
  );
}

export function keptReplies() {
  const all = [...exchanges];
  const underWay = all.filter(({ text }) => text === undefined).map(({ url }) => url);
  const replies = all.flatMap(({ url, sent, text }) => (text === undefined ? [] : [{ url, sent, json: text }]));
  return { replies, missed: [...missed, ...underWay] };
}

/** @type {(address: unknown, body: unknown) => { url: string, sent: string }} */
export function describeRequest(address, body) {
  if (body instanceof FormData) body = new URLSearchParams([...body].map(([name, value]) => [name, String(value)]));
  const isText = typeof body === 'string' || body instanceof URLSearchParams;
  const url = URL.parse(String(address), document.baseURI)?.href ?? '';
  return { url, sent: isText ? String(body).slice(0, LONGEST_SENT) : '' };
}

/** @type {(address: unknown, body: unknown) => Exchange} */
function begin(address, body) {
  const exchange = { ...describeRequest(address, body), at: performance.now() };
  exchanges.add(exchange);
  beginRelayed(exchange);
  return exchange;
}

/** @type {(exchange: Exchange, text: string) => void} */
function keep(exchange, text) {
  if (!exchanges.has(exchange)) return;
  if (!BEGINS_AS_JSON.test(text)) {
    exchanges.delete(exchange);
    return keepOther({ ...exchange, text: text.slice(0, LONGEST_OTHER) });
  }
  if (text.length > LARGEST_REPLY) return miss(exchange);
  // A poll would crowd out all else, so a repeated request takes its earlier place.
  const earlier = [...exchanges].find(({ url, sent, text }) => text && url === exchange.url && sent === exchange.sent);
  if (earlier) exchanges.delete(exchange);
  held += text.length - (earlier?.text?.length ?? 0);
  Object.assign(earlier ?? exchange, { text, at: exchange.at });
  for (const oldest of exchanges) {
    if (held <= ALL_REPLIES && exchanges.size <= MOST_REPLIES) break;
    miss(oldest);
  }
}

/** @param {Exchange} exchange */
function keepOther(exchange) {
  if (others.push(exchange) > MOST_OTHERS) others.shift();
}

/** @type {(exchange: Exchange, status: number) => void} */
function fail(exchange, status) {
  miss(exchange);
  if (!PAST_THE_END.includes(status)) keepOther({ ...exchange, text: '', failed: true });
}

/** @type {(exchange: Exchange, error: Error) => void} */
function breakOff(exchange, error) {
  const isAborted = error?.name === 'AbortError';
  endRelayed(exchange, isAborted ? 'dropped' : { status: 0, retryAfter: null });
  if (isAborted) miss(exchange);
  else fail(exchange, 0);
}

/** @param {Exchange} exchange */
function miss(exchange) {
  if (exchanges.delete(exchange)) held -= exchange.text?.length ?? 0;
  if (missed.size < MOST_REPLIES) missed.add(exchange.url);
}

/** @type {(exchange: Exchange, response: Response) => Promise<void>} */
async function readResponse(exchange, response) {
  if (!response.ok) return response.status >= 400 ? fail(exchange, response.status) : miss(exchange);
  const type = response.headers.get('content-type') ?? '';
  if (!response.body || !MAY_BE_JSON.test(type)) return keep(exchange, '');
  // A redirect may have led behind the gate.
  if (response.redirected && new URL(response.url).host !== new URL(exchange.url).host) exchange.url = response.url;
  const reader = /** @type {ReadableStream<BufferSource>} */ (response.clone().body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let text = '';
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += part.value;
    if (text.length > (BEGINS_AS_JSON.test(text) ? LARGEST_REPLY : LONGEST_OTHER)) break;
  }
  reader.cancel().catch(() => {});
  keep(exchange, text);
}

/** @type {(exchange: Exchange, request: XMLHttpRequest) => void} */
function readRequest(exchange, request) {
  if (request.status >= 400) return fail(exchange, request.status);
  if (request.status < 200 || request.status >= 300) return miss(exchange);
  if (URL.parse(request.responseURL)?.host !== URL.parse(exchange.url)?.host) exchange.url = request.responseURL;
  const { responseType, response } = request;
  keep(exchange, responseType === 'json' ? JSON.stringify(response) : typeof response === 'string' ? response : '');
}

export function watchReplies() {
  for (const entry of /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType('resource'))) {
    if (entry.initiatorType === 'fetch' || entry.initiatorType === 'xmlhttprequest') missed.add(entry.name);
  }
  patch(window, 'fetch', {
    apply(original, self, values) {
      const [input, options] = values;
      const request = input instanceof Request ? input : undefined;
      const exchange = begin(request?.url ?? input, options?.body);
      if (request?.body && !request.bodyUsed && /json|urlencoded/.test(request.headers.get('content-type') ?? '')) {
        const sent = request.clone().text();
        sent.then((text) => (exchange.sent ||= text.slice(0, LONGEST_SENT))).catch(() => {});
      }
      return /** @type {Promise<Response>} */ (Reflect.apply(original, self, values)).then(
        (response) => {
          // An opaque response has status 0 too.
          const outcome = { status: response.status || 204, retryAfter: response.headers.get('retry-after') };
          readResponse(exchange, response).then(
            () => endRelayed(exchange, outcome),
            (error) => breakOff(exchange, error),
          );
          return response;
        },
        (error) => (breakOff(exchange, error), Promise.reject(error)),
      );
    },
  });

  /** @type {WeakMap<XMLHttpRequest, unknown>} */
  const addresses = new WeakMap();
  patch(XMLHttpRequest.prototype, 'open', {
    apply(original, self, values) {
      Reflect.apply(original, self, values);
      addresses.set(self, values[1]);
    },
  });
  patch(XMLHttpRequest.prototype, 'send', {
    apply(original, self, values) {
      const exchange = begin(addresses.get(self), values[0]);
      // Capturing, so that it runs before a handler of the page's can open the request anew.
      const done = () => {
        if (self.readyState !== XMLHttpRequest.DONE) return;
        self.removeEventListener('readystatechange', done, true);
        if (self.status) endRelayed(exchange, { status: self.status, retryAfter: null });
        readRequest(exchange, self);
      };
      self.addEventListener('readystatechange', done, true);
      // Only the event after that tells a lost connection from an abort.
      for (const type of ['error', 'timeout', 'abort']) {
        const outcome = type === 'abort' ? 'dropped' : { status: 0, retryAfter: null };
        self.addEventListener(type, () => endRelayed(exchange, outcome), { once: true });
      }
      return Reflect.apply(original, self, values);
    },
  });
  return { replies: keptReplies, exchanges: keptExchanges };
}
