// The one check of hosts, which every read and action passes for each frame and after each redirect.
import { Fault } from '../common/fault.js';
import { settings } from './settings.js';

const STREAMING_SITES =
  `youtube.com youtu.be youtube-nocookie.com netflix.com primevideo.com disneyplus.com hulu.com max.com hbomax.com
   twitch.tv spotify.com music.apple.com tidal.com deezer.com audible.com`.split(/\s+/);
const WEB_STORES = ['chromewebstore.google.com', 'microsoftedge.microsoft.com'];

/**
 * This profile's rules and, in the companion, those of the person's own profiles.
 * @param {Wire.Agent} agent
 * @returns {Promise<Wire.Rules[]>}
 */
export const rulesFor = async (agent) => [await settings(), ...agent.rules];

/**
 * Why `agent` may not touch `address`, if it may not.
 * @param {string} address
 * @param {Wire.Agent} agent
 */
export async function refusalOf(address, agent) {
  const url = URL.parse(address);
  if (!url || !isWeb(address))
    return 'This is a browser page, and only http(s) pages can be read. Open one with tab_here.';
  const host = url.hostname.replace(/\.+$/, '');
  const isIn = (/** @type {string[]} */ hosts) => hosts.some((own) => host === own || host.endsWith(`.${own}`));
  const rules = await rulesFor(agent);
  if (isIn(WEB_STORES)) return 'The browser lets no extension read its web store.';
  if (isIn(STREAMING_SITES)) return `${host} is a streaming site, and those are always off limits.`;
  if (rules.some(({ blocked, allowed }) => isIn(blocked) || (allowed.length && !isIn(allowed))))
    return `The user does not allow ${host}. They can change that in the side panel.`;
  if (isIn(agent.block)) return `${host} is blocked by LISTWRIGHT_BLOCK.`;
  if (agent.allow.length && !isIn(agent.allow)) return `${host} is not in LISTWRIGHT_ALLOW.`;
  return undefined;
}

/**
 * @param {string} address
 * @param {Wire.Agent} agent
 */
export async function passGate(address, agent) {
  const refusal = await refusalOf(address, agent);
  if (refusal) throw new Fault('restricted', refusal);
}

/** @param {string | undefined} address */
export const isWeb = (address) => /^https?:/i.test(address ?? '');
