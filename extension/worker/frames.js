// The documents of a tab. Only a frame that has passed the gate can be scripted, and only in that very document.
import { Fault, closedTabFault } from '../common/fault.js';
import { documentResponse } from './documents.js';
import { isWeb, passGate, refusalOf } from './gate.js';
import { sleep } from './time.js';
import { wake } from './waking.js';

/** @typedef {{ tabId: number, frameId: number, parentFrameId: number, documentId: string, url: string }} Frame */

const FIRST_DOCUMENT_MS = 20_000;
/** These show what their parent wrote, so they pass the gate with it. */
const INHERITING = /^(about:(blank|srcdoc)|blob:|data:)/;

/** @param {number} tabId */
export function getTab(tabId) {
  return chrome.tabs.get(tabId).catch(() => {
    throw closedTabFault();
  });
}

/**
 * What a frame holds now, whether or not it would pass the gate.
 * @param {{ tabId: number, frameId: number }} place
 */
export const shownIn = ({ tabId, frameId }) => chrome.webNavigation.getFrame({ tabId, frameId }).catch(() => null);

/**
 * @param {number} tabId
 * @param {Wire.Agent} agent
 * @returns {Promise<Frame>}
 */
export async function frameOf(tabId, agent, frameId = 0) {
  if (frameId !== 0) {
    const frame = (await framesOf(tabId, agent)).frames.find((own) => own.frameId === frameId);
    if (!frame) throw new Fault('stale_ref', 'That frame is no longer on the page. Look at the page again.');
    return frame;
  }
  for (const deadline = Date.now() + FIRST_DOCUMENT_MS; ; await sleep(25)) {
    const [tab, top] = await Promise.all([getTab(tabId), shownIn({ tabId, frameId })]);
    const isAsleep = tab.discarded || tab.frozen || tab.status === 'unloaded';
    const isOpening = !isWeb(top?.url) && (isWeb(tab.pendingUrl) || (isWeb(tab.url) && tab.status === 'loading'));
    const url = (isOpening ? tab.pendingUrl || tab.url : isAsleep ? tab.url : top?.url || tab.url) ?? '';
    await passGate(url, agent);
    if (isAsleep) await wake(tab);
    else if (top?.documentId && !isOpening) {
      if (/^application\/pdf/i.test(documentResponse(tabId)?.mimeType ?? '')) throw pdfFault();
      return { tabId, frameId, parentFrameId: -1, documentId: top.documentId, url };
    } else if (tab.status === 'complete' && !isOpening) throw crashFault();
    if (Date.now() > deadline)
      throw new Fault('timeout', 'The site has not answered for 20 s. Try again, or check the URL.');
  }
}

export const pdfFault = () =>
  new Fault('restricted', "This tab shows a PDF, which no extension can read. Use the file's URL.");
export const crashFault = () => new Fault('tab_gone', 'That tab has crashed. Reload it with tab_here.');

/**
 * The frames that `agent` may read, the top one first, and the addresses of those that it may not.
 * @param {number} tabId
 * @param {Wire.Agent} agent
 */
export async function framesOf(tabId, agent) {
  const [top, all] = await Promise.all([
    frameOf(tabId, agent),
    chrome.webNavigation.getAllFrames({ tabId }).catch(() => null),
  ]);
  const frames = [top];
  /** @type {string[]} */
  const withheld = [];
  for (const parent of frames) {
    for (const { frameId, parentFrameId, parentDocumentId, documentId, url, errorOccurred } of all ?? []) {
      if (parentDocumentId !== parent.documentId || errorOccurred) continue;
      // A blob belongs to the host that made it.
      const address = url.replace(/^blob:(?=http)/, '');
      if (INHERITING.test(address) || !(await refusalOf(address, agent)))
        frames.push({ tabId, frameId, parentFrameId, documentId, url });
      else if (isWeb(address)) withheld.push(address);
    }
  }
  return { frames, withheld };
}
