// Keeps the tabs that an agent's input opens out of the person's way. One that needs no opener is left to the worker.
// Any other is held back until the worker sends a key with Control down, during which Chrome opens it in the background.
import { NOTICE } from '../common/notice.js';
import { patch } from './patch.js';
import { promisedWindow } from './promised-window.js';

/** Chrome lets a page open a tab for 5 s after an input. */
const AFTER_INPUT_MS = 6000;
/** If the key never comes, the tab is opened as the page asked. */
const KEY_MS = 2000;
const SAME_TAB = /^(|_self|_parent|_top)$/i;

export function watchPopups() {
  let [until, debugged] = [0, false];
  /** @type {(() => void)[]} */
  const held = [];
  const [click, submit] = [HTMLElement.prototype.click, HTMLFormElement.prototype.submit];
  const isActing = () => Date.now() < until && (!debugged || navigator.userActivation.isActive);
  const tell = (/** @type {Omit<import('../common/notice.js').Notice, 'kind'>} */ notice) =>
    dispatchEvent(new CustomEvent(NOTICE, { detail: { kind: 'popup', ...notice } }));
  const release = () => held.splice(0).forEach((open) => open());

  /** @param {() => void} open */
  function hold(open) {
    held.push(open);
    setTimeout(release, KEY_MS);
    tell({ text: '', state: 'held' });
  }

  /**
   * @param {string} address
   * @param {string} relations As in a link's `rel`.
   */
  function handOver(address, relations) {
    const text = URL.parse(address, document.baseURI)?.href ?? '';
    const isWeb = Boolean(address) && /^https?:/.test(text);
    if (isWeb) tell({ text, state: 'dismissed', referred: !/noreferrer/i.test(relations) });
    return isWeb;
  }

  patch(window, 'open', {
    apply(original, self, values) {
      const open = () => /** @type {Window | null} */ (Reflect.apply(original, self, values));
      const [address, name, features] = [0, 1, 2].map((index) => String(values[index] ?? ''));
      if (!isActing() || (name && SAME_TAB.test(name))) return open();
      if (/\bno(opener|referrer)\b(?!=(0|no|false))/i.test(features) && handOver(address, features)) return null;
      if (!debugged) return open() ?? (handOver(address, features), null);
      const { standIn, fulfil } = promisedWindow(release);
      hold(() => fulfil(open()));
      return standIn;
    },
  });

  /**
   * @param {HTMLAnchorElement | HTMLAreaElement} link
   * @returns {boolean} Whether the link is now taken care of.
   */
  function follow(link) {
    const target = link.target || baseTarget();
    if (SAME_TAB.test(target) || link.hasAttribute('download') || !/^(https?|blob):/.test(link.href)) return false;
    const isAlone = /^_blank$/i.test(target) && (!link.relList.contains('opener') || !debugged);
    if (isAlone && handOver(link.href, link.rel)) return true;
    if (!debugged) return false;
    const { href, rel, referrerPolicy } = link;
    hold(() => click.call(Object.assign(document.createElement('a'), { href, target, rel, referrerPolicy })));
    return true;
  }

  /**
   * @param {HTMLFormElement} form
   * @param {HTMLElement | null} button
   */
  function send(form, button) {
    const setting = (/** @type {string} */ name) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name);
    const [target, method, relations] = [setting('target') ?? baseTarget(), setting('method'), setting('rel') ?? ''];
    if (SAME_TAB.test(target) || method === 'dialog') return false;
    const entries = [...new FormData(form, button)];
    const isAlone = /^_blank$/i.test(target) && !/\bopener/i.test(relations) && !/post/i.test(method ?? '');
    // Other encodings, files and line breaks are spelt otherwise in an address.
    const isPlain =
      document.characterSet === 'UTF-8' &&
      !setting('accept-charset') &&
      entries.every(([, value]) => typeof value === 'string' && !value.includes('\n'));
    const address = URL.parse(setting('action') || location.href, document.baseURI);
    if (isAlone && isPlain && address) {
      address.search = String(new URLSearchParams(entries.map(([name, value]) => [name, String(value)])));
      if (handOver(address.href, relations)) return true;
    }
    if (!debugged) return false;
    // A copy, since the page may clear its form at once.
    const copy = Object.assign(document.createElement('form'), { hidden: true });
    for (const name of ['action', 'method', 'enctype', 'target', 'rel', 'accept-charset']) {
      const value = setting(name);
      if (value !== null) copy.setAttribute(name, value);
    }
    copy.addEventListener('formdata', (event) => {
      event.stopPropagation();
      for (const [name, value] of entries) event.formData.append(name, value);
    });
    hold(() => {
      submit.call(document.documentElement.appendChild(copy));
      setTimeout(() => Element.prototype.remove.call(copy));
    });
    return true;
  }

  /** @param {Event} event */
  function takeOver(event) {
    const path = event.composedPath();
    const link = path.find((own) => own instanceof HTMLAnchorElement || own instanceof HTMLAreaElement);
    const take = () =>
      event instanceof SubmitEvent
        ? send(/** @type {HTMLFormElement} */ (path[0]), event.submitter)
        : link && follow(link);
    if (!isActing() || !event.cancelable || !(link || event instanceof SubmitEvent)) return;
    // After all the page's own listeners, wherever they stop the event.
    const ending = new AbortController();
    const last = (/** @type {Event} */ own) => {
      const isLast = own.cancelBubble || own.currentTarget === path.at(-1) || !own.bubbles;
      if (own === event && isLast && !own.defaultPrevented && take()) own.preventDefault();
    };
    for (const own of path) own.addEventListener(event.type, last, { signal: ending.signal });
    setTimeout(() => ending.abort());
  }

  patch(HTMLElement.prototype, 'click', {
    apply(original, self, values) {
      if (isActing() && !self.isConnected) self.addEventListener('click', takeOver, { capture: true, once: true });
      return Reflect.apply(original, self, values);
    },
  });
  patch(HTMLFormElement.prototype, 'submit', {
    apply: (original, self, values) =>
      isActing() && send(self, null) ? undefined : Reflect.apply(original, self, values),
  });

  /** @param {KeyboardEvent} event */
  function takeKey(event) {
    if (event.key !== 'Enter' || !event.ctrlKey || !event.metaKey) return;
    event.stopImmediatePropagation();
    release();
  }
  const beforeLeaving = (/** @type {any} */ { destination }) => destination.sameDocument || release();

  return {
    /** @param {boolean} hasDebugger */
    expectPopups(hasDebugger) {
      [until, debugged] = [Date.now() + AFTER_INPUT_MS, hasDebugger];
      for (const type of ['click', 'submit']) addEventListener(type, takeOver, true);
      addEventListener('keyup', takeKey, true);
      Reflect.get(window, 'navigation')?.addEventListener?.('navigate', beforeLeaving);
    },
  };
}

const baseTarget = () => document.querySelector('base[target]')?.getAttribute('target') ?? '';
