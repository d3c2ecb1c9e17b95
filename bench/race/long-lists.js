// Two long lists on one page each, and the Playwright script that someone who knew the page would write for it.
import { chromium } from 'playwright-core';
import { CHROMIUM, FLAGS } from '../../e2e/support/chrome.js';
import { items, layout } from '../../e2e/support/site.js';
import { cpuMs } from '../cpu.js';

const ROW_HEIGHT = 30;

/** @param {number} count */
function virtualList(count) {
  const truth = items(1, count);
  const draw = `const rows = ${JSON.stringify(truth)};
    function draw() {
      const first = Math.floor(pane.scrollTop / ${ROW_HEIGHT});
      inner.innerHTML = rows.slice(first, first + Math.ceil(pane.clientHeight / ${ROW_HEIGHT}) + 2).map((row, i) =>
        '<div class="row" style="position:absolute;height:${ROW_HEIGHT}px;top:' + (first + i) * ${ROW_HEIGHT} + 'px">' +
        Object.entries(row).map(([name, text]) => '<span class="' + name + '">' + text + '</span>').join(' ') + '</div>').join('');
    }
    pane.onscroll = draw;
    new ResizeObserver(draw).observe(pane);`;
  const inner = `<div id="inner" style="position:relative;height:${count * ROW_HEIGHT}px"></div>`;
  return {
    truth,
    html: layout(`<div id="pane" style="height:70vh;overflow:auto">${inner}</div><script>${draw}</script>`),
    script: `(async () => {
      const seen = new Map();
      for (let top = 0; top < pane.scrollHeight; top += pane.clientHeight) {
        pane.scrollTop = top;
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        for (const { children: [code, title, price] } of pane.querySelectorAll('.row'))
          seen.set(code.innerText, { code: code.innerText, title: title.innerText, price: price.innerText });
      }
      return [...seen.values()];
    })()`,
  };
}

/** @param {number} count */
function bigTable(count) {
  const truth = items(1, count);
  const rows = truth.map(({ code, title, price }) => `<tr><td>${code}<td>${title}<td>${price}`).join('');
  return {
    truth,
    html: layout(`<table><thead><tr><th>Code<th>Title<th>Price<tbody>${rows}</table>`),
    script: `[...document.querySelectorAll('tbody tr')].map(({ cells: [code, title, price] }) =>
      ({ code: code.innerText, title: title.innerText, price: price.innerText }))`,
  };
}

export const LONG_LISTS = { virtual: { make: virtualList, rows: 10_000 }, table: { make: bigTable, rows: 20_000 } };

/**
 * The clock starts with the browser up.
 * @param {string} url
 * @param {string} script
 */
export async function runScript(url, script) {
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: FLAGS });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
    const [start, cpu] = [performance.now(), cpuMs(process.pid)];
    await page.goto(url);
    const rows = await page.evaluate(script);
    return { rows, ms: Math.round(performance.now() - start), browserCpuMs: cpuMs(process.pid) - cpu };
  } finally {
    await browser.close();
  }
}
