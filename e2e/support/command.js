// The binary as a person runs it in a terminal.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { BINARY } from './agent.js';
import { makeHome } from './product.js';

/** Starts `words` in its own process group. `ended` gives `{code, signal, stdout, stderr}`. */
export function start(words, { env, dir, input = '' }) {
  const child = spawn(words[0], words.slice(1), { env, cwd: dir, detached: true });
  child.stdin.on('error', () => {}).end(input);
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]).then(
    ([[code, signal], stdout, stderr]) => ({ code, signal, stdout, stderr }),
  );
  return { pid: child.pid, ended };
}

/** Runs listwright to its end, in `home` (from makeHome or startProduct) and with `more` variables. */
export const listwright = (home, args, more) =>
  start([BINARY, ...args], { ...home, env: { ...home.env, ...more } }).ended;

export async function withHome(options, use) {
  const home = makeHome(options);
  try {
    return await use(home);
  } finally {
    await rm(home.dir, { recursive: true, force: true, maxRetries: 3 });
  }
}
