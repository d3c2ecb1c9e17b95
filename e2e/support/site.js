// Small loopback sites, and the markup of an ordinary list to put on them.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/**
 * `answer({path, query, page, method, headers, body, response})` returns HTML, `{status, headers, body}`, or nothing
 * for a 404. It may instead write to `response` itself. `use` gets the origin and the list of requested URLs.
 */
export async function withSite(answer, use) {
  const hits = [];
  const server = createServer(async (request, response) => {
    const { pathname: path, searchParams: query } = new URL(`http://127.0.0.1${request.url}`);
    if (path === '/favicon.ico') return response.writeHead(204).end();
    hits.push(request.url);
    const [page, { method, headers: sent }] = [Number(query.get('page') ?? 1), request];
    const reply = await answer({
      path,
      query,
      page,
      method,
      headers: sent,
      body: await text(request).catch(() => ''),
      response,
    });
    if (response.headersSent || response.destroyed) return;
    const {
      status = 200,
      headers,
      body = '',
    } = typeof reply === 'string' ? { body: reply } : (reply ?? { status: 404, body: 'Not found' });
    response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return await use(`http://127.0.0.1:${server.address().port}`, hits);
  } finally {
    server.close().closeAllConnections();
  }
}

export const json = (value) => ({ headers: { 'content-type': 'application/json' }, body: JSON.stringify(value) });
export const redirect = (location) => ({ status: 302, headers: { location } });

const KINDS = [
  'Walnut tray',
  'Copper kettle',
  'Linen apron',
  'Slate clock',
  'Enamel jug',
  'Bamboo shelf',
  'Cork stool',
];

/** Items `from` to `to`, both included. */
export const items = (from, to) =>
  Array.from({ length: to - from + 1 }, (_, i) => from + i).map((n) => ({
    code: `A-${String(n).padStart(4, '0')}`,
    title: `${KINDS[n % KINDS.length]} no. ${n}`,
    price: `$${((n * 37) % 190) + 5}.50`,
  }));
export const pageOf = (page, size = 10) => items((page - 1) * size + 1, page * size);

export const card = ({ code, title, price }) =>
  `<li class="item"><h3><a href="/item/${code}">${title}</a></h3><span class="code">${code}</span> <b class="price">${price}</b></li>`;
export const cards = (rows) => `<ul class="results">${rows.map(card).join('')}</ul>`;
export const nextLink = (page) => `<nav class="pager"><a href="/?page=${page + 1}">Next</a></nav>`;

const MENU = ['Home', 'Kitchen', 'Garden', 'Office', 'Gifts', 'Help']
  .map((name) => `<li><a href="/${name}">${name}</a></li>`)
  .join('');
export const layout = (main, head = '') =>
  `<!doctype html><title>Catalogue</title>${head}<style>.item{padding:16px 0}</style><header><nav><ul>${MENU}</ul></nav></header>` +
  `<main><h1>Catalogue</h1>${main}</main><footer><ul>${MENU}</ul></footer>`;

/** An ordinary page of a list that has `last` pages. */
export const listPage = (page, last, rows = pageOf(page)) => layout(cards(rows) + (page < last ? nextLink(page) : ''));

export const SIGN_IN = layout(
  '<form><label>Email <input name="e"></label><label>Password <input type="password"></label><button>Sign in</button></form>',
);
export const CHALLENGE = {
  status: 403,
  body: '<title>Just a moment</title><h1>Verify you are human</h1><input type="checkbox">',
};
