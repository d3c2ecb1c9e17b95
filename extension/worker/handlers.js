// Every call that a server can make.
import { Fault } from '../common/fault.js';
import { agentHandlers } from './agents.js';
import { answerHandlers } from './answers.js';
import { downloadHandlers } from './downloads.js';
import { rulesFor } from './gate.js';
import { networkHandlers } from './inspect-network.js';
import { inspectHandlers } from './inspect.js';
import { actHandlers } from './act/handlers.js';
import { journal } from './journal.js';
import { harvestHandlers } from './harvest.js';
import { fileHandlers } from './files.js';
import { jobHandlers } from './jobs.js';
import { sequelHandlers } from './sequels.js';
import { personHandlers } from './person.js';
import { leaseHandlers } from './leases.js';
import { listHandlers } from './lists.js';
import { navigationHandlers } from './navigation.js';
import { paceHandlers } from './pace.js';
import { paintHandlers } from './paint.js';
import { searchHandlers } from './search.js';
import { settleHandlers } from './settle.js';
import { stateHandlers } from './state.js';
import { tabHandlers } from './tabs.js';
import { trialHandlers } from './trial-guard.js';
import { unsafeHandlers } from './unsafe.js';
import { ownerOf } from './working-tabs.js';

/** @type {Handlers} */
const handlers = {
  ...agentHandlers,
  ...answerHandlers,
  ...inspectHandlers,
  ...actHandlers,
  ...downloadHandlers,
  ...fileHandlers,
  ...harvestHandlers,
  ...jobHandlers,
  ...sequelHandlers,
  ...personHandlers,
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
  ...trialHandlers,
  ...unsafeHandlers,
};

/** These read nothing, so an agent can still tidy up while it is paused. */
const ALLOWED_WHILE_PAUSED = /^(link\.|tabs\.release$|files\.close$|person\.done$|sites\.hold$)/;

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
  const isTidying = ALLOWED_WHILE_PAUSED.test(method) || (method === 'tabs.close' && ownerOf(input.tabId));
  return journal(method, input, agent, async () => {
    if (!isTidying && (await rulesFor(agent)).some(({ paused }) => paused)) {
      throw new Fault('not_allowed', 'The user has paused listwright. Ask them to resume it in the side panel.');
    }
    return handler(input, agent);
  });
}
