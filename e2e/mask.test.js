// The mask that the extension ships, measured in both directions. The figures of docs/masking.md are this test's.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ORDINARY, SECRETS } from './mask/corpus.js';
import { installExtension, makeHome } from './support/product.js';

const EACH = 100;
/** The share of a family that may go wrong, where a value's look alone must decide. */
const TOLERATED = { 'Random keys with no name': 0.025, 'Addresses of wallets and content': 0.003 };

const { dir, env } = makeHome();
const generated = (name) => readFileSync(join(installExtension(env), 'generated', name));
const study = await import(`data:text/javascript;base64,${generated('study.js').toString('base64')}`);
study.initSync({ module: generated('study_bg.wasm') });
rmSync(dir, { recursive: true });
const mask = (text) => JSON.parse(study.mask(JSON.stringify(text)));

function measure(families, verb, isWrong) {
  for (const [family, makers] of Object.entries(families)) {
    test(`${family}: few or none are ${verb}`, (context) => {
      const all = makers.flatMap((make) => Array.from({ length: EACH }, () => make()));
      const wrong = all.filter(isWrong);
      context.diagnostic(`${wrong.length} of ${all.length} ${verb}`);
      const examples = wrong.filter((_, at) => at % Math.ceil(wrong.length / 12) === 0);
      assert(wrong.length <= all.length * (TOLERATED[family] ?? 0), examples.join('\n'));
    });
  }
}

// Six characters of either end count as a leak.
measure(SECRETS, 'leaked', ([text, secret]) =>
  [secret.slice(0, 6), secret.slice(-6)].some((end) => mask(text).includes(end)),
);
measure(ORDINARY, 'damaged', (text) => mask(text) !== text);
