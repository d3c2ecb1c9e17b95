// What page_act must do both with the debugger and where it is refused.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { json } from '../support/site.js';
import { until } from '../support/wait.js';
import { picturesEitherWay } from './pictures.js';
import { click, fill, visit } from './support.js';
import { CITIES, FRAME, widgets } from './widgets.js';

export function widgetSite({ path, query, headers }) {
  if (path === '/cities') return json(CITIES.filter((city) => city.includes(query.get('q'))));
  return path === '/frame' ? FRAME : widgets(`http://${headers.host.replace('127.0.0.1', 'localhost')}/frame`);
}

export function actsEitherWay(product) {
  picturesEitherWay(product);

  test('fill sets every kind of control, through shadow roots and frames', () =>
    visit(product, widgetSite, async ({ act, global }) => {
      const fields = [
        ['name', 'Zoë "Z" 山田', 'name'],
        ['Compnay name', '', 'company'],
        ['Phone', '5551234', 'phone', '(555) 1234'],
        ['postcode', '00420', 'zip'],
        ['Seats', '3', 'seats'],
        ['Start', '25 March 2031', 'start', '2031-03-25'],
        ['Country', 'Guinea', 'country', 'GN'],
        ['Days', 'Mon, Wed', 'days', ['Mon', 'Wed']],
        ['City', 'Paris', 'city', 'Paris, France'],
        ['Born', '1984', 'year'],
        ['Colour', 'Green', 'colour'],
        ['Alerts', 'on', 'alerts', true],
        ['I accept the terms', 'true', 'terms', true],
        ['Plan', 'Team', 'plan'],
        ['Delivery', 'Express', 'delivery', 'fast'],
        ['Volume', '7', 'volume', 7],
        ['About you', 'New words', 'bio'],
        ['Motto', 'Onward', 'motto'],
        ['Voucher', 'V-1', 'voucher'],
      ];
      // A few at a time, so that a slow machine stays within the limit of one call.
      const [left, steps] = [[...fields.map(([label, value]) => fill(label, value)), click('Redeem')], []];
      while (left.length) steps.push(...(await act(...left.splice(0, 5))).steps);
      const expected = Object.fromEntries(fields.map(([, value, key, held = value]) => [key, held]));
      assert.deepEqual(await global('state'), expected);
      assert.deepEqual([steps[2].value, steps[8].value, steps[14].value], ['(555) 1234', 'Paris, France', 'Express']);
    }));

  test('keys, hovering and dragging reach the page', () => {
    const html = `<form onsubmit="log.push('sent ' + q.value); return false"><input id=q aria-label=Query></form>
      <p onmouseenter="more.hidden = false">Tools</p><button id=more hidden onclick="log.push('more')">More</button>
      <p draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</p>
      <p ondragover="return false" ondrop="log.push(event.dataTransfer.getData('text')); return false">Done</p>
      <p onpointerdown="held = true">Knob</p><p onpointerup="held && log.push('knob')">Slot</p><script>log = []</script>`;
    return visit(product, html, async ({ act, global }) => {
      await act(
        fill('Query', 'tea'),
        ...['s', 'Enter'].map((value) => ({ do: 'press', value })),
        { do: 'hover', target: 'Tools' },
        click('More'),
        { do: 'drag', target: 'Card', value: 'Done' },
        { do: 'drag', target: 'Knob', value: 'Slot' },
      );
      assert.deepEqual(await global('log'), ['sent teas', 'more', 'card', 'knob']);
    });
  });

  test('a dialog is answered by the step after the one that opens it', () => {
    const html = `<button onclick="log.push(confirm('Sure?'))">Remove</button>
      <button onclick="log.push(prompt('Name?'))">Rename</button><script>log = []</script>`;
    return visit(product, html, async ({ act, global }) => {
      const answered = (target, value) => [click(target), { do: 'dialog', value }];
      const { steps } = await act(
        ...answered('Remove', 'dismiss'),
        ...answered('Remove', 'accept'),
        ...answered('Rename', 'Ada'),
      );
      assert.deepEqual(await global('log'), [false, true, 'Ada']);
      assert.equal(steps[3].accepted, 'confirm: Sure?');
    });
  });

  test('a click that opens a tab or starts a download says so, and the person keeps their tab', () => {
    const html =
      '<a href=/help target=_blank>Help</a> <button onclick="window.open(`/terms`)">Terms</button> <a href=/file>Export</a>';
    const file = {
      headers: { 'content-disposition': 'attachment; filename=report.csv', 'content-type': 'text/csv' },
      body: 'a',
    };
    return visit(
      product,
      ({ path }) => (path === '/file' ? file : html),
      async ({ act, origin, tabId }) => {
        for (const name of ['Help', 'Terms']) {
          const { newTabs } = await act(click(name));
          assert.deepEqual(
            newTabs.map(({ url }) => url),
            [`${origin}/${name.toLowerCase()}`],
          );
          await until(
            'the first tab to be in front',
            async () => (await product.agent.call('current_page')).tabId === tabId,
          );
          await product.agent.call('tab_here', { tabId: newTabs[0].tabId, go: 'close' });
        }
        await product.chrome.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: product.dir });
        assert.deepEqual((await act(click('Export'))).downloads, ['report.csv']);
      },
    );
  });

  test('a whole page is pictured at 2,000 px at most, and the page stays where it was', () =>
    visit(
      product,
      '<body style="margin:0"><div style="height:2400px"></div><script>seen = { y: 0 }; onscroll = () => (seen.y = scrollY)</script>',
      async ({ tabId, global }) => {
        const { height, width } = await product.agent.call('page_screenshot', { tabId, fullPage: true });
        assert(height === 2000 && width < 1280);
        await until('the page to be back at its top', async () => (await global('seen')).y === 0);
      },
    ));
}
