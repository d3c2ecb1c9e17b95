/**
 * The event by which the isolated world hands a click to the page's own. The extension's CSP binds a click that it makes
 * itself, so a `javascript:` link would do nothing.
 */
export const HANDED_CLICK = 'listwright-click';
