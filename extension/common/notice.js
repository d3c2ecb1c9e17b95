/** The event by which a page's own world tells the worker of a dialog or a popup. The page can forge it. */
export const NOTICE = 'listwright-notice';

/**
 * @typedef {object} Notice
 * @property {'alert' | 'confirm' | 'prompt' | 'popup'} kind
 * @property {string} text For a popup, its address.
 * @property {'open' | 'closed' | 'answered' | 'dismissed' | 'held'} state The last three were never shown. A popup that
 *   is `dismissed` is for the worker to open, and one that is `held` waits for its key.
 * @property {boolean} [referred] The popup may be told which page opened it.
 */
