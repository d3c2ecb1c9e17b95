// Hands a file to the server in parts. The server follows redirects, so that each address passes the gate and the fence.
import { retryAfterSecs } from '../common/retry-after.js';
import { passGate } from './gate.js';
import { paced } from './pace.js';
import { LATE, within } from './time.js';

const PART_BYTES = 1 << 19;
const SILENCE_MS = 25_000;
const HEADERS_MS = 2000;
/** A body that its server has stopped asking for is dropped. */
const ABANDONED_MS = 120_000;

/** @type {Map<string, { reader: ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>>, timer?: ReturnType<typeof setTimeout> }>} */
const bodies = new Map();

/** @param {string} id */
function close(id) {
  const body = bodies.get(id);
  bodies.delete(id);
  clearTimeout(body?.timer);
  body?.reader.cancel().catch(() => {});
}

/** @param {string} id */
function keep(id) {
  const body = bodies.get(id);
  clearTimeout(body?.timer);
  if (body) body.timer = setTimeout(close, ABANDONED_MS, id);
  return body;
}

/**
 * `fetch` hides where a redirect leads and which address answered, and `webRequest` tells both.
 * @param {string} url
 * @param {boolean} withCookies
 * @returns {Promise<{ response?: Response, ip?: string, redirectUrl?: string }>}
 */
async function request(url, withCookies) {
  const told = /** @type {PromiseWithResolvers<{ ip?: string, redirectUrl?: string }>} */ (Promise.withResolvers());
  const hear = (/** @type {{ url: string, ip?: string, redirectUrl?: string }} */ details) =>
    void (details.url === url && told.resolve(details));
  /** @type {chrome.webRequest.RequestFilter} */
  const own = { urls: ['<all_urls>'], tabId: chrome.tabs.TAB_ID_NONE };
  const { onBeforeRedirect, onResponseStarted } = chrome.webRequest;
  onBeforeRedirect.addListener(hear, own);
  onResponseStarted.addListener(hear, own);
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), SILENCE_MS);
  try {
    const credentials = withCookies ? 'include' : 'omit';
    const response = await fetch(url, { credentials, redirect: 'manual', cache: 'no-store', signal: abort.signal });
    const details = await within(HEADERS_MS, told.promise);
    return { response, ...(details === LATE ? {} : { ip: details.ip, redirectUrl: details.redirectUrl }) };
  } catch {
    return {};
  } finally {
    clearTimeout(timer);
    onBeforeRedirect.removeListener(hear);
    onResponseStarted.removeListener(hear);
  }
}

/**
 * Keeps a body for `files.read`.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>> | null | undefined} body
 * @param {(name: string) => string} header
 * @returns {Wire.FileHead}
 */
export function offerFile(body, header) {
  const [id, disposition] = [crypto.randomUUID(), header('content-disposition')];
  if (body) bodies.set(id, { reader: body.getReader() });
  return {
    id: keep(id) ? id : null,
    status: 200,
    retryAfterSecs: retryAfterSecs(header('retry-after') || null),
    redirect: null,
    ip: null,
    mime: header('content-type').split(';')[0].trim().toLowerCase(),
    isAttachment: /^\s*attachment/i.test(disposition),
    ending: disposition.match(/filename\*?=[^;]*\.(\w+)"?\s*(;|$)/i)?.[1] ?? null,
    length: Number(header('content-length')) || null,
  };
}

/** @type {Handlers} */
export const fileHandlers = {
  async 'files.open'({ address, withCookies, pace }, agent) {
    const [url] = address.$whole.split('#');
    await passGate(url, agent);
    const { response, ip, redirectUrl } = await paced(pace, () => request(new URL(url).href, withCookies));
    if (!response?.ok) response?.body?.cancel().catch(() => {});
    return {
      ...offerFile(response?.ok ? response.body : null, (name) => response?.headers.get(name) ?? ''),
      status: response?.status ?? 0,
      redirect: redirectUrl ? { $whole: redirectUrl } : null,
      ip: ip ?? null,
    };
  },

  async 'files.read'({ id }) {
    const body = keep(id);
    const chunks = [];
    let [size, isLast, isCut] = [0, false, !body];
    while (body && !isLast && !isCut && size < PART_BYTES) {
      const read = await within(SILENCE_MS, body.reader.read()).catch(() => undefined);
      if (!read || read === LATE) isCut = true;
      else if (read.done) isLast = true;
      else size += chunks[chunks.push(read.value) - 1].length;
    }
    if (isLast || isCut) close(id);
    return { $base64: (await new Blob(chunks).bytes()).toBase64(), isLast, isCut };
  },

  'files.close': ({ id }) => close(id),
};
