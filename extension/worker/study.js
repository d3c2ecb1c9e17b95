// The wasm study. It runs here because a strict CSP forbids wasm in a page.
import * as wasm from '../generated/study.js';
import { Fault } from '../common/fault.js';

export const studyReady = WebAssembly.compileStreaming(fetch('/generated/study_bg.wasm')).then((module) => {
  wasm.initSync({ module });
});

/**
 * @template {keyof Wire.Judgments} N
 * @param {N} name
 * @param {Wire.Judgments[N]['input']} input
 * @param {Uint8Array} [snapshot]
 * @returns {Wire.Judgments[N]['output']}
 */
export function judge(name, input, snapshot = new Uint8Array()) {
  const outcome = JSON.parse(wasm.judge(name, JSON.stringify(input), snapshot));
  if ('Err' in outcome) throw new Fault(outcome.Err.code, outcome.Err.message);
  return outcome.Ok;
}

export const mask = wasm.mask;
