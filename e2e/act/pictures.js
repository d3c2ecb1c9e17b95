// Secrets are drawn in magenta and ordinary words in green, so a picture's pixels say what it gives away.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { countPixels } from '../support/pixels.js';
import { fill, visit } from './support.js';

const CODE = 'FAKE0a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P';
const KEY = ['ghp', CODE].join('_');
const STYLE = `<!doctype html><meta charset=utf-8><style>body { font: bold 16px sans-serif; max-width: 900px; margin: auto }
  p, dl, pre { margin: 4px } .s { color: #f0f; fill: #f0f } .o { color: #0c0 } .added::after { content: attr(data-key); color: #f0f }</style>`;
const secret = (text) => `<span class=s>${text}</span>`;

const PLACES = `<p><span class=o>Token:</span> <code class=s>${KEY}</code>
  <p class=s><b>gh</b><i>p_${CODE.slice(0, 3)}</i><u>${CODE.slice(3, 22)}</u>${CODE.slice(22)}
  <p>Your temporary password is ${secret('Made7Up9x')}.
  <dl><dt>Password<dd class=s>swordfish</dl>
  <table><tr><th>Name<th>API key<tr><td class=o>Ada<td class=s>0a1b2c3d4e5f</table>
  <div class=s style="width:20px;white-space:nowrap">${KEY}</div>
  <div style="height:0;overflow:hidden"><p class=s style="position:absolute;margin-left:400px">${KEY}</div>
  <p><input class=s size=50 value=${KEY}> <label>Client secret <input class=s value=plainword></label>
  <p><textarea class=s>key ${KEY}</textarea> <select class=s><option>${KEY}</select>
  <p><x-key class=s>${KEY}</x-key> <span class=added data-key=${KEY}></span>
  <svg height=24 width=500><g><text class=s y=18>${KEY}</text></g></svg>
  <script>document.querySelector('x-key').attachShadow({ mode: 'closed' }).innerHTML = '<slot></slot> <b>${KEY}</b>'</script>`;
const frames = (host) => `<iframe src="//${host.replace('127.0.0.1', 'localhost')}/frame" height=60 width=500
    style="padding:30px;border:9px solid;transform:scale(.8)"></iframe>
  <iframe src=/frame height=60 style="rotate:180deg"></iframe>`;

export function pictureSite({ path, headers }) {
  if (path === '/frame') return `${STYLE}<p style="margin-top:20px">Key ${secret(KEY)}`;
  return `${STYLE}<main>${PLACES}${frames(headers.host)}<div style="height:1100px"></div>
    <pre id=low><span class=o>export</span> TOKEN=${secret(KEY)}</pre></main>`;
}

/** Takes a picture, and asserts that it shows ordinary words and no secret. */
export async function assertSafePicture(agent, options) {
  const { path, masked } = await agent.call('page_screenshot', { ...options, out: 'shot.png' });
  const what = `${JSON.stringify(options)} in ${path}`;
  assert.equal(
    countPixels(path, (red, green, blue) => Math.min(red, blue) - green > 150),
    0,
    `a secret shows: ${what}`,
  );
  assert(countPixels(path, (red, green, blue) => green - Math.max(red, blue) > 130) > 30, `words are hidden: ${what}`);
  assert(masked >= 1);
}

export function picturesEitherWay(product) {
  test('no kind of picture shows a secret, wherever the page draws it', () =>
    visit(product, pictureSite, async ({ tabId }) => {
      for (const options of [{ marks: true }, { fullPage: true }, { selector: 'main' }, { selector: '#low' }])
        await assertSafePicture(product.agent, { tabId, ...options });
    }));

  test('a typed password is painted over where the page repeats it', () => {
    const html = `${STYLE}<input type=password aria-label=Password oninput="echo.textContent = value"><p class=o>You typed</p><p class=s id=echo>`;
    return visit(product, html, async ({ act, tabId }) => {
      await act(fill('Password', 'made up horse 9'));
      await assertSafePicture(product.agent, { tabId });
    });
  });

  test('a secret that keeps moving is not pictured', () => {
    const html = `<p style="animation:slide 30s linear">${KEY}</p><style>@keyframes slide { to { translate: 900px 300px } }</style>`;
    return visit(product, html, async ({ tabId }) => {
      const { error, message } = await product.agent.attempt('page_screenshot', { tabId });
      assert(error === 'not_usable' && /keeps moving/.test(message), message);
    });
  });
}
