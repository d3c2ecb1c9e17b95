// Pages that are downloaded before a tab is ready to read them. A cookie of the site voids them.
import { PAGE_REQUEST } from '../common/page-request.js';
import { retryAfterSecs } from '../common/retry-after.js';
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
export const downloadOf = async ({ $whole: url }) => ((await hasCookies(url)) ? undefined : downloads.get(url));

/**
 * @param {string} url
 * @returns {Promise<Wire.Downloaded>}
 */
async function download(url) {
  const response = await fetch(url, {
    ...PAGE_REQUEST,
    // The person may be signed in by HTTP or by a certificate, and a cookie that this page sets must be noticed.
    credentials: 'include',
    redirect: 'manual',
    signal: AbortSignal.timeout(FETCH_MS),
  });
  const { status, headers } = response;
  const type = headers.get('content-type') ?? '';
  if (status !== 200 || !/html/i.test(type) || Number(headers.get('content-length')) > MOST_BYTES) {
    response.body?.cancel();
    return status < 400
      ? 'dropped'
      : { refused: { status, retryAfterSecs: retryAfterSecs(headers.get('retry-after')) } };
  }
  const bytes = await response.bytes();
  if (bytes.length > MOST_BYTES) return 'dropped';
  const kept = { type, body: bytes.toBase64() };
  downloads.set(url, kept);
  setTimeout(() => downloads.get(url) === kept && downloads.delete(url), KEEP_MS);
  return 'kept';
}

/** @type {Handlers} */
export const downloadHandlers = {
  async 'harvest.hasCookies'({ address: { $whole: url } }, agent) {
    await passGate(url, agent);
    return hasCookies(url);
  },

  async 'harvest.download'({ address: { $whole: url }, pace }, agent) {
    await passGate(url, agent);
    const [outcome, isMarked] = await Promise.all([paced(pace, () => download(url)), hasCookies(url)]);
    return isMarked && outcome === 'kept' ? 'dropped' : outcome;
  },
};
