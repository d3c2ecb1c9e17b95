/**
 * How a page is asked for, by a tab and by the worker alike. A stored copy may be stale, and storing thousands of pages
 * would push the person's own out of the cache.
 * @type {RequestInit}
 */
export const PAGE_REQUEST = { cache: 'no-store', headers: { accept: 'text/html,application/xhtml+xml' } };
