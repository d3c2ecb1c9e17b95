// The extension's half of the handshake that protocol/src/link.rs describes.
import { beginAgreement, keysFor, noteRequest } from './keys.js';
import { pairing, profileId, prove, randomHex } from './pairing.js';

/** @type {Wire.Versions} */
const VERSIONS = { min: 1, max: 1 };

/**
 * @typedef {object} Channel
 * @property {(message: Wire.FromExtension) => void} send
 * @property {<T extends Wire.FromServer['type']>(type: T) => Promise<Extract<Wire.FromServer, { type: T }>>} expect
 *   The next message. It fails on one of another type, and when the connection ends.
 */

/**
 * Why a server was not served. `unannounced`: the person has allowed a key whose code its agent has yet to get.
 * @typedef {'older server' | 'newer server' | 'other secret' | 'not allowed' | 'unannounced'} Obstacle
 */

/**
 * @param {number} port
 * @param {Channel} channel
 * @returns {Promise<{ agent: Wire.Agent, keyId?: string } | Obstacle>}
 */
export async function shakeHands(port, channel) {
  const { secret } = await pairing();
  const keys = secret ? [] : await keysFor(port);
  const nonce = randomHex(16);
  channel.send({ type: 'hello', versions: VERSIONS, nonce, keys: keys.map(({ id }) => id) });
  const challenge = await channel.expect('challenge');
  if (challenge.versions.min > VERSIONS.max) return 'newer server';
  if (challenge.versions.max < VERSIONS.min) return 'older server';

  const key = keys.find(({ id }) => id === challenge.key);
  const held = secret || key?.secret;
  if (!held) return offerKey(port, channel);
  const proofOf = (/** @type {string} */ role) => prove(held, `${role}:${port}:${nonce}:${challenge.nonce}`);
  if (challenge.proof !== (await proofOf('server'))) {
    channel.send({ type: 'unpaired' });
    return 'other secret';
  }
  if (key && !key.allowedAt) {
    await noteRequest(port, key);
    channel.send({ type: 'waiting' });
    return 'not allowed';
  }
  channel.send({ type: 'proof', proof: await proofOf('extension'), profile: await profileId() });
  try {
    return { agent: (await channel.expect('welcome')).agent, keyId: key?.id };
  } catch (error) {
    if (key) return 'unannounced';
    throw error;
  }
}

/**
 * @param {number} port
 * @param {Channel} channel
 * @returns {Promise<Obstacle>}
 */
async function offerKey(port, channel) {
  const agreement = await beginAgreement();
  channel.send({ type: 'offer', commitment: agreement.commitment });
  const share = await channel.expect('share');
  channel.send({ type: 'reveal', public: agreement.public });
  await noteRequest(port, await agreement.finish(share.public, port));
  return 'not allowed';
}
