// Runs an agent's script or sets a cookie: in the companion, or where the person has switched that on.
import { Fault, messageOf } from '../common/fault.js';
import { attach, command, detach } from './debugger.js';
import { frameOf } from './frames.js';
import { passGate } from './gate.js';
import { callWorld } from './hooks.js';
import { cookiesOf, jarOf, withoutValue } from './inspect.js';
import { assertFree } from './leases.js';
import { pairing } from './pairing.js';
import { unlessStuck } from './scripting.js';
import { settings } from './settings.js';
import { judge } from './study.js';

/** A script that has not yielded by then is ended. */
const RUNNING_MS = 10_000;
const WAITING_MS = 30_000;
const HAND_OVER = "function () { globalThis[Symbol.for('listwright result')] = this; }";

/**
 * @param {number} tabId
 * @param {Wire.Agent} agent
 */
async function permittedFrame(tabId, agent) {
  if (!(await pairing()).companion && !(await settings()).scripts) {
    throw new Fault(
      'not_allowed',
      'Scripts are switched off in this Chrome. The user can allow them in the side panel; or read with page_state, or open the page with tab_here, browser: "companion".',
    );
  }
  assertFree(tabId, agent);
  return frameOf(tabId, agent);
}

/**
 * The page's own world. A script is bound to it, so it cannot land on a page that the tab has moved on to.
 * @param {number} tabId
 * @param {Wire.Agent} agent
 */
async function gatedWorld(tabId, agent) {
  /** @type {any[]} */
  const worlds = [];
  /** @type {(source: chrome.debugger.Debuggee, method: string, params?: any) => void} */
  const note = (source, method, params) => {
    if (source.tabId === tabId && method === 'Runtime.executionContextCreated') worlds.push(params.context);
  };
  chrome.debugger.onEvent.addListener(note);
  try {
    // Worlds are announced only as the domain is turned on.
    await command(tabId, 'Runtime.disable');
    await command(tabId, 'Runtime.enable');
    const { frame } = (await command(tabId, 'Page.getFrameTree')).frameTree;
    const world = worlds.findLast(({ auxData }) => auxData?.isDefault && auxData.frameId === frame.id);
    if (!world) throw new Fault('navigating', 'The page is being replaced. Try again.');
    await passGate(URL.canParse(world.origin) ? world.origin : frame.url, agent);
    return world.uniqueId;
  } finally {
    chrome.debugger.onEvent.removeListener(note);
  }
}

/**
 * The script's result, as JSON. The debugger is the one way that a strict CSP leaves open.
 * @param {import('./frames.js').Frame} frame
 * @param {string} script
 * @param {Wire.Agent} agent
 * @returns {Promise<string>}
 */
async function evaluate(frame, script, agent) {
  const { tabId } = frame;
  const options = { uniqueContextId: await gatedWorld(tabId, agent), replMode: true, timeout: RUNNING_MS };
  const run = (/** @type {string} */ expression) =>
    command(tabId, 'Runtime.evaluate', { expression, ...options }, WAITING_MS);
  let outcome = await run(script);
  if (outcome.exceptionDetails?.exception?.description?.startsWith('SyntaxError: Illegal return')) {
    outcome = await run(`await (async () => {\n${script}\n})()`);
  }
  if (!outcome.exceptionDetails && outcome.result.subtype === 'promise') {
    outcome = await command(tabId, 'Runtime.awaitPromise', { promiseObjectId: outcome.result.objectId }, WAITING_MS);
  }
  const { result, exceptionDetails } = outcome;
  if (exceptionDetails) {
    const { description, value } = exceptionDetails.exception ?? {};
    throw new Thrown(String(description ?? value ?? exceptionDetails.text).split('\n    at ')[0]);
  }
  if (result.type !== 'object' || !result.objectId) return JSON.stringify(result.value ?? result.description ?? null);
  await command(tabId, 'Runtime.callFunctionOn', { objectId: result.objectId, functionDeclaration: HAND_OVER });
  return callWorld(frame, 'takeResult', null);
}

/** What the script threw, not yet masked. */
class Thrown extends Error {}

/** @type {Handlers} */
export const unsafeHandlers = {
  async 'unsafe.evaluate'({ tabId, script }, agent) {
    const frame = await permittedFrame(tabId, agent);
    const purpose = `script ${crypto.randomUUID()}`;
    if (!(await attach(tabId, purpose))) {
      throw new Fault(
        'not_allowed',
        'Chrome refuses the debugger here, which scripts need. Read with page_state, or use the companion.',
      );
    }
    const masked = async (/** @type {string} */ json, named = '') =>
      judge('unsafe.result', { script: named, json, cookies: (await cookiesOf(frame)).map(({ value }) => value) });
    try {
      return await masked(await unlessStuck(tabId, WAITING_MS, evaluate(frame, script, agent)), script);
    } catch (error) {
      if (error instanceof Fault) throw error;
      if (error instanceof Thrown) {
        const { value } = await masked(JSON.stringify(error.message.toWellFormed()));
        throw new Fault('bad_argument', `The script threw ${value}`);
      }
      if (/terminated|internal error/i.test(messageOf(error))) {
        throw new Fault(
          'timeout',
          `The script was ended after ${RUNNING_MS / 1000} s without yielding. Make it do less.`,
        );
      }
      throw new Fault(
        'navigating',
        'The page was replaced while the script ran, so its result is lost. Look at the page.',
      );
    } finally {
      await detach(tabId, purpose);
    }
  },

  async 'unsafe.cookie'({ tabId, name, value, path, httpOnly, maxAge }, agent) {
    const { origin, protocol } = new URL((await permittedFrame(tabId, agent)).url);
    const expirationDate = maxAge === null ? undefined : Date.now() / 1000 + maxAge;
    const wish = { name, value, path, httpOnly, expirationDate, secure: protocol === 'https:' };
    const url = Object.assign(new URL(origin), { pathname: path }).href;
    const cookie = await chrome.cookies.set({ ...wish, url, storeId: await jarOf(tabId) }).catch(() => null);
    if (!cookie)
      throw new Fault(
        'bad_argument',
        'Chrome refused that cookie. Check its name and value: no ";" or control characters, and 4 KB at most.',
      );
    return withoutValue(cookie);
  },
};
