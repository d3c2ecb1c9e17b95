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

/**
 * @param {unknown} error
 * @returns {Wire.Fault}
 */
export function describeFault(error) {
  if (error instanceof Fault) return { code: error.code, message: error.message };
  return { code: 'internal', message: `The extension failed: ${messageOf(error)}` };
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
