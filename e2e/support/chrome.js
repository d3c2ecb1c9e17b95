// The person's browser. Nothing attaches to its pages unless a test asks, so hidden tabs are throttled as they really are.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { until } from './wait.js';

export const EXTENSION_ID = 'boldfahacgnfjldeldnjmmjpnnehhcja';

function isProgram(path) {
  try {
    return accessSync(path, constants.X_OK) ?? true;
  } catch {
    return false;
  }
}

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
export const CHROMIUM = process.env.CHROMIUM ?? ['chromium', 'chromium-browser'].flatMap(onPath).find(isProgram);
if (!CHROMIUM) throw new Error('The tests need Chromium: install it, or name it in CHROMIUM.');

/** Any name under .test leads to this machine, and no other name leads anywhere. */
export const FLAGS = [
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ...['--disable-gpu', '--disable-quic', '--no-first-run', '--disable-sync'],
  ...['--disable-background-networking', '--disable-component-update'],
  '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
];

/** The words that start a command under a Chrome policy. The mount is private, so no other browser is bound by it. */
export function underPolicy(policy) {
  const script =
    'mount -t tmpfs tmpfs $0 && mkdir -p $0/policies/managed && echo "$1" >$0/policies/managed/test.json && shift && exec "$@"';
  return [
    'unshare',
    process.getuid() === 0 ? '-m' : '-rm',
    'sh',
    '-c',
    script,
    '/etc/chromium',
    JSON.stringify(policy),
  ];
}

/** The DevTools protocol over Chromium's pipe. */
function overPipe(child) {
  const waiting = new Map();
  let [id, buffered] = [0, ''];
  child.stdio[3].on('error', () => {});
  child.stdio[4].setEncoding('utf8').on('data', (chunk) => {
    const messages = (buffered + chunk).split('\0');
    buffered = messages.pop();
    for (const { id, result, error } of messages.map((text) => JSON.parse(text))) {
      const waiter = waiting.get(id);
      waiting.delete(id);
      if (error) waiter?.reject(new Error(error.message));
      else waiter?.resolve(result);
    }
  });
  const giveUp = () => waiting.forEach(({ reject }) => reject(new Error('Chromium exited')));
  child.once('exit', giveUp);
  return (method, params = {}, sessionId) =>
    new Promise((resolve, reject) => {
      waiting.set(++id, { resolve, reject });
      if (child.exitCode !== null || child.signalCode) return giveUp();
      child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
}

export async function launchChrome(extension, profile, { policy, flags = [], env } = {}) {
  const own = ['--headless', '--window-size=1280,900', '--remote-debugging-pipe', `--user-data-dir=${profile}`];
  const [command, ...words] = [...(policy ? underPolicy(policy) : []), CHROMIUM, ...FLAGS, ...own, ...flags];
  const child = spawn(command, [...words, `--load-extension=${extension}`, 'about:blank'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
    env: { ...process.env, TMPDIR: dirname(profile), ...env },
  });
  const exited = once(child, 'exit');
  const send = overPipe(child);
  const targets = async () => (await send('Target.getTargets')).targetInfos;

  /** Runs `use(send)` with a session on the target, and detaches afterwards. */
  async function inTarget(targetId, use) {
    const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
    try {
      return await use((method, params) => send(method, params, sessionId));
    } finally {
      await send('Target.detachFromTarget', { sessionId }).catch(() => {});
    }
  }
  const evaluate = (targetId, expression) =>
    inTarget(targetId, async (ask) => {
      const { result, exceptionDetails } = await ask('Runtime.evaluate', {
        expression,
        awaitPromise: true,
        returnByValue: true,
        userGesture: true,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
      return result.value;
    });
  const worker = async () =>
    (await targets()).find(({ type, url }) => type === 'service_worker' && url.includes(EXTENSION_ID));

  await targets();
  return {
    pid: child.pid,
    exited,
    send,
    targets,
    inTarget,
    evaluate,
    worker,
    inWorker: async (expression) => evaluate((await worker()).targetId, expression),
    endWorker: async () => send('Target.closeTarget', { targetId: (await worker()).targetId }),
    stop: () => (child.kill(), exited),
    /** Opens a tab in front, as the person would. */
    async open(url) {
      const { targetId } = await send('Target.createTarget', { url });
      return {
        targetId,
        evaluate: (expression) => evaluate(targetId, expression),
        async close() {
          await send('Target.closeTarget', { targetId }).catch(() => {});
          // A tab that is opened beside one that is still closing comes to the front.
          await until(
            'the tab to close',
            async () => !(await targets().catch(() => [])).some((own) => own.targetId === targetId),
          );
        },
      };
    },
  };
}
