// How an element is drawn. The bits are those of `Flags` in study/src/page/node.rs.

export const HIDDEN = 1;
export const BLOCK = 2;
export const UNDISPLAYED = 4;
const SCROLLS = 8;
const FIXED = 16;
export const POINTER = 32;
export const STRUCK = 64;
const BOLD = 128;
const RTL = 256;
export const TRANSPARENT = 512;
export const SHADOW_HOST = 1024;
const DISABLED = 2048;
const CHECKED = 4096;
export const FOCUSED = 8192;
const RAISED = 16384;
const UNPRESSABLE = 32768;

const PRESSED = new Set(['a', 'button', 'li']);
const CONTROLS = new Set(['input', 'button', 'select', 'textarea', 'option']);

/**
 * Gives an element's flags. It is asked of each parent before its children.
 * @typedef {(element: Element, name: string, attributes: string[], depth: number) => number} Appearance
 */

/** @param {Element} element */
export function renderedAppearance(element) {
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === 'none') return HIDDEN | UNDISPLAYED;
  let flags = 0;
  if (style.visibility !== 'visible') flags |= HIDDEN;
  if (Number(style.fontWeight) >= 600) flags |= BOLD;
  if (style.cursor === 'pointer') flags |= POINTER;
  if (style.textDecorationLine.includes('line-through')) flags |= STRUCK;
  if (display.startsWith('inline') && style.verticalAlign === 'super') flags |= RAISED;
  // A page under a dialog ignores the pointer everywhere, which says nothing of one control.
  if (PRESSED.has(element.localName) && style.pointerEvents === 'none')
    flags |= getComputedStyle(element.parentElement ?? element).pointerEvents === 'none' ? 0 : UNPRESSABLE;
  if (display === 'inline' || display === 'contents') return flags;
  if (!display.startsWith('inline')) flags |= BLOCK;
  if (style.opacity === '0') flags |= TRANSPARENT;
  if (element.firstElementChild) {
    const { position, overflowY } = style;
    if (position === 'fixed' || position === 'sticky') flags |= FIXED;
    if (style.direction === 'rtl') flags |= RTL;
    if (overflowY !== 'visible' && overflowY !== 'hidden' && element.scrollHeight > element.clientHeight + 4)
      flags |= SCROLLS;
  }
  return flags;
}

/**
 * @param {Element} element
 * @param {string} name
 */
export function controlState(element, name) {
  if (!CONTROLS.has(name)) return 0;
  return (element.matches(':disabled') ? DISABLED : 0) | (element.matches(':checked') ? CHECKED : 0);
}
