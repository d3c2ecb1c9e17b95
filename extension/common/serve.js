import { describeFault } from './fault.js';

export const ENTRY = Symbol.for('listwright');

// A page may replace these later.
const { parse, stringify } = JSON;

/**
 * Makes `calls` reachable from worker/scripting.js. A failure is returned, since a throw would arrive as `null`.
 * @param {Record<string, (input: any) => unknown>} calls
 */
export function serve(calls) {
  const done = (/** @type {unknown} */ value) => stringify({ value });
  const failed = (/** @type {unknown} */ error) => stringify({ fault: describeFault(error) });
  /** @type {(name: string, input: string) => string | Promise<string>} */
  const call = (name, input) => {
    try {
      // No promise ever settles in a sandbox that forbids scripts, so an answer that is ready goes without one.
      const outcome = /** @type {any} */ (calls[name](parse(input)));
      return typeof outcome?.then === 'function' ? outcome.then(done).catch(failed) : done(outcome);
    } catch (error) {
      return failed(error);
    }
  };
  Object.defineProperty(globalThis, ENTRY, { value: call, configurable: true });
}
