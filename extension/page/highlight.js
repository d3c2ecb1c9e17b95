// Outlines a list while the person points at it in the side panel.
import { findElement } from './handles.js';
import { parentOf } from './tree.js';

/** The panel renews it, so it ends by itself if the panel closes. */
const LASTS_MS = 2500;
const LOOK = { outline: '3px solid #12946a', outlineOffset: '-2px', backgroundColor: '#12946a1f' };

/** @type {Animation | undefined} */
let shown;

/**
 * An animation changes neither the page's elements nor their attributes, and no CSP forbids it.
 * @param {{ container: Wire.Handle, on: boolean }} list
 */
export function highlight({ container, on }) {
  shown?.cancel();
  let element = (on && findElement(container)) || null;
  while (element && !element.getClientRects().length) element = parentOf(element);
  shown = element?.animate([LOOK, LOOK], LASTS_MS);
}
