import { setTimeout as sleep } from 'node:timers/promises';

export { sleep };

/** Retries `attempt` until it gives something truthy. */
export async function until(what, attempt, ms = 30_000) {
  let cause = '';
  for (const end = Date.now() + ms; Date.now() < end; await sleep(50)) {
    try {
      const value = await attempt();
      if (value) return value;
    } catch (error) {
      cause = ` (${error.message})`;
    }
  }
  throw new Error(`timed out waiting for ${what}${cause}`);
}
