// Spaces the requests to each site, over all lanes and agents.
import { Fault } from '../common/fault.js';
import { sleep } from './time.js';

const MOST_AT_ONCE = 12;
/** After a 429 a site gets half the pace, and at most this many pages a second. */
const PACE_AFTER_REFUSAL = 4;
const MOST_SLOWDOWN = 8;
const REMEMBER_MS = 120_000;

class Site {
  startedAt = 0;
  pausedUntil = 0;
  slowdown = 1;
  underWay = 0;
  /** @type {{ kind: Wire.Wall, at: number } | undefined} */
  wall;
  /** @type {Promise<unknown>} */
  queue = Promise.resolve();
  /** @type {(() => void) | undefined} */
  onRoom;

  /**
   * @param {number} perSecond
   * @param {Site['wall']} knownWall A wall holds back only the requests that were waiting when it was met.
   */
  async admit(perSecond, knownWall) {
    for (;;) {
      if (this.wall && this.wall !== knownWall) {
        throw new Fault(
          this.wall.kind,
          `The site showed a ${this.wall.kind} page, so no more requests are sent to it.`,
        );
      }
      if (Date.now() - this.pausedUntil > REMEMBER_MS) this.slowdown = 1;
      const pace =
        this.slowdown > 1 ? Math.min((perSecond || Infinity) / this.slowdown, PACE_AFTER_REFUSAL) : perSecond;
      const wait = Math.max(this.pausedUntil, pace ? this.startedAt + 1000 / pace : 0) - Date.now();
      if (wait > 0) await sleep(wait);
      else if (this.underWay >= MOST_AT_ONCE) await new Promise((resolve) => (this.onRoom = () => resolve(null)));
      else break;
    }
    this.startedAt = Date.now();
    this.underWay++;
  }

  isForgotten() {
    return !this.underWay && Date.now() - Math.max(this.startedAt, this.pausedUntil, this.wall?.at ?? 0) > REMEMBER_MS;
  }
}

/** @type {Map<string, Site>} */
const sites = new Map();

/** @param {string} name */
function siteNamed(name) {
  for (const [other, site] of sites) if (other !== name && site.startedAt && site.isForgotten()) sites.delete(other);
  const site = sites.get(name) ?? new Site();
  sites.set(name, site);
  return site;
}

/**
 * Makes a request in its turn.
 * @template T
 * @param {Wire.Pace | null | undefined} pace
 * @param {() => Promise<T>} request
 */
export async function paced(pace, request) {
  if (!pace) return request();
  const site = siteNamed(pace.site);
  const { wall } = site;
  const turn = site.queue.then(() => site.admit(pace.perSecond, wall));
  site.queue = turn.catch(() => {});
  await turn;
  try {
    return await request();
  } finally {
    site.underWay--;
    site.onRoom?.();
  }
}

/** @type {Handlers} */
export const paceHandlers = {
  'sites.hold'({ site: name, hold }) {
    const site = siteNamed(name);
    if ('wall' in hold) return void (site.wall = { kind: hold.wall, at: Date.now() });
    // Lanes that are refused together slow the site down once.
    if (Date.now() > site.pausedUntil) site.slowdown = Math.min(site.slowdown * 2, MOST_SLOWDOWN);
    site.pausedUntil = Math.max(site.pausedUntil, Date.now() + hold.pause * 1000);
  },
};
