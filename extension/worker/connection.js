// One server's WebSocket: the handshake, then its calls. All that leaves is masked here.
import { Fault, describeFault } from '../common/fault.js';
import { expectAnswer } from './answers.js';
import { handle } from './handlers.js';
import { shakeHands } from './handshake.js';
import { releaseAll } from './leases.js';
import { onSettingsChanged, settings } from './settings.js';
import { mask, studyReady } from './study.js';
import { inheritUnmasked } from './unmasked.js';
import { agentCame, agentLeft } from './working-tabs.js';

const PING_MS = 15_000;
const HANDSHAKE_MS = 10_000;
/** Under the server's limit of 96 MB even if every character takes three bytes. */
const LONGEST_MESSAGE = 32_000_000;

/** @type {Map<number, Connection>} The proven ones, by port. */
export const connections = new Map();

onSettingsChanged(() => connections.forEach((connection) => connection.tellRules()));

/**
 * Serves the server at `port` until the connection ends.
 * @param {number} port
 * @param {() => void} onProven
 * @returns {Promise<import('./handshake.js').Obstacle | 'failed' | undefined>} Why it was not served, if it was not.
 */
export async function dial(port, onProven) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/`);
  // Not the close event alone, which a program that never answers can put off.
  const deadline = AbortSignal.timeout(HANDSHAKE_MS);
  /** @type {(event: 'onopen' | 'onmessage') => Promise<any>} */
  const next = (event) =>
    new Promise((resolve, reject) => {
      if (deadline.aborted || socket.readyState > WebSocket.OPEN) reject();
      socket[event] = resolve;
      socket.onclose = deadline.onabort = reject;
    });
  try {
    await next('onopen');
    const outcome = await shakeHands(port, {
      send: (message) => socket.send(JSON.stringify(message)),
      async expect(type) {
        const message = JSON.parse((await next('onmessage')).data);
        return message.type === type ? message : Promise.reject();
      },
    });
    if (typeof outcome === 'string') return outcome;
    const connection = new Connection(socket, outcome.agent, outcome.keyId);
    connections.set(port, connection);
    onProven();
    await connection.serve();
    return undefined;
  } catch {
    return 'failed';
  } finally {
    connections.delete(port);
    socket.close();
  }
}

class Connection {
  /** How many of the agent's calls are being answered. */
  working = 0;
  /** When the last of them ended. */
  workedAt = 0;
  /** @type {PromiseWithResolvers<void> | undefined} */
  #pong;
  #ending = /** @type {PromiseWithResolvers<void>} */ (Promise.withResolvers());
  #socket;

  /**
   * @param {WebSocket} socket
   * @param {Wire.Agent} agent
   * @param {string} [keyId] The key that it was proven with, in a copy that holds no secret.
   */
  constructor(socket, agent, keyId) {
    this.#socket = socket;
    this.agent = agent;
    this.keyId = keyId;
  }

  async serve() {
    this.#socket.onclose = () => this.end();
    this.#socket.onmessage = ({ data }) => this.#receive(data).catch(() => this.end());
    const pings = setInterval(() => this.roundTrip(), PING_MS);
    agentCame(this.agent);
    inheritUnmasked(this.agent.rules);
    this.tellRules();
    await this.#ending.promise;
    this.#socket.onmessage = null;
    clearInterval(pings);
    releaseAll(this.agent);
    agentLeft(this.agent.instance);
  }

  end() {
    this.#ending.resolve();
  }

  /** @param {Wire.FromExtension} message */
  send(message) {
    this.#sendText(JSON.stringify(message));
  }

  /** Resolves when the server has answered a ping. */
  roundTrip() {
    this.send({ type: 'ping' });
    return (this.#pong ??= Promise.withResolvers()).promise;
  }

  /**
   * Makes a request of the side panel's.
   * @param {Wire.PanelRequest} request
   */
  ask(request) {
    const { id, reply, forget } = expectAnswer();
    this.send({ type: 'ask', id, request });
    const lost = () => Promise.reject(new Fault('disconnected', 'The listwright program has ended. Try again.'));
    return Promise.race([reply, this.#ending.promise.then(lost)]).finally(forget);
  }

  async tellRules() {
    const { paused, blocked, allowed, unmasked } = await settings();
    this.send({ type: 'rules', rules: { paused, blocked, allowed, unmasked } });
  }

  /** @param {string} text */
  #sendText(text) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  /** @param {string} text */
  async #receive(text) {
    const message = /** @type {Wire.FromServer} */ (JSON.parse(text));
    if (message.type === 'pong') {
      this.#pong?.resolve();
      this.#pong = undefined;
    } else if (message.type === 'call') {
      this.working++;
      this.#sendText(await answer(message, this.agent));
      this.working--;
      if (!message.method.startsWith('link.')) this.workedAt = Date.now();
    }
  }
}

/**
 * @param {{ id: number, method: string, params: unknown }} call
 * @param {Wire.Agent} agent
 */
async function answer({ id, method, params }, agent) {
  await studyReady;
  try {
    return sealed({ type: 'reply', id, result: (await handle(method, params, agent)) ?? null });
  } catch (error) {
    // A worker that Chrome is ending fails every call to Chrome. This throws then, which ends the connection with no
    // false answer, and the server asks the next worker.
    await chrome.runtime.getPlatformInfo();
    return sealed({ type: 'failure', id, fault: describeFault(error) });
  }
}

/** @param {object} message */
function sealed(message) {
  let json = JSON.stringify(message);
  if (json.length > LONGEST_MESSAGE)
    throw new Fault('too_large', 'The page returned over 32 MB at once. Ask for a part of it.');
  // Half a surrogate pair would make the whole frame unreadable.
  if (json.includes('\\ud'))
    json = JSON.stringify(message, (_, value) => (typeof value === 'string' ? value.toWellFormed() : value));
  return mask(json);
}
