// Finds servers with plain fetches, since a failed WebSocket is logged as an error and backs off.
import { dial } from './connection.js';
import { pairing, rereadPairing } from './pairing.js';
import { reloadIfOutdated } from './upgrade.js';

const GREETING = 'listwright ';
const PROBE_MS = 500;
/** Servers take the lowest free port, so most probes need only look there. */
const PROBES_PER_SWEEP = 4;
/** How long to leave a server that could not be served. One that awaits only its agent's next call is asked sooner. */
const REDIAL_MS = { usual: 8000, unannounced: 500 };
/** The alarm revives an ended worker. Chrome holds it to 30 s unless the extension is unpacked. */
const ALARM_SECONDS = 3;

/** @type {Map<number, { greeting: string, why: import('./handshake.js').Obstacle | 'failed', redialAt: number }>} */
const unserved = new Map();
/** @type {Set<number>} Ports that are being probed, dialled or served. */
const inHand = new Set();
let probes = 0;

chrome.alarms.onAlarm.addListener(() => {});

export function startDiscovery() {
  chrome.alarms.create('revive', { periodInMinutes: ALARM_SECONDS / 60 });
  search();
  setInterval(search, PROBE_MS);
}

async function search() {
  const isSweep = probes++ % PROBES_PER_SWEEP === 0;
  // Any extension call keeps the worker alive for another 30 s.
  if (isSweep) chrome.runtime.getPlatformInfo();
  const { port, ports, build } = await (isSweep ? rereadPairing() : pairing());
  if (isSweep && (await reloadIfOutdated(build))) return;
  const free = Array.from({ length: ports }, (_, index) => port + index).filter((own) => !inHand.has(own));
  // The lowest port that could be new lies past those of the servers that cannot be served.
  const lowest = free.findIndex((own) => !unserved.has(own));
  free.slice(0, isSweep || lowest < 0 ? ports : lowest + 1).forEach(visit);
}

/** Dials at once the servers that could not be served, since the person has changed what they may do. */
export function redial() {
  for (const [port, server] of unserved) {
    server.redialAt = 0;
    visit(port);
  }
}

/** Why the servers that were found are not being served. */
export const obstacles = () => [...new Set([...unserved.values()].map(({ why }) => why))].sort();

/** @param {number} port */
export async function visit(port) {
  if (inHand.has(port)) return;
  inHand.add(port);
  try {
    const greeting = await greetingAt(port);
    const last = unserved.get(port);
    if (last?.greeting === greeting && Date.now() < last.redialAt) return;
    const why = greeting.startsWith(GREETING) ? await dial(port, () => unserved.delete(port)) : undefined;
    const pause = why === 'unannounced' ? REDIAL_MS.unannounced : REDIAL_MS.usual;
    if (why) unserved.set(port, { greeting, why, redialAt: Date.now() + pause });
    else unserved.delete(port);
  } finally {
    inHand.delete(port);
  }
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
