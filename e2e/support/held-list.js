import { listPage, withSite } from './site.js';
import { until } from './wait.js';

/**
 * A list of five pages whose third is held back, so that a run is certain to be under way.
 * `use` gets its address, `reached` to wait for the run to get there, and `letGo`.
 */
export function withHeldList(use) {
  let letGo;
  const held = new Promise((resolve) => (letGo = resolve));
  const answer = async ({ path, page }) => {
    if (page >= 3) await held;
    return path === '/' && page <= 5 ? listPage(page, 5) : undefined;
  };
  return withSite(answer, (url, hits) => {
    const reached = () => until('the held page to be asked for', () => hits.includes('/?page=3'));
    return use({ url, reached, letGo }).finally(letGo);
  });
}
