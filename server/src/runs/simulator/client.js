// All that a simulated site does in the browser. `tab.rs` does the same without one.
const part = (id) => document.getElementById(id);

async function load({ dataset }) {
  const response = await fetch(dataset.get);
  const text = await response.text();
  const json = text.startsWith('{') && JSON.parse(text);
  const [count, rows, pager] = json
    ? [json.caption, json.items.map(({ html }) => html).join(''), json.controls]
    : text.split('<!--part-->');
  if (!response.ok || pager === undefined) return;
  if (!('append' in dataset)) part('rows').replaceChildren();
  part('rows').insertAdjacentHTML('beforeend', rows);
  [part('count').innerHTML, part('pager').innerHTML] = [count, pager];
  watch();
}

function watch() {
  for (const control of document.querySelectorAll('[data-get]')) {
    if (control.dataset.on === 'click') control.addEventListener('click', () => load(control));
    else new IntersectionObserver((seen) => seen.at(-1).isIntersecting && load(control)).observe(control);
  }
}

watch();
