// How an element is drawn. The bits are those of `Flags` in study/src/page/node.rs.

export const HIDDEN = 1;
export const BLOCK = 2;
export const UNDISPLAYED = 4;
const SCROLLS = 8;
const FIXED = 16;
const POINTER = 32;
const STRUCK = 64;
const BOLD = 128;
const RTL = 256;
const TRANSPARENT = 512;
export const SHADOW_HOST = 1024;
const DISABLED = 2048;
const CHECKED = 4096;
export const FOCUSED = 8192;
export const FONT_SIZE_SHIFT = 20;

const CONTROLS = new Set(['input', 'button', 'select', 'textarea', 'option']);

/**
 * @param {Element} element
 * @returns {number} The flags, with the font size in the high bits.
 */
export function renderedAppearance(element) {
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === 'none') return HIDDEN | UNDISPLAYED;
  let flags = Math.min(Math.round(parseFloat(style.fontSize)) || 0, 1023) << FONT_SIZE_SHIFT;
  if (style.visibility !== 'visible') flags |= HIDDEN;
  if (Number(style.fontWeight) >= 600) flags |= BOLD;
  if (style.cursor === 'pointer') flags |= POINTER;
  if (style.textDecorationLine.includes('line-through')) flags |= STRUCK;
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

/** @param {Element} element */
export function controlState(element) {
  if (!CONTROLS.has(element.localName)) return 0;
  return (element.matches(':disabled') ? DISABLED : 0) | (element.matches(':checked') ? CHECKED : 0);
}
