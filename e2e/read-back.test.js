// A step that sets a value says ok only if the page shows that it took it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fill, visit } from './act/support.js';
import { sharedProduct } from './support/product.js';

const product = sharedProduct();
const select = (target, value) => ({ do: 'select', target, value });

/** A plain box whose suggestions have no roles, and mark what was typed. `pick` runs when one is pressed. */
const suggesting = (names, pick = 'box.value = name; offers.replaceChildren(); chosen.push(index)') => `
  <label for=box>Station</label> <input id=box><ul id=offers></ul><p>Last time: Alton</p><script>chosen = [];
  box.oninput = () => setTimeout(() => offers.replaceChildren(...${JSON.stringify(names)}.flatMap((name, index) => {
    const line = document.createElement('li');
    line.innerHTML = name.replace(box.value, '<b>$&</b>');
    line.onclick = () => { ${pick} };
    return box.value && name.includes(box.value) ? [line] : [];
  })), 200)</script>`;

test('select presses a suggestion of a plain box, and fill only types', () =>
  visit(
    product,
    suggesting(['Alton Towers', 'Alton-on-Sea', 'Alton', 'Newport', 'Newport']),
    async ({ act, attempt, evaluate }) => {
      assert.equal((await act(select('Station', 'Alton'))).steps[0].option, 'Alton');
      assert.equal((await attempt(select('Station', 'Atlantis'))).error, 'no_match');
      const { error, message } = await attempt(select('Station', 'Newport'));
      assert(error === 'ambiguous' && message.includes('Newport #1 | Newport #2'), message);
      assert.equal(await evaluate('box.value'), 'Alton');
      await act(select('Station', 'Newport #2'), fill('Station', 'Alton'));
      assert.deepEqual(await evaluate('chosen'), [2, 4]);
    },
  ));

test('an option that ignores its press, or gives another, is no success', async () => {
  for (const pick of ['', 'box.value = "Alton Towers"; offers.replaceChildren()']) {
    await visit(product, suggesting(['Alton Towers', 'Alton'], pick), async ({ attempt }) =>
      assert.match((await attempt(select('Station', 'Alton'))).message, /pressed once, but the field does not show it/),
    );
  }
});

test('a value that the page changes or undoes is no success', () => {
  const later = (undo) => `onchange="setTimeout(() => ${undo}, 150)"`;
  const html = `<label>Name <input value=Old ${later("value = 'Old'")}></label>
    <label>Size <select ${later('selectedIndex = 0')}><option>Small<option>Large</select></label>
    <label>Alerts <input type=checkbox ${later('checked = false')}></label>
    <label>Weight <input oninput="value = value.replace(/\\D/g, '')"></label>
    <label>Seats <input type=number onblur="value = Math.min(value, 8)"></label>
    <label>Price <input onchange="value = '$' + Number(value).toLocaleString('en', { minimumFractionDigits: 2 })"></label>`;
  return visit(product, html, async ({ act, attempt }) => {
    for (const step of [
      fill('Name', 'Ada'),
      fill('Size', 'Large'),
      fill('Alerts', 'true'),
      fill('Weight', '1.5'),
      fill('Seats', '30'),
    ]) {
      const { error, steps } = await attempt(step, fill('Price', '1'));
      assert.deepEqual([error, steps.length], ['not_usable', 1], step.target);
    }
    await act(fill('Price', '1200.5'));
  });
});
