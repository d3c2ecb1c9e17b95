// What `window.open` gives while its tab is held back: it stands for the window, before and after that exists.

/** Calls that give nothing back, and so can wait for the window. */
const COMMANDS = new Set(['focus', 'blur', 'close', 'postMessage', 'addEventListener', 'moveTo', 'resizeTo']);

/** @type {WeakMap<object, object> | undefined} */
let standIns;

/** A sign-in checks that a message came from the very window that it opened. */
function disguiseSources() {
  const known = new WeakMap();
  const source = Object.getOwnPropertyDescriptor(MessageEvent.prototype, 'source');
  Object.defineProperty(MessageEvent.prototype, 'source', {
    get() {
      const real = source?.get?.call(this);
      return known.get(real) ?? real;
    },
  });
  return known;
}

/** @param {() => void} openNow For a page that needs the window's content at once. It must call `fulfil`. */
export function promisedWindow(openNow) {
  /** @type {any} Null if Chrome refused to open it. */
  let real;
  /** @type {(() => void)[]} */
  const waiting = [];
  const whenOpen = (/** @type {() => void} */ work) => void (real === undefined ? waiting.push(work) : real && work());
  const standIn = new Proxy(
    {},
    {
      get(_, key) {
        if (key === 'closed') return real === null || Boolean(real?.closed);
        if (COMMANDS.has(String(key)))
          return (/** @type {unknown[]} */ ...values) => whenOpen(() => real[key](...values));
        if (real === undefined && key !== 'then') openNow();
        const value = real?.[key];
        return typeof value === 'function' && !value.prototype ? Function.prototype.bind.call(value, real) : value;
      },
      set(_, key, value) {
        whenOpen(() => (real[key] = value));
        return true;
      },
    },
  );
  return {
    standIn,
    /** @param {Window | null} opened */
    fulfil(opened) {
      real = opened;
      if (!opened) return;
      (standIns ??= disguiseSources()).set(opened, standIn);
      for (const work of waiting) work();
    },
  };
}
