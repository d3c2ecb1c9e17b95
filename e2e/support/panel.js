// The real side panel, used as a person would: by pointer and by keyboard.
import { EXTENSION_ID } from './chrome.js';
import { until } from './wait.js';

const ORIGIN = `chrome-extension://${EXTENSION_ID}`;
const KEY_CODES = { Tab: 9, Enter: 13, Escape: 27, ArrowUp: 38, ArrowDown: 40, ' ': 32 };

/** Runs in the panel: the first visible control of that name. */
function control(name) {
  const nameOf = (own) =>
    (own.ariaLabel ?? own.labels?.[0]?.innerText ?? own.innerText).trim().replace(/\s+/g, ' ').toLowerCase();
  const all = [...globalThis.document.querySelectorAll('button, summary, input, select, textarea')].filter(
    (own) => own.checkVisibility() && !own.closest('[inert]'),
  );
  const wanted = name.toLowerCase();
  return all.find((own) => nameOf(own) === wanted) ?? all.find((own) => nameOf(own).startsWith(`${wanted}`));
}

export async function openPanel(chrome) {
  // Only an extension's page, on a gesture, can open the panel.
  await until('the worker', chrome.worker);
  const opener = await chrome.send('Target.createTarget', { url: `${ORIGIN}/manifest.json`, background: true });
  const { id: windowId } = await until('a page of the extension', () =>
    chrome.evaluate(opener.targetId, 'chrome.windows.getCurrent()'),
  );
  await chrome.evaluate(opener.targetId, `chrome.sidePanel.open({ windowId: ${windowId} })`);
  await chrome.send('Target.closeTarget', opener);
  const find = async () => (await chrome.targets()).find(({ url }) => url.startsWith(`${ORIGIN}/panel/`));
  const { targetId } = await until('the panel', find);
  const { sessionId } = await chrome.send('Target.attachToTarget', { targetId, flatten: true });
  const send = (method, params) => chrome.send(method, params, sessionId);
  const evaluate = (expression) => chrome.evaluate(targetId, expression);
  // Headless Chromium gives the panel no focus, which the clipboard and the keyboard need.
  await send('Emulation.setFocusEmulationEnabled', { enabled: true });

  const panel = {
    send,
    evaluate,
    text: () => evaluate('document.body.innerText'),
    /** Waits until the panel's text matches, and gives the match. */
    shows: (pattern) =>
      until(`the panel to show ${pattern}`, async () => {
        const text = await panel.text();
        return text.match(pattern) ?? Promise.reject(new Error(text));
      }),
    async pointAt(name) {
      const centre = `(() => { const own = (${control})(${JSON.stringify(name)});
        own.scrollIntoView({ block: 'center' });
        const { x, y, width, height } = own.getBoundingClientRect();
        return { x: x + width / 2, y: y + height / 2 }; })()`;
      const point = await until(`the control ${name}`, () => evaluate(centre));
      await send('Input.dispatchMouseEvent', { type: 'mouseMoved', ...point });
      return point;
    },
    /** Focuses the control and presses a key, which no shift of the layout can send astray. */
    async press(name, key = ' ') {
      await until(`the control ${name}`, () => evaluate(`(${control})(${JSON.stringify(name)}).focus() ?? true`));
      await panel.key(key);
    },
    async key(key) {
      const event = { key, windowsVirtualKeyCode: KEY_CODES[key], text: { Enter: '\r', ' ': ' ' }[key] };
      for (const type of ['keyDown', 'keyUp']) await send('Input.dispatchKeyEvent', { type, ...event });
    },
    async type(name, text) {
      await evaluate(`(${control})(${JSON.stringify(name)}).select()`);
      await evaluate(`(${control})(${JSON.stringify(name)}).focus()`);
      await send('Input.insertText', { text });
    },
    /** Chooses the option of a menu whose text holds `text`. Headless Chromium draws no open menu to choose from. */
    choose: (name, text) =>
      until(`the option ${text}`, () =>
        evaluate(`(() => { const menu = (${control})(${JSON.stringify(name)});
          [...menu.options].find((option) => option.text.includes(${JSON.stringify(text)})).selected = true;
          return menu.dispatchEvent(new Event('change')); })()`),
      ),
    /** Opens a section, unless it is open. */
    async unfold(name) {
      const isOpen = `({ open: (${control})(${JSON.stringify(name)}).parentElement.open })`;
      if (!(await until(`the section ${name}`, () => evaluate(isOpen))).open) await panel.press(name, 'Enter');
    },
    /** The cells of a preview, its column names first. */
    table: (id) =>
      evaluate(
        `[...document.querySelectorAll('#${id} tr')].map((row) => [...row.cells].map((cell) => cell.textContent))`,
      ),
    async close() {
      await evaluate('setTimeout(close)');
      await until('the panel to close', async () => !(await find()));
    },
  };
  await panel.shows(/connected|paired|paused|answering|ready/i);
  return panel;
}
