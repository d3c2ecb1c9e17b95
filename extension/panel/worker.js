// The panel's way to worker/panel.js.
import { Fault } from '../common/fault.js';

/** @typedef {typeof import('../worker/panel.js').commands} Commands */
/** @typedef {Awaited<ReturnType<Commands['state']>>} State */
/** @typedef {Awaited<ReturnType<Commands['status']>>} Status */

/** Has a `change` event after each `command`, so that its effect shows at once, and `stored` when results or jobs have changed. */
export const worker = new EventTarget();

/**
 * @template {keyof Commands} N
 * @param {N} name
 * @param {Parameters<Commands[N]>} input
 * @returns {Promise<Awaited<ReturnType<Commands[N]>>>}
 */
export async function ask(name, ...[input]) {
  const outcome = await chrome.runtime.sendMessage({ name, input });
  if (outcome.fault) throw new Fault(outcome.fault.code, outcome.fault.message);
  return outcome.value;
}

/**
 * @template {keyof Commands} N
 * @param {N} name
 * @param {Parameters<Commands[N]>} input
 */
export async function command(name, ...input) {
  await ask(name, ...input).finally(() => worker.dispatchEvent(new Event('change')));
}
