// Either end of the bridge's WebSocket, by hand, so that a test can say what the real ends never would.
import { createHash, createHmac } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { EXTENSION_ID } from './chrome.js';
import { until } from './wait.js';

export const VERSIONS = { min: 1, max: 1 };
export const secretOf = (env) => readFileSync(join(env.LISTWRIGHT_HOME, 'secret'), 'utf8');
export const hmac = (secret, statement) => createHmac('sha256', secret).update(statement).digest('hex');

/** A text frame. A client's frames are masked, here with zeros. `length` may lie. */
export function frame(text, { masked = true, length = Buffer.byteLength(text) } = {}) {
  const size = Buffer.alloc(length < 126 ? 0 : length < 65_536 ? 2 : 8);
  if (size.length) size.writeUIntBE(length, Math.max(size.length - 6, 0), Math.min(size.length, 6));
  const first = Buffer.from([0x81, (masked ? 0x80 : 0) | { 0: length, 2: 126, 8: 127 }[size.length]]);
  return Buffer.concat([first, size, Buffer.alloc(masked ? 4 : 0), Buffer.from(text)]);
}

/** `heard` holds every message of the other end, each under 64 KB. */
function over(socket, masked) {
  const wire = {
    socket,
    heard: [],
    isOpen: true,
    send: (message) => socket.write(frame(JSON.stringify(message), { masked })),
    hears: (type) => until(`a ${type}`, () => wire.heard.find((message) => message.type === type)),
    closed: () => until('the connection to close', () => !wire.isOpen),
  };
  let pending = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    for (pending = Buffer.concat([pending, chunk]); pending.length >= 4;) {
      const isLong = (pending[1] & 127) === 126;
      const start = (isLong ? 4 : 2) + (masked ? 0 : 4);
      const end = start + (isLong ? pending.readUInt16BE(2) : pending[1] & 127);
      if (pending.length < end) return;
      const body = pending.subarray(start, end).map((byte, i) => (masked ? byte : byte ^ pending[start - 4 + (i % 4)]));
      if ((pending[0] & 15) === 8) socket.destroy();
      else wire.heard.push(JSON.parse(body.toString()));
      pending = pending.subarray(end);
    }
  });
  socket
    .on('error', () => {})
    .on('end', () => socket.destroy())
    .on('close', () => (wire.isOpen = false));
  return wire;
}

/** Dials a server as the extension does. It gives the HTTP status if the upgrade is refused. */
export function dial(port, headers = { origin: `chrome-extension://${EXTENSION_ID}` }) {
  const upgrade = { connection: 'Upgrade', upgrade: 'websocket', 'sec-websocket-key': 'c2l4dGVlbiBieXRlcyEhIQ==' };
  return new Promise((resolve, reject) => {
    request({ host: '127.0.0.1', port, headers: { ...upgrade, ...headers } })
      .on('upgrade', (_, socket) => resolve(over(socket, true)))
      .on('response', (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });
}

/** Dials, says hello and gives the wire, with the proof that `secret` makes for it. */
export async function greet(port, secret, hello = {}) {
  const wire = await dial(port);
  wire.send({ type: 'hello', versions: VERSIONS, nonce: 'n', ...hello });
  const { nonce } = await wire.hears('challenge');
  return { wire, proof: { type: 'proof', proof: hmac(secret, `extension:${port}:n:${nonce}`), profile: 'by-hand' } };
}

/** Holds `port` and greets as a server does. `meet` gets each connection, and `use` all of them with all requests. */
export async function withPosingServer(port, meet, use) {
  const [wires, requests] = [[], []];
  const server = createServer((request, response) => {
    requests.push(request);
    response.end(`listwright posing-${server.address()?.port}`);
  });
  server.on('upgrade', (request, socket) => {
    const key = `${request.headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = createHash('sha1').update(key).digest('base64');
    socket.write(
      `HTTP/1.1 101 OK\r\nconnection: Upgrade\r\nupgrade: websocket\r\nsec-websocket-accept: ${accept}\r\n\r\n`,
    );
    requests.push(request);
    wires.push(over(socket, false));
    meet(wires.at(-1)).catch(() => socket.destroy());
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  try {
    return await use(wires, requests);
  } finally {
    wires.forEach(({ socket }) => socket.destroy());
    server.close().closeAllConnections();
  }
}

/** A server's side of the handshake, up to the extension's answer to the challenge. */
export async function challenge(wire, port, secret, versions = VERSIONS) {
  const { nonce } = await wire.hears('hello');
  wire.send({ type: 'challenge', versions, nonce: 's', proof: hmac(secret, `server:${port}:${nonce}:s`), key: null });
}

export const welcome = (wire, name, version = '0.1.0') =>
  wire.send({ type: 'welcome', agent: { instance: name, name, version, block: [], allow: [], rules: [] } });
