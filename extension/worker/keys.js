// The keys of a copy that holds no secret. server/src/bridge/keys.rs derives the same id and code from each.
import { prove } from './pairing.js';

const CODE_ALPHABET = '23456789ABCDEFGHJKLMNPQRSTUVWXYZ';
/** A request outlasts its server, so that a command which has shown its code and ended can still be allowed. */
const REQUEST_MS = 10 * 60_000;

/** @typedef {{ id: string, secret: string, code: string, allowedAt?: number }} Key */
/** @typedef {{ keys: Key[], requests: { port: number, at: number, key: Key }[] }} Ring */

/** @returns {Promise<Ring>} */
async function readRing() {
  const { keys, requests } = /** @type {Ring} */ (await chrome.storage.local.get({ keys: [], requests: [] }));
  return { keys, requests: requests.filter(({ at }) => Date.now() - at < REQUEST_MS) };
}

/** @param {(ring: Ring) => Partial<Ring>} change */
const changeRing = (change) =>
  navigator.locks.request('keys', async () => chrome.storage.local.set(change(await readRing())));

/**
 * Best first. The port's own request comes before the others, so that its code stays the same.
 * @param {number} port
 */
export async function keysFor(port) {
  const { keys, requests } = await readRing();
  requests.sort((one, other) => Number(other.port === port) - Number(one.port === port));
  return [...keys, ...requests.map(({ key }) => key)];
}

/** What the side panel may know of them. */
export async function describeKeys() {
  const { keys, requests } = await readRing();
  const inOrder = requests.toSorted((one, other) => one.port - other.port);
  return {
    pairings: keys.map(({ id, code, allowedAt = 0 }) => ({ id, code, allowedAt })),
    requests: [...new Map(inOrder.map(({ key: { id, code } }) => [id, { id, code }])).values()],
  };
}

/**
 * One for each port, so that no program can flood the panel.
 * @param {number} port
 * @param {Key} key
 */
export const noteRequest = (port, key) =>
  changeRing(({ keys, requests }) =>
    keys.some(({ id }) => id === key.id)
      ? {}
      : { requests: [...requests.filter((own) => own.port !== port), { port, at: Date.now(), key }] },
  );

/**
 * The other requests go: the key serves all of that user's servers, and any other server will ask again.
 * @param {string} id
 */
export const allowKey = (id) =>
  changeRing(({ keys, requests }) => {
    const key = requests.find((own) => own.key.id === id)?.key;
    return key ? { keys: [{ ...key, allowedAt: Date.now() }, ...keys], requests: [] } : {};
  });

/** @param {string} id */
export const forgetKey = (id) => changeRing(({ keys }) => ({ keys: keys.filter((key) => key.id !== id) }));

export async function beginAgreement() {
  const pair = /** @type {CryptoKeyPair} */ (await crypto.subtle.generateKey('X25519', false, ['deriveBits']));
  const ours = new Uint8Array(await crypto.subtle.exportKey('raw', pair.publicKey)).toHex();
  return {
    public: ours,
    commitment: new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(ours))).toHex(),
    /** @type {(theirs: string, port: number) => Promise<Key>} */
    async finish(theirs, port) {
      const theirKey = await crypto.subtle.importKey('raw', Uint8Array.fromHex(theirs), 'X25519', false, []);
      const shared = await crypto.subtle.deriveBits({ name: 'X25519', public: theirKey }, pair.privateKey, 256);
      const secret = await prove(new Uint8Array(shared).toHex(), `key:${port}:${ours}:${theirs}`);
      const bytes = Uint8Array.fromHex(await prove(secret, 'code')).slice(0, 8);
      const letters = Array.from(bytes, (byte) => CODE_ALPHABET[byte % 32]).join('');
      const id = (await prove(secret, 'id')).slice(0, 16);
      return { id, secret, code: `${letters.slice(0, 4)}-${letters.slice(4)}` };
    },
  };
}
