// Keeps the page's latest console lines and uncaught errors.
import { copy } from './copy.js';
import { toJson } from './json.js';
import { patch } from './patch.js';

const MOST_LINES = 300;

export function watchConsole() {
  /** @type {Wire.Logged[]} */
  const calls = [];
  let partial = document.readyState !== 'loading' || document.body !== null;
  let noting = false;
  /** @type {(level: string, values: unknown[]) => void} */
  const note = (level, values) => {
    // A getter may itself log.
    if (noting) return;
    noting = true;
    try {
      const budget = { values: 100, characters: 8000, items: 20, keys: 30, until: Date.now() + 20 };
      if (calls.push({ level, json: toJson(copy(values, budget)) }) > MOST_LINES) partial = Boolean(calls.shift());
    } finally {
      noting = false;
    }
  };
  for (const level of ['debug', 'log', 'info', 'warn', 'error']) {
    patch(console, level, {
      apply: (original, self, values) => (note(level, values), Reflect.apply(original, self, values)),
    });
  }
  const uncaught = (/** @type {Event} */ event) => {
    const { target } = event;
    if (event instanceof ErrorEvent) note('error', [event.message, `at ${event.filename} line ${event.lineno}`]);
    else if (target instanceof Element)
      note('error', ['Failed to load', target.getAttribute('src') ?? target.getAttribute('href')]);
  };
  addEventListener('error', uncaught, true);
  addEventListener('unhandledrejection', ({ reason }) => note('error', ['Uncaught (in promise)', reason]));
  return { consoleLog: () => ({ calls, partial }) };
}
