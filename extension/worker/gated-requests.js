import { refusalOf } from './gate.js';

/**
 * Those of a page's requests that went to hosts which `agent` may read.
 * @template {{ url: string }} T
 * @param {T[]} requests
 * @param {Wire.Agent} agent
 */
export async function passing(requests, agent) {
  const refusals = await Promise.all(requests.map(({ url }) => refusalOf(String(url).replace(/^ws/, 'http'), agent)));
  return requests.filter((_, index) => !refusals[index]);
}
