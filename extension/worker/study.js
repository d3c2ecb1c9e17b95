// The wasm study. It runs here because a strict CSP forbids wasm in a page.
import * as wasm from '../generated/study.js';
import { Fault } from '../common/fault.js';
import { samplePage } from './sample-page.js';
import { listAt, passingFor, unmaskedReady } from './unmasked.js';

export const studyReady = WebAssembly.compileStreaming(fetch('/generated/study_bg.wasm')).then(async (module) => {
  await unmaskedReady;
  wasm.initSync({ module });
  const query = listAt(null);
  const { list } = judge('lists.read', query, samplePage());
  mask(JSON.stringify(judge('lists.read', { ...query, recipe: list?.recipe ?? null }, samplePage())));
});

/**
 * @template {keyof Wire.Judgments} N
 * @param {N} name
 * @param {Wire.Judgments[N]['input']} input
 * @param {Uint8Array} [snapshot]
 * @returns {Wire.Judgments[N]['output']}
 */
export function judge(name, input, snapshot = new Uint8Array()) {
  const passing = passingFor(name, input);
  /** @type {string[]} */
  const passed = passing ? judge('mask.passed', passing, snapshot) : [];
  const outcome = JSON.parse(wasm.judge(name, JSON.stringify(input), snapshot, passed));
  if ('Err' in outcome) throw new Fault(outcome.Err.code, outcome.Err.message);
  // The mask on the way out must leave them alone too.
  return passed.length ? { ...outcome.Ok, $passed: passed } : outcome.Ok;
}

export const mask = wasm.mask;
