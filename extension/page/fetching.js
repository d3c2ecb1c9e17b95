// Fetches a page of this origin and snapshots it unrendered.
import { messageOf } from '../common/fault.js';
import { retryAfterSecs } from '../common/retry-after.js';
import { inferAppearance, learnt } from './inferred-appearance.js';
import { pack } from './snapshot.js';

const FETCH_MS = 20_000;
const MOST_BYTES = 32 << 20;
/** The most connections that Chrome opens to one host. Over HTTP/1 each carries one request at a time. */
const CONNECTIONS = 6;

/** @typedef {Pick<Wire.Arrival, 'status' | 'retryAfterSecs' | 'error'> & { url: string, html?: string }} Download */

let underWay = 0;
/** @type {(() => void)[]} */
const waiting = [];
/** @type {Map<string, Promise<Download>>} By address, those that nothing has taken yet. */
const early = new Map();
/** @type {Promise<void> | undefined} The page is stopped once, and between fetches, since that would end them too. */
let stopping;

/**
 * Only downloads, since this page must be rendered before it can show how another is drawn.
 * @param {{ url: string, lanes: number }} input
 */
export async function fetchEarly({ url, lanes }) {
  if (stopping || early.has(url)) return;
  early.set(url, download(url, lanes));
  await early.get(url);
}

/**
 * With `isSpent` the page itself is of no more use, and its pictures need not share the site's connections.
 * @param {{ url: string, lanes?: number, isSpent?: boolean, selectors?: string[], attributes?: string[] }} input
 * @returns {Promise<Omit<Download, 'html'> & { unclosed: number, packed?: string }>}
 */
export async function fetchPage({ url, lanes = Infinity, isSpent, ...wishes }) {
  stopping ??= isSpent ? stopPage() : Promise.resolve();
  const downloading = early.get(url) ?? stopping.then(() => download(url, lanes));
  early.delete(url);
  // A timer would wait a second in a hidden tab.
  scheduler.postTask(learnt, { priority: 'background' });
  const { html, ...outcome } = await downloading;
  if (html === undefined) return { ...outcome, unclosed: 0 };
  const source = new DOMParser().parseFromString(html, 'text/html');
  const base =
    URL.parse(source.querySelector('base[href]')?.getAttribute('href') ?? '', outcome.url)?.href ?? outcome.url;
  const packed = pack(source, { url: outcome.url, base, appearance: inferAppearance(source) }, wishes);
  return { ...outcome, unclosed: unclosedIn(html), packed };
}

async function stopPage() {
  // Waiting for the early fetches would leave the connections idle, for a page that has nothing left to load.
  if (early.size && document.readyState === 'complete') return;
  await Promise.all(early.values());
  stop();
}

/**
 * A request past `lanes` waits here, so that it starts the moment that another ends and not a round trip later.
 * @param {string} url
 * @param {number} lanes
 * @returns {Promise<Download>}
 */
async function download(url, lanes) {
  if (underWay < lanes || chromeKeepsTo(lanes)) underWay++;
  else await new Promise((resolve) => waiting.push(() => resolve(null)));
  try {
    const response = await fetch(url, {
      // Same-origin mode refuses a redirect to another host before anything is sent there.
      mode: 'same-origin',
      // A stored copy may be stale, and storing thousands of pages would push the person's own out of the cache.
      cache: 'no-store',
      headers: { accept: 'text/html,application/xhtml+xml' },
      signal: AbortSignal.timeout(FETCH_MS),
    });
    const [html, retryAfter] = [await htmlOf(response), retryAfterSecs(response.headers.get('retry-after'))];
    return { url: response.url, status: response.status, retryAfterSecs: retryAfter, error: null, html };
  } catch (error) {
    return { url, status: 0, retryAfterSecs: null, error: messageOf(error) };
  } finally {
    const next = waiting.shift();
    // The await lets the next request leave before this page is parsed.
    if (next) await next();
    else underWay--;
  }
}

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
