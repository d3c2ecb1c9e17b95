// Wraps the page's built-in functions, in a way that can be undone.

/** @type {(() => void)[]} */
const undos = [];

/**
 * @param {any} owner
 * @param {string} name
 * @param {ProxyHandler<any>} handler
 */
export function patch(owner, name, handler) {
  const original = owner[name];
  const wrapped = new Proxy(original, handler);
  owner[name] = wrapped;
  undos.push(() => {
    // The page may have wrapped it in turn, and then the proxy can only be made plain.
    if (owner[name] === wrapped) owner[name] = original;
    for (const trap of Object.keys(handler)) Reflect.deleteProperty(handler, trap);
  });
}

export function unpatchAll() {
  undos.splice(0).forEach((undo) => undo());
}
