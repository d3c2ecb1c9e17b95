// What the worker can ask of a page in order to act on it.
import { NOTICE } from '../../common/notice.js';
import { secretBoxes, throughFrame } from './secret-boxes.js';
import { aim, aimThrough, coveredAmong } from './aiming.js';
import { assign, attachFiles, choose, scrollList, slide } from './controls.js';
import { nextTask } from './focus.js';
import { endWatch, isPointedAt, startWatch } from './guard.js';
import { focusOn, pressKey, sendForm } from './keyboard.js';
import { click, drag, hover } from './pointer.js';
import { recheck } from './read-back.js';
import { leave, restore, type, typePart } from './typing.js';

// Passes on what world/dialogs.js sees. The message leaves before a dialog stops the page.
addEventListener(NOTICE, (event) => {
  chrome.runtime?.sendMessage({ [NOTICE]: /** @type {CustomEvent} */ (event).detail }).catch(() => {});
});

/** @param {{ x: number, y: number }} point */
function scrollWindow({ x, y }) {
  scrollTo({ left: x, top: y, behavior: 'instant' });
}

export const actCalls = {
  ...{ aim, aimThrough, coveredAmong, scrollWindow, secretBoxes, throughFrame },
  ...{ assign, attachFiles, choose, scrollList, slide },
  ...{ endWatch, isPointedAt, nextTask, startWatch },
  ...{ focusOn, pressKey, sendForm },
  ...{ click, drag, hover },
  ...{ leave, recheck, restore, type, typePart },
};
