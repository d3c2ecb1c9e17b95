// The columns that the person lets through the mask: offered on a list's card, and listed with the permissions.
import { byId, setText, showEach } from './dom.js';
import { ask, command } from './worker.js';

const column = /** @type {HTMLInputElement} */ (byId('column'));

column.oninput = () => column.setCustomValidity('');

/**
 * @param {Wire.UnmaskedColumn} rule
 * @param {boolean} on
 */
async function setUnmasked(rule, on) {
  const { settings } = await ask('state');
  const others = settings.unmasked.filter(({ host, column }) => host !== rule.host || column !== rule.column);
  await command('changeSettings', { unmasked: on ? [...others, rule] : others });
}

/**
 * @param {import('./worker.js').State} state
 * @param {() => string | undefined} siteMeant
 */
export function showUnmasked({ settings }, siteMeant) {
  byId('column-form').onsubmit = async (event) => {
    event.preventDefault();
    const [host, name] = [siteMeant(), column.value.trim()];
    column.setCustomValidity(!name ? "Write a column's name." : host ? '' : 'Write its site in the box above.');
    if (!column.reportValidity() || !host) return;
    column.value = '';
    await setUnmasked({ host, column: name }, true);
  };
  const describe = (/** @type {Wire.UnmaskedColumn} */ rule) => `${rule.column} on ${rule.host}`;
  showEach('unmasked', 'rule', settings.unmasked, describe, (rule, part) => {
    setText(part('kind'), 'Unmasked');
    setText(part('host'), describe(rule));
    part('host').title = describe(rule);
    part('remove').ariaLabel = `Mask ${describe(rule)} again`;
    part('remove').onclick = () => (column.focus(), setUnmasked(rule, false));
  });
}

/**
 * Offers a button for each column of the chosen list in which something is masked.
 * @param {string} url
 * @param {string[]} names As the page has them, whatever the person calls them.
 * @param {(note: string) => unknown} done
 */
export function offerUnmasking(url, names, done) {
  const host = new URL(url).hostname.replace(/^www\.(?=.+\.)/, '');
  const buttons = names.map((name) => {
    const button = Object.assign(document.createElement('button'), { type: 'button', className: 'clipped' });
    setText(button, `Unmask ${name}`);
    button.onclick = async () => {
      await setUnmasked({ host, column: name }, true);
      byId('list-preview').focus();
      await done(`You and agents now get ${name} on ${host} unmasked. Undo it under Sites and permissions.`);
    };
    return button;
  });
  byId('list-masked').replaceChildren(...buttons);
}
