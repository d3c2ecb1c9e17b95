// Lists that scripts draw, in the ways that real sites do it.
import { card, cards, items, json, layout, pageOf } from '../support/site.js';

const CARD = `const card = ${card};`;

/** Loads 20 rows each time its end comes into view. `more(page)` may answer for a batch instead. */
export const feed =
  (batches, more = () => undefined) =>
  async ({ path, page, response }) => {
    if (path === '/more') return (await more(page, response)) ?? pageOf(page, 20).map(card).join('');
    const script = `let page = 1, busy; const end = document.querySelector('#end');
      const observer = new IntersectionObserver(async ([seen]) => {
        if (!seen.isIntersecting || busy) return;
        busy = true;
        const reply = await fetch('/more?page=' + (page + 1));
        const html = await reply.text();
        busy = false;
        if (!reply.ok) return;
        document.querySelector('.results').insertAdjacentHTML('beforeend', html);
        observer.unobserve(end);
        ++page < ${batches} ? observer.observe(end) : end.remove();
      });
      observer.observe(end)`;
    return path === '/'
      ? layout(
          `${cards(pageOf(1, 20))}<div id="end">Loading…</div><div style="height:1500px"></div><script>${script}</script>`,
        )
      : undefined;
  };

export const loadMore =
  (batches) =>
  ({ path, page }) => {
    if (path === '/more') return pageOf(page).map(card).join('');
    const script = `let page = 1; document.querySelector('main button').onclick = async ({ target }) => {
    document.querySelector('.results').insertAdjacentHTML('beforeend', await (await fetch('/more?page=' + ++page)).text());
    if (page === ${batches}) target.remove();
  }`;
    return layout(`${cards(pageOf(1))}<button>Load more</button><script>${script}</script>`);
  };

/** Redraws in place at one address, with pager buttons that are only icons. */
export const inPlace =
  (last, answer = () => undefined) =>
  ({ path, page }) => {
    if (path === '/rows') return answer(page) ?? json(pageOf(page));
    const script = `${CARD} let page = 1; const [back, on] = document.querySelectorAll('.pager button');
    async function show(wanted) {
      const reply = await fetch('/rows?page=' + wanted);
      if (!reply.ok) return;
      document.querySelector('.results').innerHTML = (await reply.json()).map(card).join('');
      [page, back.disabled, on.disabled] = [wanted, wanted === 1, wanted === ${last}];
    }
    back.onclick = () => show(page - 1); on.onclick = () => show(page + 1); show(1)`;
    const pager =
      '<div class="pager"><button aria-label="Previous page">‹</button><button aria-label="Next page">›</button></div>';
    return layout(`<ul class="results"></ul>${pager}<script>${script}</script>`);
  };

/** A fixed pool of elements shows whichever rows are in view. */
export const virtualList = (rows) => () =>
  layout(`<div id="pane" style="height:400px;overflow:auto"><div style="position:relative;height:${rows.length * 40}px"></div></div>
    <script>const rows = ${JSON.stringify(rows)}, pool = Array.from({ length: 12 }, () => pane.firstChild.appendChild(document.createElement('div')));
    (pane.onscroll = () => pool.forEach((slot, i) => {
      const n = Math.floor(pane.scrollTop / 40) + i;
      slot.className = 'entry';
      slot.style.cssText = rows[n] ? 'position:absolute;height:40px;top:' + n * 40 + 'px' : 'display:none';
      slot.innerHTML = rows[n] ? '<b>' + rows[n].title + '</b> <span>' + rows[n].price + '</span>' : '';
    }))()</script>`);

/**
 * Draws as many rows as fit a pane, or the window. It tells `/tall` when that is over a hundred.
 * With `pricesOnView`, a price is drawn only when its row is seen.
 */
