// Delivers one input. The pointer and keys come from the debugger where it may attach, else as made-up events.
import { Fault } from '../../common/fault.js';
import { command } from '../debugger.js';
import { assertNoDialog, untilDialog } from '../dialogs.js';
import { isArriving } from '../documents.js';
import { frameOf, getTab } from '../frames.js';
import { callWorld } from '../hooks.js';
import { pairing } from '../pairing.js';
import { acrossNavigation, callPage } from '../scripting.js';
import { within } from '../time.js';
import { expectPopups } from './popups.js';
import { sessionOf } from './session.js';

/** @typedef {import('../frames.js').Frame} Frame */
/** @typedef {{ frame: Frame, agent: Wire.Agent, debugged: boolean }} Place */
/** @typedef {Promise<Partial<Wire.Outcome> | void>} Delivery */

const HELD_TASKS_MS = 3000;

/**
 * @param {Wire.SendInput} order
 * @param {Wire.Agent} agent
 * @returns {Promise<Wire.Outcome>}
 */
export async function sendInput({ tabId, input, answer }, agent) {
  assertNoDialog(tabId);
  const session = await sessionOf(tabId, agent);
  /** @type {Set<string>} */
  const documents = new Set();
  const frame = await acrossNavigation(async () => {
    const frame = await frameOf(tabId, agent, handleOf(input)?.frame);
    documents.add(frame.documentId);
    await callWorld(frame, 'noteMotion', null);
    if (!session.debugged) await callWorld(frame, 'standIn', answer);
    await expectPopups(session.popups, frame, session.debugged);
    return frame;
  }).catch((error) => {
    // One document that stayed, and never ran the call.
    const isSandboxed =
      error instanceof Fault && error.code === 'navigating' && documents.size === 1 && !isArriving(tabId);
    throw isSandboxed
      ? new Fault('restricted', 'This page forbids scripts, so it can only be read. Open its links with tab_here.')
      : error;
  });
  if (!session.debugged) session.standIns.set(frame.frameId, frame);
  session.origins.add(new URL(frame.url).origin);
  const outcome = await untilDialog(
    tabId,
    deliver(input, { frame, agent, debugged: session.debugged }).catch(unlessLeft),
  );
  if (session.debugged) await untilDialog(tabId, awaitHeldTasks(frame));
  return { cover: null, rejected: false, value: null, invalid: null, ...outcome };
}

/**
 * After a real input Chrome holds the page's tasks back until the next frame, but not ours. A page whose form is
 * about to be sent would look idle meanwhile.
 * @param {Frame} frame
 */
const awaitHeldTasks = (frame) => within(HELD_TASKS_MS, callPage(frame, 'nextTask', null)).catch(() => {});

/**
 * An input that closed its page or led to another has landed.
 * @param {unknown} error
 */
function unlessLeft(error) {
  if (!(error instanceof Fault && ['navigating', 'tab_gone'].includes(error.code))) throw error;
}

/** @param {Wire.Input} input */
function handleOf(input) {
  if ('field' in input) return input.field;
  if (input.do === 'point') return input.spot.handle;
  return input.do === 'scroll' ? input.pane : input.to;
}

/**
 * @param {Wire.Input} input
 * @param {Place} place
 * @returns {Delivery}
 */
async function deliver(input, place) {
  const { frame } = place;
  switch (input.do) {
    case 'point':
      return point(input, place);
    case 'key':
      return key(input, place);
    case 'send':
      return watched(frame, null, () => callPage(frame, 'sendForm', input.field));
    case 'drag':
      if (input.from.frame !== input.to.frame) throw new Fault('bad_argument', 'A drag cannot leave its frame.');
      return callPage(frame, 'drag', input);
    case 'type':
      return callPage(frame, 'type', input);
    case 'type_part':
      return callPage(frame, 'typePart', input);
    case 'assign':
      return callPage(frame, 'assign', input);
    case 'choose':
      return callPage(frame, 'choose', input);
    case 'slide':
      return callPage(frame, 'slide', input);
    case 'attach':
      return callPage(frame, 'attachFiles', input);
    case 'scroll':
      return callPage(frame, 'scrollList', input);
    case 'leave':
    case 'restore':
    case 'recheck':
      return callPage(frame, input.do, input.field);
  }
}

/**
 * @param {Frame} frame
 * @param {Wire.Handle | null} target
 * @param {() => Promise<unknown>} work
 */
async function watched(frame, target, work) {
  await callPage(frame, 'startWatch', target).catch(asStale);
  await work();
  return callPage(frame, 'endWatch', null);
}

