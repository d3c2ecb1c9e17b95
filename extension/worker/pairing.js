// The secret that the binary wrote into this folder, and the proofs made from it.

/** Where a copy with no `pairing.json` looks for servers. The port is `DEFAULT_PORT` in server/src/config.rs. */
const UNPAIRED = { secret: '', port: 29170, ports: 16, companion: false, build: '' };

/** @type {Promise<Wire.Pairing> | undefined} */
let current;

export const pairing = () => current ?? rereadPairing();

export function rereadPairing() {
  const earlier = current;
  // The folder is away for a moment while a server replaces it.
  current = fetch('/pairing.json')
    .then((file) => file.json())
    .catch(() => earlier ?? UNPAIRED);
  return current;
}

/** @param {number} bytes */
export const randomHex = (bytes) => crypto.getRandomValues(new Uint8Array(bytes)).toHex();

/**
 * @param {string} secret
 * @param {string} statement
 */
export async function prove(secret, statement) {
  const encoder = new TextEncoder();
  const key = await crypto.subtle.importKey('raw', encoder.encode(secret), { name: 'HMAC', hash: 'SHA-256' }, false, [
    'sign',
  ]);
  return new Uint8Array(await crypto.subtle.sign('HMAC', key, encoder.encode(statement))).toHex();
}

/** @type {Promise<string> | undefined} */
let profile;

/** Names this Chrome profile to servers. */
export function profileId() {
  return (profile ??= chrome.storage.local.get({ profile: randomHex(3) }).then(async (stored) => {
    await chrome.storage.local.set(stored);
    return String(stored.profile);
  }));
}
