// Finds servers with plain fetches, since a failed WebSocket is logged as an error and backs off.
import { connections, dial } from './connection.js';
import { pairing, rereadPairing } from './pairing.js';

const GREETING = 'listwright ';
const PROBE_MS = 500;
/** Servers take the lowest free port, so most probes need only look there. */
const PROBES_PER_SWEEP = 5;
const REDIAL_MS = 10_000;
/** The alarm revives an ended worker. Chrome holds it to 30 s unless the extension is unpacked. */
const ALARM_SECONDS = { connected: 3, alone: 30 };

/** @type {Map<number, { greeting: string, at: number }>} */
const dialled = new Map();
/** @type {Set<number>} */
const probing = new Set();
let probes = 0;
let alarmSeconds = 0;

chrome.alarms.onAlarm.addListener(() => {});

export function startDiscovery() {
  search();
  setInterval(search, PROBE_MS);
}

async function search() {
  const wanted = connections.size ? ALARM_SECONDS.connected : ALARM_SECONDS.alone;
  if (wanted !== alarmSeconds) chrome.alarms.create('revive', { periodInMinutes: (alarmSeconds = wanted) / 60 });

  const isSweep = probes++ % PROBES_PER_SWEEP === 0;
  // Any extension call keeps the worker alive for another 30 s.
  if (isSweep) chrome.runtime.getPlatformInfo();
  const { port, ports } = await (isSweep ? rereadPairing() : pairing());
  const free = Array.from({ length: ports }, (_, index) => port + index).filter((own) => !connections.has(own));
  free.slice(0, isSweep ? ports : 1).forEach(probe);
}

/** @param {number} port */
async function probe(port) {
  if (probing.has(port)) return;
  probing.add(port);
  const greeting = await greetingAt(port);
  probing.delete(port);
  const last = dialled.get(port);
  if (!greeting.startsWith(GREETING) || (last?.greeting === greeting && Date.now() - last.at < REDIAL_MS)) return;
  dialled.set(port, { greeting, at: Date.now() });
  if (await dial(port)) dialled.delete(port);
}

/** @param {number} port */
async function greetingAt(port) {
  try {
    // Another program may hold the port: it gets no cookies, and cannot send the probe elsewhere.
    const signal = AbortSignal.timeout(2000);
    const response = await fetch(`http://127.0.0.1:${port}/`, {
      credentials: 'omit',
      redirect: 'error',
      cache: 'no-store',
      signal,
    });
    const first = await response.body?.getReader().read();
    return new TextDecoder().decode(first?.value?.slice(0, 64));
  } catch {
    return '';
  }
}
