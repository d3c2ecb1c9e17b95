// One server's WebSocket: the handshake of protocol/src/link.rs, then its calls. All that leaves is masked here.
import { Fault, describeFault } from '../shared/fault.js';
import { handle } from './handlers.js';
import { releaseAll } from './leases.js';
import { pairing, profileId, prove, randomHex } from './pairing.js';
import { mask, studyReady } from './study.js';
import { agentCame, agentLeft } from './working-tabs.js';

/** @type {Wire.Versions} */
const VERSIONS = { min: 1, max: 1 };
const PING_MS = 15_000;
const HANDSHAKE_MS = 10_000;
/** Under the server's limit of 96 MB even if every character takes three bytes. */
const LONGEST_MESSAGE = 32_000_000;

/**
 * @typedef {object} Connection
 * @property {Wire.Agent} [agent] Set once both sides have proved the secret.
 * @property {number} heardAt When the server last sent anything.
 * @property {(message: Wire.FromExtension) => void} send
 * @property {() => void} close
 */

/** @type {Map<number, Connection>} By port. */
export const connections = new Map();

/**
 * Serves the server at `port` until the connection ends.
 * @param {number} port
 * @returns {Promise<boolean>} Whether it was paired.
 */
export function dial(port) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/`);
  const nonce = randomHex(16);
  let serverProved = false;
  /** @type {Connection} */
  const connection = {
    heardAt: Date.now(),
    send: (message) => socket.send(JSON.stringify(message)),
    close: () => socket.close(),
  };
  connections.set(port, connection);

  /** @param {Wire.FromServer} message */
  async function receive(message) {
    if (message.type === 'call' && connection.agent) {
      const reply = await answer(message, connection.agent);
      if (socket.readyState === WebSocket.OPEN) socket.send(reply);
    } else if (message.type === 'challenge' && !serverProved) {
      if (message.versions.min > VERSIONS.max || message.versions.max < VERSIONS.min) return socket.close();
      const { secret } = await pairing();
      const proofOf = (/** @type {string} */ role) => prove(secret, `${role}:${port}:${nonce}:${message.nonce}`);
      serverProved = Boolean(secret) && message.proof === (await proofOf('server'));
      if (!serverProved) return connection.send({ type: 'unpaired' });
      connection.send({ type: 'proof', proof: await proofOf('extension'), profile: await profileId() });
    } else if (message.type === 'welcome' && serverProved) {
      connection.agent = message.agent;
      agentCame(message.agent);
    } else if (!connection.agent) socket.close();
  }

  socket.onopen = () => connection.send({ type: 'hello', versions: VERSIONS, nonce });
  socket.onmessage = async ({ data }) => {
    connection.heardAt = Date.now();
    try {
      await receive(JSON.parse(data));
    } catch {
      socket.close();
    }
  };
  const impatience = setTimeout(() => connection.agent || socket.close(), HANDSHAKE_MS);
  const pings = setInterval(() => connection.agent && connection.send({ type: 'ping' }), PING_MS);
  return new Promise((resolve) => {
    socket.onclose = () => {
      clearTimeout(impatience);
      clearInterval(pings);
      connections.delete(port);
      if (connection.agent) {
        releaseAll(connection.agent);
        agentLeft(connection.agent.instance);
      }
      resolve(Boolean(connection.agent));
    };
  });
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
    return sealed({ type: 'failure', id, fault: describeFault(error) });
  }
}

/** @param {object} message */
function sealed(message) {
  let json = JSON.stringify(message);
  if (json.length > LONGEST_MESSAGE)
    throw new Fault('too_large', 'The page gave over 32 MB at once. Ask for a part of it.');
  // Half a surrogate pair would make the whole frame unreadable.
  if (json.includes('\\ud'))
    json = JSON.stringify(message, (_, value) => (typeof value === 'string' ? value.toWellFormed() : value));
  return mask(json);
}