export const fittedList =
  (rows, { inWindow = false, pricesOnView = false } = {}) =>
  () =>
    layout(`<section id="pane" style="${inWindow ? '' : 'max-height:300px;overflow-y:scroll'}"><ol style="position:relative;margin:0;height:${rows.length * 25}px"></ol></section>
    <script>const rows = ${JSON.stringify(rows)}, list = pane.firstChild; var wasTall = false;
    const price = (entry) => (entry.lastChild.textContent = entry.dataset.price);
    const seen = new IntersectionObserver((all) => all.forEach((one) => one.isIntersecting && price(one.target)));
    function draw() {
      const [top, height] = ${inWindow} ? [-list.getBoundingClientRect().top, innerHeight] : [pane.scrollTop, pane.clientHeight];
      const first = Math.max(0, Math.floor(top / 25));
      list.innerHTML = rows.slice(first, first + Math.ceil(height / 25) + 1).map((row, i) =>
        '<li data-price="' + row.price + '" style="position:absolute;height:25px;top:' + (first + i) * 25 + 'px"><b>' + row.title + '</b> <i>$0.00</i></li>').join('');
      for (const entry of list.children) ${pricesOnView} ? seen.observe(entry) : price(entry);
      if (list.children.length > 100 && !wasTall) wasTall = new Image().src = '/tall';
    }
    onscroll = onresize = pane.onscroll = draw;
    new ResizeObserver(draw).observe(pane);</script>`);

/** Has nothing to scroll, and shows other rows when the wheel turns. */
export const wheeled =
  (rows, start = 0) =>
  () =>
    layout(`<div id="pane" style="height:400px;overflow:hidden"></div><script>${CARD} const rows = ${JSON.stringify(rows)}; let at = ${start};
    const draw = () => (pane.innerHTML = '<ul>' + rows.slice(at, at + 4).map(card).join('') + '</ul>');
    pane.addEventListener('wheel', ({ deltaY }) => draw((at = Math.max(0, Math.min(rows.length - 4, at + Math.round(deltaY / 100))))));
    draw()</script>`);

export const gridRows = (count, columns) =>
  Array.from({ length: count }, (_, row) =>
    Object.fromEntries(Array.from({ length: columns }, (_, column) => [`Field ${column}`, `r${row} c${column}`])),
  );

/** Draws only the rows and the columns in view, and `ahead` more rows just after it is scrolled down. */
export const virtualGrid =
  (count, columns, ahead = 0) =>
  () =>
    layout(`<div id="grid" role="grid" aria-rowcount="${count + 1}" style="height:500px;width:800px;overflow:auto">
    <div style="position:relative;height:${(count + 1) * 30}px;width:${columns * 200}px"></div></div>
    <script>const range = (from, length, end) => Array.from({ length }, (_, i) => from + i).filter((n) => n < end);
    let last = 0;
    (grid.onscroll = () => {
      const rows = ${ahead} && grid.scrollTop > last ? 16 + ${ahead} : ${ahead ? 15 : 18};
      last = grid.scrollTop;
      const cells = (role, text) => range(Math.floor(grid.scrollLeft / 200), 5, ${columns}).map((c) =>
        '<div role="' + role + '" aria-colindex="' + (c + 1) + '" style="position:absolute;width:200px;left:' + c * 200 + 'px">' + text(c) + '</div>').join('');
      const row = (index, top, html) => '<div role="row" aria-rowindex="' + index + '" style="position:absolute;width:100%;height:30px;top:' + top + 'px">' + html + '</div>';
      grid.firstElementChild.innerHTML = row(1, grid.scrollTop, cells('columnheader', (c) => 'Field ' + c)) +
        range(Math.floor(grid.scrollTop / 30), Math.max(rows, ${count} * (last > ${count * 30 - 500})), ${count}).map((r) => row(r + 2, (r + 1) * 30, cells('gridcell', (c) => 'r' + r + ' c' + c))).join('');
    })()</script>`);

