// Pictures a tab. The visible part of a tab in front needs no debugger; all else prefers it.
import { Fault } from '../../common/fault.js';
import { attach, command, detach } from '../debugger.js';
import { frameOf, getTab } from '../frames.js';
import { onRelease } from '../leases.js';
import { paint } from '../paint.js';
import { callPage } from '../scripting.js';
import { settle } from '../settle.js';
import { takeSnapshot } from '../snapshots.js';
import { judge } from '../study.js';
import { LATE, sleep, within } from '../time.js';
import { aimAt } from './input.js';
import { Picture, overlaps } from './picture.js';
import { findSecrets, unplaced } from './secrets.js';

/** In CSS pixels: a canvas, or Chrome's own capture, can be no larger. */
const LONGEST_SIDE = 8000;
/** Chrome allows two captures of a visible tab a second. */
const CAPTURE_GAP_MS = 550;
const CAPTURE_MS = 5000;
/** How often a picture is taken again because a secret moved meanwhile. */
const RETAKES = 2;
let capturedAt = 0;

const cannotPaint = () =>
  new Fault(
    'cannot_paint',
    'The tab is hidden and the debugger is refused. Bring it forward with tab_here, go: "show".',
  );

/**
 * @param {Wire.TakeScreenshot} query
 * @param {Wire.Agent} agent
 * @returns {Promise<Wire.Screenshot>}
 */
export async function screenshot(query, agent) {
  const { tabId } = query;
  await settle(tabId, agent, { quietMs: 30, limitMs: 1500, isReady: ({ loading, requests }) => !loading && !requests });
  if (!(await paint(tabId, agent))) throw cannotPaint();
  if (query.selector) await reveal(query.selector, tabId, agent);
  const { camera, layout, tile } = await firstLook(query, agent);
  const area = {
    ...layout.area,
    width: Math.min(layout.area.width, LONGEST_SIDE),
    height: Math.min(layout.area.height, LONGEST_SIDE),
  };
  const picture = new Picture(area);
  const whole = tile ?? (await camera.takeAll(area, layout.viewport));
  if (whole) await picture.add(whole);
  else await stitch(picture, layout.viewport, camera);

  const handles = layout.marks.map(({ target }) => target.handle).filter(({ frame }) => frame === 0);
  const covered = await callPage(await frameOf(tabId, agent), 'coveredAmong', handles);
  layout.marks = layout.marks.filter(
    ({ target: { handle }, area: { y } }) => y < area.y + area.height && (handle.frame || !covered.includes(handle.id)),
  );
  return { ...(await picture.finish(layout.marks, query.original)), cut: !covers(area, layout.area), layout };
}

/**
 * Pictures the area without the debugger where that can be done at once, and else asks for the debugger.
 * @param {Wire.TakeScreenshot} query
 * @param {Wire.Agent} agent
 */
async function firstLook(query, agent) {
  const { tabId, selector } = query;
  const layoutNow = async () =>
    judge('look.layout', query, (await takeSnapshot(tabId, agent, { selectors: selector ? [selector] : [] })).bytes);
  const [camera, layout] = [new Camera(query, agent), await layoutNow()];
  const isInView = covers(layout.viewport, layout.area) && (await getTab(tabId)).active;
  const tile = isInView ? await camera.takeViewport() : undefined;
  camera.debugged = !tile && (await attach(tabId, 'screenshot'));
  if (!camera.debugged) return { camera, layout, tile };
  onRelease(tabId, agent, 'screenshot', () => detach(tabId, 'screenshot'));
  // The debugger's bar has made the window shorter.
  return { camera, layout: await layoutNow(), tile };
}

/** Takes pictures, each with the places of its secrets. These are measured before and after, and must agree. */
class Camera {
  debugged = false;

  /**
   * @param {Wire.TakeScreenshot} query
   * @param {Wire.Agent} agent
   */
  constructor({ tabId, passwords }, agent) {
    this.tabId = tabId;
    this.agent = agent;
    this.secrets = () => findSecrets(tabId, agent, passwords);
  }

