// The sites that agents may use, the switch for scripts, and the pairings.
import { byId, setText, showEach } from './dom.js';
import { showUnmasked } from './unmasked.js';
import { command } from './worker.js';

/** @typedef {import('../worker/settings.js').Settings} Settings */
/** @typedef {'blocked' | 'allowed'} SiteList */

/** @type {SiteList[]} */
const LISTS = ['blocked', 'allowed'];
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

const site = /** @type {HTMLInputElement} */ (byId('site'));
const scripts = /** @type {HTMLInputElement} */ (byId('scripts'));

scripts.onchange = () => command('changeSettings', { scripts: scripts.checked });
site.oninput = () => site.setCustomValidity('');

/**
 * An empty box stands for the site in front.
 * @param {string} host
 */
export function suggestSite(host) {
  site.dataset.inFront = host;
  site.placeholder = host.replace(/^www\./, '') || 'example.com';
}

/** @param {import('./worker.js').State} state */
export function showControl(state) {
  const { settings, pairings } = state;
  showUnmasked(state, siteMeant);
  scripts.checked = settings.scripts;
  const reach = settings.allowed.length
    ? 'Agents may use only the allowed sites, with their subdomains.'
    : 'Agents may use any site that is not blocked. Allow one to keep them to allowed sites.';
  setText(byId('site-note'), reach);
  byId('site-form').onsubmit = (event) => {
    event.preventDefault();
    return addSite(settings, event.submitter?.getAttribute('value') === 'allowed' ? 'allowed' : 'blocked');
  };

  const rules = LISTS.flatMap((list) => settings[list].map((host) => ({ list, host })));
  showEach(
    'sites',
    'rule',
    rules,
    ({ list, host }) => `${list} ${host}`,
    ({ list, host }, part) => {
      setText(part('kind'), list === 'blocked' ? 'Blocked' : 'Allowed');
      part('kind').dataset.list = list;
      setText(part('host'), host);
      part('remove').ariaLabel = `Remove ${host}`;
      part('remove').onclick = () => {
        site.focus();
        return command('changeSettings', without(settings, host));
      };
    },
  );
  showEach(
    'pairings',
    'pairing',
    pairings,
    ({ id }) => id,
    ({ id, code, allowedAt }, part) => {
      setText(part('code'), code);
      setText(part('since'), `Allowed on ${DAY.format(allowedAt)}`);
      part('revoke').ariaLabel = `Revoke ${code}`;
      part('revoke').onclick = () => command('revoke', id);
    },
  );
}

/**
 * @param {Settings} settings
 * @param {string} host
 */
const without = ({ blocked, allowed }, host) => ({
  blocked: blocked.filter((own) => own !== host),
  allowed: allowed.filter((own) => own !== host),
});

/**
 * @param {Settings} settings
 * @param {SiteList} list
 */
async function addSite(settings, list) {
  const host = siteMeant();
  if (!host) {
    site.setCustomValidity('Write one site, as in example.com.');
    site.reportValidity();
    return;
  }
  const lists = without(settings, host);
  lists[list] = [...lists[list], host].sort();
  site.value = '';
  await command('changeSettings', lists);
}

const siteMeant = () => hostOf(site.value.trim() || (site.dataset.inFront ?? ''));

/**
 * The host as the gate will see it. Whoever names www.example.com means the whole site.
 * @param {string} typed
 */
function hostOf(typed) {
  const bare = typed.replace(/^\w+:\/\//, '').replace(/^[*.]+/, '');
  const host = URL.parse(`http://${bare}`)?.hostname.replace(/\.+$/, '') ?? '';
  return /^([\w.-]+|\[[\da-f:]+\])$/.test(host) ? host.replace(/^www\.(?=.+\.)/, '') : undefined;
}
