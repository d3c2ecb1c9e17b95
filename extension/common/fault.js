/** A failure that the agent is told as it stands, so its message names the fix. */
export class Fault extends Error {
  /**
   * @param {Wire.Code} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export const closedTabFault = () => new Fault('tab_gone', 'That tab is closed. Call tabs_list for the open ones.');

/**
 * @param {unknown} error
 * @returns {Wire.Fault}
 */
export function describeFault(error) {
  // A tab may close between any two calls to Chrome.
  const fault = /^No tab with id/.test(messageOf(error)) ? closedTabFault() : error;
  if (fault instanceof Fault) return { code: fault.code, message: fault.message };
  return { code: 'internal', message: `The extension failed: ${messageOf(error)}` };
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
