// The wasm study. It runs here because a strict CSP forbids wasm in a page.
import * as wasm from '../generated/study.js';
import { Fault } from '../common/fault.js';
import { pairing } from './pairing.js';
import { samplePage } from './sample-page.js';
import { listAt, passingFor, unmaskedReady } from './unmasked.js';

/** About what V8 needs to find the hot functions. */
const WARM_UP = { pages: 10, rows: 50 };
const PAGES_PER_RUN = 4;

export const studyReady = WebAssembly.compileStreaming(fetch('/generated/study_bg.wasm')).then(async (module) => {
  const [{ companion }] = await Promise.all([pairing(), unmaskedReady]);
  wasm.initSync({ module });
  // The companion starts only once a call waits for it.
  warmUp(companion ? { pages: 2, rows: 5 } : WARM_UP);
});

/**
 * V8 compiles wasm as it is first run, and again once it is hot. That takes longer than reading a short list does, so
 * it is done when Chrome starts, and not in the person's first run.
 * @param {typeof WARM_UP} amount
 */
function warmUp({ pages, rows }) {
  let recipe = listAt(null).recipe;
  for (let page = 1; page <= pages; page++) {
    // A run finds its list on a rendered page, and follows its recipe on fetched ones.
    const isFirst = page % PAGES_PER_RUN === 1;
    const query = { ...listAt(null), recipe: isFirst ? null : recipe };
    const reading = judge('lists.read', query, samplePage(page, rows, isFirst));
    recipe = reading.list?.recipe ?? null;
    mask(JSON.stringify(reading));
  }
}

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
