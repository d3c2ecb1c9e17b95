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
import { Picture } from './picture.js';

/** In CSS pixels: a canvas, or Chrome's own capture, can be no larger. */
const LONGEST_SIDE = 8000;
/** Chrome allows two captures of a visible tab a second. */
const CAPTURE_GAP_MS = 550;
const CAPTURE_MS = 5000;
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
  let layout = await layoutOf(query, agent);
  let tile = covers(layout.viewport, layout.area) ? await captureVisible(tabId) : undefined;
  const debugged = !tile && (await attach(tabId, 'screenshot'));
  if (debugged) {
    onRelease(tabId, agent, 'screenshot', () => detach(tabId, 'screenshot'));
    // The debugger's bar has made the window shorter.
    layout = await layoutOf(query, agent);
  }
  const area = {
    ...layout.area,
    width: Math.min(layout.area.width, LONGEST_SIDE),
    height: Math.min(layout.area.height, LONGEST_SIDE),
  };
  const picture = new Picture(area);
  if (tile) await picture.add(tile, layout.viewport, layout.blanks);
  else if (debugged) {
    const options = { clip: { ...area, scale: 1 }, captureBeyondViewport: !covers(layout.viewport, area) };
    tile = `data:image/png;base64,${(await command(tabId, 'Page.captureScreenshot', options, 20_000)).data}`;
    await picture.add(tile, area, layout.blanks);
  } else await stitch(picture, layout, query, agent);

  const handles = layout.marks.map(({ target }) => target.handle).filter(({ frame }) => frame === 0);
  const covered = await callPage(await frameOf(tabId, agent), 'coveredAmong', handles);
  layout.marks = layout.marks.filter(
    ({ target: { handle }, area: { y } }) => y < area.y + area.height && (handle.frame || !covered.includes(handle.id)),
  );
  return { ...(await picture.finish(layout.marks, query.original)), cut: !covers(area, layout.area), layout };
}

/**
 * @param {Wire.TakeScreenshot} query
 * @param {Wire.Agent} agent
 */
async function layoutOf(query, agent) {
  const { bytes } = await takeSnapshot(query.tabId, agent, { selectors: query.selector ? [query.selector] : [] });
  return judge('look.layout', query, bytes);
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
 * @param {Wire.ShotLayout} start
 * @param {Wire.TakeScreenshot} query
 * @param {Wire.Agent} agent
 */
async function stitch(picture, { viewport }, { tabId }, agent) {
  const [frame, { area }] = [await frameOf(tabId, agent), picture];
  try {
    for (let y = area.y; y < area.y + area.height; y += viewport.height) {
      await callPage(frame, 'scrollWindow', { x: area.x, y });
      const now = await layoutOf({ tabId, marks: false, fullPage: false, selector: null, original: null }, agent);
      const tile = await captureVisible(tabId);
      if (!tile) throw cannotPaint();
      await picture.add(tile, now.viewport, now.blanks);
    }
  } finally {
    await callPage(frame, 'scrollWindow', viewport);
  }
}