/** The same with no element for a row, a header that is a block of its own, and a width that grows as it is scrolled. */
export const virtualCells = (count, columns) => () =>
  layout(`<div><div id="titles" style="height:30px;width:800px;overflow:hidden"><div style="position:relative;height:30px;width:${columns * 200}px"></div></div>
    <div id="pane" style="height:400px;width:800px;overflow:auto"><div style="position:relative;height:${count * 30}px;width:1200px"></div></div></div>
    <script>const range = (from, to, end) => Array.from({ length: Math.min(Math.ceil(to), end) - Math.floor(from) }, (_, i) => Math.floor(from) + i);
    (pane.onscroll = () => {
      const line = (r, text) => range(pane.scrollLeft / 200, pane.scrollLeft / 200 + 4, ${columns}).map((c) =>
        '<div style="position:absolute;height:30px;width:200px;top:' + r * 30 + 'px;left:' + c * 200 + 'px">' + text(c) + '</div>').join('');
      titles.firstChild.innerHTML = line(0, (c) => 'Field ' + 'abcdefghij'[c]);
      pane.firstChild.style.width = Math.min(${columns * 200}, Math.max(pane.firstChild.offsetWidth, pane.scrollLeft + 1200)) + 'px';
      titles.scrollLeft = pane.scrollLeft;
      pane.firstChild.innerHTML = range(pane.scrollTop / 30, pane.scrollTop / 30 + 15, ${count}).map((r) => line(r, (c) => (c % 2 ? '$' + (r * 10 + c) : 'r' + r + ' c' + c))).join('');
    })()</script>`);

/** Opens at its newest rows, and loads older ones at the top. */
export const chat =
  (batches) =>
  ({ path, page }) => {
    if (path === '/older') return pageOf(page, 15).map(card).join('');
    const script = `let page = ${batches}, busy; pane.scrollTop = pane.scrollHeight;
    pane.onscroll = async () => {
      if (pane.scrollTop > 20 || busy || page === 1) return;
      busy = true;
      const [html, height] = [await (await fetch('/older?page=' + --page)).text(), pane.scrollHeight];
      pane.firstChild.insertAdjacentHTML('afterbegin', html);
      pane.scrollTop = pane.scrollHeight - height;
      busy = false;
    }`;
    return layout(
      `<div id="pane" style="height:400px;overflow:auto">${cards(pageOf(batches, 15))}</div><script>${script}</script>`,
    );
  };

export const notes = items(1, 8).map(({ title, code }) => ({ title, note: `Notes on ${code}, kept in the back room` }));

/** Opening one row closes the last, the third starts open, and each has a control that changes data. */
export const accordion = () =>
  layout(`<div id="list">${notes.map(({ title }) => `<section class="entry"><h3><button aria-expanded="false">${title}</button></h3><button class="remove" onclick="fetch('/removed')">Delete</button></section>`).join('')}</div>
    <script>const notes = ${JSON.stringify(notes)};
    function toggle(wanted) {
      [...list.children].forEach((row, i) => {
        const opens = i === wanted && !row.querySelector('p');
        row.querySelector('p')?.remove();
        row.querySelector('h3 button').ariaExpanded = opens;
        if (opens) row.insertAdjacentHTML('beforeend', '<p class="note">' + notes[i].note + '</p>');
      });
    }
    [...list.children].forEach((row, i) => (row.querySelector('h3 button').onclick = () => toggle(i)));
    toggle(2)</script>`);

/** Every row is there, but gets its price only when it is scrolled to. */
export const filledOnView = (rows) => () =>
  layout(`${cards(rows.map((row) => ({ ...row, price: '' })))}<script>const prices = ${JSON.stringify(rows.map(({ price }) => price))};
    document.querySelectorAll('.item').forEach((item, i) =>
      new IntersectionObserver(([seen]) => seen.isIntersecting && (item.querySelector('.price').textContent = prices[i])).observe(item))</script>`);
