// The page as it is composed: shadow roots, open or closed, in place of their hosts' children.

const PLAIN_HOSTS = new Set(['div', 'span', 'section', 'article', 'aside', 'main', 'body', 'nav']);

/** @param {Element} element */
export function shadowOf(element, name = element.localName) {
  if (element.shadowRoot) return element.shadowRoot;
  // Asking for a closed root is slow, so only elements that are likely to have one are asked.
  const likely =
    name.includes('-') || (PLAIN_HOSTS.has(name) && !element.firstElementChild && !element.textContent?.trim());
  return likely && element instanceof HTMLElement
    ? (globalThis.chrome?.dom?.openOrClosedShadowRoot(element) ?? null)
    : null;
}

/**
 * @param {Element} element
 * @returns {Element | null}
 */
export function parentOf(element) {
  const parent = element.assignedSlot ?? element.parentNode;
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}

/** @param {Element} element */
export function* lineage(element) {
  for (let own = /** @type {Element | null} */ (element); own; own = parentOf(own)) yield own;
}
