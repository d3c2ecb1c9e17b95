import { HANDED_CLICK } from '../common/handed-click.js';

export function takeClicks() {
  const click = (/** @type {Event} */ event) => {
    event.preventDefault();
    event.composedPath()[0].dispatchEvent(new PointerEvent('click', /** @type {PointerEvent} */ (event)));
  };
  addEventListener(HANDED_CLICK, click, true);
  return {};
}
