// Answers that a page awaits from a WebSocket, a worker or its database. No request shows them.
import { patch } from './patch.js';

/** Many a message gets no answer. */
const ANSWER_MS = 3000;

/** @type {Map<EventTarget, number>} Since when each has owed an answer. */
const owing = new Map();

/**
 * @template {EventTarget} T
 * @param {T} source
 * @param {string[]} endings
 */
function expectAnswer(source, endings) {
  owing.set(source, performance.now());
  for (const type of endings) source.addEventListener(type, noteAnswer);
  return source;
}

/** @param {Event} event */
const noteAnswer = ({ currentTarget }) => void owing.delete(/** @type {EventTarget} */ (currentTarget));

export function watchChannels() {
  const MESSAGE = ['message', 'error', 'close'];
  patch(window, 'WebSocket', {
    construct: (original, values, target) => expectAnswer(Reflect.construct(original, values, target), MESSAGE),
  });
  for (const [owner, name] of /** @type {const} */ ([
    [WebSocket.prototype, 'send'],
    [Worker.prototype, 'postMessage'],
  ])) {
    patch(owner, name, {
      apply: (original, self, values) => (Reflect.apply(original, self, values), void expectAnswer(self, MESSAGE)),
    });
  }
  for (const [owner, name, ending] of /** @type {const} */ ([
    [IDBFactory.prototype, 'open', 'success'],
    [IDBDatabase.prototype, 'transaction', 'complete'],
  ])) {
    patch(owner, name, {
      apply: (original, self, values) =>
        expectAnswer(Reflect.apply(original, self, values), [ending, 'error', 'abort']),
    });
  }
}

export function awaitedAnswers() {
  for (const [source, at] of owing) if (performance.now() - at > ANSWER_MS) owing.delete(source);
  return owing.size;
}
