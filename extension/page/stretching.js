// Makes a pane tall for a while. An animation does that without a change to the page's own markup.
import { lineage } from './tree.js';

/** It ends by itself, in case the worker is not there to end it. */
const LONGEST_MS = 30_000;
/** A list may take its height from a box that fits closely around its pane. */
const AROUND = { levels: 5, pixels: 120 };

/** @type {{ pane: Element, height: number, animations: Animation[] } | undefined} */
let stretched;

/**
 * @param {Element} pane
 * @param {number} height
 */
export function stretch(pane, height) {
  const isLive = stretched?.animations.every(({ playState }) => playState === 'running');
  if (stretched?.pane === pane && stretched.height === height && isLive)
    return stretched.animations.forEach((animation) => (animation.currentTime = 0));
  unstretch();
  const plain = pane.clientHeight;
  const boxes = [...lineage(pane)]
    .slice(0, AROUND.levels)
    .map((box) => ({ box, extra: box.clientHeight - plain }))
    .filter(({ box, extra }) => extra >= 0 && extra <= AROUND.pixels && !box.contains(document.body));
  const animations = boxes.map(({ box, extra }) => {
    const size = `${height + extra}px`;
    const frame = { height: size, minHeight: size, maxHeight: size };
    return box.animate([frame, frame], LONGEST_MS);
  });
  stretched = { pane, height, animations };
}

export function unstretch() {
  stretched?.animations.forEach((animation) => animation.cancel());
  stretched = undefined;
}
