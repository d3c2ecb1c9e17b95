// A loopback site that shows one page at a time.
import { once } from 'node:events';
import { createServer } from 'node:http';

const NO_SCRIPT_NO_NETWORK = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/** @typedef {{ origin: string, show: (body: string | Buffer, charset?: string) => void }} Site */

/** @param {(site: Site) => Promise<void>} use */
export async function withSite(use) {
  let [shown, type] = [/** @type {string | Buffer} */ (''), 'text/html'];
  const server = createServer((_, response) =>
    response.writeHead(200, { 'content-type': type, 'content-security-policy': NO_SCRIPT_NO_NETWORK }).end(shown),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  try {
    await use({
      origin: `http://127.0.0.1:${port}`,
      show: (body, charset = 'utf-8') => void ([shown, type] = [body, `text/html; charset=${charset}`]),
    });
  } finally {
    server.close().closeAllConnections();
  }
}