/**
 * Before anything is pressed, a page that has gone means only that the target has.
 * @param {unknown} error
 * @returns {never}
 */
function asStale(error) {
  const isGone = error instanceof Fault && error.code === 'navigating';
  throw isGone ? new Fault('stale_ref', 'The page changed before the target was reached. Look at it again.') : error;
}

/**
 * Scrolls to a spot and gives its point in the top frame, or what covers it in any frame on the way out.
 * @param {Wire.Spot} spot
 * @param {Omit<Place, 'debugged'>} place
 */
export async function aimAt({ handle, frames }, { frame, agent }) {
  let aim = await callPage(frame, 'aim', handle).catch(asStale);
  for (const outer of frames) {
    if (aim.cover) break;
    const around = await frameOf(frame.tabId, agent, outer.frame);
    const next = await callPage(around, 'aimThrough', { frame: outer, point: aim }).catch(asStale);
    aim = { ...next, direct: aim.direct && next.direct };
  }
  return aim;
}

/**
 * @param {Extract<Wire.Input, { do: 'point' }>} input
 * @param {Place} place
 * @returns {Delivery}
 */
async function point({ spot, gesture, through }, place) {
  const { frame } = place;
  const { x, y, direct, cover } = await aimAt(spot, place);
  if (cover && !through) return { cover };
  if (gesture === 'reach') return;
  if (place.debugged && direct) {
    const mouse = (/** @type {string} */ type, more = {}) =>
      command(frame.tabId, 'Input.dispatchMouseEvent', { type, x, y, ...more });
    let reached = false;
    const outcome = await watched(frame, spot.handle, async () => {
      // Chrome may refuse the debugger at any time, as when the person cancels it.
      reached = await mouse('mouseMoved').then(
        () => callPage(frame, 'isPointedAt', null).catch(asStale),
        () => false,
      );
      if (!reached || gesture !== 'click' || (await wouldTakeFocus(frame))) return;
      const button = { button: 'left', clickCount: 1 };
      await Promise.allSettled([mouse('mousePressed', { ...button, buttons: 1 }), mouse('mouseReleased', button)]);
    });
    if (reached && (outcome.landed || gesture !== 'click')) return outcome;
    // Nothing has been pressed: the press was withheld, the target moved or was covered, or the page had not painted yet.
    return point({ do: 'point', spot, gesture, through }, { ...place, debugged: false });
  }
  // Lets the page do what it may after a real click, such as open a tab. It fails where the debugger is refused.
  if (gesture === 'click')
    await command(frame.tabId, 'Runtime.evaluate', { expression: '', userGesture: true }).catch(() => {});
  return watched(frame, null, () => callPage(frame, gesture, spot.handle));
}

/**
 * A real press on the front tab of a window gives that window the focus, even while the person types in another
 * program. A frame of another origin needs one all the same, since nothing else lets it open a tab.
 * @param {Frame} frame
 */
async function wouldTakeFocus({ tabId, url }) {
  const [tab, { companion }] = await Promise.all([getTab(tabId), pairing()]);
  if (companion || !tab.active || URL.parse(tab.url ?? '')?.origin !== new URL(url).origin) return false;
  return !(await chrome.windows.get(tab.windowId)).focused;
}

/**
 * @param {Extract<Wire.Input, { do: 'key' }>} input
 * @param {Place} place
 */
async function key({ to, key }, { frame, debugged }) {
  if (to) await callPage(frame, 'focusOn', to).catch(asStale);
  if (!debugged) return watched(frame, null, () => callPage(frame, 'pressKey', key));
  const { altKey, ctrlKey, metaKey, shiftKey } = key;
  const modifiers = Number(altKey) + 2 * Number(ctrlKey) + 4 * Number(metaKey) + 8 * Number(shiftKey);
  const written = key.key === 'Enter' ? '\r' : [...key.key].length === 1 ? key.key : '';
  const stroke = { key: key.key, code: key.code, windowsVirtualKeyCode: key.keyCode, modifiers };
  const down = written && !altKey && !ctrlKey && !metaKey ? { type: 'keyDown', text: written } : { type: 'rawKeyDown' };
  // On macOS an editing shortcut belongs to the menu bar, so it must be named.
  const commands = key.key === 'a' && (ctrlKey || metaKey) ? ['selectAll'] : [];
  return watched(frame, null, async () => {
    await command(frame.tabId, 'Input.dispatchKeyEvent', { ...stroke, ...down, commands });
    await command(frame.tabId, 'Input.dispatchKeyEvent', { ...stroke, type: 'keyUp' }).catch(() => {});
  });
}
