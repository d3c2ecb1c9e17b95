// Fetches a page of this origin and snapshots it unrendered.
import { messageOf } from '../common/fault.js';
import { PAGE_REQUEST } from '../common/page-request.js';
import { retryAfterSecs } from '../common/retry-after.js';
import { inferAppearance, learnt } from './inferred-appearance.js';
import { pack } from './snapshot.js';

/** @typedef {import('../worker/downloads.js').Download} Download */
/** @typedef {import('./snapshot.js').SnapshotOptions} SnapshotOptions */

const FETCH_MS = 20_000;
const MOST_BYTES = 32 << 20;
/** The most connections that Chrome opens to one host. Over HTTP/1 each carries one request at a time. */
const CONNECTIONS = 6;

let underWay = 0;
/** Stopping again would end the fetches too. */
let isStopped = false;
/** @type {(() => void)[]} */
const waiting = [];

/**
 * A request past `lanes` waits here, so that it starts the moment that another ends and not a round trip later.
 * With `isSpent` the page itself is of no more use, and its pictures need not share the site's connections.
 * A `download` is read in the place of a request.
 * @param {{ url: string, lanes?: number, isSpent?: boolean, download?: Download } & SnapshotOptions} input
 */
export async function fetchPage({ url, lanes = Infinity, isSpent, download, ...wishes }) {
  /** @type {Pick<Wire.Arrival, 'status' | 'retryAfterSecs' | 'error' | 'unclosed'> & { url: string, packed?: string }} */
  const outcome = { url, status: 0, retryAfterSecs: null, error: null, unclosed: 0 };
  let html;
  if (isSpent && !isStopped) stop();
  isStopped = true;
  if (underWay < lanes || chromeKeepsTo(lanes)) underWay++;
  else await new Promise((resolve) => waiting.push(() => resolve(null)));
  try {
    const asking = download ? responseOf(download) : request(url);
    // A timer would wait a second in a hidden tab.
    scheduler.postTask(learnt, { priority: 'background' });
    const response = await asking;
    html = await htmlOf(response);
    Object.assign(outcome, {
      url: response.url || url,
      status: response.status,
      retryAfterSecs: retryAfterSecs(response.headers.get('retry-after')),
    });
  } catch (error) {
    outcome.error = messageOf(error);
  }
  const next = waiting.shift();
  // The await lets the next request leave before this page is parsed.
  if (next) await next();
  else underWay--;
  if (html === undefined) return outcome;
  outcome.unclosed = unclosedIn(html);
  const source = new DOMParser().parseFromString(html, 'text/html');
  const base =
    URL.parse(source.querySelector('base[href]')?.getAttribute('href') ?? '', outcome.url)?.href ?? outcome.url;
  return { ...outcome, packed: pack(source, { url: outcome.url, base, appearance: inferAppearance(source) }, wishes) };
}

/** @param {string} url */
const request = (url) =>
  fetch(url, {
    ...PAGE_REQUEST,
    // Same-origin mode refuses a redirect to another host before anything is sent there.
    mode: 'same-origin',
    signal: AbortSignal.timeout(FETCH_MS),
  });

/** @param {Download} download */
const responseOf = ({ type, body }) => new Response(Uint8Array.fromBase64(body), { headers: { 'content-type': type } });

/**
 * A request that waits in Chrome's own queue leaves sooner than one that waits for this page's thread.
 * @param {number} lanes
 */
function chromeKeepsTo(lanes) {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  return lanes >= CONNECTIONS && navigation?.nextHopProtocol.startsWith('http/1');
}

/**
 * The parser closes whatever is left open, and so hides that a page stops halfway.
 * @param {string} html
 */
function unclosedIn(html) {
  if (/<\/(html|body)>/i.test(html.slice(-2000))) return 0;
  const count = (/** @type {RegExp} */ tags) => html.match(tags)?.length ?? 0;
  return Math.max(0, count(/<(main|section|div|table|ul|ol)[\s>]/gi) - count(/<\/(main|section|div|table|ul|ol)>/gi));
}

/** @param {Response} response */
async function htmlOf(response) {
  const type = response.headers.get('content-type') ?? 'text/html';
  if (!/html/i.test(type) || Number(response.headers.get('content-length')) > MOST_BYTES)
    return void response.body?.cancel();
  const bytes = await response.bytes();
  if (bytes.length > MOST_BYTES) return undefined;
  const start = String.fromCharCode(...bytes.subarray(0, 2048));
  const byMark = { '\xef\xbb': 'utf-8', '\xff\xfe': 'utf-16le', '\xfe\xff': 'utf-16be' }[start.slice(0, 2)];
  const declared = type.match(/charset=["']?([\w-]+)/i)?.[1] ?? start.match(/<meta[^>]+charset=["']?([\w-]+)/i)?.[1];
  try {
    return new TextDecoder(byMark ?? declared ?? document.characterSet).decode(bytes);
  } catch {
    return new TextDecoder(document.characterSet).decode(bytes);
  }
}
