// One Chromium tab that opens addresses and packs them with the extension's own snapshot code.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { launchChrome } from '../e2e/support/chrome.js';

const LOAD_LIMIT_MS = 30_000;

/**
 * @typedef {object} Tab
 * @property {(url: string) => Promise<void>} open
 * @property {(path: string, html: string) => Promise<void>} write Replaces the page, which is quicker than opening one.
 * @property {(expression: string) => Promise<any>} evaluate
 * @property {(selectors?: string[]) => Promise<Buffer>} snapshot The selectors' matches are recorded in it.
 */

async function snapshotScript() {
  const entry = fileURLToPath(new URL('../extension/page/snapshot.js', import.meta.url));
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, write: false, globalName: 'packing' });
  return outputFiles[0].text;
}

/**
 * @param {(tab: Tab) => Promise<void>} use
 * @param {{ paints?: boolean }} [options] A page without scripts is laid out just the same, and sooner, unpainted.
 */
export async function withTab(use, { paints = false } = {}) {
  const script = await snapshotScript();
  const folder = await mkdtemp(join(tmpdir(), 'listwright-corpus-'));
  const flags = ['--disable-features=BackForwardCache,RenderDocument', '--disable-renderer-backgrounding'];
  const chrome = await launchChrome('', join(folder, 'profile'), { flags });
  try {
    const { targetId } = await chrome.send('Target.createTarget', { url: 'about:blank', background: !paints });
    await chrome.inTarget(targetId, (ask) => use(tabOf(ask, script)));
  } finally {
    await chrome.stop();
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/**
 * @param {(method: string, params?: object) => Promise<any>} ask
 * @param {string} script
 * @returns {Tab}
 */
function tabOf(ask, script) {
  /** @type {(expression: string, contextId?: number) => Promise<any>} */
  async function evaluate(expression, contextId) {
    const reply = await ask('Runtime.evaluate', { expression, contextId, returnByValue: true, awaitPromise: true });
    if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception?.description);
    return reply.result.value;
  }

  /** @param {string} url */
  async function open(url) {
    const { errorText } = await ask('Page.navigate', { url });
    if (errorText) throw new Error(`${url} did not open: ${errorText}`);
    for (const end = Date.now() + LOAD_LIMIT_MS; Date.now() < end; await sleep(20))
      if (await evaluate("document.readyState === 'complete'").catch(() => false)) return;
    throw new Error(`${url} did not finish loading.`);
  }

  /** @type {Tab['write']} */
  async function write(path, html) {
    await evaluate(`history.replaceState(null, '', ${JSON.stringify(path)})`);
    await ask('Page.setDocumentContent', { frameId: (await ask('Page.getFrameTree')).frameTree.frame.id, html });
  }

  async function snapshot(selectors = []) {
    /** @type {Buffer[]} */
    const sections = [];
    /** @type {(tree: any, parentFrame: number) => Promise<void>} */
    async function add({ frame, childFrames = [] }, parentFrame) {
      if (!/^https?:/.test(frame.url) || frame.unreachableUrl) return;
      const options = { selectors, frame: sections.length, parentFrame };
      const { executionContextId } = await ask('Page.createIsolatedWorld', { frameId: frame.id });
      const call = `${script}; packing.snapshot(${JSON.stringify(options)})?.packed`;
      const packed = await evaluate(call, executionContextId);
      if (!packed) return;
      sections.push(Buffer.from(packed, 'base64'));
      for (const child of childFrames) await add(child, options.frame);
    }
    await add((await ask('Page.getFrameTree')).frameTree, -1);
    if (!sections.length) throw new Error('The page went to an address that is not served.');
    return Buffer.concat(sections);
  }

  return { open, write, evaluate, snapshot };
}
