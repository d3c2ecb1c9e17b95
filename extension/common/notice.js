/** The event by which a page's own world tells the worker of a dialog or a popup. The page can forge it. */
export const NOTICE = 'listwright-notice';

/**
 * @typedef {object} Notice
 * @property {'alert' | 'confirm' | 'prompt' | 'popup'} kind
 * @property {string} text For a popup, its address.
 * @property {'open' | 'closed' | 'answered' | 'dismissed'} state The last two were never shown.
 */
