// Pages that are downloaded before a tab is ready to read them. Only for a site that has set no cookie: there, a
// request of the worker's carries all that a tab's would.
import { passGate } from './gate.js';
import { paced } from './pace.js';

/** @typedef {{ type: string, body: string }} Download The body is in base64. */

const FETCH_MS = 5000;
const KEEP_MS = 60_000;
const MOST_BYTES = 2 << 20;

/** @type {Map<string, Download>} By address. */
const downloads = new Map();

/** @param {string} url */
const hasCookies = async (url) => (await chrome.cookies.getAll({ url, partitionKey: {} })).length > 0;

/**
 * Nothing if the site has set a cookie since, which might have changed the page.
 * @param {Wire.Address} address
 */
export async function takeDownload({ $whole: url }) {
  const download = downloads.get(url);
  downloads.delete(url);
  return download && !(await hasCookies(url)) ? download : undefined;
}

/**
 * @param {string} url
 * @returns {Promise<Download | undefined>}
 */
async function request(url) {
  const headers = { accept: 'text/html,application/xhtml+xml' };
  const signal = AbortSignal.timeout(FETCH_MS);
  const response = await fetch(url, { credentials: 'omit', redirect: 'manual', cache: 'no-store', headers, signal });
  const type = response.headers.get('content-type') ?? '';
  if (response.status !== 200 || !/html/i.test(type) || Number(response.headers.get('content-length')) > MOST_BYTES)
    return void response.body?.cancel();
  const bytes = await response.bytes();
  return bytes.length > MOST_BYTES ? undefined : { type, body: bytes.toBase64() };
}

/** @type {Handlers} */
export const downloadHandlers = {
  async 'harvest.hasCookies'({ address: { $whole: url } }, agent) {
    await passGate(url, agent);
    return hasCookies(url);
  },

  async 'harvest.download'({ address: { $whole: url }, pace }, agent) {
    await passGate(url, agent);
    const downloading = paced(pace, () => request(url).catch(() => undefined));
    const [download, isMarked] = await Promise.all([downloading, hasCookies(url)]);
    if (!download || isMarked) return false;
    downloads.set(url, download);
    setTimeout(() => downloads.get(url) === download && downloads.delete(url), KEEP_MS);
    return true;
  },
};
