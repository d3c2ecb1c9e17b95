// The server that works for the side panel: one of its own, started by native messaging, or failing that an agent's.
import { Fault, messageOf } from '../common/fault.js';
import { connections } from './connection.js';
import { visit } from './discovery.js';
import { pairing } from './pairing.js';
import { sleep } from './time.js';

/** `HOST_NAME` in protocol/src/panel.rs. */
const HOST_NAME = 'listwright.panel';
const CONNECT_MS = 20_000;
const RETRY_MS = 3000;

/** @type {Promise<number | undefined> | undefined} The host's port, for as long as it runs. */
let host;
let [isStarting, failedAt, trouble] = [false, 0, ''];

/** Chrome ends the host with the worker, and keeps the worker alive for it. */
function launch() {
  const pipe = chrome.runtime.connectNative(HOST_NAME);
  return new Promise((resolve, reject) => {
    const end = (/** @type {string} */ message) => {
      [host, failedAt] = [undefined, Date.now()];
      reject(new Error(message));
    };
    pipe.onDisconnect.addListener(() => end(chrome.runtime.lastError?.message ?? 'It has ended.'));
    pipe.onMessage.addListener((/** @type {Wire.HostGreeting} */ greeting) => {
      if (greeting.type === 'listening') return resolve(greeting.port);
      pipe.disconnect();
      end(greeting.message);
    });
  });
}

async function startHost() {
  // A copy with no secret would ask the person to compare a code that nobody shows them.
  if (!(await pairing()).secret) return undefined;
  isStarting = !failedAt;
  try {
    const port = /** @type {number} */ (await launch());
    [isStarting, trouble] = [true, ''];
    for (const deadline = Date.now() + CONNECT_MS; !connections.has(port); await sleep(100)) {
      if (Date.now() > deadline || !host) throw new Error('It started, but did not connect.');
      visit(port);
    }
    return port;
  } catch (error) {
    // The usual case, in which nothing is installed, needs no words of Chrome's.
    trouble = /not found/.test(messageOf(error)) ? '' : messageOf(error);
    return undefined;
  } finally {
    isStarting = false;
  }
}

const ownPort = () => host ?? (Date.now() - failedAt > RETRY_MS ? (host = startHost()) : undefined);
const anyServer = () => connections.values().find(({ agent }) => agent.starter);

/** Also starts the host, so that it is ready by the time that the person wants it. */
export function serverStatus() {
  ownPort();
  return { isThere: Boolean(anyServer()), isStarting, trouble };
}

/**
 * Its own server comes first, since an agent's ends when that agent does.
 * @param {Wire.PanelRequest} request
 * @returns {Promise<any>}
 */
export async function askServer(request) {
  const server = connections.get((await ownPort()) ?? 0) ?? anyServer();
  if (!server) throw new Fault('disconnected', 'The listwright program did not start. Run `listwright doctor`.');
  const reply = await server.ask(request);
  if (reply.error) throw new Fault(reply.error, reply.message);
  return reply;
}
