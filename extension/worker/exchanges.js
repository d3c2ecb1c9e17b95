import { passing } from './gated-requests.js';
import { callWorld } from './hooks.js';

/**
 * What a frame's page has fetched from hosts that `agent` may read, oldest first. It is not masked.
 * @param {import('./frames.js').Frame} frame
 * @param {Wire.Agent} agent
 * @returns {Promise<Wire.Exchange[]>}
 */
export async function exchangesOf(frame, agent) {
  return passing((await callWorld(frame, 'exchanges', null, { install: false })) ?? [], agent);
}
