// What a press on a row's control leads to: an address, a file, or requests that must be judged before they are sent.
import { offerFile } from './files.js';
import { frameOf } from './frames.js';
import { callWorld } from './hooks.js';
import { assertFree } from './leases.js';
import { judge } from './study.js';
import { domainOf, watchTraffic } from './traffic.js';
import { allowPosts } from './trial-guard.js';

/**
 * @param {import('./frames.js').Frame} frame
 * @param {{ name: string, disposition: string, type: string, size: number }} file
 */
function caughtFile(frame, { name, disposition, type, size }) {
  let from = 0;
  /** @type {UnderlyingDefaultSource<Uint8Array<ArrayBuffer>>} */
  const parts = {
    async pull(stream) {
      if (from >= size) return stream.close();
      const part = Uint8Array.fromBase64(await callWorld(frame, 'caughtPart', from, { install: false }));
      if (!part.length) throw new Error('The page no longer has the file.');
      from += part.length;
      stream.enqueue(part);
    },
  };
  const headers = new Map([
    ['content-type', String(type)],
    ['content-length', String(size)],
    ['content-disposition', name ? `attachment; filename=${name.slice(name.lastIndexOf('.'))}` : String(disposition)],
  ]);
  return offerFile(new ReadableStream(parts, { highWaterMark: 0 }), (header) => headers.get(header) ?? '');
}

/** @type {Handlers} */
export const sequelHandlers = {
  async 'jobs.watch'({ tabId, frame, wantsFile }, agent) {
    assertFree(tabId, agent);
    watchTraffic(tabId).forgetRefusals();
    await callWorld(await frameOf(tabId, agent, frame), 'watchPress', { wantsFile });
  },

  async 'jobs.sequel'({ tabId, frame: frameId, isVouched }, agent) {
    assertFree(tabId, agent);
    const frame = await frameOf(tabId, agent, frameId);
    const told = (await callWorld(frame, 'sequel', null, { install: false })) ?? { held: [] };
    /** @type {Omit<Wire.HeldRequest, 'isVouched'>[]} */
    const held = told.held;
    // What goes to other sites is a tracker's, or an API's that must name a reading.
    const isOwn = (/** @type {string} */ url) => domainOf(url) === domainOf(frame.url);
    const reads = (/** @type {(typeof held)[0]} */ request) =>
      judge('jobs.request', { ...request, isVouched: isVouched && isOwn(request.url) });
    const verdicts = held.map(reads);
    if (held.length) {
      await allowPosts(
        tabId,
        held.filter((_, at) => verdicts[at]).map(({ url }) => url),
      );
      watchTraffic(tabId).noteMotion();
      await callWorld(frame, 'settleHeld', verdicts, { install: false });
    }
    const followed = (/** @type {string | undefined} */ address) => {
      const url = URL.parse(address ?? '');
      if (!url || !/^https?:$/.test(url.protocol)) return null;
      return reads({ method: 'get', url: url.href, parameters: [...url.searchParams] }) ? { $whole: url.href } : null;
    };
    const wasRefused = held.some(({ url }, at) => !verdicts[at] && isOwn(url));
    return {
      address: followed(told.address),
      route: followed(told.route),
      file: told.file ? caughtFile(frame, told.file) : null,
      sending: verdicts.includes(true) || told.underWay > 0,
      failed: wasRefused || Boolean(told.failed) || watchTraffic(tabId).refusal() !== null,
    };
  },

  async 'jobs.back'({ tabId, frame }, agent) {
    assertFree(tabId, agent);
    await callWorld(await frameOf(tabId, agent, frame), 'goBack', null, { install: false });
  },
};
