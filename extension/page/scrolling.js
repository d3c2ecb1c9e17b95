// Scrolls the pane that holds a list, and puts back what was scrolled.
import { steadyFrames } from './activity.js';
import { findElement } from './handles.js';
import { stretch, unstretch } from './stretching.js';
import { lineage, parentOf } from './tree.js';

/** @typedef {{ container: Wire.Handle, row: Wire.Handle }} Place */

const SLACK = 4;
/** How deep inside its container a grid keeps the viewport that scrolls sideways. */
const INNER_DEPTH = 4;

/** @type {Map<Element, { top: number, left: number, atEnd: boolean }>} */
const starts = new Map();
/** @type {{ pane: Element, holder: Element, deltaY: number }[]} The turns of the wheel that moved something. */
const wheeled = [];

const root = () => document.scrollingElement ?? document.documentElement;

/** @param {Element} element */
const belowRoot = (element) => [...lineage(element)].filter((own) => !own.contains(root()));

/** @param {Element} element */
function scrollsDown(element) {
  const extra = element.scrollHeight - element.clientHeight;
  if (extra <= SLACK || !element.clientHeight) return false;
  const { overflowY } = getComputedStyle(element);
  // The body's overflow belongs to the window unless the root has one too.
  if (element === document.body && getComputedStyle(document.documentElement).overflowY === 'visible') return false;
  // A pane with a scrollbar of its own making hides the real one.
  return /auto|scroll/.test(overflowY) || (overflowY === 'hidden' && extra > element.clientHeight / 2);
}

/** @param {Element} element */
const scrollsAcross = (element) =>
  element.scrollWidth > element.clientWidth + SLACK && /auto|scroll/.test(getComputedStyle(element).overflowX);

/** @param {Place} place */
function panesOf({ container, row }) {
  const holder = findElement(container);
  const inner = findElement(row);
  // A row's own clipped text is no pane.
  const around = belowRoot((inner && inner !== holder && parentOf(inner)) || holder || root());
  const down = around.find(scrollsDown) ?? root();
  let across = around.find(scrollsAcross);
  let level = holder ? [holder] : [];
  for (let depth = 0; !across && depth < INNER_DEPTH; depth++) {
    if (level.reduce((count, element) => count + element.childElementCount, 0) >= 50) break;
    level = level.flatMap((element) => [...element.children]);
    across = level.find((element) => scrollsAcross(element) && element.clientHeight > 50);
  }
  return { down, across: across ?? root() };
}

/**
 * A reversed column counts its scroll up from the bottom, in negative numbers.
 * @param {Element} pane
 */
function topShift(pane) {
  const reversed = pane.scrollTop < 0 || (pane !== root() && getComputedStyle(pane).flexDirection === 'column-reverse');
  return reversed ? pane.scrollHeight - pane.clientHeight : 0;
}

/**
 * @param {Place} place
 * @returns {Wire.Pane}
 */
export function measurePane(place) {
  const { down, across } = panesOf(place);
  const at = Math.round(down.scrollTop + topShift(down));
  const origin = down === root() ? 0 : Math.round(down.getBoundingClientRect().top + down.clientTop + scrollY - at);
  return {
    origin,
    down: { at, shown: down.clientHeight, total: down.scrollHeight },
    across: { at: Math.round(Math.abs(across.scrollLeft)), shown: across.clientWidth, total: across.scrollWidth },
    isInner: down !== root(),
    needsWheel: down === root() && wheelPaneOf(place) !== undefined,
  };
}

/** @param {Element} pane */
function remember(pane) {
  const { scrollTop: top, scrollLeft: left, scrollHeight, clientHeight } = pane;
  if (!starts.has(pane)) starts.set(pane, { top, left, atEnd: top > 0 && top + clientHeight >= scrollHeight - SLACK });
}

export const rememberScroll = () => remember(root());

/** @param {Place & { top: number | null, left: number | null, stay: boolean, stretch: Wire.Stretch | null }} motion */
export async function scrollPane({ top, left, stay, stretch: size, ...place }) {
  const { down, across } = panesOf(place);
  if (!stay) [down, across, root()].forEach(remember);
  if (size && down !== root()) stretch(down, size.height);
  else unstretch();
  // What watches for the end of a list sees nothing while its pane is off screen.
  if (down !== root() || window !== window.top) {
    const outermost = down === root() ? document.documentElement : down;
    const position = down.scrollTop;
    outermost.scrollIntoView({ block: (top ?? 0) > 0 ? 'end' : 'start', inline: 'nearest', behavior: 'instant' });
    down.scrollTo({ top: position, behavior: 'instant' });
  }
  if (top !== null) down.scrollTo({ top: top - topShift(down), behavior: 'instant' });
  if (left !== null)
    across.scrollTo({ left: getComputedStyle(across).direction === 'rtl' ? -left : left, behavior: 'instant' });
  const isPastEnd = top !== null && (top < 0 || top >= down.scrollHeight);
  const pane = isPastEnd && down === root() ? wheelPaneOf(place) : undefined;
  await (pane ? turnWheel(pane, place, (Math.sign(top ?? 0) * pane.clientHeight) / 2, stay) : steadyFrames());
}

/**
 * A clipped list that has nothing to scroll may redraw itself when the wheel turns.
 * @param {Place} place
 */
function wheelPaneOf(place) {
  const row = findElement(place.row);
  const clips = (/** @type {Element} */ own) => /hidden|clip/.test(getComputedStyle(own).overflowY);
  const pane =
    row &&
    belowRoot(row)
      .slice(1, INNER_DEPTH + 1)
      .find(clips);
  return pane && pane.clientHeight < innerHeight ? pane : undefined;
}

/**
 * @param {Element} pane
 * @param {Place} place
 * @param {number} deltaY
 * @param {boolean} stay
 */
async function turnWheel(pane, place, deltaY, stay) {
  const [before, row] = [pane.innerHTML, findElement(place.row) ?? pane];
  const holder = parentOf(row) ?? pane;
  sendWheel(row, deltaY);
  await steadyFrames();
  if (!stay && pane.innerHTML !== before) wheeled.push({ pane, holder, deltaY });
}

/**
 * @param {Element} target
 * @param {number} deltaY
 */
function sendWheel(target, deltaY) {
  target.dispatchEvent(new WheelEvent('wheel', { deltaY, bubbles: true, cancelable: true, composed: true }));
}

export function restoreScroll() {
  unstretch();
  for (const [pane, { top, left, atEnd }] of starts) {
    // A chat that was at its end has grown above.
    pane.scrollTo({ top: atEnd && pane !== root() ? pane.scrollHeight : top, left, behavior: 'instant' });
  }
  starts.clear();
  for (const { pane, holder, deltaY } of wheeled.splice(0).reverse()) {
    // Rows are redrawn, and their holder may be too.
    sendWheel(holder.isConnected ? holder : (pane.querySelector(':not(:has(*))') ?? pane), -deltaY);
  }
}
