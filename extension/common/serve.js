import { describeFault } from './fault.js';

export const ENTRY = Symbol.for('listwright');

// A page may replace these later.
const { parse, stringify } = JSON;

/**
 * Makes `calls` reachable from worker/scripting.js. A failure is returned, since a throw would arrive as `null`.
 * @param {Record<string, (input: any) => unknown>} calls
 */
export function serve(calls) {
  /** @type {(name: string, input: string) => Promise<string>} */
  const call = async (name, input) => {
    try {
      return stringify({ value: await calls[name](parse(input)) });
    } catch (error) {
      return stringify({ fault: describeFault(error) });
    }
  };
  Object.defineProperty(globalThis, ENTRY, { value: call, configurable: true });
}
