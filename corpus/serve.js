// A loopback site with one empty page, into which the corpus's pages are written.
import { once } from 'node:events';
import { createServer } from 'node:http';

const NO_SCRIPT_NO_NETWORK = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/** @typedef {{ origin: string }} Site */

/** @param {(site: Site) => Promise<void>} use */
export async function withSite(use) {
  const server = createServer((_, response) =>
    response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': NO_SCRIPT_NO_NETWORK }).end(),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  try {
    await use({ origin: `http://127.0.0.1:${port}` });
  } finally {
    server.close().closeAllConnections();
  }
}
