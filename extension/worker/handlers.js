// Every call that a server can make.
import { Fault } from '../shared/fault.js';
import { networkHandlers } from './inspect-network.js';
import { inspectHandlers } from './inspect.js';
import { actHandlers } from './act/handlers.js';
import { leaseHandlers } from './leases.js';
import { listHandlers } from './lists.js';
import { navigationHandlers } from './navigation.js';
import { paceHandlers } from './pace.js';
import { paintHandlers } from './paint.js';
import { searchHandlers } from './search.js';
import { settings } from './settings.js';
import { settleHandlers } from './settle.js';
import { stateHandlers } from './state.js';
import { tabHandlers } from './tabs.js';
import { unsafeHandlers } from './unsafe.js';

/** @type {Handlers} */
const handlers = {
  'link.introduce': ({ name }, agent) => void (agent.name = name),
  ...inspectHandlers,
  ...actHandlers,
  ...leaseHandlers,
  ...listHandlers,
  ...navigationHandlers,
  ...networkHandlers,
  ...paceHandlers,
  ...paintHandlers,
  ...searchHandlers,
  ...settleHandlers,
  ...stateHandlers,
  ...tabHandlers,
  ...unsafeHandlers,
};

/** These read nothing, so an agent can still tidy up while it is paused. */
const ALLOWED_WHILE_PAUSED = /^(link\.|tabs\.release$)/;

/**
 * @param {string} method
 * @param {any} input
 * @param {Wire.Agent} agent
 */
export async function handle(method, input, agent) {
  const handler = Object.hasOwn(handlers, method) && handlers[/** @type {keyof Handlers} */ (method)];
  if (!handler) {
    throw new Fault('version_mismatch', `This extension has no ${method}. Press Reload on it at chrome://extensions.`);
  }
  if ((await settings()).paused && !ALLOWED_WHILE_PAUSED.test(method)) {
    throw new Fault('not_allowed', 'The person has paused listwright. Ask them to resume it in the side panel.');
  }
  return handler(input, agent);
}
