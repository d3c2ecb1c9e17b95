/**
 * The seconds that a Retry-After header asks for.
 * @param {string | null | undefined} header A number of seconds, or a date.
 */
export function retryAfterSecs(header) {
  if (!header?.trim()) return null;
  const seconds = Number.isNaN(Number(header)) ? (Date.parse(header) - Date.now()) / 1000 : Number(header);
  return Number.isFinite(seconds) ? Math.max(seconds, 0) : null;
}

/** With these statuses, sites also answer a request for the page after their last, which is not worth another try. */
export const PAST_THE_END = [400, 404, 416];
