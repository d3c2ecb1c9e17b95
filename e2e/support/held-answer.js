import { until } from './wait.js';

/** Holds back one answer of a site, which calls `wait`, so that a run is certain to be under way. */
export function heldAnswer() {
  let [isAsked, open] = [false, undefined];
  const opened = new Promise((resolve) => (open = resolve));
  return {
    wait: () => ((isAsked = true), opened),
    /** Starts a list_extract, does `meanwhile` once the run has come to the answer, and gives the result. */
    async during(agent, input, meanwhile) {
      const { resultId } = await agent.call('list_extract', { ...input, pace: 0, background: true });
      await until('the held request', () => isAsked);
      await meanwhile(resultId);
      open();
      return agent.finish('results', { action: 'status', resultId, waitSecs: 30 });
    },
  };
}