  /** @param {object} [options] */
  async #capture(options) {
    if (!this.debugged) return captureVisible(this.tabId);
    return `data:image/png;base64,${(await command(this.tabId, 'Page.captureScreenshot', { ...options }, 20_000)).data}`;
  }

  /** @returns {Promise<import('./picture.js').Tile | undefined>} Nothing if the tab is hidden and has no debugger. */
  async takeViewport() {
    const inView = (/** @type {Awaited<ReturnType<typeof findSecrets>>} */ { viewport, blanks }) => {
      const shown = blanks.filter((blank) => overlaps(blank, viewport));
      return JSON.stringify(shown.length && [viewport, shown]);
    };
    let before = await this.secrets();
    for (let take = 0; take <= RETAKES; take++) {
      const dataUrl = await this.#capture();
      if (!dataUrl) return undefined;
      const after = await this.secrets();
      if (inView(before) === inView(after)) return { dataUrl, shows: after.viewport, blanks: after.blanks };
      before = after;
    }
    throw unplaced('keeps moving');
  }

  /**
   * Chrome lays a page out anew to picture it past its viewport, so that is only for a page with nothing to hide.
   * @param {Wire.Area} area
   * @param {Wire.Area} viewport
   * @returns {Promise<import('./picture.js').Tile | undefined>}
   */
  async takeAll(area, viewport) {
    if (covers(viewport, area)) return this.takeViewport();
    if (!this.debugged || (await this.secrets()).blanks.length) return undefined;
    const dataUrl = await this.#capture({ clip: { ...area, scale: 1 }, captureBeyondViewport: true });
    return dataUrl && !(await this.secrets()).blanks.length ? { dataUrl, shows: area, blanks: [] } : undefined;
  }
}

/**
 * Scrolls to the selector's one match, which may lie in a pane of its own.
 * @param {string} css
 * @param {number} tabId
 * @param {Wire.Agent} agent
 */
async function reveal(css, tabId, agent) {
  const { bytes } = await takeSnapshot(tabId, agent, { selectors: [css] });
  const finding = judge('look.find', { tabId, wanted: { css }, purpose: 'see', value: null, memory: null }, bytes);
  if (!('found' in finding)) return;
  await aimAt(finding.found.spot, { frame: await frameOf(tabId, agent, finding.found.spot.handle.frame), agent });
}

/**
 * @param {Wire.Area} outer
 * @param {Wire.Area} inner
 */
function covers(outer, inner) {
  const across = outer.x <= inner.x && inner.x + inner.width <= outer.x + outer.width;
  return across && outer.y <= inner.y && inner.y + inner.height <= outer.y + outer.height;
}

/**
 * Chrome pictures whichever tab is in front, so the picture counts only if that was this one throughout.
 * @param {number} tabId
 */
async function captureVisible(tabId) {
  await sleep(Math.max(0, capturedAt + CAPTURE_GAP_MS - Date.now()));
  let switched = false;
  const noteSwitch = () => (switched = true);
  chrome.tabs.onActivated.addListener(noteSwitch);
  try {
    const { active, windowId } = await getTab(tabId);
    if (!active) return undefined;
    const image = await within(CAPTURE_MS, chrome.tabs.captureVisibleTab(windowId, { format: 'png' })).catch(
      () => undefined,
    );
    capturedAt = Date.now();
    return image === LATE || !(await getTab(tabId)).active || switched ? undefined : image;
  } finally {
    chrome.tabs.onActivated.removeListener(noteSwitch);
  }
}

/**
 * Scrolls through the area a window at a time, and back.
 * @param {Picture} picture
 * @param {Wire.Area} viewport
 * @param {Camera} camera
 */
async function stitch(picture, viewport, camera) {
  const [frame, { area }] = [await frameOf(camera.tabId, camera.agent), picture];
  try {
    // Each step is as large as the last picture, since the debugger's bar may still be sliding in.
    let shown = viewport;
    for (let y = area.y; y < area.y + area.height; y += Math.max(shown.height, 1)) {
      for (let x = area.x; x < area.x + area.width; x += Math.max(shown.width, 1)) {
        await callPage(frame, 'scrollWindow', { x, y });
        const tile = await camera.takeViewport();
        if (!tile) throw cannotPaint();
        await picture.add(tile);
        shown = tile.shows;
      }
    }
  } finally {
    await callPage(frame, 'scrollWindow', viewport);
  }
}
